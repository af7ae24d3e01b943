#include "tools/dexlab/render/size/app_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/dexlab/render/table.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using size::AppLevel;

constexpr size_t kIndent = 2;
constexpr Align kRight = Align::kRight;

/// "com.example 1.2 (12), API 21 to 34, 3 permissions, 5 components"
std::string describe_manifests(const size::AppProfile& app) {
  const android::Manifest& base = app.manifests[0].manifest;
  std::string name = base.package;
  if (!base.version_name.empty()) name += " " + base.version_name;
  if (!base.version_code.empty()) name += " (" + base.version_code + ")";
  std::vector<std::string> parts{name};
  if (!base.min_sdk.empty()) parts.push_back("min API " + base.min_sdk);
  if (!base.target_sdk.empty()) parts.push_back("target " + base.target_sdk);
  if (base.is_debuggable) parts.emplace_back("debuggable");
  std::set<std::string> permissions;
  std::set<std::string> components;
  for (const auto& [module, manifest] : app.manifests) {
    permissions.insert(manifest.permissions.begin(), manifest.permissions.end());
    for (const android::Component& one : manifest.components) components.insert(one.name);
  }
  parts.push_back(format_quantity(permissions.size(), "permission"));
  parts.push_back(format_quantity(components.size(), "component"));
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string level_title(AppLevel level) {
  constexpr std::array<const char*, size::kAppLevelNames.size()> kTitles{
      "Content",       "Folder",   "Entry",         "Dependency", "Owner",
      "Resource type", "Resource", "Configuration", "ABI",        "ELF section"};
  return kTitles[static_cast<size_t>(level)];
}

std::string app_heading(const size::AppProfile& app) {
  std::string text;
  if (!app.manifests.empty()) text += printable(describe_manifests(app)) + "\n";
  if (!app.left_out.empty()) {
    text += fmt::format("For one device ({}), without {} for others; --device chooses\n",
                        printable(app.device), format_quantity(app.left_out.size(), "APK"));
  } else if (!app.device.empty()) {
    text += fmt::format("The download is for one device ({}); --device chooses\n",
                        printable(app.device));
  }
  return text;
}

std::string overview_table(const size::AppProfile& app) {
  constexpr size_t kRows = 5;
  if (app.overview.empty()) return "";
  Table table({{"Largest beside the code"},
               {"Stored", kRight},
               {"Uncompressed", kRight},
               {"Download", kRight}});
  for (const auto& [name, sizes] : largest_first(app.overview, size::Measure::kStored, kRows)) {
    table.add_row({{name, size::is_remainder(name) ? Style::kDim : Style::kPlain},
                   format_count(sizes.stored),
                   format_count(sizes.uncompressed),
                   format_count(sizes.download)});
  }
  return "\n" + table.render(kIndent);
}

std::string parts_table(const size::AppProfile& app, AppLevel level, size::Measure measure,
                        const std::vector<size::Part>& parts) {
  if (parts.empty()) {
    return level >= AppLevel::kAbi ? "\nThere are no native libraries.\n"
                                   : "\nThere are no resources.\n";
  }
  std::vector<Column> columns{{"Stored", kRight},
                              {"Uncompressed", kRight},
                              {"Download", kRight},
                              {level_title(level)},
                              {"Version"}};
  const ptrdiff_t share_column = static_cast<ptrdiff_t>(measure) + 1;
  columns.insert(columns.begin() + share_column, {"%", kRight});
  Table table(std::move(columns));
  const size::Sizes total = sum_of(parts);
  const auto add = [&](const size::Part& part, Style style) {
    const double share = static_cast<double>(part.sizes[measure]) /
                         static_cast<double>(std::max<int64_t>(total[measure], 1));
    std::vector<Cell> cells{{format_count(part.sizes.stored), style},
                            {format_count(part.sizes.uncompressed), style},
                            {format_count(part.sizes.download), style},
                            {part.name, style},
                            level == AppLevel::kDependency ? app.version_of(part.name) : ""};
    cells.insert(cells.begin() + share_column, {fmt::format("{:.1f}", 100 * share), style});
    table.add_row(std::move(cells));
  };
  for (const size::Part& part : parts) {
    add(part, size::is_remainder(part.name) ? Style::kDim : Style::kPlain);
  }
  add({"Total", total}, Style::kBold);
  return "\n" + table.render(kIndent);
}

std::string manifest_text(const size::AppProfile& app) {
  std::string text;
  for (const auto& [module, manifest] : app.manifests) {
    Table table({{""}, {""}, {""}});
    const auto add = [&](const std::string& kind, const std::string& value, const char* note = "") {
      if (!value.empty()) table.add_row({{kind, Style::kDim}, value, {note, Style::kYellow}});
    };
    add("package", manifest.package);
    add("split", manifest.split);
    add("versionName", manifest.version_name);
    add("versionCode", manifest.version_code);
    add("minSdkVersion", manifest.min_sdk);
    add("targetSdkVersion", manifest.target_sdk);
    add("debuggable", manifest.is_debuggable ? "true" : "");
    for (const std::string& permission : manifest.permissions) add("permission", permission);
    for (const std::string& feature : manifest.features) add("feature", feature);
    for (const auto& [kind, name, is_exported] : manifest.components) {
      add(kind, name, is_exported ? "exported" : "");
    }
    text += fmt::format("\n{}\n{}", paint("Manifest of " + printable(module), Style::kBold),
                        table.render(kIndent));
  }
  return text.empty() ? "\nThere is no manifest.\n" : text;
}

}  // namespace dexlab::cli
