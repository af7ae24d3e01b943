#include <algorithm>

#include "lab/analysis/statistics.h"
#include "lab/bench/process/scratch_folder.h"
#include "lab/bench/workloads/class_files.h"
#include "lab/bench/workloads/timing_report.h"
#include "lab/bench/workloads/workload.h"
#include "lab/history/metrics.h"
#include "support/files/files.h"

namespace dexlab::bench {

namespace fs = std::filesystem;
namespace metric = history::metric;

namespace {

/// More arguments than this go through an @file: the kernel limits a command line.
constexpr size_t kMostDirectArguments = 1000;

/// Adds up times and counts. Memory is the highest of any call.
void accumulate(Compilation& total, const Compilation& call) {
  total.cost.wall_ns += call.cost.wall_ns;
  total.cost.cpu_ns += call.cost.cpu_ns;
  total.cost.instructions += call.cost.instructions;
  total.cost.peak_bytes = std::max(total.cost.peak_bytes, call.cost.peak_bytes);
  if (call.collections) {
    Collections& sum = total.collections ? *total.collections : total.collections.emplace();
    sum.young_count += call.collections->young_count;
    sum.young_ns += call.collections->young_ns;
    sum.old_count += call.collections->old_count;
    sum.old_ns += call.collections->old_ns;
  }
  if (call.timing)
    add_timing(total.timing ? *total.timing : total.timing.emplace(), *call.timing, 0);
}

void divide(history::Phase& phase, double count) {
  phase.samples.at(0) /= count;
  for (history::Phase& child : phase.children) divide(child, count);
}

/// Garbage collections stay totals: most classes see none.
Observation per_class(Compilation total, const std::vector<double>& times) {
  const auto count = static_cast<double>(times.size());
  total.cost.wall_ns /= count;
  total.cost.cpu_ns /= count;
  total.cost.instructions /= count;
  if (total.timing) divide(*total.timing, count);

  Observation observation = {.sub_benchmark = "Dex"};
  observation.set_cost(total);
  for (const auto& [name, percent] : {std::pair(metric::kClassTimeP50, 50),
                                      {metric::kClassTimeP90, 90},
                                      {metric::kClassTimeP99, 99},
                                      {metric::kClassTimeMax, 100}}) {
    observation.set(name, history::unit::kNanoseconds, analysis::percentile(times, percent));
  }
  return observation;
}

class IncrementalWorkload : public Workload {
 public:
  IncrementalWorkload(const WorkloadContext& context, const App& app, const Toolchain& toolchain)
      : scratch_(context.scratch),
        writes_globals_(toolchain.supports("--globals-output")),
        merge_flags_(common_flags(app, context.benchmark, "debug")) {
    const BenchmarkSpec& benchmark = context.benchmark;
    append(merge_flags_, context.place.expand(benchmark.flags));
    dex_flags_ = merge_flags_;
    dex_flags_.emplace_back("--intermediate");
    append(dex_flags_, each("--classpath", app.all_programs()));
    toolchain.require(Tool::kD8, dex_flags_);

    for (ClassFile& file :
         extract_classes(app.all_programs(), benchmark.packages, scratch_ / "classes")) {
      shards_[shard_of(file.name, benchmark.shards)].push_back(std::move(file));
    }
    if (shards_.empty()) fail("the program has no class in the benchmark's packages");
    compiler_ = toolchain.start(
        {Tool::kD8, context.phases, context.timeout_seconds, app.system_properties, scratch_});
  }

  std::vector<Observation> iterate() override {
    Compilation dexing;
    Compilation merging;
    std::vector<double> class_times;
    Observation merge = {.sub_benchmark = "Merge"};
    for (const auto& [shard, classes] : shards_) {
      Words inputs;
      for (const ClassFile& file : classes) {
        const Compilation call = compile_alone(file, inputs);
        accumulate(dexing, call);
        class_times.push_back(call.cost.wall_ns);
      }
      merge.outputs.push_back(empty_folder(scratch_ / fmt::format("shard-{}", shard)));
      accumulate(merging, merge_shard(inputs, merge.outputs.back()));
    }
    merge.set_cost(merging);
    return {per_class(dexing, class_times), merge};
  }

 private:
  /// Adds to `inputs` the arguments that give what it wrote to the merge.
  Compilation compile_alone(const ClassFile& file, Words& inputs) {
    const fs::path output = empty_folder(scratch_ / "intermediate" / file.path.stem());
    Words arguments = dex_flags_;
    if (writes_globals_) append(arguments, {"--globals-output", output});
    append(arguments, {"--output", output, file.path});
    Compilation call;
    try {
      call = compiler_->compile(arguments);
    } catch (const Failure& failure) {
      throw Failure(failure.status(), fmt::format("{}: {}", file.name, failure.what()));
    }
    for (const fs::path& written : files_under(output)) {
      if (written.extension() == ".globals") append(inputs, {"--globals", written});
      if (written.extension() == ".dex") inputs.push_back(written);
    }
    return call;
  }

  Compilation merge_shard(Words inputs, const fs::path& output) {
    if (inputs.size() > kMostDirectArguments) {
      std::string lines;
      for (const std::string& input : inputs) lines += input + '\n';
      write_file(scratch_ / "inputs.txt", lines);
      inputs = {"@" + (scratch_ / "inputs.txt").string()};
    }
    Words arguments = merge_flags_;
    append(arguments, {"--output", output});
    append(arguments, inputs);
    return compiler_->compile(arguments);
  }

  fs::path scratch_;
  bool writes_globals_;
  Words merge_flags_;
  Words dex_flags_;
  std::map<int, std::vector<ClassFile>> shards_;
  std::unique_ptr<Compiler> compiler_;
};

}  // namespace

std::unique_ptr<Workload> make_incremental_workload(const WorkloadContext& context, const App& app,
                                                    const Toolchain& toolchain) {
  return std::make_unique<IncrementalWorkload>(context, app, toolchain);
}

}  // namespace dexlab::bench
