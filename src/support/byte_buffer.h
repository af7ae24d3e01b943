// A growing buffer that binary formats are written into.
#pragma once

#include <utility>

#include "support/bytes.h"
#include "support/pages.h"

namespace dexlab {

constexpr size_t uleb128_size(uint32_t value) { return (std::bit_width(value | 1) + 6) / 7; }

/// Returns the end of what it wrote.
inline uint8_t* store_uleb128(uint8_t* to, uint32_t value) {
  for (; value >= 0x80; value >>= 7) *to++ = value | 0x80;
  *to++ = value;
  return to;
}

/// Unlike a vector, it does not clear the bytes that it is about to write.
class ByteBuffer {
 public:
  ByteBuffer() = default;
  ByteBuffer(ByteBuffer&& other) noexcept { *this = std::move(other); }
  ByteBuffer& operator=(ByteBuffer&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(size_, other.size_);
    return *this;
  }

  size_t size() const { return size_; }
  uint8_t* data() { return memory_.data(); }
  Bytes bytes() const { return {memory_.data(), size_}; }

  void reserve(size_t capacity);
  void truncate(size_t size) { size_ = size; }
  void clear() { size_ = 0; }

  /// Adds `count` bytes for the caller to fill. The pointer lasts until the next write.
  uint8_t* extend(size_t count) {
    if (count > memory_.size() - size_) [[unlikely]]
      reserve((2 * size_) + count + 256);
    size_ += count;
    return data() + size_ - count;
  }

  template <typename T>
  void write(const T& value) {
    store(extend(sizeof value), value);
  }
  void u8(uint8_t value) { write(value); }
  void u16(uint16_t value) { write(value); }
  void u32(uint32_t value) { write(value); }
  void u64(uint64_t value) { write(value); }

  void append(Bytes bytes) {
    if (!bytes.empty()) std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
  }
  void zeros(size_t count) {
    if (count != 0) std::memset(extend(count), 0, count);
  }
  void align(size_t alignment) { zeros(align_up(size_, alignment) - size_); }

  void uleb128(uint32_t value) {
    const uint8_t* const end = store_uleb128(extend(5), value);
    size_ = end - data();
  }

  void sleb128(int32_t value) {
    for (; !fits_signed(value, 7); value >>= 7) u8(value | 0x80);
    u8(value & 0x7f);
  }

  template <typename T>
  void patch(size_t offset, const T& value) {
    store(data() + offset, value);
  }

 private:
  Pages memory_;
  size_t size_ = 0;
};

}  // namespace dexlab
