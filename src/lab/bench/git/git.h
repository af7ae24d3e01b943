// The little that dexlab asks of git. Nothing here changes a user's checkout or index.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "lab/bench/process/process.h"
#include "lab/history/model.h"
#include "lab/history/store/store.h"

namespace dexlab::bench {

/// Where a commit stands with respect to the main branch.
struct Standing {
  history::Line line = history::Line::kMain;
  std::string branch;
  std::string warning;  ///< Why the line may be wrong, if the main branch was not found.
};

class Repository {
 public:
  /// The repository around `folder`, if there is one and it has a commit.
  static std::optional<Repository> find(const std::filesystem::path& folder);

  const std::filesystem::path& root() const { return root_; }

  /// The full hash of what a branch, tag, `HEAD~2` or the like names.
  std::optional<std::string> resolve(const std::string& revision) const;
  /// Throws if there is no such commit.
  history::Commit commit(const std::string& revision) const;
  /// The commits of a range in git's notation (A..B, B, B^!), ancestors first.
  std::vector<history::Commit> commits(const std::string& range, bool first_parent = false) const;

  /// A commit counts as its own ancestor.
  bool is_ancestor(const std::string& ancestor, const std::string& descendant) const;

  /// Where a commit left the main branch, here or at `origin`: the commit itself if it is on it.
  std::optional<std::string> merge_base(const std::string& hash,
                                        const std::string& main_branch) const;
  /// The text of a commit's file, by its path from the root.
  std::optional<std::string> file_at(const std::string& hash, const std::string& path) const;

  /// Whether a tracked file has uncommitted changes.
  bool is_dirty() const;
  /// A digest of those changes, or "" if there are none.
  std::string uncommitted_patch() const;
  /// Ignored files count, and dexlab's own do not.
  bool has_untracked_files() const;
  /// A commit that the main branch contains is on the main line; one that another branch contains
  /// is on that branch; any other is a try. `main_branch` may be empty, for git's usual ones.
  Standing standing(const std::string& hash, const std::string& main_branch) const;

  /// Stores a commit with the ancestors that link it to those already in the history.
  void record_ancestry(const std::string& hash, history::Store& store) const;
  /// A commit's web address, with {hash} in it. By default it is derived from the remote `origin`.
  void set_commit_url(std::string pattern) { commit_url_ = std::move(pattern); }

  /// Runs git in the root, and returns its standard output without the last line end.
  std::string git(const Words& arguments) const;
  std::optional<std::string> try_git(const Words& arguments) const;

 private:
  explicit Repository(std::filesystem::path root);

  /// The names of the branches here and at `origin`, by the options of for-each-ref.
  Words branches(const Words& filter) const;
  /// Of `all` branches, the one that git's habits make the main one, or "".
  std::string usual_main_branch(const Words& all) const;
  std::vector<history::Commit> log(const Words& options, const std::string& range) const;

  std::filesystem::path root_;
  std::unique_ptr<Launcher> launcher_;
  std::string commit_url_;
};

/// The web address of a remote's commits, with {hash} in it, or "" for an unknown kind of host.
std::string commit_url_of_remote(std::string_view remote);

}  // namespace dexlab::bench
