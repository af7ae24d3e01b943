#include "tools/dexlab/size_options.h"

#include <algorithm>

#include "tools/dexlab/terminal.h"

namespace dexlab::cli {

Option level_option(std::string_view help) {
  return option("--by", "LEVEL", help)
      .one_of(std::vector<std::string>(size::kLevelNames.begin(), size::kLevelNames.end()));
}

std::vector<Option> with_breakdown_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {option("--depth", "N", "Cut package names to N parts"),
       option("--filter", "TEXT", "Keep the rows whose name contains TEXT"),
       flag("--fold-synthetics", "Count compiler-made classes with the class they came from"),
       option("--html", "FILE", "Also write a page with a treemap"), flag("--csv", "Print CSV"),
       json_flag()});
  return options;
}

size::Selection selection_from(const Arguments& arguments, std::span<const size::Level> levels) {
  size::Selection selection{.filter = arguments.text("--filter")};
  if (arguments.has("--depth")) {
    if (std::ranges::count(levels, size::Level::kPackage) == 0) fail("--depth needs --by package");
    selection.depth = arguments.integer("--depth", 1);
  }
  return selection;
}

size_t top_from(const Arguments& arguments, std::string_view format) {
  const bool is_data = format == "--json" || format == "--csv";
  return is_data && !arguments.has("--top") ? 0 : arguments.integer("--top");
}

size::Profile profile_from(const Arguments& arguments, std::span<const std::string> paths,
                           std::string_view mapping_option, size::Level finest_level) {
  size::Profile profile =
      size::read_profile(paths, {.detail = size::detail_for(finest_level),
                                 .mapping_path = arguments.text(mapping_option),
                                 .fold_synthetics = arguments.has("--fold-synthetics")});
  for (const std::string& warning : profile.warnings) print_warning(warning);
  return profile;
}

}  // namespace dexlab::cli
