#include "compiler/driver/output/markers.h"

#include "support/error.h"
#include "support/version.h"

namespace dexlab::compiler {
namespace {

constexpr std::string_view kPrefix = "~~dexlab{";
constexpr std::string_view kIntermediate = R"("intermediate":true,)";
constexpr std::string_view kHelper = R"("helper":true,)";

}  // namespace

std::string own_marker(const Compilation& compilation) {
  const Options& options = compilation.options;
  return fmt::format(R"({}"backend":"dex","compilation-mode":"{}",{}"min-api":{},"version":"{}"}})",
                     kPrefix, options.debug ? "debug" : "release",
                     options.intermediate ? kIntermediate : "", compilation.min_api, version());
}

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
