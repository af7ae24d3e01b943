#include "tools/dexlab/render/size/size_html.h"

#include <algorithm>
#include <map>

#include "lab/server/size_page.h"
#include "lab/size/app/part_rows.h"
#include "support/files/files.h"
#include "support/files/overwriting.h"
#include "tools/dexlab/render/size/app_diff_text.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

using size::Change;
using size::Level;

std::vector<Change> changes_at(Level level, const size::Profile* before,
                               const size::Profile& after) {
  return size::match_rows(
      before != nullptr ? size::breakdown(*before, level) : std::vector<size::Row>(),
      size::breakdown(after, level));
}

std::vector<size::Row> members_of(const size::Profile* profile, const std::string& name) {
  if (profile == nullptr) return {};
  const auto owner = std::ranges::lower_bound(
      profile->classes, name, {},
      [](const size::ClassProfile& c) -> const std::string& { return c.row.name; });
  if (owner == profile->classes.end() || owner->row.name != name) return {};
  return owner->members;
}

std::vector<server::SizeRow> parts_of(const size::Profile* before, const size::Profile& after) {
  std::map<std::string, server::SizeRow> rows;
  for (const size::Profile* side : {before, &after}) {
    if (side == nullptr) continue;
    for (const size::PartRow& part : part_rows(side->app.value())) {
      // Bare DEX files are named after the arguments, and are all that there is.
      if (part.level == "entry" && !after.has_archive) continue;
      // These have no bytes, so 1 tells the page which build has them.
      const bool is_fact = part.level == "version" || part.level == "manifest";
      server::SizeRow& row = rows[fmt::format("{}:{}", part.level, part.name)];
      (side == before ? row.before : row.after) += is_fact ? 1 : part.bytes;
    }
  }
  std::vector<server::SizeRow> parts;
  for (auto& [name, row] : rows) {
    if (row.before == 0 && row.after == 0) continue;
    row.name = name;
    parts.push_back(std::move(row));
  }
  return parts;
}

server::SizePage make_page(const size::Profile* before, const size::Profile& after) {
  server::SizePage page;
  page.parts = parts_of(before, after);
  for (const Change& section : changes_at(Level::kSection, before, after)) {
    if (section.before == 0 && section.after == 0) continue;
    page.sections.push_back({section.name, "", section.before, section.after});
  }
  for (const Change& owner : changes_at(Level::kClass, before, after)) {
    const std::vector<Change> members =
        size::match_rows(members_of(before, owner.name), members_of(&after, owner.name));
    // One row for a class whose code did not change keeps the page small.
    if (std::ranges::none_of(members, &Change::exclusive_growth)) {
      page.classes.push_back(
          {owner.name, "", owner.before, owner.after, owner.shared_after, owner.shared_before});
      continue;
    }
    for (const Change& member : members) {
      page.classes.push_back({owner.name, member.name, member.before, member.after,
                              member.shared_after, member.shared_before});
    }
  }
  return page;
}

void write_page(const std::string& path, const server::SizePage& page) {
  write_file(path, server::to_html(page));
  print_note("Wrote " + path);
}

}  // namespace

void check_page_path(const std::string& path, std::span<const std::string> inputs) {
  check_overwrite(path, {"--html", "a page", ".html", "<!doctype html>"}, inputs);
}

void write_size_page(const std::string& path, const std::string& name,
                     const size::Profile& profile) {
  server::SizePage page = make_page(nullptr, profile);
  page.name = name;
  write_page(path, page);
}

void write_diff_page(const std::string& path, const SizeDiff& diff) {
  server::SizePage page = make_page(&diff.before.profile, diff.after.profile);
  page.name = diff.after.name;
  page.old_name = diff.before.name;
  for (const size::AppLevel level : size::kRecordedLevels) {
    const std::vector<size::PartChange> changes =
        compare_parts(diff.before.profile.app.value(), diff.after.profile.app.value(), level,
                      usual_measure(level), {});
    page.counts[std::string(name_of(level))] = describe_tally(size::tally(changes), level);
  }
  write_page(path, page);
}

}  // namespace dexlab::cli
