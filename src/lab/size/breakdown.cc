#include "lab/size/breakdown.h"

#include <algorithm>
#include <cassert>

#include "lab/common/package_name.h"
#include "lab/size/top_rows.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string_view::npos;

void cut_to_depth(std::string& package, size_t depth) {
  for (size_t i = 0; i < package.size(); ++i) {
    if (package[i] == '.' && --depth == 0) package.resize(i);
  }
}

std::vector<Row> file_rows(const Profile& profile, Level level) {
  std::vector<Row> rows;
  if (level == Level::kSection) {
    for (const Segment& segment : profile.segments) {
      rows.push_back({std::string(segment.name), segment.bytes});
    }
    return rows;
  }
  for (const DexSummary& file : profile.code_files()) {
    // A bundle's entries begin with their module already.
    const bool is_plain = profile.modules.size() == 1 || file.name.starts_with(file.module + "/");
    const std::string name = is_plain ? file.name : file.module + "!" + file.name;
    rows.push_back({level == Level::kModule ? file.module : name, file.bytes});
  }
  return rows;
}

std::vector<Row> owner_rows(const Profile& profile, Level level) {
  std::vector<Row> rows = profile.overhead;
  size_t count = rows.size();
  for (const ClassProfile& owner : profile.classes) {
    count += level == Level::kMethod ? owner.members.size() : 1;
  }
  rows.reserve(count);
  for (const auto& [row, members] : profile.classes) {
    if (level == Level::kClass) rows.push_back(row);
    if (level == Level::kPackage) {
      rows.push_back({std::string(package_of(row.name)), row.exclusive, row.shared});
    }
    if (level != Level::kMethod) continue;
    assert(!members.empty() && "the profile was read without methods");
    for (const Row& member : members) {
      Row& added = rows.emplace_back(Row{{}, member.exclusive, member.shared});
      added.name.reserve(row.name.size() + 1 + member.name.size());
      added.name.append(row.name).append("#").append(member.name);
    }
  }
  return rows;
}

}  // namespace

Level level_named(std::string_view name) {
  const auto* found = std::ranges::find(kLevelNames, name);
  assert(found != kLevelNames.end());
  return static_cast<Level>(found - kLevelNames.begin());
}

Detail detail_for(Level level) {
  if (!has_owners(level)) return Detail::kFiles;
  return level == Level::kMethod ? Detail::kMethods : Detail::kClasses;
}

bool is_remainder(std::string_view row_name) {
  return row_name.starts_with('(') && (row_name.starts_with(kOverheadPrefix) ||
                                       row_name == kFilteredOut || row_name.ends_with(" more)"));
}

std::vector<Row> breakdown(const Profile& profile, Level level, const Selection& selection) {
  std::vector<Row> rows =
      has_owners(level) ? owner_rows(profile, level) : file_rows(profile, level);
  if (!selection.filter.empty()) {
    Row left_out{std::string(kFilteredOut)};
    std::erase_if(rows, [&](const Row& row) {
      if (row.name.find(selection.filter) != kNone) return false;
      left_out.add(row);
      return true;
    });
    if (left_out.bytes() != 0) rows.push_back(std::move(left_out));
  }
  if (level == Level::kPackage && selection.depth > 0) {
    for (Row& row : rows) cut_to_depth(row.name, selection.depth);
  }
  join_by_name(rows);
  return rows;
}

Profile files_as_if_at(const Profile& profile, const std::string& path,
                       const std::string& other_path) {
  const auto file_name = [](const std::string& whole) {
    return whole.substr(whole.rfind('/') + 1);
  };
  Profile renamed{.total = profile.total,
                  .files = profile.files,
                  .jars = profile.jars,
                  .modules = profile.modules};
  for (DexSummary& file : renamed.jars.empty() ? renamed.files : renamed.jars) {
    if (file.module == file_name(path)) file.module = file_name(other_path);
    if (!profile.has_archive && (file.name == path || file.name.starts_with(path + '#'))) {
      file.name.replace(0, path.size(), other_path);
    }
  }
  return renamed;
}

std::vector<Row> largest_first(std::vector<Row> rows, size_t count) {
  return top_rows(std::move(rows), count, [](const Row& row) { return row.bytes(); });
}

}  // namespace dexlab::size
