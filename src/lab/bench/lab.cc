#include "lab/bench/lab.h"

#include <algorithm>
#include <ctime>
#include <random>
#include <set>

#include "lab/bench/git/worktree.h"
#include "lab/bench/suite/installed_tools.h"
#include "lab/bench/trial.h"
#include "lab/bench/workloads/compiler.h"
#include "lab/history/directions.h"
#include "lab/history/unversioned.h"
#include "support/version.h"

namespace dexlab::bench {

namespace fs = std::filesystem;
using history::Commit;
using history::Result;
using history::Status;

namespace {

std::optional<Repository> find_repository(const fs::path& chosen, const Suite& suite) {
  std::optional<Repository> repository =
      Repository::find(chosen.empty() ? suite.file.parent_path() : chosen);
  if (!repository && !chosen.empty()) fail("{}: is not in a git repository", chosen.string());
  if (!repository) repository = Repository::find(fs::current_path());
  if (repository && !suite.commit_url.empty()) repository->set_commit_url(suite.commit_url);
  return repository;
}

bool is_failure(Status status) { return status == Status::kFailed || status == Status::kTimedOut; }

size_t count_jobs(const std::vector<Trial>& trials) {
  size_t count = 0;
  for (const Trial& trial : trials) count += trial.size();
  return count;
}

void remove_jobs(std::vector<Trial>& trials, const std::function<bool(const Job&)>& unwanted) {
  for (Trial& trial : trials) std::erase_if(trial, unwanted);
  std::erase_if(trials, [](const Trial& trial) { return trial.empty(); });
}

/// The toolchains that compile something, as opposed to lending a command their variables.
std::set<const ToolchainSpec*> compilers_of(const std::vector<Trial>& trials) {
  std::set<const ToolchainSpec*> specs;
  for (const Trial& trial : trials) {
    for (const Job& job : trial) {
      if (job.spec && job.benchmark->kind != BenchmarkSpec::Kind::kCommand) specs.insert(job.spec);
    }
  }
  return specs;
}

/// Why an optional toolchain is left out, or "".
std::string absence_of(const ToolchainSpec& spec, const Place& place) {
  if (!spec.optional) return "";
  try {
    const Toolchain toolchain(spec, place);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

bool Outcome::has_failures() const {
  return std::ranges::any_of(results,
                             [](const Measured& m) { return is_failure(m.result.status); });
}

Lab::Lab(Suite suite, LabOptions options, history::Store* store, Listener listener)
    : suite_(std::move(suite)),
      options_(std::move(options)),
      store_(store),
      listener_(std::move(listener)),
      progress_(listener_.on_activity),
      machine_(this_machine()),
      repository_(find_repository(options_.repository, suite_)),
      trials_(plan_trials(suite_, options_.selection, options_.overrides)) {
  if (!options_.machine.empty()) machine_.name = options_.machine;
  ScratchFolder::remove_abandoned();
}

const Repository& Lab::repository() const {
  if (!repository_) {
    fail("neither {} nor the working folder is in a git repository with a commit; pass --repo",
         suite_.file.string());
  }
  return *repository_;
}

fs::path Lab::own_checkout() const {
  return repository_ ? repository_->root() : suite_.file.parent_path();
}

Place Lab::place_in(const fs::path& checkout) const {
  const fs::path suite_folder = suite_.file.parent_path();
  const fs::path within = suite_folder.lexically_relative(own_checkout());
  Variables variables = {{"DEXLAB_CHECKOUT", checkout}, {"DEXLAB_SUITE_DIR", suite_folder}};
  if (const auto compiler = find_builtin_compiler()) {
    variables["DEXLAB_D8"] = *compiler;
    variables["DEXLAB_R8"] = fs::path(*compiler).replace_filename("dexlab-r8");
  }
  if (const auto jdk = find_jdk()) variables["DEXLAB_JDK"] = *jdk;
  if (*within.begin() == "..") return Place(suite_folder, variables);

  const fs::path folder = within == "." ? checkout : checkout / within;
  fs::create_directories(folder);  // The commit may be older than the suite's folder.
  return Place(folder, variables);
}

Standing Lab::standing_of(const std::string& hash) const {
  if (options_.standing) return *options_.standing;
  return repository_ ? repository_->standing(hash, suite_.main_branch) : Standing();
}

bool Lab::is_absent_here(const Job& job) const {
  return compilers_of(trials_).contains(job.spec) && job.spec->optional &&
         !absence_of(*job.spec, place_in(own_checkout())).empty();
}

void Lab::drop_absent_toolchains(std::vector<Trial>& trials, const Place& place) {
  for (const ToolchainSpec* spec : compilers_of(trials_)) {
    const std::string absence = absence_of(*spec, place);
    if (absence.empty()) continue;
    // Named for the user's checkout, so that a sweep does not warn anew for each worktree.
    const std::string here = absence_of(*spec, place_in(own_checkout()));
    warn_once(fmt::format("leaving out {}: {}", spec->name, here.empty() ? absence : here));
    remove_jobs(trials, [&](const Job& job) {
      if (job.spec == spec) progress_.end_job(job);
      return job.spec == spec;
    });
  }
}

std::vector<Trial> Lab::pending_trials(const std::string& hash, bool dirty) const {
  std::vector<Trial> trials = trials_;
  if (store_ == nullptr || dirty || options_.skip == Skip::kNothing) return trials;
  std::set<std::pair<std::string, std::string>> done;
  for (const history::Run& run : store_->runs_at(hash)) {
    if (run.dirty || run.machine != machine_.name) continue;
    // A commit that has since reached the main line still needs a run that can be a baseline.
    if (!run.can_be_baseline() && standing_of(hash).line == history::Line::kMain) continue;
    std::map<std::string, bool> has_failed;
    for (const Result& result : store_->results(run.id)) {
      has_failed[result.parent.empty() ? result.benchmark : result.parent] |=
          result.status != Status::kOk;
    }
    for (const auto& [benchmark, failed] : has_failed) {
      if (!failed || options_.skip == Skip::kAllStored) done.emplace(benchmark, run.toolchain);
    }
  }
  remove_jobs(trials, [&](const Job& job) {
    return done.contains({job.benchmark->name, job.toolchain});
  });
  // An absent toolchain stores nothing, and is no reason to build a measured commit again.
  const auto is_absent = [&](const Job& job) { return is_absent_here(job); };
  const auto are_absent = [&](const Trial& trial) { return std::ranges::all_of(trial, is_absent); };
  if (!done.empty() && std::ranges::all_of(trials, are_absent)) trials.clear();
  return trials;
}

bool Lab::is_measured(const std::string& hash) const { return pending_trials(hash, false).empty(); }

std::vector<Trial> Lab::begin_outcome(const Commit& commit, bool dirty) {
  const Standing standing = standing_of(commit.hash);
  if (store_ != nullptr && !standing.warning.empty()) warn_once(standing.warning);
  std::vector<Trial> trials = pending_trials(commit.hash, dirty);
  outcome_ = {.commit = commit,
              .run = {.commit = commit.hash,
                      .machine = machine_.name,
                      .machine_details = machine_.details,
                      .line = standing.line,
                      .branch = standing.branch,
                      .dirty = dirty,
                      .time = std::time(nullptr),
                      .source = fmt::format("dexlab {}", version())},
              .skipped = count_jobs(trials_) - count_jobs(trials)};
  versions_.clear();
  run_ids_.clear();
  return trials;
}

Outcome Lab::measure_checkout() {
  if (repository_) watch_.emplace(*repository_);
  const std::vector<Trial> trials =
      repository_ ? begin_outcome(repository_->commit(watch_->head()), !watch_->patch().empty())
                  : begin_outcome(history::unversioned_commit(store_, std::random_device()(),
                                                              "Measured outside a repository"),
                                  false);
  if (watch_) outcome_.run.patch = watch_->patch();
  if (!trials.empty()) measure(trials, own_checkout());
  return outcome_;
}

Outcome Lab::measure_commit(const std::string& revision) {
  check_interrupt();
  watch_.reset();
  const std::vector<Trial> trials = begin_outcome(repository().commit(revision), false);
  if (!trials.empty()) {
    outcome_.run.in_worktree = true;
    const Worktree worktree(repository(), outcome_.commit.hash, scratch_);
    measure(trials, worktree.root());
  }
  return outcome_;
}

void Lab::measure(std::vector<Trial> trials, const fs::path& checkout) {
  const Place place = place_in(checkout).with("DEXLAB_COMMIT", outcome_.commit.hash);
  if (store_ != nullptr && repository_) repository_->record_ancestry(outcome_.commit.hash, *store_);
  progress_.begin_commit(trials);
  build(place.in(checkout));
  // Only now, as the build may make a toolchain.
  if (outcome_.build_failure.empty()) {
    drop_absent_toolchains(trials, place);
    read_versions(trials, place);
  }

  const TrialContext context = {
      .suite = suite_,
      .place = place,
      .progress = progress_,
      .finish = [&](const Job& job,
                    std::vector<Result> results) { finish(job, std::move(results)); },
      .warn = [&](const std::string& message) { warn(message); },
      .records_conditions = store_ != nullptr,
      .watch = watch_ ? &*watch_ : nullptr};
  for (const Trial& trial : trials) {
    if (outcome_.build_failure.empty()) {
      run_trial(trial, context);
      continue;
    }
    for (const Job& job : trial) {
      progress_.end_job(job);
      finish(job, {result_without_numbers(job, Status::kBuildFailed, outcome_.build_failure)});
    }
  }
}

void Lab::build(const Place& place) {
  if (!options_.build || suite_.build.empty()) return;
  progress_.begin_build("building " + history::short_hash(outcome_.commit.hash));
  try {
    Launcher().run(place.process(suite_.build, suite_.build_timeout), "the build");
  } catch (const Error& error) {
    outcome_.build_failure = error.what();
  }
}

void Lab::read_versions(const std::vector<Trial>& trials, const Place& place) {
  if (store_ == nullptr) return;
  for (const ToolchainSpec* spec : compilers_of(trials)) {
    try {
      versions_[spec->name] = Toolchain(*spec, place).version();
    } catch (const Error&) {
      continue;  // Its jobs will fail with the same error.
    }
  }
}

void Lab::notice_changed_checkout() {
  if (!watch_ || outcome_.run.patch == kUnknownPatch || watch_->change().empty()) return;
  warn(fmt::format("{} during the run, so it is stored as dirty and will not pass a check",
                   watch_->change()));
  outcome_.run.dirty = true;
  outcome_.run.patch = kUnknownPatch;
  for (const auto& [toolchain, id] : run_ids_) store_->mark_dirty(id, kUnknownPatch);
}

void Lab::store(const std::string& toolchain, const std::vector<Result>& results) {
  store_->transaction([&] {
    history::Run run = outcome_.run;
    run.toolchain = toolchain;
    if (!run_ids_.contains(toolchain)) {
      run.toolchain_version = versions_[toolchain];
      store_->add_commits({&outcome_.commit, 1});
      run_ids_[toolchain] = store_->add_run(run);
    }
    for (const Result& result : results) {
      for (const history::Measurement& measurement : result.measurements) {
        adopt_direction(*store_, run, result.benchmark, measurement);
      }
      if (store_->add_result(run_ids_[toolchain], result)) continue;
      warn(fmt::format("two benchmarks are named {}; only the first is stored", result.benchmark));
    }
  });
}

void Lab::finish(const Job& job, std::vector<Result> results) {
  if (store_ != nullptr) {
    notice_changed_checkout();
    store(job.toolchain, results);
  }
  for (Result& result : results) {
    // Jobs end in any order, but are listed in the suite's.
    const Measured measured = {job.toolchain, std::move(result), job.ordinal};
    auto& all = outcome_.results;
    all.insert(std::ranges::upper_bound(all, job.ordinal, {}, &Measured::ordinal), measured);
    if (listener_.on_result) listener_.on_result(measured);
  }
}

void Lab::warn(const std::string& message) const {
  if (listener_.on_warning) listener_.on_warning(message);
}

void Lab::warn_once(const std::string& message) {
  if (std::ranges::count(warned_, message) > 0) return;
  warned_.push_back(message);
  warn(message);
}

}  // namespace dexlab::bench
