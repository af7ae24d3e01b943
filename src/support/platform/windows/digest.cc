#include "support/platform/digest.h"

#include "support/platform/windows/win32.h"
// This one needs windows.h first.
#include <bcrypt.h>

#include <algorithm>

#include "support/error.h"

namespace dexlab::platform {
namespace {

void check(NTSTATUS status) {
  if (status < 0)
    fail("Windows cannot compute a hash: status {:#x}", static_cast<uint32_t>(status));
}

BCRYPT_ALG_HANDLE open_algorithm(const wchar_t* name) {
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  check(BCryptOpenAlgorithmProvider(&algorithm, name, nullptr, 0));
  return algorithm;
}

class Hash {
 public:
  explicit Hash(BCRYPT_ALG_HANDLE algorithm) {
    check(BCryptCreateHash(algorithm, &handle_, nullptr, 0, nullptr, 0, 0));
  }
  Hash(const Hash& other) { check(BCryptDuplicateHash(other.handle_, &handle_, nullptr, 0, 0)); }
  Hash& operator=(const Hash&) = delete;
  ~Hash() { BCryptDestroyHash(handle_); }

  void add(Bytes bytes) {
    while (!bytes.empty()) {
      const ULONG size = std::min<size_t>(bytes.size(), 1 << 30);
      check(BCryptHashData(handle_, const_cast<uint8_t*>(bytes.data()), size, 0));
      bytes = bytes.subspan(size);
    }
  }

  template <size_t kSize>
  std::array<uint8_t, kSize> finish() {
    std::array<uint8_t, kSize> digest{};
    check(BCryptFinishHash(handle_, digest.data(), kSize, 0));
    return digest;
  }

 private:
  BCRYPT_HASH_HANDLE handle_ = nullptr;
};

}  // namespace

std::array<uint8_t, 20> sha1(Bytes bytes) {
  static const BCRYPT_ALG_HANDLE algorithm = open_algorithm(BCRYPT_SHA1_ALGORITHM);
  Hash hash(algorithm);
  hash.add(bytes);
  return hash.finish<20>();
}

struct Sha256::State {
  explicit State(BCRYPT_ALG_HANDLE algorithm) : hash(algorithm) {}
  Hash hash;
};

Sha256::Sha256() {
  static const BCRYPT_ALG_HANDLE algorithm = open_algorithm(BCRYPT_SHA256_ALGORITHM);
  state_ = std::make_unique<State>(algorithm);
}

Sha256::~Sha256() = default;

Sha256& Sha256::add(Bytes bytes) {
  state_->hash.add(bytes);
  return *this;
}

Sha256::Digest Sha256::digest() const { return Hash(state_->hash).finish<32>(); }

}  // namespace dexlab::platform
