// Hashes for tables. Equal hashes prove nothing: tables confirm a match against the key.
#pragma once

#include "support/bytes.h"

namespace dexlab {

/// XXH3: the same on every machine and in every run.
uint64_t hash_bytes(Bytes bytes);

inline uint64_t hash_text(std::string_view text) { return hash_bytes(as_bytes(text)); }

inline uint64_t hash_words(uint32_t a, uint32_t b, uint32_t c = 0) {
  const uint64_t mixed = ((uint64_t{a} << 32 | b) * 0x9e3779b97f4a7c15) + (c * 0xc2b2ae3d27d4eb4f);
  return (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93;
}

}  // namespace dexlab
