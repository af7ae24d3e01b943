#include "lab/bench/process/scratch_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <ctime>

#include "support/error.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kPrefix = "dexlab-scratch-";

fs::path create_folder() {
  std::string path = fs::canonical(fs::temp_directory_path()) / fmt::format("{}XXXXXX", kPrefix);
  if (mkdtemp(path.data()) == nullptr) fail_with_errno(path, "create");
  return path;
}

int open_folder(const fs::path& path) { return open(path.c_str(), O_DIRECTORY | O_CLOEXEC); }

}  // namespace

ScratchFolder::ScratchFolder() : path_(create_folder()), lock_(open_folder(path_)) {
  flock(lock_.number(), LOCK_EX);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool ScratchFolder::is_abandoned(const fs::path& path) {
  if (!path.filename().native().starts_with(kPrefix)) return false;
  const FileDescriptor folder(open_folder(path));
  if (!folder.is_open()) return errno == ENOENT;
  return flock(folder.number(), LOCK_EX | LOCK_NB) == 0;
}

void ScratchFolder::remove_abandoned() {
  // A folder is unlocked for a moment after it is made.
  constexpr std::time_t kSecondsOfGrace = 60;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(fs::temp_directory_path(), ignored)) {
    const fs::path& path = entry.path();
    struct stat status {};
    if (path.filename().native().starts_with(kPrefix) && lstat(path.c_str(), &status) == 0 &&
        status.st_uid == getuid() && status.st_mtime < std::time(nullptr) - kSecondsOfGrace &&
        is_abandoned(path)) {
      fs::remove_all(path, ignored);
    }
  }
}

fs::path empty_folder(const fs::path& folder) {
  if (fs::create_directories(folder)) return folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) fs::remove_all(entry);
  return folder;
}

}  // namespace dexlab::bench
