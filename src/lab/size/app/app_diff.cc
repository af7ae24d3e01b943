#include "lab/size/app/app_diff.h"

#include <algorithm>

#include "lab/common/renamed_archives.h"
#include "lab/size/top_rows.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string::npos;

std::string cut_to_depth(const std::string& folder, size_t depth) {
  size_t end = 0;
  for (; depth > 0; --depth) {
    end = folder.find('/', end);
    if (end++ == kNone) return folder;
  }
  return folder.substr(0, end);
}

Status status_of(int64_t growth) {
  if (growth == 0) return Status::kUnchanged;
  return growth > 0 ? Status::kGrown : Status::kShrunk;
}

ArchiveRenames renames_between(const AppProfile& before, const AppProfile& after) {
  const auto entries_of = [](const AppProfile& app) {
    EntryBytes entries;
    for (const Part& part : app[AppLevel::kEntry]) entries[part.name] = part.sizes.stored;
    return entries;
  };
  return {entries_of(before), entries_of(after)};
}

}  // namespace

std::vector<Part> breakdown(const AppProfile& app, AppLevel level, const Selection& selection) {
  const bool cuts = level == AppLevel::kFolder && selection.depth > 0;
  if (!cuts && selection.filter.empty()) return app[level];
  std::map<std::string, Sizes> rows;
  for (const auto& [name, sizes] : app[level]) {
    if (name.find(selection.filter) == kNone) {
      rows[std::string(kFilteredOut)].add(sizes);
    } else {
      rows[cuts ? cut_to_depth(name, selection.depth) : name].add(sizes);
    }
  }
  std::vector<Part> parts;
  for (const auto& [name, sizes] : rows) parts.push_back({name, sizes});
  return parts;
}

std::vector<Part> largest_first(std::vector<Part> parts, Measure measure, size_t count) {
  return top_rows(std::move(parts), count, [&](const Part& part) { return part.sizes[measure]; });
}

std::vector<PartChange> compare_parts(const AppProfile& before, const AppProfile& after,
                                      AppLevel level, Measure measure, const Selection& selection) {
  std::map<std::string, std::pair<std::optional<Sizes>, std::optional<Sizes>>> sides;
  for (const Part& part : breakdown(after, level, selection)) sides[part.name].second = part.sizes;
  const bool names_archives = level == AppLevel::kEntry || level == AppLevel::kFolder;
  const ArchiveRenames renames = names_archives ? renames_between(before, after) : ArchiveRenames();
  for (const Part& part : breakdown(before, level, selection)) {
    const bool stays = sides.contains(part.name) || is_remainder(part.name);
    std::optional<Sizes>& old = sides[stays ? part.name : renames.new_name(part.name)].first;
    if (!old) old.emplace();
    old->add(part.sizes);
  }
  std::vector<PartChange> changes;
  for (const auto& [name, both] : sides) {
    PartChange change{name, both.first.value_or(Sizes()), both.second.value_or(Sizes())};
    change.status = status_of(change.growth(measure));
    if (!both.first) change.status = Status::kAdded;
    if (!both.second) change.status = Status::kRemoved;
    if (level == AppLevel::kDependency) {
      change.old_version = before.version_of(name);
      change.new_version = after.version_of(name);
    }
    // A share of a compressed entry moves with whatever else is in that entry.
    const bool moved_otherwise = has_whole_entries(level) && change.before != change.after;
    if (change.status != Status::kUnchanged || moved_otherwise ||
        change.old_version != change.new_version) {
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

std::vector<PartChange> compare_left_out(const AppProfile& before, const AppProfile& after) {
  // As an archive with one nameless entry, an APK is followed through a change of its name.
  const auto as_entries = [](const AppProfile& app) {
    std::map<std::string, int64_t> lengths;
    for (const LeftOutApk& apk : app.left_out) lengths[apk.name + "!"] += apk.bytes;
    AppProfile apks;
    for (const auto& [name, bytes] : lengths) {
      apks.levels[static_cast<size_t>(AppLevel::kEntry)].push_back({name, {.stored = bytes}});
    }
    return apks;
  };
  std::vector<PartChange> changes =
      compare_parts(as_entries(before), as_entries(after), AppLevel::kEntry, Measure::kStored);
  for (PartChange& change : changes) change.name.pop_back();
  return largest_first(std::move(changes), Measure::kStored);
}

Tally tally(const std::vector<PartChange>& changes) {
  Tally result;
  for (const PartChange& change : changes) {
    if (!is_remainder(change.name)) ++result.counts[static_cast<size_t>(change.status)];
  }
  return result;
}

std::vector<PartChange> largest_first(std::vector<PartChange> changes, Measure measure,
                                      size_t count) {
  changes = top_rows(std::move(changes), count,
                     [&](const PartChange& change) { return std::abs(change.growth(measure)); });
  for (PartChange& change : changes) {
    if (is_remainder(change.name)) change.status = status_of(change.growth(measure));
  }
  return changes;
}

}  // namespace dexlab::size
