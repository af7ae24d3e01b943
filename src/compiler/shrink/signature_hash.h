#pragma once

#include "support/hash.h"

namespace dexlab::shrink {

/// For tables whose keys are program::signature_of(). A table looks at a hash's low bits, and with
/// the standard hash those are equal for all members of one type.
struct SignatureHash {
  size_t operator()(uint64_t signature) const {
    return hash_words(signature >> 32, static_cast<uint32_t>(signature)) >> 32;
  }
};

}  // namespace dexlab::shrink
