#include "lab/bench/git/checkout_watch.h"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "support/split.h"

namespace dexlab::bench {

namespace {

std::array<int64_t, 3> stamp_of(const std::filesystem::path& file) {
  struct stat status {};
  lstat(file.c_str(), &status);
  return {static_cast<int64_t>(status.st_ino), status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

}  // namespace

CheckoutWatch::CheckoutWatch(const Repository& repository)
    : repository_(repository), reflog_length_(reflog().size()) {
  // The stamps come first, so that no edit can fall between them and the patch.
  for (std::string& name :
       split(repository.git({"ls-files", "-z", "--recurse-submodules"}), '\0')) {
    const auto stamp = stamp_of(repository.root() / name);
    files_.push_back({std::move(name), stamp});
  }
  head_ = repository.commit("HEAD").hash;
  patch_ = repository.uncommitted_patch();
}

Words CheckoutWatch::reflog() const {
  return split(repository_.try_git({"rev-list", "--walk-reflogs", "HEAD", "--"}).value_or(""),
               '\n');
}

std::vector<CheckoutWatch::File*> CheckoutWatch::find_written() {
  std::vector<File*> written;
  if (!change_.empty()) return written;
  for (File& file : files_) {
    const auto stamp = stamp_of(repository_.root() / file.name);
    if (std::exchange(file.stamp, stamp) != stamp) written.push_back(&file);
  }
  if (!written.empty() && repository_.uncommitted_patch() != patch_) {
    change_ = written[0]->name + " changed";
  }
  return written;
}

void CheckoutWatch::look() { find_written(); }

void CheckoutWatch::look_after_iteration(bool is_one_of_several_measured) {
  for (File* file : find_written()) {
    file->is_suspect = ++file->writes == 1 && is_one_of_several_measured;
  }
}

const std::string& CheckoutWatch::change() {
  if (!change_.empty()) return change_;
  Words visited = reflog();
  visited.resize(visited.size() - std::min(visited.size(), reflog_length_));
  visited.push_back(repository_.resolve("HEAD").value_or(""));
  look();
  if (std::ranges::any_of(visited, [&](const std::string& hash) { return hash != head_; })) {
    change_ = "HEAD moved";
  } else if (const auto suspect = std::ranges::find(files_, true, &File::is_suspect);
             change_.empty() && suspect != files_.end()) {
    change_ = suspect->name + " was written";
  } else if (change_.empty() && repository_.uncommitted_patch() != patch_) {
    change_ = "the set of tracked files changed";
  }
  return change_;
}

}  // namespace dexlab::bench
