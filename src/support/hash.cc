#include "support/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace dexlab {

uint64_t hash_bytes(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace dexlab
