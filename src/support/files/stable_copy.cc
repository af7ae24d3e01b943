#include "support/files/mapped_file.h"

namespace dexlab {

Bytes stable_copy(Bytes bytes, Arena& arena) {
  constexpr size_t kLarge = 256 << 10;
  const Bytes copy = arena.copy(bytes);
  if (bytes.size() >= kLarge) release_pages(bytes);
  return copy;
}

}  // namespace dexlab
