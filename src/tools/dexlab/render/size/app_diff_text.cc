#include "tools/dexlab/render/size/app_diff_text.h"

#include <algorithm>

#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/size/app_text.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using size::AppLevel;
using size::Measure;
using size::Status;

constexpr Align kRight = Align::kRight;

std::string plural_title(AppLevel level) {
  std::string title = level_title(level);
  return title.ends_with('y') ? title.replace(title.size() - 1, 1, "ies") : title + "s";
}

TitledGrid level_grid(const SizeDiff::AppLevelChanges& level) {
  constexpr std::array kMeasureTitles{"Stored", "Uncompressed", "Download"};
  // The other measures of a part of an entry are shares, which move with the rest of that entry.
  std::vector<Measure> others;
  for (const Measure measure : {Measure::kStored, Measure::kUncompressed, Measure::kDownload}) {
    if (measure != level.measure && has_whole_entries(level.level)) others.push_back(measure);
  }
  Grid grid{.columns = {{"Change", kRight}, {"Old", kRight}, {"New", kRight}, {"", kRight}},
            .ends_in_names = true};
  for (const Measure measure : others) {
    grid.columns.push_back({kMeasureTitles[static_cast<size_t>(measure)], kRight});
  }
  grid.columns.push_back({level_title(level.level)});
  for (const size::PartChange& change : level.changes) {
    const int64_t before = change.before[level.measure];
    const int64_t after = change.after[level.measure];
    const bool is_one_sided = change.status == Status::kAdded || change.status == Status::kRemoved;
    std::vector<Cell> row{
        growth_cell(after - before), format_count(before), format_count(after),
        is_one_sided ? std::string(name_of(change.status)) : relative_change(before, after)};
    for (const Measure measure : others)
      row.emplace_back(format_signed_count(change.growth(measure)));
    row.emplace_back(with_versions(change.name, change.old_version, change.new_version),
                     size::is_remainder(change.name) ? Style::kDim : Style::kPlain);
    grid.rows.push_back(std::move(row));
  }
  std::string summary = describe_tally(level.tally, level.level);
  if (!grid.rows.empty()) summary += fmt::format(", in {} bytes", name_of(level.measure));
  return {plural_title(level.level), std::move(summary), std::move(grid)};
}

TitledGrid left_out_grid(const std::vector<size::PartChange>& changes) {
  Grid grid{
      .columns = {{"Change", kRight}, {"Old", kRight}, {"New", kRight}, {"", kRight}, {"APK"}},
      .ends_in_names = true};
  for (const size::PartChange& change : changes) {
    const int64_t before = change.before.stored;
    const int64_t after = change.after.stored;
    grid.rows.push_back({growth_cell(after - before), format_count(before), format_count(after),
                         before == 0 || after == 0 ? std::string(name_of(change.status))
                                                   : relative_change(before, after),
                         change.name});
  }
  return {"Left out, for other devices",
          describe_tally(size::tally(changes), AppLevel::kEntry) +
              ", in no total or budget; --device chooses",
          std::move(grid)};
}

TitledGrid manifest_grid(const SizeDiff& diff) {
  Grid grid{.columns = {{""}, {""}}, .ends_in_names = true};
  for (const auto& [how, line] : manifest_changes(diff.manifest_added, diff.manifest_removed)) {
    grid.rows.push_back({how, line});
  }
  return {"Manifest", format_quantity(grid.rows.size(), "change"), std::move(grid)};
}

}  // namespace

std::string describe_tally(const size::Tally& tally, std::string_view unchanged) {
  std::string text;
  const auto add = [&](int64_t count, std::string_view what) {
    if (count == 0 || what.empty()) return;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", format_count(count), what);
  };
  for (size_t i = 0; i < tally.counts.size(); ++i) {
    add(tally.counts[i],
        static_cast<Status>(i) == Status::kUnchanged ? unchanged : size::kStatusNames[i]);
  }
  add(tally.shared_only, "changed only in shared bytes");
  return text.empty() ? "none changed" : text;
}

std::string describe_tally(const size::Tally& tally, AppLevel level) {
  return describe_tally(tally, level == AppLevel::kDependency ? "changed only in version"
                                                              : "changed only in another size");
}

std::vector<TitledGrid> app_grids(const SizeDiff& diff) {
  std::vector<TitledGrid> grids;
  if (diff.has_archives()) {
    const auto left_out = compare_left_out(*diff.before.profile.app, *diff.after.profile.app);
    if (!left_out.empty()) grids.push_back(left_out_grid(left_out));
  }
  if (!diff.manifest_added.empty() || !diff.manifest_removed.empty()) {
    grids.push_back(manifest_grid(diff));
  }
  for (const SizeDiff::AppLevelChanges& level : diff.app_levels) {
    const bool is_worth_a_line =
        diff.has_chosen_levels || level.level == AppLevel::kEntry || !level.changes.empty();
    if (is_worth_a_line) grids.push_back(level_grid(level));
  }
  return grids;
}

}  // namespace dexlab::cli
