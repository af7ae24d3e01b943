#include "lab/workflows/commit_suites.h"

#include "support/split.h"

namespace dexlab::workflows {

CommitSuites::CommitSuites(const bench::Repository& repository, bench::Suite today)
    : repository_(repository), today_(std::move(today)) {}

std::string CommitSuites::path_at(const std::string& hash, const std::string& today) const {
  // Each rename is three fields: its score, the old path and the new one.
  const bench::Words fields =
      split(repository_.git({"diff-index", "-z", "--name-status", "--find-renames",
                             "--diff-filter=R", hash, "--"}),
            '\0');
  for (size_t i = 0; i + 2 < fields.size(); i += 3) {
    if (fields[i + 2] == today) return fields[i + 1];
  }
  return today;
}

bench::Suite CommitSuites::at(const analysis::Revision& revision) const {
  std::string path = today_.file.lexically_relative(repository_.root());
  if (revision.dirty || path.starts_with("../")) return today_;
  const std::string& hash = revision.commit.hash;
  std::optional<std::string> text = repository_.file_at(hash, path);
  if (!text) {
    path = path_at(hash, path);
    text = repository_.file_at(hash, path);
  }
  if (!text) return today_;
  try {
    return renames_.applied_to(bench::parse_suite(*text, repository_.root() / path));
  } catch (const Error&) {
    return today_;  // The change that is being judged may be the one that repairs the suite.
  }
}

bench::Lab CommitSuites::lab_at(const analysis::Revision& revision, bench::LabOptions options,
                                history::Store* store, bench::Listener listener) const {
  options.repository = repository_.root();
  return {at(revision), std::move(options), store, std::move(listener)};
}

std::set<analysis::JobName> required_jobs(const bench::Suite& suite) {
  std::set<analysis::JobName> jobs;
  for (const bench::Trial& trial : bench::plan_trials(suite, {}, {})) {
    for (const bench::Job& job : trial) {
      if (job.benchmark->optional || (job.spec != nullptr && job.spec->optional)) continue;
      jobs.emplace(job.benchmark->name, job.toolchain);
    }
  }
  return jobs;
}

}  // namespace dexlab::workflows
