#include "tools/dexlab/size_options.h"

#include <algorithm>

#include "lab/size/app/part_rows.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {

using size::AppLevel;
using size::Level;

Option level_option(std::string_view help) {
  std::vector<std::string> names(size::kLevelNames.begin(), size::kLevelNames.end());
  names.insert(names.end(), size::kAppLevelNames.begin(), size::kAppLevelNames.end());
  return option("--by", "LEVEL", help).one_of(std::move(names));
}

Option device_option() {
  return option("--device", "DEVICE", "Whose splits count: x86_64,xhdpi,de,28; a .json; or all");
}

std::vector<Option> with_breakdown_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {option("--bytes", "KIND", "Which size of the app's parts to go by")
           .one_of({size::kMeasureNames.begin(), size::kMeasureNames.end()}),
       option("--depth", "N", "Cut the names of packages or folders to N parts"),
       option("--filter", "TEXT", "Keep the rows whose name contains TEXT"),
       flag("--fold-synthetics", "Count compiler-made classes with the class they came from"),
       option("--jars", "PATH", "A jar or AAR that went in, or a folder of them").repeated(),
       option("--owners", "FILE", "Lines of PATTERN OWNER"), device_option(),
       option("--html", "FILE", "Also write a page with a treemap"), flag("--csv", "Print CSV"),
       json_flag()});
  return options;
}

Levels levels_named(std::span<const std::string> names) {
  Levels levels;
  for (const std::string_view name : size::kLevelNames) {
    if (std::ranges::count(names, name) > 0) levels.code.push_back(size::level_named(name));
  }
  for (const std::string_view name : size::kAppLevelNames) {
    if (std::ranges::count(names, name) > 0) levels.app.push_back(*size::app_level_named(name));
  }
  return levels;
}

size::Selection selection_from(const Arguments& arguments, const Levels& levels) {
  size::Selection selection{.filter = arguments.text("--filter")};
  if (arguments.has("--depth")) {
    if (std::ranges::count(levels.code, Level::kPackage) == 0 &&
        std::ranges::count(levels.app, AppLevel::kFolder) == 0) {
      fail("--depth needs --by package or --by folder");
    }
    selection.depth = arguments.integer("--depth", 1);
  }
  return selection;
}

size::Device device_from(const Arguments& arguments) {
  return arguments.has("--device") ? size::parse_device(arguments.text("--device"))
                                   : size::Device();
}

std::optional<size::Measure> measure_from(const Arguments& arguments) {
  return size::measure_named(arguments.text("--bytes"));
}

size_t top_from(const Arguments& arguments, std::string_view format) {
  const bool is_data = format == "--json" || format == "--csv";
  return is_data && !arguments.has("--top") ? 0 : arguments.integer("--top");
}

size::ProfileOptions profile_options_from(const Arguments& arguments, Levels levels) {
  const bool has_owners = arguments.has("--owners");
  if (!has_owners && std::ranges::count(levels.app, AppLevel::kOwner) > 0) {
    fail("bytes by owner need --owners FILE, with lines such as 'com.example.pay Payments'");
  }
  if (arguments.has("--html")) {
    levels.code.push_back(Level::kClass);
    levels.app.insert(levels.app.end(), size::kRecordedLevels.begin(), size::kRecordedLevels.end());
    if (!has_owners) std::erase(levels.app, AppLevel::kOwner);
  }
  size::ProfileOptions options;
  options.detail =
      size::detail_for(levels.code.empty() ? Level::kFile : std::ranges::max(levels.code));
  options.fold_synthetics = arguments.has("--fold-synthetics");
  options.device = device_from(arguments);
  if (!levels.app.empty()) {
    options.app = {{levels.app.begin(), levels.app.end()},
                   arguments.list("--jars"),
                   arguments.text("--owners")};
  }
  return options;
}

size::Profile read_and_warn(std::span<const std::string> paths,
                            const size::ProfileOptions& options) {
  constexpr size_t kMostWarnings = 10;
  size::Profile profile = size::read_profile(paths, options);
  for (const std::string& warning : profile.warnings) print_warning(warning);
  if (!profile.app) return profile;
  const std::vector<std::string>& faults = profile.app->warnings;
  for (size_t i = 0; i < std::min(faults.size(), kMostWarnings); ++i) print_warning(faults[i]);
  if (faults.size() > kMostWarnings) {
    print_warning(fmt::format("{} more entries cannot be read", faults.size() - kMostWarnings));
  }
  return profile;
}

}  // namespace dexlab::cli
