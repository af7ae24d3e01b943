#include "compiler/desugar/api/api.h"

#include "compiler/desugar/api/outliner.h"
#include "compiler/desugar/api/stubs.h"

namespace dexlab::desugar {

void adapt_to_api_levels(Context& context) {
  const program::Platform* platform = context.options.platform;
  if (platform == nullptr || !context.options.enabled) return;
  // What is added from here on is not in this list.
  const std::span<const Helper> helpers = context.result().helpers;
  Stubber stubber(context, *platform);
  Outliner outliner(context, *platform);
  const auto adapt = [&](Class& cls) {
    stubber.add_stubs_for(cls);
    outliner.outline(cls);
  };
  adapt(context.cls);
  for (const Helper& helper : helpers) {
    if (helper.ownership != Ownership::kGlobal) adapt(*helper.cls);
  }
}

}  // namespace dexlab::desugar
