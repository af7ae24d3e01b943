// Notices that the user's checkout changed during a run, whose results then belong to no commit.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "lab/bench/git/git.h"

namespace dexlab::bench {

/// The patch of a run during which the checkout changed. No checkout has it.
inline constexpr std::string_view kUnknownPatch = "unknown";

/// A look costs one stat of each tracked file; git is asked only about what that finds.
class CheckoutWatch {
 public:
  explicit CheckoutWatch(const Repository& repository);

  /// The checkout at the start: its commit, and Repository::uncommitted_patch().
  const std::string& head() const { return head_; }
  const std::string& patch() const { return patch_; }

  /// Files may have been written since the last look, if their contents are the same again.
  void look();
  /// A file that a benchmark touches or regenerates is written in every iteration. One that is
  /// written in just one of several was edited and restored while that was measured.
  void look_after_iteration(bool is_one_of_several_measured);

  /// What has changed since the start, such as "HEAD moved", or "". Ask when a job ends.
  const std::string& change();

 private:
  struct File {
    std::string name;
    std::array<int64_t, 3> stamp{};  ///< Its inode, and when that last changed.
    int writes = 0;                  ///< In how many iterations it was written.
    bool is_suspect = false;
  };

  std::vector<File*> find_written();
  Words reflog() const;

  const Repository& repository_;
  std::vector<File> files_;
  size_t reflog_length_;
  std::string head_;
  std::string patch_;
  std::string change_;
};

}  // namespace dexlab::bench
