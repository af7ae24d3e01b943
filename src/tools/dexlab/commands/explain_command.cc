#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/analysis/breakages.h"
#include "lab/analysis/json.h"
#include "lab/history/metrics.h"
#include "lab/workflows/subject.h"
#include "support/error.h"
#include "support/text.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/size/rule_text.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/selection_options.h"
#include "tools/dexlab/subject.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using analysis::Breakage;
using analysis::Comparison;
using analysis::Explanation;
using analysis::MovedPhase;
using analysis::Revision;
using analysis::SizeChange;

constexpr Align kRight = Align::kRight;
constexpr size_t kIndent = 2;

Style style_of_growth(double growth) { return growth > 0 ? Style::kRed : Style::kGreen; }

void print_metrics(std::span<const Comparison> metrics) {
  Table table({{"Metric"}, {"Before", kRight}, {"After", kRight}, {"Change", kRight}, {""}, {""}});
  for (const Comparison& metric : metrics) {
    const analysis::Ratio& ratio = metric.ratio;
    const std::string& unit = metric.series.unit;
    const Style style =
        metric.shows_change() ? style_of(direction_of(ratio, metric.series.better)) : Style::kDim;
    table.add_row({metric.series.metric,
                   format_value(ratio.before, unit),
                   format_value(ratio.after, unit),
                   {format_ratio(ratio), style},
                   {format_precision(ratio, metric.exact, unit), Style::kDim},
                   {format_doubt(metric), Style::kDim}});
  }
  print(table.render(kIndent));
}

void print_phases(std::span<const MovedPhase> phases, size_t top) {
  if (phases.empty()) return;
  Table table(
      {{"Phase"}, {"Before", kRight}, {"After", kRight}, {"Wall time", kRight}, {""}, {""}});
  for (const MovedPhase& phase : phases.first(std::min(top, phases.size()))) {
    table.add_row({format_phase(phase),
                   format_duration(phase.own.before),
                   format_duration(phase.own.after),
                   {format_difference(phase.effect, history::unit::kNanoseconds),
                    phase.significant ? style_of_growth(phase.effect) : Style::kDim},
                   {format_interval(phase.own), Style::kDim},
                   {phase.significant ? "" : "may be noise", Style::kDim}});
  }
  print("\n" + table.render(kIndent));
}

void print_sizes(const std::string& title, std::span<const SizeChange> changes, size_t top) {
  if (changes.empty()) return;
  Table table({{title}, {"Before", kRight}, {"After", kRight}, {"Bytes", kRight}, {""}});
  const size_t shown = std::min(top, changes.size());
  for (const SizeChange& change : changes.first(shown)) {
    const char* fate = change.after == 0 ? "removed" : "";
    table.add_row({with_versions(change.name, change.old_version, change.new_version),
                   format_count(change.before),
                   format_count(change.after),
                   {format_signed_count(change.growth()),
                    style_of_growth(static_cast<double>(change.growth()))},
                   change.before == 0 ? "added" : fate});
  }
  if (shown < changes.size()) {
    int64_t rest = 0;
    for (const SizeChange& change : changes.subspan(shown)) rest += change.growth();
    table.add_row({{fmt::format("{} more", changes.size() - shown), Style::kDim},
                   "",
                   "",
                   {format_signed_count(rest), Style::kDim}});
  }
  print("\n" + table.render(kIndent));
}

void print_parts(const analysis::PartChanges& parts, size_t top) {
  Table manifest({{"Manifest"}, {""}});
  const auto changes = manifest_changes(parts.manifest_added, parts.manifest_removed);
  for (const auto& [how, line] : changes) manifest.add_row({line, how});
  if (!changes.empty()) print("\n" + manifest.render(kIndent));
  if (!parts.rules.empty()) {
    const auto [title, summary, grid] = rules_grid(parts.rules, top);
    print(fmt::format("\n  {}: {}\n{}", paint(title, Style::kBold), summary, to_terminal(grid)));
  }
  print_sizes("Entry, stored", parts.entries, top);
  print_sizes("Dependency", parts.dependencies, top);
  print_sizes("Owner", parts.owners, top);
  print_sizes("Resource", parts.resources, top);
  print_sizes("Configuration", parts.configurations, top);
  print_sizes("ELF section", parts.elf_sections, top);
}

bool has_moved(const Explanation& explanation) {
  return !explanation.parts.empty() || !explanation.classes.empty() ||
         !explanation.sections.empty() ||
         std::ranges::any_of(explanation.phases, &MovedPhase::significant) ||
         std::ranges::any_of(explanation.metrics, [](auto& one) {
           return one.ratio.significant() || !one.attribution.blames_commit();
         });
}

void print_breakage(const Breakage& breakage, const BenchmarkNames& names) {
  const analysis::Failure& failure = breakage.failure;
  print(fmt::format("\n{}: {}; {}\n", paint(printable(names.of(failure)), Style::kBold),
                    paint(std::string(name_of(failure.status)), Style::kRed),
                    breakage.last_passed ? "last passed at " + format_commit(*breakage.last_passed)
                                         : "no earlier commit is known to have passed"));
  for (const std::string_view line : split_lines(failure.message)) {
    print(fmt::format("  {}\n", printable(line)));
  }
}

void print_explanations(const history::Store& store, const Revision& revision,
                        std::span<const Explanation> explanations,
                        std::span<const Breakage> breakages, const Arguments& arguments) {
  const int64_t given_top = arguments.integer("--top");
  const size_t top = given_top == 0 ? SIZE_MAX : given_top;
  BenchmarkNames names;
  for (const Explanation& explanation : explanations) names.add(explanation);
  for (const Breakage& breakage : breakages) names.add(breakage.failure);

  print(paint(format_revision(revision), Style::kBold) + "\n");
  for (const Breakage& breakage : breakages) print_breakage(breakage, names);
  std::string unmoved;
  for (const Explanation& explanation : explanations) {
    const std::string name = printable(names.of(explanation));
    if (!has_moved(explanation) && explanations.size() > 1 && !arguments.has("--benchmark")) {
      unmoved += (unmoved.empty() ? "" : ", ") + name;
      continue;
    }
    print(fmt::format("\n{}, against {}\n", paint(name, Style::kBold),
                      format_commit(store.find_commit(explanation.baseline).value())));
    for (const auto& change : toolchain_changes(store, explanation.metrics)) {
      print("  " + paint(format_toolchain_change(change, printable), Style::kYellow) + "\n");
    }
    print_metrics(explanation.metrics);
    print_phases(explanation.phases, top);
    print_parts(explanation.parts, top);
    print_sizes("Section", explanation.sections, top);
    print_sizes("Package", explanation.packages, top);
    print_sizes("Class", explanation.classes, top);
    if (!explanation.timing && explanation.parts.empty() && explanation.classes.empty() &&
        explanation.sections.empty()) {
      print("\n  There is no pair of timing trees to compare, and no bytes moved.\n");
    }
  }
  if (!unmoved.empty()) print(fmt::format("\nNo clear change in {}.\n", unmoved));
}

/// The names of the old side, which may be empty, and of the new.
std::pair<std::string, std::string> sides_of(const Arguments& arguments) {
  std::vector<std::string> names = arguments.list("COMMIT");
  if (const size_t dots = names.size() == 1 ? names[0].find("..") : std::string::npos;
      dots != std::string::npos) {
    names = {names[0].substr(0, dots), names[0].substr(dots + 2)};
  }
  if (names.empty()) names.emplace_back();
  if (arguments.has("--baseline")) names.insert(names.begin(), arguments.text("--baseline"));
  if (names.size() > 2) fail("explain compares two commits, not {}", names.size());
  return {names.size() == 2 ? names.front() : "", names.back()};
}

Exit explain(const Arguments& arguments) {
  const auto [old_name, new_name] = sides_of(arguments);
  const auto store = history::Store::open_read_only(arguments.text("--db"));
  const Revision after = new_name.empty() ? workflows::current_revision(store)
                                          : workflows::measured_revision_named(store, new_name);
  std::optional<Revision> before;
  if (!old_name.empty()) before = workflows::measured_revision_named(store, old_name);

  const analysis::Selection selection = selection_of(arguments, store.series());
  const std::vector<Explanation> explanations = analysis::explain(store, before, after, selection);
  const std::vector<Breakage> breakages = find_breakages(store, after, selection);
  const std::vector<Breakage> old_breakages =
      before ? find_breakages(store, *before, selection) : std::vector<Breakage>();
  for (const Breakage& old : old_breakages) {
    print_warning(fmt::format("{} cannot be compared with {}: {}", old.failure.benchmark, old_name,
                              name_of(old.failure.status)));
  }
  if (explanations.empty() && breakages.empty()) {
    if (before) fail("the two commits have no selected benchmark, toolchain and machine in common");
    fail("{} has no baseline. {}", history::short_hash(after.commit.hash),
         workflows::advice_without_baseline(store, after));
  }
  if (arguments.has("--json")) {
    analysis::Json benchmarks = analysis::Json::array();
    for (const Explanation& explanation : explanations) {
      benchmarks.push_back(json_of(explanation));
      benchmarks.back()["toolchain_changes"] =
          json_of(toolchain_changes(store, explanation.metrics));
    }
    analysis::Json failures = analysis::Json::array();
    for (const auto& [failure, last_passed] : breakages) {
      failures.push_back(json_of(failure));
      failures.back()["last_passed"] =
          last_passed ? analysis::Json(last_passed->hash) : analysis::Json();
    }
    print(analysis::text_of({{"commit", after.commit.hash},
                             {"dirty", after.dirty},
                             {"benchmarks", benchmarks},
                             {"failures", failures}}));
  } else {
    print_explanations(store, after, explanations, breakages, arguments);
  }
  return Exit::kSuccess;
}

}  // namespace

Command explain_command() {
  return {
      .name = "explain",
      .summary = "Rank the phases, files and classes behind a change",
      .details =
          "Compares a commit with its baseline, or with another commit. Phases are ranked by\n"
          "what their own time adds to the wall time, so the first is the one that did the\n"
          "work, not its parent. All of it comes from the history; nothing is run.",
      .options = with_selection_options(
          {argument("COMMIT", "A measured commit, or OLD NEW (default: HEAD)")
               .optional()
               .repeated(),
           option("--baseline", "COMMIT", "The same as giving OLD"),
           option("--top", "N", "Rows in each ranking; 0 for all").by_default("8")}),
      .examples = {{"dexlab explain 3f2a9c1", "What a commit that 'dexlab detect' named changed"},
                   {"dexlab explain v1.0 HEAD --benchmark Guava", "Everything since a release"}},
      .run = explain};
}

}  // namespace dexlab::cli
