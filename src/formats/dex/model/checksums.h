// The two digests in a DEX header. `file` is one whole file or container section.
#pragma once

#include "support/bytes.h"

namespace dexlab::dex {

uint32_t checksum_of(Bytes file);

/// Fills in the signature, then the checksum that covers it.
void seal(std::span<uint8_t> file);

}  // namespace dexlab::dex
