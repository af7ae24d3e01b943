#include "tools/dexlab/render/size/size_data.h"

#include <nlohmann/json.hpp>

#include "lab/analysis/json.h"
#include "lab/common/csv.h"
#include "lab/common/json_text.h"
#include "support/parallel.h"
#include "tools/dexlab/render/size/app_data.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

using Json = nlohmann::ordered_json;

Json files_json(const std::vector<size::DexSummary>& files) {
  Json list = Json::array();
  for (const size::DexSummary& file : files) {
    Json markers = Json::array();
    for (const size::Marker& marker : file.markers) markers.push_back(marker.text);
    list.push_back({{"name", file.name},
                    {"module", file.module},
                    {"version", file.version},
                    {"bytes", file.bytes},
                    {"classes", file.classes},
                    {"methods", file.methods},
                    {"fields", file.fields},
                    {"types", file.types},
                    {"markers", std::move(markers)}});
  }
  return list;
}

Json module_json(const size::Module& module) {
  Json json{{"name", module.name}};
  for (size_t i = 0; i < size::kContentKeys.size(); ++i) {
    const auto [files, stored, uncompressed] = module.contents[i];
    json[std::string(size::kContentKeys[i])] = {
        {"files", files}, {"stored", stored}, {"uncompressed", uncompressed}};
  }
  return json;
}

Json summary_json(const size::Profile& profile) {
  Json modules = Json::array();
  for (const size::Module& module : profile.modules) modules.push_back(module_json(module));
  Json jars = Json::array();
  for (const size::DexSummary& jar : profile.jars) {
    jars.push_back({{"name", jar.name},
                    {"module", jar.module},
                    {"bytes", jar.bytes},
                    {"classes", jar.classes},
                    {"methods", jar.methods},
                    {"fields", jar.fields}});
  }
  return {{"total", profile.total},
          {"mapping", profile.mapping.empty() ? Json() : Json(profile.mapping)},
          {"reference_limit", size::kReferenceLimit},
          {"files", files_json(profile.files)},
          {"other_dex_files", files_json(profile.other_files)},
          {"jars", std::move(jars)},
          {"modules", std::move(modules)},
          {"app", profile.app ? app_json(*profile.app) : Json()}};
}

Json changes_json(const SizeDiff::LevelChanges& level) {
  Json rows = Json::array();
  for (const size::Change& change : level.changes) {
    Json& row = rows.emplace_back(Json{{"name", change.name},
                                       {"status", name_of(change.status())},
                                       {"old", change.before},
                                       {"new", change.after},
                                       {"change", change.growth()}});
    if (size::has_owners(level.level)) row["exclusive_change"] = change.exclusive_growth();
  }
  return rows;
}

std::span<const RuleChange> shown_rules(const SizeDiff& diff) {
  if (!diff.rules) return {};
  return std::span(*diff.rules).first(std::min(diff.rules_shown, diff.rules->size()));
}

}  // namespace

std::string segments_json(const std::vector<size::Segment>& segments) {
  Json rows = Json::array();
  int64_t total = 0;
  for (const auto& [name, bytes, items] : segments) {
    rows.push_back({{"name", name}, {"bytes", bytes}, {"items", items}});
    total += bytes;
  }
  return json_text(Json{{"total", total}, {"rows", std::move(rows)}}) + "\n";
}

void print_size_json(const size::Profile& profile, size::Level level,
                     const std::vector<size::Row>& rows) {
  Json summary = summary_json(profile);
  summary["by"] = name_of(level);
  // An app has 100,000 methods: one JSON value for them all would take longer than the analysis.
  constexpr size_t kRowsPerPiece = 512;
  std::vector<std::string> pieces((rows.size() + kRowsPerPiece - 1) / kRowsPerPiece);
  parallel_for(pieces.size(), default_thread_count(), [&](size_t piece, unsigned) {
    std::string& text = pieces[piece];
    const size_t first = piece * kRowsPerPiece;
    for (size_t i = first; i < std::min(rows.size(), first + kRowsPerPiece); ++i) {
      text.append(i == 0 ? "\n" : ",\n")
          .append(R"({"name":)")
          .append(json_text(Json(rows[i].name)));
      text.append(R"(,"bytes":)").append(std::to_string(rows[i].bytes()));
      if (size::has_owners(level)) {
        text.append(R"(,"exclusive":)").append(std::to_string(rows[i].exclusive));
        text.append(R"(,"shared":)").append(std::to_string(rows[i].shared));
      }
      text += '}';
    }
  });
  std::string head = json_text(summary);
  head.back() = ',';
  print(head + R"("rows":[)");
  for (const std::string& piece : pieces) print(piece);
  print("\n]}\n");
}

std::string size_json(const size::Profile& profile, size::AppLevel level, size::Measure measure,
                      const std::vector<size::Part>& parts) {
  Json json = summary_json(profile);
  json["by"] = name_of(level);
  json["measure"] = name_of(measure);
  json["rows"] = parts_json(profile.app.value(), level, measure, parts);
  return json_text(json) + "\n";
}

std::string size_csv(size::Level level, const std::vector<size::Row>& rows) {
  std::string text = size::has_owners(level) ? "name,bytes,exclusive,shared\n" : "name,bytes\n";
  for (const size::Row& row : rows) {
    text += fmt::format("{},{}", csv_field(row.name), row.bytes());
    text += size::has_owners(level) ? fmt::format(",{},{}\n", row.exclusive, row.shared) : "\n";
  }
  return text;
}

std::string diff_json(const SizeDiff& diff) {
  Json budgets = Json::array();
  for (const size::Verdict& verdict : diff.verdicts) {
    budgets.push_back({{"budget", verdict.budget},
                       {"change", verdict.growth},
                       {"allowed", verdict.allowed},
                       {"exceeded", verdict.is_exceeded()}});
    if (!verdict.app) continue;
    budgets.back()["app"] = {{"change", verdict.app->growth}, {"allowed", verdict.app->allowed}};
  }
  Json levels = Json::object();
  for (const auto& level : diff.levels)
    levels[std::string(name_of(level.level))] = changes_json(level);
  Json json{{"change", diff.growth()},
            {"old", summary_json(diff.before.profile)},
            {"new", summary_json(diff.after.profile)},
            {"budgets", std::move(budgets)},
            {"levels", std::move(levels)},
            {"app", app_changes_json(diff)}};
  if (diff.rules) json["rules"] = analysis::json_of(shown_rules(diff));
  return json_text(json) + "\n";
}

std::string diff_csv(const SizeDiff& diff) {
  std::string text = "level,name,status,old,new,change,exclusive_change\n";
  for (const auto& [level, tally, changes] : diff.levels) {
    for (const size::Change& change : changes) {
      text += fmt::format("{},{},{},{},{},{},{}\n", name_of(level), csv_field(change.name),
                          name_of(change.status()), change.before, change.after, change.growth(),
                          size::has_owners(level) ? std::to_string(change.exclusive_growth()) : "");
    }
  }
  for (const RuleChange& change : shown_rules(diff)) {
    text += fmt::format("rule,{},{},{},{},{},\n", csv_field(change.place + ": " + change.rule),
                        change.status(), change.before, change.after, change.growth());
  }
  return text + app_changes_csv(diff);
}

}  // namespace dexlab::cli
