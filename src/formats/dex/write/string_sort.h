#pragma once

#include "formats/dex/model/symbols.h"

namespace dexlab::dex {

/// Sorts distinct StringIds into DEX order.
void sort_strings(std::span<uint32_t> ids, const Symbols& symbols, unsigned threads = 1);

}  // namespace dexlab::dex
