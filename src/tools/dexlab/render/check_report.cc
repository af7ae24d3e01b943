#include "tools/dexlab/render/check_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lab/history/metrics.h"
#include "support/text.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/conflict_text.h"
#include "tools/dexlab/render/markdown.h"
#include "tools/dexlab/render/size/rule_text.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/subject.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using analysis::Finding;
using analysis::Verdict;
using workflows::CheckReport;

/// Beyond this many series, the unchanged ones are only counted.
constexpr size_t kMostListed = 20;

BenchmarkNames names_in(const CheckReport& report) {
  BenchmarkNames names;
  for (const Finding& finding : report.gate.findings) names.add(finding.comparison.series);
  for (const analysis::Failure& failure : report.gate.failures) names.add(failure);
  return names;
}

/// Whether there is nothing to report of a series.
bool is_quiet(const Finding& finding, const CheckReport& report) {
  return finding.verdict >= Verdict::kNoBaseline && !report.gate.is_failed_by(finding.verdict);
}

bool is_listed(const Finding& finding, const CheckReport& report) {
  return !is_quiet(finding, report) || report.gate.findings.size() <= kMostListed;
}

std::string_view counted_name(Verdict verdict, const analysis::GateReport& gate) {
  if (verdict == Verdict::kConflict) return "in conflict";
  if (verdict != Verdict::kNoBaseline) return name_of(verdict);
  return gate.requires_baseline ? "without the required baseline" : "without baseline";
}

/// "Failed: 1 regressed, 11 unchanged"
std::string summary(const CheckReport& report) {
  const analysis::GateReport& gate = report.gate;
  const size_t without_baseline = gate.count(Verdict::kNoBaseline);
  if (without_baseline == gate.findings.size() && gate.failures.empty() &&
      gate.objections.empty()) {
    return gate.passed() ? "No baseline, so nothing was compared"
                         : "Failed: there is no baseline, and one is required";
  }
  std::string counts =
      gate.failures.empty() ? "" : format_quantity(gate.failures.size(), "broken benchmark");
  if (!gate.objections.empty())
    counts += counts.empty() ? "not all was judged" : ", not all was judged";
  for (auto verdict = Verdict::kOverLimit; verdict <= Verdict::kUnchanged;
       verdict = static_cast<Verdict>(static_cast<int>(verdict) + 1)) {
    if (gate.count(verdict) == 0) continue;
    counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", gate.count(verdict),
                          counted_name(verdict, gate));
  }
  return (gate.passed() ? "Passed: " : "Failed: ") + counts;
}

struct Values {
  std::string before;
  std::string after;
  std::string change;
  std::string precision;
};

Values values_of(const analysis::Comparison& comparison) {
  const analysis::Ratio& ratio = comparison.ratio;
  const std::string& unit = comparison.series.unit;
  if (!comparison.before) return {.after = format_value(ratio.after, unit)};
  if (comparison.missing) return {.before = format_value(ratio.before, unit)};
  return {format_value(ratio.before, unit), format_value(ratio.after, unit), format_ratio(ratio),
          format_precision(ratio, comparison.exact, unit)};
}

struct Cause {
  std::string place;
  std::string amount;
};

/// What can make a size grow, the most telling first.
std::vector<analysis::SizeChange> size_changes_behind(const history::Series& series,
                                                      const analysis::Explanation& explanation) {
  const std::string& metric = series.metric;
  const analysis::PartChanges& parts = explanation.parts;
  std::vector<analysis::SizeChange> changes;
  if (metric == history::metric::kDexSize || metric == "app.code") {
    for (const RuleChange& rule : parts.rules) {
      if (rule.is_added) changes.push_back({name_rule(rule), rule.before, rule.after});
    }
    std::ranges::copy_if(parts.dependencies, std::back_inserter(changes),
                         [](const auto& one) { return one.old_version != one.new_version; });
    std::ranges::copy(explanation.classes, std::back_inserter(changes));
  } else if (metric == "app.resources") {
    changes = parts.resources;
  } else if (metric == history::metric::kOutputSize ||
             (analysis::is_app_size(series) && metric.starts_with(history::metric::kAppPrefix))) {
    const char* folder = metric == "app.native_libraries" ? "lib/" : "";
    if (metric == "app.assets") folder = "assets/";
    std::ranges::copy_if(parts.entries, std::back_inserter(changes), [&](const auto& one) {
      return one.name.find(folder) != std::string::npos;
    });
  }
  return changes;
}

/// The few phases, files or classes that did most to make a series regress.
std::vector<Cause> causes_of(const Finding& finding, const CheckReport& report) {
  constexpr size_t kMostCauses = 3;
  const history::Series& series = finding.comparison.series;
  const auto found = std::ranges::find_if(report.explanations, [&](const auto& one) {
    return one.benchmark == series.benchmark && one.toolchain == series.toolchain &&
           one.machine == series.machine;
  });
  std::vector<Cause> causes;
  const bool is_worse =
      finding.verdict == Verdict::kRegressed || finding.verdict == Verdict::kOverLimit;
  if (!is_worse || found == report.explanations.end()) return causes;
  const analysis::Ratio& ratio = finding.comparison.ratio;
  const auto owned = report.owned_changes.find(series.id);
  const bool is_owned = owned != report.owned_changes.end() && !owned->second.empty();
  // An owner's files are in stored bytes, which can be far fewer than the owner's own.
  const double least =
      (is_owned ? static_cast<double>(owned->second[0].growth()) : ratio.after - ratio.before) / 10;
  const auto add = [&](std::string place, double amount) {
    if (causes.size() == kMostCauses || amount < least || amount <= 0) return;
    causes.push_back({std::move(place), format_difference(amount, series.unit)});
  };
  if (series.metric == history::metric::kWallTime) {
    for (const analysis::MovedPhase& phase : found->phases) add(format_phase(phase), phase.effect);
  }
  for (const analysis::SizeChange& change :
       is_owned ? owned->second : size_changes_behind(series, *found)) {
    add(with_versions(change.name, change.old_version, change.new_version),
        static_cast<double>(change.growth()));
  }
  return causes;
}

/// `quote` makes a user's text safe.
std::string list_causes(const CheckReport& report, const char* bullet,
                        std::string (*quote)(std::string_view)) {
  const BenchmarkNames names = names_in(report);
  std::string text;
  for (const Finding& finding : report.gate.findings) {
    std::string line;
    for (const Cause& cause : causes_of(finding, report)) {
      line += fmt::format("{}{} {}", line.empty() ? "" : ", ", quote(cause.place), cause.amount);
    }
    if (line.empty()) continue;
    const history::Series& series = finding.comparison.series;
    text +=
        fmt::format("{}{} {}: {}\n", bullet, quote(names.of(series)), quote(series.metric), line);
  }
  return text;
}

/// What follows the baseline's name.
std::string method_of(const CheckReport& report) {
  size_t rounds = 0;
  for (const Finding& one : report.gate.findings) rounds = std::max(rounds, one.comparison.rounds);
  const size_t others = report.baselines.size() - 1;
  return (others > 0 ? ", and " + format_quantity(others, "earlier commit") : "") +
         (rounds > 0 ? fmt::format(", measured in turns for up to {} rounds", rounds) : "");
}

/// The sentences below the table. `quote` makes a user's text safe, and `plain` other text.
std::vector<std::string> remarks_on(const CheckReport& report,
                                    std::string (*quote)(std::string_view),
                                    std::string (*plain)(std::string_view)) {
  const analysis::GateReport& gate = report.gate;
  std::vector<std::string> remarks = format_conflicts(gate.conflicts, names_in(report), quote);
  for (const std::string& objection : gate.objections) remarks.push_back(plain(objection));
  if (!report.advice.empty()) remarks.push_back(plain(report.advice));
  if (gate.count(Verdict::kMissing) > 0) {
    remarks.emplace_back(
        "What is missing was renamed, removed or not measured. If the run was cut short, repeat "
        "it.");
  }
  if (report.proposal) {
    remarks.push_back(fmt::format("If this is intended, run {} and commit the file that it writes.",
                                  quote("dexlab check --accept 'Why'")));
  }
  if (!report.written.empty()) {
    remarks.push_back(fmt::format("Commit {}, so that the acceptance stays with the change.",
                                  quote(report.written)));
  }
  return remarks;
}

/// A code block, in which nothing is markup.
std::string indented(std::string_view text, std::string_view margin) {
  std::string block;
  for (const std::string_view line : split_lines(text)) {
    block += line.empty() ? "\n" : fmt::format("{}{}\n", margin, printable(line));
  }
  return block;
}

Style style_of(Verdict verdict, const CheckReport& report) {
  if (report.gate.is_failed_by(verdict)) return Style::kRed;
  if (verdict == Verdict::kImproved) return Style::kGreen;
  return verdict < Verdict::kImproved ? Style::kYellow : Style::kDim;
}

std::string text_table(const CheckReport& report) {
  constexpr Align kRight = Align::kRight;
  const BenchmarkNames names = names_in(report);
  Table table({{"Benchmark"},
               {"Metric"},
               {"Baseline", kRight},
               {"Now", kRight},
               {"Change", kRight},
               {""},
               {"Verdict"},
               {""}});
  bool has_rows = false;
  for (const Finding& finding : report.gate.findings) {
    if (!is_listed(finding, report)) continue;
    const history::Series& series = finding.comparison.series;
    const Values values = values_of(finding.comparison);
    const Style style = style_of(finding.verdict, report);
    table.add_row({names.of(series),
                   series.metric,
                   values.before,
                   values.after,
                   {values.change, style},
                   {values.precision, Style::kDim},
                   {std::string(name_of(finding.verdict)), style},
                   finding.note});
    has_rows = true;
  }
  return has_rows ? "\n" + table.render() : "";
}

std::string markdown_table(const CheckReport& report, bool quiet_rows) {
  const BenchmarkNames names = names_in(report);
  const bool has_intervals = std::ranges::any_of(report.gate.findings, [&](const Finding& one) {
    return is_quiet(one, report) == quiet_rows && !one.comparison.exact &&
           !values_of(one.comparison).precision.empty();
  });
  std::string rows;
  for (const Finding& finding : report.gate.findings) {
    if (is_quiet(finding, report) != quiet_rows) continue;
    const history::Series& series = finding.comparison.series;
    Values values = values_of(finding.comparison);
    if (finding.comparison.exact && !values.precision.empty()) {
      values.change += fmt::format(" ({})", markdown_plain(std::exchange(values.precision, "")));
    }
    // A value can end in a unit that an imported file made up.
    rows += fmt::format("| {0} | {1} | {2} | {3} | {4} |{5} {6}{7}{6} {8} |\n",
                        markdown_cell(names.of(series)), markdown_cell(series.metric),
                        markdown_plain(values.before), markdown_plain(values.after), values.change,
                        has_intervals ? " " + markdown_plain(values.precision) + " |" : "",
                        report.gate.is_failed_by(finding.verdict) ? "**" : "",
                        name_of(finding.verdict), markdown_cell(finding.note));
  }
  if (rows.empty()) return "";
  return fmt::format(
      "\n| Benchmark | Metric | Baseline | Now | Change |{} Verdict |\n"
      "|---|---|--:|--:|--:|{}---|\n{}",
      has_intervals ? " 95% interval |" : "", has_intervals ? "---|" : "", rows);
}

}  // namespace

std::string check_text(const CheckReport& report) {
  std::string text = paint(format_revision(report.gate.revision), Style::kBold) + "\n";
  if (!report.baselines.empty()) {
    text += fmt::format("against {}{}\n", format_commit(report.baselines[0]), method_of(report));
  }
  for (const analysis::ToolchainChange& change : report.toolchain_changes) {
    text += paint(format_toolchain_change(change, printable), Style::kYellow) + "\n";
  }
  text += text_table(report);
  if (const std::string causes = list_causes(report, "  ", printable); !causes.empty()) {
    text += "\nWhere ('dexlab explain' has more):\n" + causes;
  }
  const BenchmarkNames names = names_in(report);
  for (const analysis::Failure& failure : report.gate.failures) {
    text += fmt::format("\n{}: {}\n", printable(names.of(failure)), name_of(failure.status));
    text += indented(failure.message, "  ");
  }
  const Style style = report.baselines.empty() ? Style::kYellow : Style::kGreen;
  text += "\n" + paint(summary(report) + ".", report.gate.passed() ? style : Style::kRed) + "\n";
  for (const std::string& remark : remarks_on(report, printable, printable)) text += remark + "\n";
  return text;
}

std::string check_markdown(const CheckReport& report) {
  std::string text = fmt::format("### dexlab: {}\n\n{}", summary(report),
                                 markdown_code(format_revision(report.gate.revision)));
  if (!report.baselines.empty()) {
    text += fmt::format(" against {}{}", markdown_code(format_commit(report.baselines[0])),
                        method_of(report));
  }
  text += ".\n";
  for (const analysis::ToolchainChange& change : report.toolchain_changes) {
    text += "\n" + format_toolchain_change(change, markdown_code) + "\n";
  }
  text += markdown_table(report, false);
  if (const std::string causes = list_causes(report, "- ", markdown_code); !causes.empty()) {
    text += "\n**Where**\n\n" + causes;
  }
  const BenchmarkNames names = names_in(report);
  for (const analysis::Failure& failure : report.gate.failures) {
    // The report is meant to be posted, and a command's output may hold secrets.
    text += fmt::format("\n{}: **{}**. `dexlab history list failures` shows its output.\n",
                        markdown_code(names.of(failure)), name_of(failure.status));
  }
  for (const std::string& remark : remarks_on(report, markdown_code, markdown_plain)) {
    text += "\n" + remark + "\n";
  }
  if (report.proposal) {
    text += fmt::format(
        "\n<details><summary>Or commit this file yourself</summary>\n\n{}\n\n{}\n</details>\n",
        markdown_code(report.proposal->path()), indented(report.proposal->text(), "    "));
  }
  if (const std::string rest = markdown_table(report, true); !rest.empty()) {
    const auto count = std::ranges::count_if(
        report.gate.findings, [&](const Finding& finding) { return is_quiet(finding, report); });
    text += fmt::format(
        "\n<details><summary>{} series with no change to report</summary>\n{}\n</details>\n", count,
        rest);
  }
  return text;
}

}  // namespace dexlab::cli
