#include "lab/bench/git/worktree.h"

#include "support/text.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kName = "dexlab-checkout";

void remove_worktree(const Repository& repository, const fs::path& root) {
  // Git refuses a half-made worktree, but forgets one whose folder is gone. The second --force
  // overrides the lock that it holds while adding one.
  std::error_code ignored;
  fs::remove_all(root, ignored);
  repository.try_git({"worktree", "remove", "--force", "--force", root.string()});
}

void remove_abandoned_worktrees(const Repository& repository) {
  constexpr std::string_view kLabel = "worktree ";
  const std::string list = repository.git({"worktree", "list", "--porcelain"});
  for (const std::string_view line : split_lines(list)) {
    if (!line.starts_with(kLabel)) continue;
    const fs::path root = line.substr(kLabel.size());
    if (root.filename() != kName || !ScratchFolder::is_abandoned(root.parent_path())) continue;
    remove_worktree(repository, root);
    std::error_code ignored;
    fs::remove_all(root.parent_path(), ignored);
  }
}

}  // namespace

Worktree::Worktree(const Repository& repository, const std::string& hash,
                   const ScratchFolder& scratch)
    : repository_(repository), root_(scratch.path() / kName) {
  remove_abandoned_worktrees(repository);
  repository.git({"worktree", "add", "--quiet", "--detach", root_.string(), hash});
}

Worktree::~Worktree() {
  try {
    remove_worktree(repository_, root_);
  } catch (const Error&) {
    return;  // The next sweep finds it abandoned.
  }
}

}  // namespace dexlab::bench
