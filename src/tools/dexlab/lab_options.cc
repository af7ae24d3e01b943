#include "tools/dexlab/lab_options.h"

#include <charconv>
#include <chrono>

#include "lab/analysis/statistics.h"
#include "lab/history/metrics.h"
#include "tools/dexlab/terminal.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

namespace {

void add(std::vector<Option>& options, const std::vector<Option>& more) {
  options.insert(options.end(), more.begin(), more.end());
}

void read_shard(const std::string& text, bench::Selection& selection) {
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, selection.shard).ptr;
  if (slash == text.data() || *slash != '/' || slash + 1 == end ||
      std::from_chars(slash + 1, end, selection.shard_count).ptr != end || selection.shard < 1 ||
      selection.shard > selection.shard_count) {
    fail("--shard: '{}' is not I/N with I from 1 to N, such as 2/4", text);
  }
}

std::string status_line(const bench::Activity& activity) {
  std::string text = activity.text;
  if (activity.commit_count > 1) {
    text = fmt::format("[{}/{}] {}", activity.commit, activity.commit_count, text);
  }
  if (const double seconds = activity.seconds_left.value_or(0); seconds >= 1) {
    text += fmt::format(" (about {} left)", seconds < 100 ? fmt::format("{:.0f} s", seconds)
                                                          : format_duration(seconds * 1e9));
  }
  return text;
}

void report_result(const bench::Measured& measured) {
  const history::Result& result = measured.result;
  const std::string name = measured.toolchain == bench::kCommandToolchain
                               ? result.benchmark
                               : fmt::format("{} with {}", result.benchmark, measured.toolchain);
  if (result.status == history::Status::kFailed || result.status == history::Status::kTimedOut) {
    print_warning(fmt::format("{} {}: {}", name, name_of(result.status), result.message));
  } else if (const history::Measurement* wall = result.find(history::metric::kWallTime);
             wall != nullptr && !can_show_status()) {
    print_note(fmt::format("{}: {}", name, format_duration(analysis::mean(wall->samples))));
  }
}

}  // namespace

std::vector<Option> iteration_options() {
  return {option("--iterations", "N", "Measured iterations in each process"),
          option("--warmups", "N", "Unmeasured iterations before them"),
          option("--processes", "N", "How often to repeat both; a warm JVM starts anew each time"),
          option("--timeout", "SECONDS", "The limit for each compilation or command")};
}

bench::Settings settings_of(const Arguments& arguments) {
  auto count = [&](std::string_view name, int min) -> std::optional<int> {
    if (!arguments.has(name)) return std::nullopt;
    return static_cast<int>(arguments.integer(name, min, bench::kMostIterations));
  };
  bench::Settings settings = {.processes = count("--processes", 1),
                              .warmups = count("--warmups", 0),
                              .iterations = count("--iterations", 1)};
  if (arguments.has("--timeout")) {
    settings.timeout = arguments.number("--timeout");
    if (*settings.timeout <= 0 || *settings.timeout > bench::kLongestTimeout) {
      fail("--timeout: must be above 0 and at most 30 days");
    }
  }
  return settings;
}

std::vector<Option> standing_options() {
  return {flag("--main", "Record it as the main line, which later commits are judged against"),
          option("--branch", "NAME", "Record it as this branch, which is never a baseline"),
          flag("--try", "Record it as a try, which is never a baseline")};
}

std::optional<bench::Standing> standing_of(const Arguments& arguments) {
  std::vector<bench::Standing> given;
  if (arguments.has("--main")) given.push_back({history::Line::kMain});
  if (arguments.has("--branch"))
    given.push_back({history::Line::kBranch, arguments.text("--branch")});
  if (arguments.has("--try")) given.push_back({history::Line::kTry});
  if (given.size() > 1) fail("--main, --branch and --try exclude each other");
  return given.empty() ? std::nullopt : std::optional(given[0]);
}

std::vector<Option> with_lab_options(std::vector<Option> own) {
  add(own, {option("--benchmark", "PATTERN", "Only these benchmarks; * is a wildcard").repeated(),
            option("--toolchain", "PATTERN", "Only these toolchains").repeated(),
            option("--shard", "I/N", "Only the I-th of N shares of the benchmarks")});
  add(own, iteration_options());
  add(own, {flag("--fail-on-nondeterminism", "Fail a benchmark whose output bytes vary")});
  add(own, standing_options());
  add(own,
      {option("--machine", "NAME", "The name of this machine's series (default: its hardware)"),
       option("--repo", "FOLDER", "The git repository (default: the suite's, or this folder's)"),
       db_option(), json_flag()});
  return own;
}

bench::LabOptions lab_options_of(const Arguments& arguments) {
  bench::LabOptions options = {
      .selection = {arguments.list("--benchmark"), arguments.list("--toolchain")},
      .overrides = settings_of(arguments),
      .machine = arguments.text("--machine"),
      .standing = standing_of(arguments),
      .repository = arguments.text("--repo")};
  if (arguments.has("--shard")) read_shard(arguments.text("--shard"), options.selection);
  if (arguments.has("--fail-on-nondeterminism")) options.overrides.fail_on_nondeterminism = true;
  return options;
}

bench::Listener progress_listener() {
  bench::Listener listener = {.on_result = report_result, .on_warning = print_warning};
  if (!can_show_status()) {
    // A build can take long, and has no result to print a line for.
    listener.on_activity = [](const bench::Activity& activity) {
      if (activity.is_build) print_note(status_line(activity));
    };
    return listener;
  }
  // Drawing wakes the terminal, which then competes with what is measured.
  using Clock = std::chrono::steady_clock;
  listener.on_activity = [shown_at = Clock::time_point(),
                          shown = std::string()](const bench::Activity& activity) mutable {
    const std::string subject = activity.text.substr(0, activity.text.rfind(','));
    if (subject == shown && Clock::now() - shown_at < std::chrono::milliseconds(200)) return;
    show_status(status_line(activity));
    shown = subject;
    shown_at = Clock::now();
  };
  return listener;
}

}  // namespace dexlab::cli
