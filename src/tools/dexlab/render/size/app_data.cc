#include "tools/dexlab/render/size/app_data.h"

#include <nlohmann/json.hpp>

#include "lab/common/csv.h"

namespace dexlab::cli {
namespace {

using Json = nlohmann::ordered_json;
using size::AppLevel;
using size::Sizes;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json sizes_json(const Sizes& sizes) {
  return {
      {"stored", sizes.stored}, {"uncompressed", sizes.uncompressed}, {"download", sizes.download}};
}

Json growth_json(const Sizes& before, const Sizes& after) {
  return sizes_json({after.stored - before.stored, after.uncompressed - before.uncompressed,
                     after.download - before.download});
}

Json manifest_json(const size::ModuleManifest& one) {
  const android::Manifest& manifest = one.manifest;
  Json components = Json::array();
  for (const auto& [kind, name, is_exported] : manifest.components) {
    components.push_back({{"kind", kind}, {"name", name}, {"exported", is_exported}});
  }
  return {{"module", one.module},
          {"package", or_null(manifest.package)},
          {"split", or_null(manifest.split)},
          {"version_name", or_null(manifest.version_name)},
          {"version_code", or_null(manifest.version_code)},
          {"min_sdk", or_null(manifest.min_sdk)},
          {"target_sdk", or_null(manifest.target_sdk)},
          {"debuggable", manifest.is_debuggable},
          {"permissions", manifest.permissions},
          {"features", manifest.features},
          {"components", std::move(components)}};
}

Json changes_json(const SizeDiff::AppLevelChanges& level) {
  Json rows = Json::array();
  for (const size::PartChange& change : level.changes) {
    Json& row = rows.emplace_back(Json{{"name", change.name},
                                       {"status", name_of(change.status)},
                                       {"old", change.before[level.measure]},
                                       {"new", change.after[level.measure]},
                                       {"change", change.growth(level.measure)}});
    if (has_whole_entries(level.level)) row["changes"] = growth_json(change.before, change.after);
    if (level.level != AppLevel::kDependency) continue;
    row["old_version"] = or_null(change.old_version);
    row["new_version"] = or_null(change.new_version);
  }
  return {{"measure", name_of(level.measure)}, {"rows", std::move(rows)}};
}

}  // namespace

Json app_json(const size::AppProfile& app) {
  Json json = sizes_json(app.total);
  for (size_t i = 0; i < size::kContentKeys.size(); ++i) {
    json["contents"][std::string(size::kContentKeys[i])] =
        sizes_json(app.content(static_cast<size::Content>(i)));
  }
  json["device"] = or_null(app.device);
  json["left_out"] = Json::array();
  for (const size::LeftOutApk& apk : app.left_out) json["left_out"].push_back(apk.name);
  json["manifests"] = Json::array();
  for (const size::ModuleManifest& one : app.manifests) {
    json["manifests"].push_back(manifest_json(one));
  }
  return json;
}

Json parts_json(const size::AppProfile& app, AppLevel level, size::Measure measure,
                const std::vector<size::Part>& parts) {
  Json rows = Json::array();
  for (const auto& [name, sizes] : parts) {
    Json& row = rows.emplace_back(Json{{"name", name}, {"bytes", sizes[measure]}});
    row.update(sizes_json(sizes));
    if (level == AppLevel::kDependency) row["version"] = or_null(app.version_of(name));
  }
  return rows;
}

Json app_changes_json(const SizeDiff& diff) {
  if (!diff.compares_apps) return {};
  Json json;
  json["change"] = growth_json(diff.before.profile.app->total, diff.after.profile.app->total);
  json["manifest"]["added"] = diff.manifest_added;
  json["manifest"]["removed"] = diff.manifest_removed;
  json["left_out"] = Json::array();
  for (const size::PartChange& apk :
       compare_left_out(*diff.before.profile.app, *diff.after.profile.app)) {
    json["left_out"].push_back({{"name", apk.name},
                                {"status", name_of(apk.status)},
                                {"old", apk.before.stored},
                                {"new", apk.after.stored},
                                {"change", apk.growth(size::Measure::kStored)}});
  }
  json["levels"] = Json::object();
  for (const SizeDiff::AppLevelChanges& level : diff.app_levels) {
    json["levels"][std::string(name_of(level.level))] = changes_json(level);
  }
  return json;
}

std::string parts_csv(const size::AppProfile& app, AppLevel level, size::Measure measure,
                      const std::vector<size::Part>& parts) {
  const bool has_versions = level == AppLevel::kDependency;
  std::string text = "name,bytes,stored,uncompressed,download";
  text += has_versions ? ",version\n" : "\n";
  for (const auto& [name, sizes] : parts) {
    text += fmt::format("{},{},{},{},{}", csv_field(name), sizes[measure], sizes.stored,
                        sizes.uncompressed, sizes.download);
    text += has_versions ? "," + csv_field(app.version_of(name)) + "\n" : "\n";
  }
  return text;
}

std::string app_changes_csv(const SizeDiff& diff) {
  std::string text;
  for (const auto& [level, measure, tally, changes] : diff.app_levels) {
    for (const size::PartChange& change : changes) {
      text += fmt::format("{},{},{},{},{},{},\n", name_of(level), csv_field(change.name),
                          name_of(change.status), change.before[measure], change.after[measure],
                          change.growth(measure));
    }
  }
  return text;
}

}  // namespace dexlab::cli
