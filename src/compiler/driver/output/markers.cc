#include "compiler/driver/output/markers.h"

#include <set>

#include "compiler/driver/core_library.h"
#include "support/error.h"
#include "support/version.h"

namespace dexlab::compiler {
namespace {

constexpr std::string_view kPrefix = "~~dexlab{";
constexpr std::string_view kIntermediate = R"("intermediate":true,)";
constexpr std::string_view kHelper = R"("helper":true,)";
constexpr std::string_view kHasChecksums = R"("has-checksums":true)";

std::string own_marker(const Compilation& compilation) {
  const Options& options = compilation.options;
  std::string marker = fmt::format(R"({}"backend":"dex","compilation-mode":"{}",)", kPrefix,
                                   options.debug ? "debug" : "release");
  marker += core_library_field(compilation);
  if (compilation.has_checksums) marker += fmt::format("{},", kHasChecksums);
  if (options.intermediate) marker += kIntermediate;
  marker += fmt::format(R"("min-api":{},)", compilation.min_api);
  if (!compilation.mapping_id.empty()) {
    marker += fmt::format(R"("pg-map-id":"{}",)", compilation.mapping_id);
  }
  if (options.platform_build) marker += R"("platform":true,)";
  if (options.shrink) {
    marker +=
        fmt::format(R"("r8-mode":"{}",)", options.shrink->is_compat ? "compatibility" : "full");
  }
  return marker + fmt::format(R"("version":"{}"}})", version());
}

}  // namespace

std::vector<dex::StringId> output_markers(Compilation& compilation) {
  dex::Symbols& symbols = compilation.symbols;
  std::set<dex::StringId> markers = {symbols.string(own_marker(compilation))};
  for (const dex::StringId kept : compilation.markers) {
    const size_t claim = symbols[kept].find(kHasChecksums);
    if (compilation.has_checksums || claim == std::string_view::npos) {
      markers.insert(kept);
    } else {
      markers.insert(
          symbols.string(std::string(symbols[kept])
                             .replace(claim, kHasChecksums.size(), R"("has-checksums":false)")));
    }
  }
  return {markers.begin(), markers.end()};
}

bool is_own_marker(std::string_view marker) { return marker.starts_with(kPrefix); }

std::string helper_marker(const Compilation& compilation) {
  return own_marker(compilation).insert(kPrefix.size(), kHelper);
}

bool is_helper_marker(std::string_view marker) {
  return marker.starts_with(kPrefix) && marker.find(kHelper) != std::string_view::npos;
}

bool is_intermediate_marker(std::string_view marker) {
  return marker.starts_with(kPrefix) && marker.find(kIntermediate) != std::string_view::npos;
}

}  // namespace dexlab::compiler
