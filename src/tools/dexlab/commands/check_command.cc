#include <nlohmann/json.hpp>

#include "lab/analysis/json.h"
#include "support/text.h"
#include "tools/dexlab/chosen_flag.h"
#include "tools/dexlab/lab_options.h"
#include "tools/dexlab/render/check_report.h"
#include "tools/dexlab/selection_options.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

using workflows::Measuring;

analysis::Policy policy_of(const Arguments& arguments) {
  analysis::Policy policy{.floor = floor_of(arguments),
                          .requires_baseline = arguments.has("--require-baseline")};
  for (const std::string& text : arguments.list("--budget")) {
    policy.budgets.push_back(analysis::parse_budget(text));
  }
  for (const std::string& text : arguments.list("--limit")) {
    policy.limits.push_back(analysis::parse_limit(text));
  }
  return policy;
}

workflows::CheckOptions options_of(const Arguments& arguments) {
  chosen_flag(arguments, {"--json", "--markdown"});
  chosen_flag(arguments, {"--measure", "--no-measure"});
  workflows::CheckOptions options = {
      .commit = arguments.text("COMMIT"),
      .baseline = arguments.text("--baseline"),
      .policy = policy_of(arguments),
      .most_rounds = static_cast<int>(arguments.integer("--rounds", 2)),
      .listener = progress_listener(),
      .on_note = print_note};
  for (const char* name : {"COMMIT", "--baseline"}) {
    if (arguments.has(name) && arguments.text(name).empty()) fail("{} is empty", name);
  }
  const std::string& suite = arguments.text("--suite");
  if (arguments.has("--suite") || arguments.has("--measure") || std::filesystem::exists(suite)) {
    options.suite = suite;
  }
  if (arguments.has("--measure")) options.measuring = Measuring::kEverything;
  if (arguments.has("--no-measure")) options.measuring = Measuring::kNever;
  if (!arguments.has("--rounds")) options.patience = std::chrono::minutes(2);
  if (arguments.has("--accept")) {
    options.accept = arguments.text("--accept");
    if (trim(*options.accept).empty()) {
      fail("--accept needs a note that says why the change is intended");
    }
  }
  return options;
}

void print_json(const workflows::CheckReport& report) {
  using analysis::Json;
  Json json = json_of(report.gate);
  json["toolchain_changes"] = json_of(report.toolchain_changes);
  json["baseline"] = report.baselines.empty() ? Json() : Json(report.baselines[0].hash);
  json["acceptance"] = report.written.empty() ? Json() : Json(report.written);
  print(analysis::text_of(json));
  if (!report.advice.empty()) {
    print_warning((report.baselines.empty() ? "there is no baseline. " : "") + report.advice);
  }
}

Exit check(const Arguments& arguments) {
  workflows::CheckOptions options = options_of(arguments);
  history::Store store = history::Store::open_read_only(arguments.text("--db"));
  options.selection = selection_of(arguments, store.series());
  options.selection.sizes_only = arguments.has("--size-only");
  const workflows::CheckReport report = workflows::check(std::move(store), options);
  if (arguments.has("--json")) {
    print_json(report);
  } else {
    print(arguments.has("--markdown") ? check_markdown(report) : check_text(report));
  }
  return report.gate.passed() ? Exit::kSuccess : Exit::kFailure;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Fail if a commit is slower or bigger than its baseline",
      .details =
          "Compares the commit's latest run with its merge base, which it measures if need\n"
          "be, allowing for each series' noise and for the number of series. Exits 1 on a\n"
          "regression, a broken limit, a benchmark that failed or is missing, or a checkout\n"
          "that was edited after its run. The suite's [check] table can hold the rules.\n"
          "\n"
          "Where the stored runs show a slowdown, or are too noisy to rule one out, it\n"
          "builds both commits and runs them in turns until the verdict is clear.",
      .options = with_selection_options(
          {argument("COMMIT", "A measured commit (default: the checkout)").optional(),
           option("--baseline", "COMMIT", "Compare with this commit instead"),
           flag("--require-baseline", "Fail if any series has no baseline"),
           flag("--size-only", "Judge sizes alone"),
           option("--budget", "[BENCHMARK/]METRIC=AMOUNT", "Allow this much worse: 2%, 4KiB, 20ms")
               .repeated(),
           option("--limit", "[BENCHMARK/]METRIC=VALUE", "Fail beyond this value, baseline or not")
               .repeated(),
           floor_option(),
           option("--accept", "NOTE", "Accept what regressed or is missing, in a file to commit"),
           flag("--measure", "Judge every noisy series by running both commits in turns"),
           flag("--no-measure", "Judge by the stored runs alone"),
           option("--rounds", "N", "The most turns for each commit").by_default("100"),
           option("--suite", "FILE", "The suite, for its rules and for measuring")
               .by_default(bench::kDefaultSuite),
           flag("--markdown", "Print Markdown, for a pull request")}),
      .examples = {{"dexlab run && dexlab check", "Judge this checkout"},
                   {"dexlab check --measure --budget dex_size=0.5% --markdown", "In CI"},
                   {"dexlab check --accept 'Records need the new helpers'", "Accept a change"}},
      .run = check};
}

}  // namespace dexlab::cli
