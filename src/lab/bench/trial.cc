#include "lab/bench/trial.h"

#include <algorithm>
#include <set>

#include "lab/bench/conditions.h"
#include "lab/bench/process/interrupt.h"
#include "lab/bench/process/scratch_folder.h"
#include "lab/bench/workloads/collector.h"
#include "lab/size/app/jar_index.h"

namespace dexlab::bench {

namespace fs = std::filesystem;
using history::Result;
using history::Status;
using Kind = BenchmarkSpec::Kind;

namespace {

/// After Ctrl-C the clean-up still runs, but may not keep the user waiting.
constexpr double kCleanupTimeout = 60;

/// Runs `work`, and returns the result that stands for its failure, if it fails.
std::optional<Result> attempt(const Job& job, const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Failure& failure) {
    return result_without_numbers(job, failure.status(), failure.what());
  } catch (const MissingInput& missing) {
    const Status status = job.benchmark->optional ? Status::kUnsupported : Status::kFailed;
    return result_without_numbers(job, status, missing.what());
  } catch (const std::runtime_error& error) {
    return result_without_numbers(job, Status::kFailed, error.what());
  }
}

/// A compiler may take inputs that are no jars, such as single DEX and class files.
bool can_be_dependency(const std::string& path) {
  try {
    return !size::JarIndex({&path, 1}).jars().empty();
  } catch (const Error&) {
    return false;
  }
}

class JobRunner {
 public:
  JobRunner(const Job& job, const TrialContext& context, const App& app, fs::path scratch)
      : job_(job), context_(context), app_(app), scratch_(std::move(scratch)) {
    // Not between the iterations, whose caches it would disturb.
    control();
  }

  bool is_done() const { return is_done_; }

  bool is_warming_up() const {
    return !is_done_ && steps_done_ % (job_.warmups + job_.iterations) < job_.warmups;
  }

  /// Takes one iteration, and finishes the job if that was its last or it failed.
  void step() {
    const std::optional<Result> failure = attempt(job_, [&] { iterate(); });
    if (!failure && steps_done_ < job_.steps()) return;
    is_done_ = true;
    workload_.reset();
    if (!failure) control();
    context_.progress.end_job(job_);
    context_.finish(job_, failure ? std::vector{*failure} : results());
  }

 private:
  void control() {
    if (context_.records_conditions && job_.control) run_control(conditions_);
  }

  void iterate() {
    const int64_t per_process = job_.warmups + job_.iterations;
    const int64_t index = steps_done_++ % per_process;
    const bool is_warmup = index < job_.warmups;
    context_.progress.begin_step(job_, describe(is_warmup, index));
    if (!collector_) {
      collector_.emplace(job_.benchmark->name, sizing());
      if (context_.records_conditions) {
        conditions_.tool_digest = tool_digest(job_, context_.place);
        conditions_.input_digest = input_digest(job_, app_, context_.place);
        const Kind kind = job_.benchmark->kind;
        if (kind != Kind::kCommand && job_.toolchain != kYardstickToolchain) {
          conditions_.tool = kind == Kind::kShrink ? "R8" : "D8";
        }
      }
    }
    if (index == 0) {
      workload_.reset();
      workload_ = make_workload();
    }
    if (context_.watch != nullptr) context_.watch->look();
    const std::vector<Observation> observations = workload_->iterate();
    if (context_.watch != nullptr)
      context_.watch->look_after_iteration(!is_warmup && job_.steps() > 1);
    if (is_warmup) {
      collector_->add_warmup(observations);
    } else {
      collector_->add(observations);
    }
  }

  Sizing sizing() const {
    const BenchmarkSpec& benchmark = *job_.benchmark;
    const Place& place = context_.place;
    Sizing sizing;
    sizing.dex2oat = place.process(context_.suite.dex2oat, job_.timeout_seconds, true);
    if (job_.toolchain == kYardstickToolchain) return sizing;
    for (const std::string& path : benchmark.jars) sizing.jars.push_back(place.path(path));
    if (benchmark.kind != Kind::kMerge) {
      for (const std::string& written : benchmark.app.program) {
        const std::string path = place.path(written);
        if (can_be_dependency(path)) sizing.jars.push_back(path);
      }
    }
    if (!benchmark.owners.empty()) sizing.owners = place.path(benchmark.owners);
    return sizing;
  }

  std::string describe(bool is_warmup, int64_t index) const {
    const std::string with = job_.toolchain == kCommandToolchain ? "" : " with " + job_.toolchain;
    if (is_warmup) {
      return fmt::format("{}{}, warm-up {} of {}", job_.benchmark->name, with, index + 1,
                         job_.warmups);
    }
    const int64_t process = (steps_done_ - 1) / (job_.warmups + job_.iterations);
    return fmt::format("{}{}, iteration {} of {}", job_.benchmark->name, with,
                       (process * job_.iterations) + index - job_.warmups + 1,
                       int64_t{job_.processes} * job_.iterations);
  }

  std::unique_ptr<Workload> make_workload() const {
    const BenchmarkSpec& benchmark = *job_.benchmark;
    fs::create_directories(scratch_);
    const Place place = job_.spec ? place_for(*job_.spec, context_.place) : context_.place;
    if (job_.toolchain == kYardstickToolchain) {
      const BenchmarkSpec yardstick = {.command = benchmark.yardstick, .discard_stdout = true};
      return make_command_workload({yardstick, place, scratch_, job_.timeout_seconds, false});
    }
    const WorkloadContext context = {benchmark, place, scratch_, job_.timeout_seconds, job_.phases};
    if (benchmark.kind == Kind::kCommand) return make_command_workload(context);
    const Toolchain toolchain(*job_.spec, context_.place);
    return benchmark.kind == Kind::kIncremental
               ? make_incremental_workload(context, app_, toolchain)
               : make_compile_workload(context, app_, toolchain);
  }

  std::vector<Result> results() const {
    std::vector<Result> results = collector_->results();
    for (const std::string& warning : collector_->warnings()) {
      context_.warn(fmt::format("{}: {}", job_.benchmark->name, warning));
    }
    for (Result& result : results) {
      result.conditions = conditions_;
      if (!job_.fail_on_nondeterminism || !result.is_nondeterministic()) continue;
      const std::set distinct(result.output_hashes.begin(), result.output_hashes.end());
      result.status = Status::kFailed;
      result.message = fmt::format("the output is not deterministic: {} iterations gave {} outputs",
                                   result.output_hashes.size(), distinct.size());
    }
    return results;
  }

  const Job& job_;
  const TrialContext& context_;
  const App& app_;
  fs::path scratch_;
  history::Conditions conditions_;
  std::optional<Collector> collector_;
  std::unique_ptr<Workload> workload_;
  int64_t steps_done_ = 0;
  bool is_done_ = false;
};

void take_turns(std::vector<JobRunner>& runners) {
  for (size_t round = 0; !std::ranges::all_of(runners, &JobRunner::is_done); ++round) {
    // Samples are compared round by round, so no warm-up may take the place of one.
    for (JobRunner& runner : runners) {
      while (runner.is_warming_up()) {
        check_interrupt();
        runner.step();
      }
    }
    // Going first can help or hurt, so the first turn moves on in each round.
    for (size_t turn = 0; turn < runners.size(); ++turn) {
      check_interrupt();
      JobRunner& runner = runners[(round + turn) % runners.size()];
      if (!runner.is_done()) runner.step();
    }
  }
}

void set_up_and_measure(const Trial& trial, const TrialContext& context, const fs::path& scratch) {
  const BenchmarkSpec& benchmark = *trial.at(0).benchmark;
  App app;
  const std::optional<Result> failure = attempt(trial[0], [&] {
    if (!benchmark.setup.empty()) {
      Launcher().run(context.place.process(benchmark.setup, trial[0].timeout_seconds),
                     "the set-up");
    }
    if (benchmark.kind != Kind::kCommand) app = load_app(benchmark, context.place, scratch);
  });

  std::vector<JobRunner> runners;
  for (const Job& job : trial) {
    if (failure) {
      context.progress.end_job(job);
      context.finish(job, {*failure});
    } else {
      runners.emplace_back(job, context, app, scratch / fmt::format("job-{}", runners.size()));
    }
  }
  take_turns(runners);
}

void clean_up(const Job& job, const TrialContext& context, double timeout_seconds) {
  if (job.benchmark->cleanup.empty()) return;
  const std::optional<Result> failure = attempt(job, [&] {
    Launcher launcher;
    const Ending ending =
        launcher.run_to_end(context.place.process(job.benchmark->cleanup, timeout_seconds));
    if (!ending.succeeded()) throw launcher.failure("the clean-up", ending, timeout_seconds);
  });
  if (failure) context.warn(fmt::format("{}: {}", job.benchmark->name, failure->message));
}

}  // namespace

void run_trial(const Trial& trial, const TrialContext& context) {
  const ScratchFolder scratch;
  TrialContext own = context;
  own.place = context.place.with("DEXLAB_SCRATCH", empty_folder(scratch.path() / "shared"));
  try {
    set_up_and_measure(trial, own, scratch.path());
  } catch (...) {
    clean_up(trial.at(0), own, kCleanupTimeout);
    throw;
  }
  clean_up(trial.at(0), own, trial.at(0).timeout_seconds);
}

Result result_without_numbers(const Job& job, Status status, std::string message) {
  return {.benchmark = job.benchmark->name, .status = status, .message = std::move(message)};
}

}  // namespace dexlab::bench
