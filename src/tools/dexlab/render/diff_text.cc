#include "tools/dexlab/render/diff_text.h"

#include <cstdlib>

#include "tools/dexlab/render/markdown.h"
#include "tools/dexlab/render/size_text.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using size::DexSummary;
using size::Level;

constexpr Align kRight = Align::kRight;

/// A table that either format can render.
struct Grid {
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
  /// Whether the last column holds names from the input.
  bool ends_in_names = false;
};

Cell growth_cell(int64_t growth) {
  if (growth == 0) return "0";
  return {format_signed_count(growth), growth > 0 ? Style::kRed : Style::kGreen};
}

std::string relative(int64_t before, int64_t after) {
  if (before == after || before == 0) return "";
  return format_change(static_cast<double>(after - before) / static_cast<double>(before));
}

std::string headline(const SizeDiff& diff) {
  if (diff.growth() == 0) return "DEX size is unchanged";
  return fmt::format("DEX {} by {} ({})", diff.growth() > 0 ? "grew" : "shrank",
                     format_bytes(static_cast<double>(std::abs(diff.growth()))),
                     relative(diff.before.profile.total, diff.after.profile.total));
}

Grid summary_grid(const SizeDiff& diff) {
  Grid grid{{{""}, {"Old", kRight}, {"New", kRight}, {"Change", kRight}, {"", kRight}}};
  const auto add = [&](const std::string& label, bool even_if_same, auto measure) {
    const int64_t before = measure(diff.before.profile);
    const int64_t after = measure(diff.after.profile);
    if (before == after && !even_if_same) return;
    grid.rows.push_back({label, format_count(before), format_count(after),
                         growth_cell(after - before), relative(before, after)});
  };
  const auto over_files = [](int64_t DexSummary::*count) {
    return [count](const size::Profile& profile) {
      int64_t sum = 0;
      for (const DexSummary& file : profile.files) sum += file.*count;
      return sum;
    };
  };
  add("DEX bytes", true, over_files(&DexSummary::bytes));
  add("DEX files", false, [](const size::Profile& p) { return std::ssize(p.files); });
  add("Classes", true, over_files(&DexSummary::classes));
  add("Method references", true, over_files(&DexSummary::methods));
  add("Field references", true, over_files(&DexSummary::fields));
  if (!diff.before.profile.has_archive || !diff.after.profile.has_archive) return grid;
  for (size_t i = 0; i < size::kContentNames.size(); ++i) {
    add(fmt::format("{}, stored", size::kContentNames[i]), false,
        [&](const size::Profile& p) { return p.content(static_cast<size::Content>(i)).stored; });
  }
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
    std::string how = relative(change.before, change.after);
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

/// "3 added, 12 grown"
std::string describe(const size::Tally& tally) {
  std::string text;
  const auto add = [&](int64_t count, std::string_view what) {
    if (count != 0)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", format_count(count), what);
  };
  for (size_t i = 0; i < static_cast<size_t>(size::Status::kUnchanged); ++i) {
    add(tally.counts[i], size::kStatusNames[i]);
  }
  add(tally.shared_only, "changed only in shared bytes");
  return text.empty() ? "none changed" : text;
}

struct Part {
  std::string title;
  std::string summary;
  Grid grid;
};

/// The overhead is the same at every level, so each shows only its sum, and its kinds come last.
std::vector<Part> parts_of(const SizeDiff& diff) {
  std::vector<Part> parts;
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
    parts.push_back({title + (level == Level::kClass ? "es" : "s"), describe(tally),
                     changes_grid(changes, level, title)});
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

std::string verdict_label(const size::Verdict& verdict) {
  return verdict.is_exceeded() ? "Over budget" : "Within budget";
}

std::string verdict_figures(const size::Verdict& verdict) {
  return fmt::format("changed by {} bytes; {} allowed", format_signed_count(verdict.growth),
                     format_signed_count(verdict.allowed));
}

std::string to_terminal(const Grid& grid) {
  Table table(grid.columns);
  for (const std::vector<Cell>& row : grid.rows) table.add_row(row);
  return table.render(2);
}

std::string to_markdown(const Grid& grid) {
  std::string text;
  for (const Column& column : grid.columns) text += "| " + column.title + " ";
  text += "|\n";
  for (const Column& column : grid.columns) text += column.align == kRight ? "|--:" : "|:--";
  text += "|\n";
  for (const std::vector<Cell>& row : grid.rows) {
    for (const Cell& cell : row) {
      const bool is_name = grid.ends_in_names && &cell == &row.back();
      text += "| " + (is_name ? markdown_cell(cell.text) : cell.text) + " ";
    }
    text += "|\n";
  }
  return text;
}

}  // namespace

std::string diff_text(const SizeDiff& diff) {
  std::string text =
      fmt::format("{} → {}\n{}\n\n{}", printable(diff.before.name), printable(diff.after.name),
                  paint(headline(diff), Style::kBold), to_terminal(summary_grid(diff)));
  for (const auto& [title, summary, grid] : parts_of(diff)) {
    text += fmt::format("\n{}: {}\n", paint(title, Style::kBold), summary);
    if (!grid.rows.empty()) text += to_terminal(grid);
  }
  if (!diff.verdicts.empty()) text += '\n';
  for (const size::Verdict& verdict : diff.verdicts) {
    text += fmt::format(
        "{}: {} {}\n",
        paint(verdict_label(verdict), verdict.is_exceeded() ? Style::kRed : Style::kGreen),
        verdict.scope.empty() ? "DEX" : printable(verdict.scope), verdict_figures(verdict));
  }
  return text;
}

std::string diff_markdown(const SizeDiff& diff) {
  std::string text = fmt::format("### {}\n\n{} → {}\n\n", headline(diff),
                                 markdown_code(diff.before.name), markdown_code(diff.after.name));
  for (const size::Verdict& verdict : diff.verdicts) {
    text += fmt::format(
        "{} **{}**: {} {}\n\n", verdict.is_exceeded() ? "❌" : "✅", verdict_label(verdict),
        verdict.scope.empty() ? "DEX" : markdown_code(verdict.scope), verdict_figures(verdict));
  }
  text += to_markdown(summary_grid(diff));
  for (const auto& [title, summary, grid] : parts_of(diff)) {
    if (grid.rows.empty()) continue;
    const bool is_open = title == "Packages" || diff.levels.size() == 1;
    text += fmt::format("\n<details{}><summary><b>{}</b>: {}</summary>\n\n{}\n</details>\n",
                        is_open ? " open" : "", title, summary, to_markdown(grid));
  }
  return text;
}

}  // namespace dexlab::cli
