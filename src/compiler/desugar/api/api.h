// Keeps a class loadable and verifiable on devices that lack some of the platform that it uses.
#pragma once

#include "compiler/desugar/context.h"

namespace dexlab::desugar {

/// Does nothing unless the API levels are known. It must be the last rewrite of the class and its
/// helpers, so that it sees only the references that go to the device.
void adapt_to_api_levels(Context& context);

/// Such a helper has its final name from the start.
bool holds_outlines(const dex::Symbols& symbols, const Class& helper);

}  // namespace dexlab::desugar
