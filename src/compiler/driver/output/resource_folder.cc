#include "compiler/driver/output/resource_folder.h"

#include <map>
#include <set>

#include "support/error.h"
#include "support/files/overwriting.h"
#include "support/hash.h"
#include "support/platform/conventions.h"
#include "support/platform/file_system.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

using Kind = platform::Target::Kind;

constexpr std::string_view kHeading =
    "# The resources that dexlab-r8 wrote here, and that it may replace or remove.\n";
constexpr size_t kDigestLength = 16;

/// The digest of each file, by name.
using Record = std::map<std::string, std::string, std::less<>>;

std::string digest_of(Bytes content) { return fmt::format("{:016x}", hash_bytes(content)); }

/// Whether it is a path that stays inside a directory, and has no other spelling.
bool is_plain(std::string_view name) {
  const std::string path = fmt::format("/{}{}", name, name.ends_with('/') ? "" : "/");
  const auto has = [&](std::string_view part) { return path.find(part) != std::string::npos; };
  return !has("//") && !has("/./") && !has("/../") && name != kResourceRecord &&
         std::ranges::none_of(name, [](unsigned char c) {
           return c < ' ' || (c != '/' && platform::kFolderEnds.find(static_cast<char>(c)) !=
                                              std::string_view::npos);
         });
}

/// "a" and "a/b" for "a/b/c" and for "a/b/".
std::vector<std::string_view> folders_of(std::string_view name) {
  std::vector<std::string_view> folders;
  for (size_t end = name.find('/'); end != std::string_view::npos; end = name.find('/', end + 1)) {
    folders.push_back(name.substr(0, end));
  }
  return folders;
}

class ResourceFolder {
 public:
  ResourceFolder(Compilation& compilation, StagedFiles& staged)
      : compilation_(compilation), folder_(compilation.options.output.path), staged_(staged) {
    read_record();
  }

  void stage(std::span<const OutputResource> resources) {
    check_names(resources);
    std::vector<std::string> digests(resources.size());
    PerWorker<Arena> scratch(compilation_);
    compilation_.for_each("Write resources", resources.size(), [&](size_t i, const auto& worker) {
      Arena& arena = scratch.get(worker);
      arena.reset();
      digests[i] = stage(resources[i], arena);
    });

    std::string record;
    for (size_t i = 0; i < resources.size(); ++i) {
      if (!digests[i].empty()) record += fmt::format("{} {}\n", digests[i], resources[i].name);
      if (const auto old = record_.find(resources[i].name); old != record_.end())
        record_.erase(old);
    }
    if (!record.empty()) {
      staged_.add(path_of(kResourceRecord), as_bytes(std::string(kHeading) + record));
    } else if (has_record_) {
      staged_.remove(path_of(kResourceRecord));
    }
    remove_stale();
  }

 private:
  std::string path_of(std::string_view name) const { return fmt::format("{}/{}", folder_, name); }

  /// A link counts as a stream: neither may be written through.
  Kind type_at(std::string_view name) const {
    const std::string path = path_of(name);
    const platform::Target target = platform::follow_links(path);
    return target.path == path ? target.kind : Kind::kStream;
  }

  void read_record() {
    has_record_ = type_at(kResourceRecord) != Kind::kAbsent;
    if (!has_record_) return;
    const std::string path = path_of(kResourceRecord);
    const bool is_file = type_at(kResourceRecord) == Kind::kFile;
    const std::string text = is_file ? read_file(path) : "";
    if (!text.starts_with(trim(kHeading))) {
      refuse_to_replace_other(path, "--output", "a record of resources");
    }
    for (const std::string_view line : split_lines(text)) {
      if (line.starts_with('#') || line.size() <= kDigestLength) continue;
      const std::string_view name = line.substr(kDigestLength + 1);
      if (is_plain(name)) record_.emplace(name, line.substr(0, kDigestLength));
    }
  }

  void check_names(std::span<const OutputResource> resources) {
    for (const OutputResource& resource : resources) {
      if (!is_plain(resource.name)) {
        fail("{}: a resource of this name cannot be written to a directory", resource.origin());
      }
      for (const std::string_view folder : folders_of(resource.name)) {
        if (!folders_.insert(folder).second) continue;
        const Kind type = type_at(folder);
        if (type != Kind::kAbsent && type != Kind::kFolder) {
          fail("{}: the resource {} needs a directory here, and not a {}", path_of(folder),
               resource.origin(), type == Kind::kStream ? "link" : "file");
        }
      }
    }
    for (const OutputResource& resource : resources) {
      if (folders_.contains(resource.name)) {
        fail("{}: another resource needs this name for a directory; write an archive instead",
             resource.origin());
      }
    }
  }

  bool is_input(const std::string& path) const {
    const std::optional<FileIdentity> file = FileIdentity::of(path);
    const auto has = [&](const InputFiles* files) { return files->find(*file) != nullptr; };
    const std::array<const InputFiles*, 3> lists = {
        &compilation_.side_inputs, &compilation_.inputs.files(), &compilation_.class_path.files()};
    return file && std::ranges::any_of(lists, has);
  }

  /// Returns the digest for the record, or nothing if the file was there before any was written.
  std::string stage(const OutputResource& resource, Arena& arena) {
    const std::string path = path_of(resource.name);
    if (resource.is_directory()) {
      staged_.add_folder(path.substr(0, path.size() - 1));
      return digest_of({});
    }
    const Bytes content = resource.load(arena);
    const Kind type = type_at(resource.name);
    if (type != Kind::kAbsent) {
      const Bytes old = type == Kind::kFile ? read_file(path, arena) : Bytes();
      const auto recorded = record_.find(resource.name);
      const bool is_ours =
          type == Kind::kFile && recorded != record_.end() && recorded->second == digest_of(old);
      if (type == Kind::kFile && as_text(old) == as_text(content)) {
        return is_ours ? recorded->second : "";
      }
      if (is_input(path)) refuse_to_replace_input(path, "--output", path);
      if (!is_ours) refuse_to_replace_other(path, "--output", "a resource of an earlier run");
    }
    staged_.add(path, content);
    return digest_of(content);
  }

  /// `record_` now has only what is not written again.
  void remove_stale() {
    std::set<std::string, std::greater<>> emptied;
    for (const auto& [name, digest] : record_) {
      const std::vector<std::string_view> folders = folders_of(name);
      const auto is_folder = [&](auto part) { return type_at(part) == Kind::kFolder; };
      if (!std::ranges::all_of(folders, is_folder)) continue;
      if (const std::string path = path_of(name); !name.ends_with('/')) {
        if (type_at(name) != Kind::kFile || is_input(path) ||
            digest_of(as_bytes(read_file(path))) != digest) {
          continue;
        }
        staged_.remove(path);
      }
      for (const std::string_view folder : folders) {
        if (!folders_.contains(folder)) emptied.insert(path_of(folder));
      }
    }
    for (const std::string& folder : emptied) staged_.remove_if_empty(folder);
  }

  Compilation& compilation_;
  const std::string& folder_;
  StagedFiles& staged_;
  Record record_;
  bool has_record_ = false;
  /// Those that the new resources need.
  std::set<std::string_view> folders_;
};

}  // namespace

void stage_resources(Compilation& compilation, std::span<const OutputResource> resources,
                     StagedFiles& staged) {
  ResourceFolder(compilation, staged).stage(resources);
}

}  // namespace dexlab::compiler
