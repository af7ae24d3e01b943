#include "compiler/program/api/api_database.h"

#include <cerrno>

#include "support/error.h"
#include "support/files/file_version.h"
#include "support/files/files.h"
#include "support/files/paths.h"
#include "support/hash.h"
#include "support/platform/conventions.h"
#include "support/platform/file_system.h"
#include "support/text.h"
#include "support/version.h"

namespace dexlab::program {
namespace {

/// Up to this size, parsing is about as quick as the cache.
constexpr size_t kLargestUncached = 32 << 10;
/// Sandboxes copy their inputs all the time, so notes share a fixed number of names.
constexpr uint64_t kNoteNames = 64;

/// Remembers the hash of a file's content, as hashing it again would take longer than compiling a
/// class.
struct Note {
  uint64_t version;
  uint64_t source;
  /// Of the other two.
  uint64_t checksum;

  static Note of(uint64_t version, uint64_t source) {
    const uint64_t both[] = {version, source};
    return {version, source, hash_bytes(raw_bytes<const uint64_t>(both))};
  }
  bool operator==(const Note&) const = default;
};

/// Empty unless it is a plain file of this user's: another user's could make wrong code.
MappedFile open_cached(const std::string& path) {
  if (!platform::is_own_file(path)) return {};
  try {
    return MappedFile(path);
  } catch (const Error&) {
    return {};
  }
}

/// Other compiles see the whole file or none. A cache that cannot be written is no error.
void write_cached(const std::string& path, Bytes content) {
  // What is there is replaced, even a link or a pipe, which would otherwise be written through.
  if (!platform::remove_file(path) && errno != ENOENT) return;
  try {
    write_file(path, as_text(content));
  } catch (const Error&) {
  }
}

std::optional<uint64_t> noted_source(const std::string& path, uint64_t version) {
  const MappedFile file = open_cached(path);
  if (file.bytes().size() != sizeof(Note)) return std::nullopt;
  const auto note = load<Note>(file.bytes().data());
  return note == Note::of(version, note.source) ? std::optional(note.source) : std::nullopt;
}

}  // namespace

ApiDatabase::ApiDatabase(const std::string& path, InputFiles& files, std::string cache_folder)
    : cache_folder_(std::move(cache_folder)) {
  const std::optional<FileVersion> before = FileVersion::of(path);
  const Bytes xml = files.open(path);
  if (!before || cache_folder_.empty() || xml.size() <= kLargestUncached) {
    index_content(path, xml);
    return;
  }
  const std::string note_path =
      fmt::format("{}/{}.note", cache_folder_, before->place % kNoteNames);
  const std::optional<uint64_t> noted = noted_source(note_path, before->version);
  if (noted && open_cached_index(*noted)) return;

  const Note note = Note::of(before->version, index_content(path, xml));
  if (before->has_settled && before->is_at(path)) {
    write_cached(note_path, raw_bytes(std::span(&note, 1)));
  }
}

ApiDatabase::ApiDatabase(const std::string& name, Bytes xml, std::string cache_folder)
    : cache_folder_(std::move(cache_folder)) {
  index_content(name, xml);
}

/// Returns the hash of the content.
uint64_t ApiDatabase::index_content(const std::string& name, Bytes xml) {
  if (xml.size() > kMaxApiVersionsSize) {
    fail("{}: is larger than 64 MiB, the limit for an API database", name);
  }
  const bool is_cached = !cache_folder_.empty() && xml.size() > kLargestUncached;
  if (is_cached) {
    if (const uint64_t source = hash_bytes(xml); open_cached_index(source)) return source;
  }
  // The index must be filed under the hash of the very bytes that were parsed.
  Arena arena;
  xml = stable_copy(xml, arena);
  const uint64_t source = hash_bytes(xml);
  built_ = ApiIndex::build(parse_api_versions(xml, name), source);
  index_ = ApiIndex::open(built_, source);
  if (is_cached) write_cached(index_path(source), built_);
  return source;
}

bool ApiDatabase::open_cached_index(uint64_t source) {
  cached_ = open_cached(index_path(source));
  index_ = ApiIndex::open(cached_.bytes(), source);
  return index_.has_value();
}

/// Each release has its own, so that two on one machine do not keep replacing each other's.
std::string ApiDatabase::index_path(uint64_t source) const {
  return fmt::format("{}/{:016x}-{}.index", cache_folder_, source, version());
}

std::string api_cache_folder() {
  const std::string base = platform::user_cache_folder();
  return base.empty() ? base : base + "/dexlab/api-levels";
}

std::string api_database_beside(std::string_view library) {
  const std::string name = name_of(library);
  if ((platform::kIgnoresCase ? lower_case(name) : name) != "android.jar") return {};
  std::string path = folder_of(library) + "data/api-versions.xml";
  // One that is there but cannot be read is an error later: it must not change the output unseen.
  return platform::exists(path) ? path : std::string();
}

}  // namespace dexlab::program
