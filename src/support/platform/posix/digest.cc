#include "support/platform/digest.h"

#ifdef __APPLE__
// This gives CommonCrypto's functions the names of OpenSSL's.
#define COMMON_DIGEST_FOR_OPENSSL
#include <CommonCrypto/CommonDigest.h>
#else
// The one-shot SHA1() and EVP initialise all of OpenSSL, which takes over a millisecond.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>
#endif

#include <algorithm>

namespace dexlab::platform {
namespace {

/// CommonCrypto takes lengths of 32 bits.
template <typename Update, typename Context>
void add_in_parts(Update update, Context& context, Bytes bytes) {
  while (!bytes.empty()) {
    const uint32_t size = std::min<size_t>(bytes.size(), 1 << 30);
    update(&context, bytes.data(), size);
    bytes = bytes.subspan(size);
  }
}

}  // namespace

std::array<uint8_t, 20> sha1(Bytes bytes) {
  SHA_CTX context;
  SHA1_Init(&context);
  add_in_parts(SHA1_Update, context, bytes);
  std::array<uint8_t, 20> digest{};
  SHA1_Final(digest.data(), &context);
  return digest;
}

struct Sha256::State {
  SHA256_CTX context;
};

Sha256::Sha256() : state_(std::make_unique<State>()) { SHA256_Init(&state_->context); }

Sha256::~Sha256() = default;

Sha256& Sha256::add(Bytes bytes) {
  add_in_parts(SHA256_Update, state_->context, bytes);
  return *this;
}

Sha256::Digest Sha256::digest() const {
  SHA256_CTX finished = state_->context;
  Digest digest{};
  SHA256_Final(digest.data(), &finished);
  return digest;
}

}  // namespace dexlab::platform
