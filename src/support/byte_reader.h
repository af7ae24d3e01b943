// The bounds-checked cursor that all parsing goes through.
#pragma once

#include "support/bytes.h"
#include "support/error.h"

namespace dexlab {

/// Borrows the bytes and `origin`, the name that errors give them, such as "app.jar!a/B.class".
class ByteReader {
 public:
  ByteReader() = default;
  ByteReader(Bytes bytes, std::string_view origin)
      : begin_(bytes.data()), next_(begin_), end_(begin_ + bytes.size()), origin_(origin) {}

  size_t offset() const { return next_ - begin_; }
  size_t remaining() const { return end_ - next_; }
  bool at_end() const { return next_ == end_; }
  std::string_view origin() const { return origin_; }

  /// Another cursor over the same bytes.
  ByteReader at(uint64_t offset) const {
    if (offset > static_cast<size_t>(end_ - begin_)) fail_past_end(offset);
    ByteReader moved = *this;
    moved.next_ = begin_ + offset;
    return moved;
  }

  /// Skips `size` bytes and returns a cursor confined to them, with the same offsets.
  ByteReader part(uint64_t size) {
    ByteReader inner = *this;
    skip(size);
    inner.end_ = next_;
    return inner;
  }

  Bytes bytes(uint64_t size) {
    if (size > remaining()) fail_cut_short(size);
    next_ += size;
    return {next_ - size, size};
  }
  void skip(uint64_t size) { bytes(size); }

  /// The bytes from `start` up to the cursor.
  Bytes since(size_t start) const { return {begin_ + start, next_}; }

  /// Refuses a count whose items cannot fit in the rest, before memory is set aside for them.
  uint32_t checked_count(uint32_t count, size_t least_item_size) const {
    if (uint64_t{count} * least_item_size > remaining()) {
      fail("a count of {} is more than the file can hold", count);
    }
    return count;
  }

  /// A little-endian number, or a struct of them.
  template <typename T>
  T read() {
    return load<T>(bytes(sizeof(T)).data());
  }
  uint8_t u8() { return read<uint8_t>(); }
  uint16_t u16() { return read<uint16_t>(); }
  uint32_t u32() { return read<uint32_t>(); }
  uint64_t u64() { return read<uint64_t>(); }
  uint16_t be16() { return __builtin_bswap16(u16()); }
  uint32_t be32() { return __builtin_bswap32(u32()); }
  uint64_t be64() { return __builtin_bswap64(u64()); }

  uint32_t uleb128() {
    if (next_ != end_ && *next_ < 0x80) return *next_++;
    if (remaining() >= 2 && next_[1] < 0x80) {
      next_ += 2;
      return (next_[-2] & 0x7f) | next_[-1] << 7;
    }
    return long_uleb128();
  }
  int32_t sleb128();

  /// Throws "<origin>, offset <n>: <message>".
  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... arguments) const {
    throw_here(format, fmt::make_format_args(arguments...));
  }

 private:
  uint32_t long_uleb128();
  [[noreturn, gnu::cold]] void throw_here(fmt::string_view format, fmt::format_args args) const;
  [[noreturn, gnu::cold]] void fail_cut_short(uint64_t wanted) const;
  [[noreturn, gnu::cold]] void fail_past_end(uint64_t offset) const;

  const uint8_t* begin_ = nullptr;
  const uint8_t* next_ = nullptr;
  const uint8_t* end_ = nullptr;
  std::string_view origin_;
};

}  // namespace dexlab
