#include "lab/server/routes.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "lab/server/assets.h"
#include "lab/server/data/breakdown_files.h"
#include "lab/server/data/result_data.h"
#include "lab/server/data/verdicts.h"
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

std::optional<Json> page_data(const Source& source, const Line& line, Path path) {
  const std::vector<Subject>& subjects = source.machine.subjects;
  const int64_t page = path.take_number("/");
  if (page < 0 || static_cast<size_t>(page) >= line.page_count()) return std::nullopt;
  if (path.is("commits.json")) return slots_json(source.store, line.page(page));
  const auto subject = std::ranges::find(subjects, path.file_number(), &Subject::id);
  if (subject == subjects.end()) return std::nullopt;
  return values_json(source, line.page(page), *subject);
}

std::optional<Json> steps_data(const Source& source, int64_t series) {
  for (const Subject& subject : source.machine.subjects) {
    for (const Metric& metric : subject.metrics) {
      if (metric.series().id == series && has_steps(metric)) return steps_json(source, metric);
    }
  }
  return std::nullopt;
}

std::optional<Json> machine_data(const Source& source, Path path) {
  const Machine& machine = source.machine;
  if (path.is("overview.json")) return overview_json(source);
  if (path.is("changes.json")) return changes_json(source);
  if (path.is("commits.json")) return slots_json(source.store, machine.timeline.slots);
  if (path.take("results/")) {
    const history::Slot* slot = machine.find_slot(path.file_number());
    if (slot == nullptr) return std::nullopt;
    return ResultFiles(source).read(*slot);
  }
  if (path.take("verdicts/")) {
    const history::Slot* base = machine.find_slot(path.take_number("/"));
    const history::Slot* slot = machine.find_slot(path.file_number());
    if (base == nullptr || slot == nullptr) return std::nullopt;
    return verdicts_json(source, *base, *slot);
  }
  if (path.take("steps/")) return steps_data(source, path.file_number());
  for (const Line& line : machine.lines()) {
    if (path.take(fmt::format("{}/", line.name))) return page_data(source, line, path);
  }
  return std::nullopt;
}

std::optional<Json> data(const history::Store& store, const Catalog& catalog, Path path) {
  if (path.is(kIndexPath)) {
    Json index = index_json(store, catalog);
    for (const Asset& asset : kAssets) index["assets"].push_back(digest_of(asset.content()));
    return index;
  }
  if (path.take("data/classes/")) return catalog.breakdowns->read(store, path.file_number());
  if (path.take("data/machines/")) {
    const int64_t id = path.take_number("/");
    for (const Machine& machine : catalog.machines) {
      if (machine.timeline.id == id) return machine_data({store, catalog, machine}, path);
    }
  }
  return std::nullopt;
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

File empty_index(const std::filesystem::path& history) {
  const Json index = {{"revision", ""},
                      {"page_size", kPageSize},
                      {"machines", Json::array()},
                      {"history", std::filesystem::absolute(history).lexically_normal().string()}};
  return {kJsonType, json_text(index)};
}

std::optional<File> read_path(const history::Store& store, const Catalog& catalog,
                              std::string_view path) {
  const std::optional<Json> json = read_data(store, catalog, path);
  return json ? File{kJsonType, json_text(*json)} : read_asset(path);
}

}  // namespace dexlab::server
