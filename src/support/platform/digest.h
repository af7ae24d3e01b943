// SHA-1 and SHA-256 from the system's own library, which uses the processor's instructions for
// them.
#pragma once

#include <array>
#include <memory>

#include "support/bytes.h"

namespace dexlab::platform {

std::array<uint8_t, 20> sha1(Bytes bytes);

class Sha256 {
 public:
  using Digest = std::array<uint8_t, 32>;

  Sha256();
  ~Sha256();

  Sha256& add(Bytes bytes);
  /// Of all that has been added. More may be added afterwards.
  Digest digest() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dexlab::platform
