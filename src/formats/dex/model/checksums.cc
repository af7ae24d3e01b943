#include "formats/dex/model/checksums.h"

// The one-shot SHA1() and EVP initialise all of OpenSSL, which takes over a millisecond.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <libdeflate.h>
#include <openssl/sha.h>

#include "formats/dex/model/format.h"

namespace dexlab::dex {

uint32_t checksum_of(Bytes file) {
  const Bytes covered = file.subspan(offsetof(Header, signature));
  return libdeflate_adler32(1, covered.data(), covered.size());
}

void seal(std::span<uint8_t> file) {
  const Bytes covered = file.subspan(offsetof(Header, file_size));
  SHA_CTX context;
  SHA1_Init(&context);
  SHA1_Update(&context, covered.data(), covered.size());
  SHA1_Final(&file[offsetof(Header, signature)], &context);
  store(&file[offsetof(Header, checksum)], checksum_of(file));
}

}  // namespace dexlab::dex
