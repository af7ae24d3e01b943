#pragma once

#include "lab/bench/git/git.h"
#include "lab/bench/process/scratch_folder.h"

namespace dexlab::bench {

/// A fresh git worktree of one commit, in a scratch folder, removed on destruction.
class Worktree {
 public:
  /// Also removes the worktrees that killed dexlab processes left behind.
  Worktree(const Repository& repository, const std::string& hash, const ScratchFolder& scratch);
  ~Worktree();
  Worktree(const Worktree&) = delete;
  Worktree& operator=(const Worktree&) = delete;

  const std::filesystem::path& root() const { return root_; }

 private:
  const Repository& repository_;
  std::filesystem::path root_;
};

}  // namespace dexlab::bench
