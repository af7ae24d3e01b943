#include "lab/bench/suite/plan.h"

#include <algorithm>

#include "lab/analysis/metrics.h"
#include "lab/common/spelling.h"

namespace dexlab::bench {

namespace {

bool selects(const Words& patterns, const Words& names) {
  return patterns.empty() ||
         std::ranges::find_first_of(patterns, names, analysis::matches) != patterns.end();
}

void check_patterns(const Words& patterns, const Words& names, std::string_view what,
                    const Suite& suite) {
  for (const std::string& pattern : patterns) {
    if (selects({pattern}, names)) continue;
    fail("{} has no {} '{}'; {}", suite.file.filename().string(), what, pattern,
         suggest(pattern, names));
  }
}

Words toolchains_of(const BenchmarkSpec& benchmark, const Suite& suite) {
  Words names;
  if (!benchmark.yardstick.empty()) names.emplace_back(kYardstickToolchain);
  const bool is_command = benchmark.kind == BenchmarkSpec::Kind::kCommand;
  if (is_command && benchmark.toolchains.empty()) {
    names.emplace_back(kCommandToolchain);
    return names;
  }
  for (const ToolchainSpec& toolchain : suite.toolchains) {
    const Words& wanted = benchmark.toolchains;
    if (wanted.empty() || std::ranges::count(wanted, toolchain.name) > 0) {
      names.push_back(toolchain.name);
    }
  }
  return names;
}

Job make_job(const Suite& suite, const BenchmarkSpec& benchmark, const std::string& toolchain,
             const Settings& overrides) {
  Job job = {
      .benchmark = &benchmark, .spec = suite.find_toolchain(toolchain), .toolchain = toolchain};
  Settings settings = suite.settings;
  if (job.spec != nullptr) settings = settings.overridden_by(job.spec->settings);
  settings = settings.overridden_by(benchmark.settings);
  if (benchmark.settings_by_toolchain.contains(toolchain)) {
    settings = settings.overridden_by(benchmark.settings_by_toolchain.at(toolchain));
  }
  settings = settings.overridden_by(overrides);

  job.processes = settings.processes.value_or(job.processes);
  job.warmups = settings.warmups.value_or(job.warmups);
  job.iterations = settings.iterations.value_or(job.iterations);
  job.timeout_seconds = settings.timeout.value_or(job.timeout_seconds);
  job.phases = settings.phases.value_or(job.phases);
  job.fail_on_nondeterminism = settings.fail_on_nondeterminism.value_or(false);
  job.control = settings.control.value_or(job.control);
  return job;
}

}  // namespace

std::vector<Trial> plan_trials(const Suite& suite, const Selection& selection,
                               const Settings& overrides) {
  Words benchmark_names;
  Words toolchain_names;
  std::vector<Trial> trials;
  int selected = 0;
  size_t jobs = 0;
  for (const BenchmarkSpec& benchmark : suite.benchmarks) {
    append(benchmark_names, benchmark.names());
    Trial trial;
    for (const std::string& toolchain : toolchains_of(benchmark, suite)) {
      if (std::ranges::count(toolchain_names, toolchain) == 0) toolchain_names.push_back(toolchain);
      if (!selects(selection.toolchains, {toolchain})) continue;
      trial.push_back(make_job(suite, benchmark, toolchain, overrides));
      trial.back().ordinal = jobs++;
    }
    const size_t needed = selection.needs_every_toolchain ? selection.toolchains.size() : 1;
    if (trial.size() < needed || !selects(selection.benchmarks, benchmark.names())) continue;
    if (selected++ % selection.shard_count == selection.shard - 1) trials.push_back(trial);
  }
  check_patterns(selection.benchmarks, benchmark_names, "benchmark", suite);
  check_patterns(selection.toolchains, toolchain_names, "toolchain", suite);
  if (selected == 0) fail("none of those benchmarks uses those toolchains");
  return trials;
}

}  // namespace dexlab::bench
