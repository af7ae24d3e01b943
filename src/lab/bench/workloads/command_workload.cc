#include "lab/bench/process/scratch_folder.h"
#include "lab/bench/workloads/command_report.h"
#include "lab/bench/workloads/timing_report.h"
#include "lab/bench/workloads/workload.h"
#include "support/text.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

/// What a shell exits with when it finds no such program.
constexpr int kNotFound = 127;

Process expanded(const CommandLine& command, const Place& place, double timeout_seconds) {
  try {
    return place.process(command, timeout_seconds);
  } catch (const Error& unset_variable) {
    throw MissingInput(unset_variable.what());
  }
}

class CommandWorkload : public Workload {
 public:
  explicit CommandWorkload(const WorkloadContext& context)
      : benchmark_(context.benchmark),
        phases_(context.phases),
        output_(context.scratch / "output"),
        report_(context.scratch / "report"),
        place_(context.place.with("DEXLAB_OUTPUT", output_).with("DEXLAB_REPORT", report_)),
        prepare_(expanded(benchmark_.prepare, place_, context.timeout_seconds)),
        command_(expanded(benchmark_.command, place_, context.timeout_seconds)) {
    if (benchmark_.discard_stdout) command_.stdout_to = Stdout::kDiscard;
    empty_folder(output_);
  }

  std::vector<Observation> iterate() override {
    if (!fs::is_empty(output_)) empty_folder(output_);
    fs::remove(report_);
    if (!benchmark_.prepare.empty()) run(prepare_, "the preparation");

    std::vector<Observation> observations(1);
    Observation& whole = observations[0];
    whole.set_cost(run(command_, "the command"));
    whole.has_any_output = true;
    for (const std::string& path : benchmark_.outputs) whole.outputs.push_back(place_.path(path));
    if (whole.outputs.empty() && !fs::is_empty(output_)) whole.outputs = {output_};
    if (phases_) whole.timing = parse_timing_report(launcher_.log());
    if (fs::exists(report_)) apply_command_report(read_text_file(report_), place_, observations);
    return observations;
  }

 private:
  Cost run(const Process& process, std::string_view role) {
    if (!benchmark_.optional) return launcher_.run(process, role);
    if (!find_program(process)) {
      throw MissingInput(fmt::format("{}: there is no such program", process.words.at(0)));
    }
    launcher_.start(process);
    const Ending ending = launcher_.wait();
    if (ending.succeeded()) return ending.cost;
    if (ending.exit_code != kNotFound)
      throw launcher_.failure(role, ending, process.timeout_seconds);
    throw MissingInput(launcher_.failure(role, ending, process.timeout_seconds).what());
  }

  BenchmarkSpec benchmark_;
  bool phases_;
  fs::path output_;
  fs::path report_;
  Place place_;
  Process prepare_;
  Process command_;
  Launcher launcher_;
};

}  // namespace

std::unique_ptr<Workload> make_command_workload(const WorkloadContext& context) {
  return std::make_unique<CommandWorkload>(context);
}

}  // namespace dexlab::bench
