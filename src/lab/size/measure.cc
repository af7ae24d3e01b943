#include "lab/size/measure.h"

#include "lab/size/breakdown.h"

namespace dexlab::size {

OutputSizes measure_outputs(std::span<const std::string> paths, const std::string& mapping_path) {
  const Profile profile = read_profile(paths, {.detail = Detail::kClasses,
                                               .mapping_path = mapping_path,
                                               .expect = Build::Expect::kAnything});
  if (profile.total == 0) return {};
  return {
      .dex_bytes = profile.total,
      .segments = profile.segments,
      .instruction_units = profile.instruction_units,
      .composable_units = profile.composable_units,
      .classes = profile.has_wrong_names ? std::vector<Row>() : breakdown(profile, Level::kClass),
      .warnings = profile.warnings};
}

}  // namespace dexlab::size
