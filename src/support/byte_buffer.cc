#include "support/byte_buffer.h"

namespace dexlab {

void ByteBuffer::reserve(size_t capacity) {
  if (capacity <= memory_.size()) return;
  Pages larger(capacity);
  if (size_ != 0) std::memcpy(larger.data(), memory_.data(), size_);
  memory_ = std::move(larger);
}

}  // namespace dexlab
