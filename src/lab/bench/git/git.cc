#include "lab/bench/git/git.h"

#include <algorithm>
#include <cstdlib>

#include "lab/common/spelling.h"
#include "support/hash.h"
#include "support/split.h"
#include "support/text.h"

namespace dexlab::bench {

namespace fs = std::filesystem;
using history::Commit;
using history::Line;

namespace {

/// How many ancestors are read at a time, and stored with a history's first commit.
constexpr size_t kAncestryPage = 1000;

std::string with_hash(std::string pattern, const std::string& hash) {
  constexpr std::string_view kPlace = "{hash}";
  const size_t place = pattern.find(kPlace);
  return place == std::string::npos ? pattern : pattern.replace(place, kPlace.size(), hash);
}

/// "main" for both refs/heads/main and refs/remotes/origin/main.
std::string branch_of(const std::string& reference) {
  constexpr std::string_view kLocal = "refs/heads/";
  constexpr std::string_view kRemote = "refs/remotes/";
  if (reference.starts_with(kLocal)) return reference.substr(kLocal.size());
  return reference.substr(reference.find('/', kRemote.size()) + 1);
}

}  // namespace

Repository::Repository(fs::path root)
    : root_(std::move(root)), launcher_(std::make_unique<Launcher>()) {}

std::optional<Repository> Repository::find(const fs::path& folder) {
  if (!find_program("git")) return std::nullopt;
  // Inside a git hook these would point a worktree's git commands at the user's own checkout.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) unsetenv(name);
  Repository repository(fs::absolute(folder));
  const std::optional<std::string> root = repository.try_git({"rev-parse", "--show-toplevel"});
  if (!root) {
    // A repository that git refuses, such as another user's, must not pass for none.
    const std::string log = repository.launcher_->log();
    if (log.find("not a git repository") == std::string::npos) fail("git: {}", trim(log));
    return std::nullopt;
  }
  repository.root_ = *root;
  if (!repository.resolve("HEAD")) return std::nullopt;
  repository.commit_url_ =
      commit_url_of_remote(repository.try_git({"config", "remote.origin.url"}).value_or(""));
  return repository;
}

std::optional<std::string> Repository::try_git(const Words& arguments) const {
  Process process = {.words = {"git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null"},
                     .folder = root_,
                     .environment = {{"LC_ALL", "C"}},
                     .stdout_to = Stdout::kData};
  append(process.words, arguments);
  if (!launcher_->run_to_end(process).succeeded()) return std::nullopt;
  std::string output = launcher_->data();
  if (output.ends_with('\n')) output.pop_back();
  return output;
}

std::string Repository::git(const Words& arguments) const {
  std::optional<std::string> output = try_git(arguments);
  if (!output) fail("git {}: {}", arguments.at(0), trim(launcher_->log()));
  return *std::move(output);
}

std::optional<std::string> Repository::resolve(const std::string& revision) const {
  return try_git({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
}

std::vector<Commit> Repository::log(const Words& options, const std::string& range) const {
  Words arguments = {"log", "--no-show-signature", "--encoding=UTF-8",
                     "--format=%H%x00%P%x00%aN%x00%ct%x00%s%x00"};
  append(arguments, options);
  append(arguments, {"--end-of-options", range, "--"});
  const std::optional<std::string> output = try_git(arguments);
  if (!output) fail("'{}' names no commit or range in {}", range, root_.string());

  std::vector<Commit> commits;
  for (const std::string& line : split(*output, '\n')) {
    const Words fields = split(line, '\0');
    commits.push_back({.hash = fields.at(0),
                       .author = fields.at(2),
                       .title = fields.at(4),
                       .time = std::strtoll(fields.at(3).c_str(), nullptr, 10),
                       .parents = split(fields.at(1), ' '),
                       .url = with_hash(commit_url_, fields.at(0))});
  }
  return commits;
}

Commit Repository::commit(const std::string& revision) const {
  const std::optional<std::string> hash = resolve(revision);
  if (!hash) fail("'{}' names no commit in {}", revision, root_.string());
  return log({"-1"}, *hash).at(0);
}

std::vector<Commit> Repository::commits(const std::string& range, bool first_parent) const {
  Words options = {"--topo-order", "--reverse"};
  if (first_parent) options.emplace_back("--first-parent");
  return log(options, range);
}

bool Repository::is_ancestor(const std::string& ancestor, const std::string& descendant) const {
  return try_git({"merge-base", "--is-ancestor", ancestor, descendant}).has_value();
}

bool Repository::is_dirty() const {
  return !git({"status", "--porcelain", "--untracked-files=no"}).empty();
}

std::string Repository::uncommitted_patch() const {
  if (!is_dirty()) return "";
  // The full index names a binary file's contents by their hash.
  const std::string patch = git({"diff-index", "--patch", "--full-index", "--submodule=diff",
                                 "--ignore-submodules=untracked", "HEAD", "--"});
  return fmt::format("{:016x}", hash_text(patch));
}

bool Repository::has_untracked_files() const {
  return !git({"ls-files", "--others", "--directory", "--no-empty-directory", "--exclude=.dexlab"})
              .empty();
}

std::optional<std::string> Repository::file_at(const std::string& hash,
                                               const std::string& path) const {
  const auto text = try_git({"cat-file", "blob", "--end-of-options", hash + ":" + path});
  return text ? std::optional(*text + '\n') : std::nullopt;
}

Words Repository::branches(const Words& filter) const {
  Words arguments = {"for-each-ref", "--format=%(refname)"};
  append(arguments, filter);
  append(arguments, {"refs/heads", "refs/remotes/origin"});
  Words names = split(git(arguments), '\n');
  std::ranges::transform(names, names.begin(), branch_of);
  std::erase(names, "HEAD");
  return names;
}

std::string Repository::usual_main_branch(const Words& all) const {
  const auto remote_default = try_git({"symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"});
  const Words usual = {remote_default ? branch_of(*remote_default) : "main", "main", "master"};
  const auto found = std::ranges::find_first_of(usual, all);
  return found == usual.end() ? "" : *found;
}

std::optional<std::string> Repository::merge_base(const std::string& hash,
                                                  const std::string& main_branch) const {
  const std::string main = main_branch.empty() ? usual_main_branch(branches({})) : main_branch;
  if (main.empty()) return std::nullopt;
  // Either tip may be behind the other. Given both, git takes the nearer base.
  Words arguments = {"merge-base", hash};
  for (const std::string& name : {main, "refs/remotes/origin/" + main}) {
    if (const std::optional<std::string> tip = resolve(name)) arguments.push_back(*tip);
  }
  return arguments.size() > 2 ? try_git(arguments) : std::nullopt;
}

Standing Repository::standing(const std::string& hash, const std::string& main_branch) const {
  auto has = [](const Words& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
  };

  const Words all = branches({});
  const std::string main = main_branch.empty() ? usual_main_branch(all) : main_branch;
  if (main.empty()) {
    return {.warning =
                "there is no origin/HEAD, main or master, so every commit counts as the main "
                "line; set main_branch in the suite, or pass --main or --branch"};
  }

  const Words containing = branches({"--contains", hash});
  if (has(containing, main)) return {Line::kMain, main};
  Standing standing = {Line::kTry};
  if (!has(all, main)) {
    // Such as origin/main or upstream/main.
    const std::optional<std::string> tip = resolve(main);
    if (tip && is_ancestor(hash, *tip)) return {Line::kMain, main};
    if (!tip) {
      standing.warning =
          fmt::format("git knows no main_branch '{}', so no run becomes a baseline; {}", main,
                      suggest(main, all));
    }
  }
  if (containing.empty()) return standing;
  const std::string current = try_git({"symbolic-ref", "--quiet", "--short", "HEAD"}).value_or("");
  standing.line = Line::kBranch;
  standing.branch = has(containing, current) ? current : containing.front();
  return standing;
}

void Repository::record_ancestry(const std::string& hash, history::Store& store) const {
  const bool is_first = !store.has_commits();
  auto is_known = [&](const Commit& commit) { return store.has_commit(commit.hash); };
  std::vector<Commit> commits;
  for (size_t count = kAncestryPage;; count *= 4) {
    commits = log({fmt::format("--max-count={}", count)}, hash);
    if (is_first || commits.size() < count || std::ranges::any_of(commits, is_known)) break;
  }
  std::ranges::reverse(commits);
  store.add_commits(commits);
}

std::string commit_url_of_remote(std::string_view remote) {
  const size_t scheme = remote.find("://");
  if (scheme != std::string_view::npos) remote.remove_prefix(scheme + 3);
  // What precedes an @ may be a password.
  if (const size_t at = remote.rfind('@'); at != std::string_view::npos) {
    remote.remove_prefix(at + 1);
  }
  if (remote.ends_with('/')) remote.remove_suffix(1);
  if (remote.ends_with(".git")) remote.remove_suffix(4);
  const std::string_view host = remote.substr(0, remote.find_first_of(":/"));
  const size_t path_start = remote.find(scheme == std::string_view::npos ? ':' : '/');
  if (path_start == std::string_view::npos) return "";

  std::string_view route;
  if (host == "github.com" || host == "codeberg.org") route = "commit";
  if (host == "gitlab.com") route = "-/commit";
  if (host == "bitbucket.org") route = "commits";
  if (host.ends_with(".googlesource.com")) route = "+";
  if (route.empty()) return "";
  return fmt::format("https://{}/{}/{}/{{hash}}", host, remote.substr(path_start + 1), route);
}

}  // namespace dexlab::bench
