#pragma once

#include "formats/dex/model/checksums.h"
#include "formats/dex/read/file.h"

namespace dexlab::fuzz {

/// Otherwise nearly every changed input would stop at the checksum.
inline void mend_checksums(std::span<uint8_t> rest) {
  while (rest.size() >= sizeof(dex::Header)) {
    const size_t size = load<dex::Header>(rest.data()).file_size;
    if (size < sizeof(dex::Header) || size > rest.size()) return;
    store(&rest[offsetof(dex::Header, checksum)], dex::checksum_of(rest.first(size)));
    rest = rest.subspan(size);
  }
}

}  // namespace dexlab::fuzz
