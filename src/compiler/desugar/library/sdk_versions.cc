// API 36 added fields for versions with a minor part, which count 100,000 for each API level.
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr int kMinorVersionsApi = 36;
constexpr int kMinorVersions = 100'000;

/// The fields of Build.VERSION_CODES_FULL, from API 1 on.
// clang-format off
constexpr std::string_view kVersionCodes[kMinorVersionsApi] = {
    "BASE", "BASE_1_1", "CUPCAKE", "DONUT", "ECLAIR", "ECLAIR_0_1", "ECLAIR_MR1", "FROYO",
    "GINGERBREAD", "GINGERBREAD_MR1", "HONEYCOMB", "HONEYCOMB_MR1", "HONEYCOMB_MR2",
    "ICE_CREAM_SANDWICH", "ICE_CREAM_SANDWICH_MR1", "JELLY_BEAN", "JELLY_BEAN_MR1",
    "JELLY_BEAN_MR2", "KITKAT", "KITKAT_WATCH", "LOLLIPOP", "LOLLIPOP_MR1", "M", "N", "N_MR1", "O",
    "O_MR1", "P", "Q", "R", "S", "S_V2", "TIRAMISU", "UPSIDE_DOWN_CAKE", "VANILLA_ICE_CREAM",
    "BAKLAVA"};
// clang-format on

}  // namespace

void apply_field_backport(Context& context, Site& site) {
  const dex::Symbols& symbols = context.symbols;
  const dex::FieldRef& field = symbols[site.instruction().field];
  if (symbols[field.type] != "I" || !context.lacks(kMinorVersionsApi)) return;
  const std::string_view holder = symbols[field.holder];
  const std::string_view name = symbols[field.name];
  if (holder == "Landroid/os/Build$VERSION;" && name == "SDK_INT_FULL") {
    if (is_left_to_platform(context, field.holder, field.name)) return;
    site.call_static(
        runtime_method(context, "Ldexlab/backports/AndroidBackports;", "sdkIntFull", "()I"));
  } else if (holder == "Landroid/os/Build$VERSION_CODES_FULL;") {
    const std::string_view* code = std::ranges::find(kVersionCodes, name);
    if (code == std::end(kVersionCodes) || is_left_to_platform(context, field.holder, field.name)) {
      return;
    }
    site.replace().constant(static_cast<int32_t>(code - kVersionCodes + 1) * kMinorVersions);
  }
}

}  // namespace dexlab::desugar
