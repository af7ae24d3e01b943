#include "support/files/files.h"

#include <atomic>
#include <cerrno>
#include <chrono>
#include <utility>

#include "support/error.h"
#include "support/files/paths.h"
#include "support/hash.h"
#include "support/platform/conventions.h"
#include "support/platform/file.h"
#include "support/platform/process.h"
#include "support/text.h"

namespace dexlab {
namespace {

using platform::follow_links;
using platform::Target;

constexpr size_t kMaxPipedSize = size_t{1} << 30;

Target target_of(const std::string& path) {
  Target target = follow_links(path);
  if (target.kind == Target::Kind::kFolder) {
    errno = EISDIR;
    fail_with_errno(path, "write");
  }
  return target;
}

void send(const std::string& path, Bytes content) {
  const platform::File stream = platform::File::open_stream(follow_links(path));
  if (!stream.is_open() || !stream.write_all(content)) fail_with_errno(path, "write");
}

/// It holds the target's name. So if the file system takes two targets for one, as it may "a.dex"
/// and "A.dex", the second temporary file cannot be created, and neither output is lost unseen.
/// By the process's number, dexlab.jar finds the files of a child that was killed.
std::string temporary_for(const std::string& target, uint64_t token) {
  constexpr size_t kLongestKept = 210;
  std::string name = name_of(target);
  if (name.size() > kLongestKept) {
    name = fmt::format("{:x}", hash_text(platform::kIgnoresCase ? lower_case(name) : name));
  }
  return fmt::format("{}.dexlab-{}-{:x}-{}.tmp", folder_of(target), platform::process_id(), token,
                     name);
}

}  // namespace

std::string read_file(const std::string& path) {
  const platform::File file = platform::File::open(path);
  const std::optional<platform::FileStatus> status = file.status();
  if (!status) fail_with_errno(path, "open");
  std::string content;
  if (status->is_regular()) content.reserve(status->size);
  uint8_t block[1 << 16];
  while (true) {
    const std::optional<size_t> count = file.read(block);
    if (!count) fail_with_errno(path, "read");
    if (*count == 0) return content;
    if (!status->is_regular() && content.size() + *count > kMaxPipedSize) {
      fail("{}: gives more than 1 GiB, the limit for a pipe", path);
    }
    content += as_text({block, *count});
  }
}

void write_file(const std::string& path, std::string_view content) {
  StagedFiles staged;
  staged.add(path, as_bytes(content));
  staged.commit();
}

bool is_stream(const std::string& path) { return follow_links(path).kind == Target::Kind::kStream; }

StagedFiles::StagedFiles() {
  // In containers, the process that left a temporary file behind may have had this one's id.
  static std::atomic<uint64_t> serial = 0;
  const uint64_t facts[] = {
      platform::process_id(), serial++,
      static_cast<uint64_t>(std::chrono::system_clock::now().time_since_epoch().count())};
  token_ = hash_bytes(raw_bytes<const uint64_t>(facts));
}

StagedFiles::~StagedFiles() {
  for (const File& file : files_) platform::remove_file(file.temporary);
  for (; !new_folders_.empty(); new_folders_.pop_back()) {
    platform::remove_folder(new_folders_.back());
  }
}

void StagedFiles::create_parents(const std::string& path) {
  const std::string folder = folder_of(path);
  if (folder.empty() || platform::exists(folder)) return;
  // A drive of Windows, as in "Z:", cannot be made.
  if (folder.ends_with(':')) fail_with_errno(folder, "create the folder");
  std::string target = follow_links(folder.substr(0, folder.size() - 1)).path;
  target.erase(target.find_last_not_of(platform::kSeparators) + 1);
  create_parents(target);
  if (platform::make_folder(target)) {
    new_folders_.push_back(target);
  } else if (errno != EEXIST) {
    fail_with_errno(folder, "create the folder");
  }
}

void StagedFiles::claim(const std::string& path, const std::string& target) {
  std::optional<FileIdentity> folder = FileIdentity::of(folder_of(target) + ".");
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!folder) {
    create_parents(target);
    folder = FileIdentity::of(folder_of(target) + ".");
    if (!folder) fail_with_errno(path, "write");
  }
  if (!claimed_.emplace(*folder, name_of(target)).second) {
    fail("{}: two outputs would go to this one file", path);
  }
}

void StagedFiles::add(const std::string& path, Bytes content) {
  const Target target = target_of(path);
  if (target.kind == Target::Kind::kStream) {
    const std::lock_guard<std::mutex> lock(mutex_);
    streams_.push_back({path, std::string(as_text(content))});
    return;
  }

  claim(path, target.path);
  const std::string temporary = temporary_for(target.path, token_);
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    files_.push_back({temporary, target.path});
  }
  const platform::File file = platform::File::create(temporary, target, content.size());
  if (!file.is_open() && errno == EEXIST) {
    fail(
        "{}: another output has this name in other letter case, and this file system cannot keep "
        "both; write to a .zip file instead",
        path);
  }
  if (!file.is_open() || !file.write_all(content)) fail_with_errno(path, "write");
}

void StagedFiles::reserve(const std::string& path) {
  const Target target = target_of(path);
  if (target.kind == Target::Kind::kStream) return;
  claim(path, target.path);
  if (!platform::may_write_in(folder_of(target.path) + ".")) fail_with_errno(path, "write");
}

void StagedFiles::add_folder(const std::string& path) {
  const std::lock_guard<std::mutex> lock(mutex_);
  create_parents(path + "/");
}

void StagedFiles::remove(const std::string& path) {
  claim(path, path);
  const std::lock_guard<std::mutex> lock(mutex_);
  removals_.push_back(path);
}

void StagedFiles::remove_if_empty(const std::string& folder) {
  const std::lock_guard<std::mutex> lock(mutex_);
  emptied_folders_.push_back(folder);
}

void StagedFiles::commit() {
  // What is most likely to fail comes first, while the old files are still there.
  for (const Stream& stream : std::exchange(streams_, {})) {
    send(stream.path, as_bytes(stream.content));
  }
  for (const std::string& path : std::exchange(removals_, {})) {
    if (!platform::remove_file(path) && errno != ENOENT) fail_with_errno(path, "remove");
  }
  for (; !files_.empty(); files_.pop_back()) {
    const File& file = files_.back();
    if (!platform::replace_file(file.temporary, file.path)) {
      fail_with_errno(file.path, "write");
    }
  }
  for (const std::string& folder : std::exchange(emptied_folders_, {}))
    platform::remove_folder(folder);
  new_folders_.clear();
  claimed_.clear();
}

}  // namespace dexlab
