#include <ctime>
#include <nlohmann/json.hpp>

#include "analysis/doubts.h"
#include "analysis/json.h"
#include "bench/remeasure.h"
#include "cli/check_report.h"
#include "cli/chosen_flag.h"
#include "cli/lab_options.h"
#include "cli/selection_options.h"
#include "cli/subject.h"
#include "cli/terminal.h"
#include "support/text.h"
#include "workflows/subject.h"

namespace dexlab::cli {
namespace {

using analysis::Comparison;
using analysis::GateReport;
using analysis::Revision;

analysis::Policy policy_of(const Arguments& arguments) {
  analysis::Policy policy{.floor = floor_of(arguments)};
  for (const std::string& text : arguments.list("--budget")) {
    policy.budgets.push_back(analysis::parse_budget(text));
  }
  for (const std::string& text : arguments.list("--limit")) {
    policy.limits.push_back(analysis::parse_limit(text));
  }
  return policy;
}

void check_usage(const Arguments& arguments) {
  chosen_flag(arguments, {"--json", "--markdown"});
  chosen_flag(arguments, {"--measure", "--no-measure"});
  if (arguments.has("--accept") && trim(arguments.text("--accept")).empty()) {
    fail("--accept needs a note that says why the change is intended");
  }
}

class Check {
 public:
  explicit Check(const Arguments& arguments)
      : arguments_(arguments),
        policy_(policy_of(arguments)),
        most_rounds_(static_cast<int>(arguments.integer("--rounds", 2))),
        store_(arguments.has("--accept") ? history::Store::open_existing(arguments.text("--db"))
                                         : history::Store::open_read_only(arguments.text("--db"))),
        selection_(selection_of(arguments, store_.series())),
        revision_(arguments.has("COMMIT")
                      ? workflows::measured_revision_named(store_, arguments.text("COMMIT"))
                      : workflows::current_revision(store_)) {}

  CheckReport run() {
    const std::vector<Comparison> compared = comparisons();
    CheckReport report{.gate = judge(compared),
                       .toolchain_changes = toolchain_changes(store_, compared),
                       .requires_baseline = arguments_.has("--require-baseline")};
    std::ranges::move(fresh_failures_, std::back_inserter(report.gate.failures));
    if (report.gate.findings.empty() && report.gate.failures.empty()) {
      fail("{} has no results for the selected series", history::short_hash(revision_.commit.hash));
    }
    if (arguments_.has("--accept")) {
      const std::string& note = arguments_.text("--accept");
      if (accept_regressions(store_, report.gate, note, std::time(nullptr)) == 0) {
        print_note("Nothing regressed, so there is nothing to accept.");
      }
    }
    report.baselines = baselines_of(store_, report.gate);
    if (baseline_ && !report.baselines.empty()) report.baselines = {baseline_->commit};
    if (report.baselines.empty() && !report.gate.findings.empty()) {
      report.advice = baseline_ ? "That commit lacks these series for this toolchain and machine."
                                : workflows::advice_without_baseline(store_, revision_);
    }
    report.explanations = explain_regressions(store_, baseline_, report.gate, selection_);
    return report;
  }

 private:
  GateReport judge(std::vector<Comparison> comparisons) const {
    return analysis::judge(store_, revision_, std::move(comparisons), selection_, policy_);
  }

  std::vector<Comparison> comparisons() {
    if (arguments_.has("--measure")) return measure_all();
    return arguments_.has("--no-measure") ? compare_stored() : settle_doubts(compare_stored());
  }

  std::vector<Comparison> compare_stored() {
    if (!baseline_ && arguments_.has("--baseline")) {
      baseline_ = workflows::measured_revision_named(store_, arguments_.text("--baseline"));
    }
    std::vector<Comparison> comparisons =
        baseline_ ? compare_revisions(store_, *baseline_, revision_, selection_)
                  : compare_with_baselines(store_, revision_, selection_);
    std::erase_if(comparisons, [&](const Comparison& one) {
      return !is_judged(one.series.toolchain, selection_);
    });
    return comparisons;
  }

  bench::Lab make_lab() const {
    return {bench::read_suite(arguments_.text("--suite")), {}, nullptr};
  }

  std::vector<analysis::Failure> remeasure(const bench::Lab& lab, std::span<Comparison> comparisons,
                                           size_t count) const {
    bench::RemeasureOptions options = {
        .policy = policy_, .series_count = count, .most_rounds = most_rounds_};
    if (baseline_) options.baseline = baseline_->commit;
    if (!arguments_.has("--rounds")) options.patience = std::chrono::minutes(2);
    std::vector<Comparison*> chosen;
    for (Comparison& comparison : comparisons) chosen.push_back(&comparison);
    return bench::remeasure(lab, revision_, chosen, options, progress_listener());
  }

  std::vector<Comparison> measure_all() {
    const bench::Lab lab = make_lab();
    if (arguments_.has("--baseline")) {
      // A commit that the history lacks has the position 0, and so no points.
      const history::Commit commit = lab.repository().commit(arguments_.text("--baseline"));
      baseline_ = {store_.find_commit(commit.hash).value_or(commit)};
    }
    std::vector<Comparison> comparisons = compare_stored();
    const GateReport stored = judge(comparisons);
    fresh_failures_ = remeasure(lab, comparisons, comparisons.size());
    return with_fresh(stored, comparisons, !lab.suite().build.empty());
  }

  /// Measures the series that the stored runs leave in doubt, if they came from this machine and
  /// the suite is at hand.
  std::vector<Comparison> settle_doubts(std::vector<Comparison> stored) const {
    const std::string& suite = arguments_.text("--suite");
    if (!arguments_.has("--suite") && !std::filesystem::exists(suite)) return stored;
    const GateReport report = judge(stored);
    auto [doubtful, fails_anyway] = doubts_in(report, policy_, bench::this_machine().name);
    if (doubtful.empty() || (fails_anyway && !arguments_.has("--accept"))) return stored;

    print_note(fmt::format("Measuring {} series in turns, to be sure; --no-measure skips this.",
                           doubtful.size()));
    try {
      const bench::Lab lab = make_lab();
      const std::vector<analysis::Failure> failures = remeasure(lab, doubtful, stored.size());
      for (const analysis::Failure& failure : failures) {
        print_warning("judging the stored runs instead: " + failure.message);
      }
      return with_fresh(report, doubtful, !lab.suite().build.empty());
    } catch (const Error& error) {
      print_warning(fmt::format("judging the stored runs instead: {}", error.what()));
      return stored;
    }
  }

  const Arguments& arguments_;
  analysis::Policy policy_;
  int most_rounds_;
  history::Store store_;
  analysis::Selection selection_;
  Revision revision_;
  std::optional<Revision> baseline_;
  std::vector<analysis::Failure> fresh_failures_;  ///< Of --measure.
};

Exit check(const Arguments& arguments) {
  check_usage(arguments);
  const CheckReport report = Check(arguments).run();
  if (arguments.has("--json")) {
    analysis::Json json = json_of(report.gate);
    json["passed"] = report.passed();
    json["toolchain_changes"] = json_of(report.toolchain_changes);
    json["baseline"] =
        report.baselines.empty() ? analysis::Json() : analysis::Json(report.baselines[0].hash);
    print(analysis::text_of(json));
    if (report.lacks_baseline()) print_warning("there is no baseline. " + report.advice);
  } else {
    print(arguments.has("--markdown") ? check_markdown(report) : check_text(report));
  }
  return report.passed() ? Exit::kSuccess : Exit::kFailure;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Fail if a commit is slower or bigger than its baseline",
      .details =
          "Compares the commit's latest run with its nearest measured ancestor on the main\n"
          "branch, allowing for each series' noise and for the number of series. Exits 1\n"
          "on a regression, a broken limit or a failed benchmark.\n"
          "\n"
          "Where the stored runs show a slowdown, or are too noisy to rule one out, it\n"
          "builds both commits and runs them in turns until the verdict is clear.",
      .options = with_selection_options(
          {argument("COMMIT", "A measured commit (default: HEAD, as last run)").optional(),
           option("--baseline", "COMMIT", "Compare with this commit instead"),
           flag("--require-baseline", "Fail if there is no baseline"),
           option("--budget", "[BENCHMARK/]METRIC=AMOUNT", "Allow this much worse: 2%, 4KiB, 20ms")
               .repeated(),
           option("--limit", "[BENCHMARK/]METRIC=VALUE", "Fail beyond this value, baseline or not")
               .repeated(),
           floor_option(),
           option("--accept", "NOTE", "Accept this commit's regressions, and make it the baseline"),
           flag("--measure", "Judge every noisy series by running both commits in turns"),
           flag("--no-measure", "Judge by the stored runs alone"),
           option("--rounds", "N", "The most turns for each commit").by_default("100"),
           option("--suite", "FILE", "The suite, for measuring").by_default(bench::kDefaultSuite),
           flag("--markdown", "Print Markdown, for a pull request")}),
      .examples = {{"dexlab run && dexlab check", "Judge this checkout"},
                   {"dexlab check --measure --budget dex_size=0.5% --markdown", "In CI"},
                   {"dexlab check --accept 'Records need the new helpers'", "Accept a change"}},
      .run = check};
}

}  // namespace dexlab::cli
