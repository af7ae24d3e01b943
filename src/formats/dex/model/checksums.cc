#include "formats/dex/model/checksums.h"

#include <libdeflate.h>

#include "formats/dex/model/format.h"
#include "support/platform/digest.h"

namespace dexlab::dex {

uint32_t checksum_of(Bytes file) {
  const Bytes covered = file.subspan(offsetof(Header, signature));
  return libdeflate_adler32(1, covered.data(), covered.size());
}

void seal(std::span<uint8_t> file) {
  store(&file[offsetof(Header, signature)],
        platform::sha1(file.subspan(offsetof(Header, file_size))));
  store(&file[offsetof(Header, checksum)], checksum_of(file));
}

}  // namespace dexlab::dex
