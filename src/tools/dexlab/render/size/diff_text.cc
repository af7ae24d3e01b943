#include "tools/dexlab/render/size/diff_text.h"

#include <cstdlib>

#include "tools/dexlab/render/markdown.h"
#include "tools/dexlab/render/size/app_diff_text.h"
#include "tools/dexlab/render/size/rule_text.h"
#include "tools/dexlab/render/size/size_text.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using size::DexSummary;
using size::Level;

constexpr Align kRight = Align::kRight;

/// "DEX", or what stands in its place.
std::string code_name(const SizeDiff& diff) {
  return diff.before.profile.jars.empty() && diff.after.profile.jars.empty() ? "DEX"
                                                                             : "Class files";
}

bool has_code(const SizeDiff& diff) {
  return diff.before.profile.total != 0 || diff.after.profile.total != 0;
}

/// "DEX grew by 2.00 KiB (+1.2%)"
std::string describe_growth(const std::string& subject, int64_t before, int64_t after) {
  if (before == after)
    return subject + (subject.ends_with('s') ? " are unchanged in size" : " size is unchanged");
  const std::string percent = relative_change(before, after);
  return fmt::format("{} {} by {}{}", subject, after > before ? "grew" : "shrank",
                     format_bytes(static_cast<double>(std::abs(after - before))),
                     percent.empty() ? "" : " (" + percent + ")");
}

std::string headline(const SizeDiff& diff) {
  const size::Profile& before = diff.before.profile;
  const size::Profile& after = diff.after.profile;
  std::string code = describe_growth(code_name(diff), before.total, after.total);
  if (!diff.has_archives()) return code;
  std::string app = describe_growth("App", before.app->total.stored, after.app->total.stored);
  if (const auto left_out = compare_left_out(*before.app, *after.app); !left_out.empty()) {
    int64_t growth = 0;
    for (const size::PartChange& apk : left_out) growth += apk.growth(size::Measure::kStored);
    app += fmt::format(" for one device; {} for others changed by {} bytes",
                       format_quantity(left_out.size(), "APK"), format_signed_count(growth));
  }
  return has_code(diff) ? app + ". " + code : app;
}

/// A line, if the figures are for one device only.
std::string device_line(const SizeDiff& diff, std::string (*quote)(std::string_view)) {
  if (!diff.has_archives()) return "";
  for (const size::AppProfile* app : {&*diff.after.profile.app, &*diff.before.profile.app}) {
    if (app->device.empty()) continue;
    return fmt::format("{} for one device: {}\n",
                       app->left_out.empty() ? "The download is" : "The splits are",
                       quote(app->device));
  }
  return "";
}

Grid summary_grid(const SizeDiff& diff) {
  Grid grid{{{""}, {"Old", kRight}, {"New", kRight}, {"Change", kRight}, {"", kRight}}};
  const auto add = [&](const std::string& label, bool even_if_same, auto measure) {
    const int64_t before = measure(diff.before.profile);
    const int64_t after = measure(diff.after.profile);
    if (before == after && !even_if_same) return;
    grid.rows.push_back({label, format_count(before), format_count(after),
                         growth_cell(after - before), relative_change(before, after)});
  };
  if (diff.has_archives()) {
    add("App, stored", true, [](const size::Profile& p) { return p.app->total.stored; });
    for (size_t i = 0; i < size::kContentNames.size(); ++i) {
      add(fmt::format("  {}, stored", size::kContentNames[i]), false,
          [&](const size::Profile& p) { return p.content(static_cast<size::Content>(i)).stored; });
    }
    add("App, uncompressed", true,
        [](const size::Profile& p) { return p.app->total.uncompressed; });
    add("App, download", true, [](const size::Profile& p) { return p.app->total.download; });
  }
  if (!has_code(diff)) return grid;
  const auto over_files = [](int64_t DexSummary::*count) {
    return [count](const size::Profile& profile) {
      int64_t sum = 0;
      for (const DexSummary& file : profile.code_files()) {
        sum += file.*count;
      }
      return sum;
    };
  };
  const bool is_dex = code_name(diff) == "DEX";
  add(is_dex ? "DEX bytes" : "Class file bytes", true, over_files(&DexSummary::bytes));
  add("DEX files", false, [](const size::Profile& p) { return std::ssize(p.files); });
  add("Classes", true, over_files(&DexSummary::classes));
  add(is_dex ? "Method references" : "Methods", true, over_files(&DexSummary::methods));
  add(is_dex ? "Field references" : "Fields", true, over_files(&DexSummary::fields));
  return grid;
}

Grid changes_grid(const std::vector<size::Change>& changes, Level level, std::string title) {
  Grid grid{.columns = {{"Change", kRight},
                        {"Old", kRight},
                        {"New", kRight},
                        {"", kRight},
                        {std::move(title)}},
            .ends_in_names = true};
  if (has_owners(level)) grid.columns.insert(grid.columns.begin() + 1, {"Exclusive", kRight});
  for (const size::Change& change : changes) {
    const bool is_remainder = size::is_remainder(change.name);
    const bool is_one_sided = change.before == 0 || change.after == 0;
    std::string how = relative_change(change.before, change.after);
    if (is_one_sided) how = is_remainder ? "" : name_of(change.status());
    std::vector<Cell>& row = grid.rows.emplace_back(std::vector<Cell>{
        growth_cell(change.growth()),
        format_count(change.before),
        format_count(change.after),
        how,
        {short_name(level, change.name), is_remainder ? Style::kDim : Style::kPlain}});
    if (has_owners(level))
      row.insert(row.begin() + 1, format_signed_count(change.exclusive_growth()));
  }
  return grid;
}

/// The overhead is the same at every level, so each shows only its sum, and its kinds come last.
std::vector<TitledGrid> parts_of(const SizeDiff& diff, bool is_markdown) {
  std::vector<TitledGrid> parts = app_grids(diff);
  if (diff.rules) {
    // Markdown has its summaries in raw HTML, where no name from the input may go.
    parts.insert(parts.begin(), rules_grid(*diff.rules, diff.rules_shown, !is_markdown));
  }
  if (!has_code(diff) && !diff.has_chosen_levels) return parts;
  std::vector<size::Change> kinds;
  size::Change overhead;
  for (const auto& [level, tally, all_changes] : diff.levels) {
    std::vector<size::Change> changes;
    kinds.clear();
    overhead = {"(shared overhead)"};
    for (const size::Change& change : all_changes) {
      (change.name.starts_with(size::kOverheadPrefix) ? kinds : changes).push_back(change);
    }
    for (const size::Change& kind : kinds) overhead.add(kind);
    if (!kinds.empty()) changes.push_back(overhead);
    const std::string title = level_title(level);
    std::string heading = title + (level == Level::kClass ? "es" : "s");
    // The app has other files and sections than these.
    if (level <= Level::kSection && diff.has_archives() && code_name(diff) == "DEX") {
      heading = level == Level::kModule ? "DEX by module" : fmt::format("DEX {}s", name_of(level));
    }
    parts.push_back({heading, describe_tally(tally), changes_grid(changes, level, title)});
  }
  if (kinds.empty()) return parts;
  for (size::Change& kind : kinds) {
    kind.name.pop_back();
    kind.name.erase(0, size::kOverheadPrefix.size());
  }
  parts.push_back({"Shared overhead",
                   format_signed_count(overhead.growth()) + " bytes that no class owns",
                   changes_grid(kinds, Level::kSection, "Kind")});
  return parts;
}

struct VerdictLine {
  /// A scope is a user's text; the other subjects are not.
  std::string subject;
  bool is_scope = false;
  size::Growth figures;

  const char* label() const { return figures.is_exceeded() ? "Over budget" : "Within budget"; }
  std::string predicate() const {
    return fmt::format("changed by {} bytes; {} allowed", format_signed_count(figures.growth),
                       format_signed_count(figures.allowed));
  }
};

std::vector<VerdictLine> verdict_lines(const SizeDiff& diff) {
  std::vector<VerdictLine> lines;
  for (const size::Verdict& verdict : diff.verdicts) {
    const bool is_scope = !verdict.scope.empty();
    if (verdict.app) lines.push_back({"App", false, *verdict.app});
    if (!is_scope && verdict.app && !has_code(diff) && verdict.allowed >= 0) continue;
    lines.push_back(
        {is_scope ? verdict.scope : code_name(diff), is_scope, {verdict.growth, verdict.allowed}});
  }
  return lines;
}

}  // namespace

std::string diff_text(const SizeDiff& diff) {
  std::string text = fmt::format("{} → {}\n{}\n{}\n{}", printable(diff.before.name),
                                 printable(diff.after.name), paint(headline(diff), Style::kBold),
                                 device_line(diff, printable), to_terminal(summary_grid(diff)));
  for (const auto& [title, summary, grid] : parts_of(diff, /*is_markdown=*/false)) {
    text += fmt::format("\n{}: {}\n", paint(title, Style::kBold), summary);
    if (!grid.rows.empty()) text += to_terminal(grid);
  }
  if (!diff.verdicts.empty()) text += '\n';
  for (const VerdictLine& line : verdict_lines(diff)) {
    text +=
        fmt::format("{}: {} {}\n",
                    paint(line.label(), line.figures.is_exceeded() ? Style::kRed : Style::kGreen),
                    printable(line.subject), line.predicate());
  }
  return text;
}

std::string diff_markdown(const SizeDiff& diff) {
  std::string text = fmt::format("### {}\n\n{} → {}\n\n", headline(diff),
                                 markdown_code(diff.before.name), markdown_code(diff.after.name));
  if (const std::string device = device_line(diff, markdown_code); !device.empty()) {
    text += device + "\n";
  }
  for (const VerdictLine& line : verdict_lines(diff)) {
    text +=
        fmt::format("{} **{}**: {} {}\n\n", line.figures.is_exceeded() ? "❌" : "✅", line.label(),
                    line.is_scope ? markdown_code(line.subject) : line.subject, line.predicate());
  }
  text += to_markdown(summary_grid(diff));
  for (const auto& [title, summary, grid] : parts_of(diff, /*is_markdown=*/true)) {
    if (grid.rows.empty()) continue;
    const bool is_open = title == "Manifest" || title == "Entries" || title == "Packages" ||
                         title == "Keep rules" || diff.levels.size() + diff.app_levels.size() == 1;
    text += fmt::format("\n<details{}><summary><b>{}</b>: {}</summary>\n\n{}\n</details>\n",
                        is_open ? " open" : "", title, summary, to_markdown(grid));
  }
  return text;
}

}  // namespace dexlab::cli
