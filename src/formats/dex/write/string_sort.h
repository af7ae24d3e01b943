#pragma once

#include "formats/dex/model/symbols.h"
#include "support/crew.h"

namespace dexlab::dex {

/// Sorts distinct StringIds into DEX order.
void sort_strings(std::span<uint32_t> ids, const Symbols& symbols, const Crew& crew = {});

}  // namespace dexlab::dex
