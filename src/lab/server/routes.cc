#include "lab/server/routes.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "lab/server/assets.h"
#include "lab/server/data.h"
#include "support/hash.h"

namespace dexlab::server {
namespace {

constexpr std::string_view kJsonType = "application/json";

struct Asset {
  std::string_view path;
  std::string_view content_type;
  std::string_view (*content)();
};

constexpr std::array kAssets = {
    Asset{"index.html", "text/html; charset=utf-8", dashboard_page},
    Asset{"dashboard.js", "text/javascript; charset=utf-8", dashboard_script},
    Asset{"dashboard.css", "text/css; charset=utf-8", dashboard_style}};

/// Takes a path apart from the left.
class Path {
 public:
  explicit Path(std::string_view text) : rest_(text) {}

  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  /// The number that comes next, if `ending` follows it; otherwise -1, which is no id.
  int64_t take_number(std::string_view ending) {
    int64_t number = -1;
    rest_.remove_prefix(std::from_chars(rest_.begin(), rest_.end(), number).ptr - rest_.begin());
    return take(ending) ? number : -1;
  }

  bool is(std::string_view name) const { return rest_ == name; }

  /// Of a file "NUMBER.json".
  int64_t file_number() {
    const int64_t number = take_number(".json");
    return rest_.empty() ? number : -1;
  }

 private:
  std::string_view rest_;
};

std::optional<Json> page_data(const history::Store& store, const Machine& machine, const Line& line,
                              Path path) {
  const int64_t page = path.take_number("/");
  if (page < 0 || static_cast<size_t>(page) >= line.page_count()) return std::nullopt;
  if (path.is("commits.json")) return slots_json(store, line.page(page));
  const auto subject = std::ranges::find(machine.subjects, path.file_number(), &Subject::id);
  if (subject == machine.subjects.end()) return std::nullopt;
  return values_json(store, line.page(page), *subject);
}

std::optional<Json> machine_data(const history::Store& store, const Machine& machine, Path path) {
  const std::vector<history::Slot>& slots = machine.timeline.slots;
  if (path.is("overview.json")) return overview_json(store, machine);
  if (path.is("changes.json")) return changes_json(store, machine);
  if (path.is("commits.json")) return slots_json(store, slots);
  if (path.take("results/")) {
    const auto slot = std::ranges::find(slots, path.file_number(), &history::Slot::id);
    if (slot == slots.end()) return std::nullopt;
    return results_json(store, machine, *slot);
  }
  if (path.take("verdicts/")) {
    const auto base = std::ranges::find(slots, path.take_number("/"), &history::Slot::id);
    const auto slot = std::ranges::find(slots, path.file_number(), &history::Slot::id);
    if (base == slots.end() || slot == slots.end()) return std::nullopt;
    return verdicts_json(store, machine, *base, *slot);
  }
  if (path.take("steps/")) {
    const int64_t id = path.file_number();
    for (const Subject& subject : machine.subjects) {
      const auto series = std::ranges::find(subject.series, id, &history::Series::id);
      if (series != subject.series.end()) return steps_json(store, *series);
    }
    return std::nullopt;
  }
  for (const Line& line : machine.lines()) {
    if (path.take(fmt::format("{}/", line.name))) return page_data(store, machine, line, path);
  }
  return std::nullopt;
}

std::optional<Json> data(const history::Store& store, const Catalog& catalog, Path path) {
  if (path.is(kIndexPath)) {
    Json index = index_json(store, catalog);
    for (const Asset& asset : kAssets) index["assets"].push_back(digest_of(asset.content()));
    return index;
  }
  if (path.take("data/classes/")) {
    const int64_t id = path.file_number();
    if (id >= 1 && id <= last_breakdown_id(store)) return classes_json(store, id);
  } else if (path.take("data/machines/")) {
    const int64_t id = path.take_number("/");
    for (const Machine& machine : catalog.machines) {
      if (machine.timeline.id == id) return machine_data(store, machine, path);
    }
  }
  return std::nullopt;
}

void add_machine_paths(const Machine& machine, std::vector<std::string>& paths) {
  const auto add = [&](const std::string& name) {
    paths.push_back(fmt::format("data/machines/{}/{}.json", machine.timeline.id, name));
  };
  for (const char* name : {"overview", "changes", "commits"}) add(name);
  for (const history::Slot& slot : machine.timeline.slots) add(fmt::format("results/{}", slot.id));
  for (const Subject& subject : machine.subjects) {
    for (const history::Series& series : subject.series) add(fmt::format("steps/{}", series.id));
  }
  for (const Line& line : machine.lines()) {
    for (size_t page = 0; page < line.page_count(); ++page) {
      add(fmt::format("{}/{}/commits", line.name, page));
      for (const Subject& subject : machine.subjects) {
        add(fmt::format("{}/{}/{}", line.name, page, subject.id()));
      }
    }
  }
}

}  // namespace

std::optional<File> read_asset(std::string_view path) {
  const auto* asset = std::ranges::find(kAssets, path, &Asset::path);
  if (asset == kAssets.end()) return std::nullopt;
  return File{asset->content_type, std::string(asset->content())};
}

std::vector<std::string_view> asset_paths() {
  std::vector<std::string_view> paths;
  std::ranges::transform(kAssets, std::back_inserter(paths), &Asset::path);
  return paths;
}

std::string digest_of(std::string_view content) {
  return fmt::format("{:016x}", hash_text(content));
}

std::optional<Json> read_data(const history::Store& store, const Catalog& catalog,
                              std::string_view path) {
  return data(store, catalog, Path(path));
}

File empty_index() {
  const Json index = {{"revision", ""}, {"page_size", kPageSize}, {"machines", Json::array()}};
  return {kJsonType, json_text(index)};
}

std::optional<File> read_path(const history::Store& store, const Catalog& catalog,
                              std::string_view path) {
  const std::optional<Json> json = read_data(store, catalog, path);
  return json ? File{kJsonType, json_text(*json)} : read_asset(path);
}

std::vector<std::string> data_paths(const history::Store& store, const Catalog& catalog) {
  std::vector<std::string> paths;
  for (const Machine& machine : catalog.machines) add_machine_paths(machine, paths);
  for (int64_t id = last_breakdown_id(store); id >= 1; --id) {
    paths.push_back(fmt::format("data/classes/{}.json", id));
  }
  return paths;
}

}  // namespace dexlab::server
