// Borrowed bytes, and unchecked loads and stores at any alignment.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace dexlab {

static_assert(std::endian::native == std::endian::little, "DEX and zip are read in place");

using Bytes = std::span<const uint8_t>;

template <typename T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(void* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

/// Returns the end of the copy. In GCC 12, std::ranges::copy moves constant bytes one at a time.
inline uint8_t* copy_bytes(Bytes from, uint8_t* to) {
  if (!from.empty()) std::memcpy(to, from.data(), from.size());
  return to + from.size();
}

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

/// The object representation of an array.
template <typename T>
Bytes raw_bytes(std::span<T> items) {
  return {reinterpret_cast<const uint8_t*>(items.data()), items.size_bytes()};
}

/// Starts to bring the bytes into the processor's cache.
inline void prefetch(Bytes bytes) {
  constexpr size_t kCacheLine = 64;
  for (size_t at = 0; at < bytes.size(); at += kCacheLine) __builtin_prefetch(&bytes[at]);
}

/// `alignment` is a power of two.
constexpr size_t align_up(size_t value, size_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

/// Whether `value` is a two's complement number of `bits` bits.
constexpr bool fits_signed(int64_t value, int bits) {
  return value >= -(int64_t{1} << (bits - 1)) && value < (int64_t{1} << (bits - 1));
}

}  // namespace dexlab
