// Equal-sized bit sets in an arena, for data-flow problems.
#pragma once

#include <bit>

#include "support/arena.h"

namespace dexlab::ir {

using BitRow = std::span<uint64_t>;

inline void set_bit(BitRow row, uint32_t bit) { row[bit / 64] |= uint64_t{1} << (bit % 64); }
inline void clear_bit(BitRow row, uint32_t bit) { row[bit / 64] &= ~(uint64_t{1} << (bit % 64)); }
inline void flip_bit(BitRow row, uint32_t bit) { row[bit / 64] ^= uint64_t{1} << (bit % 64); }
inline bool has_bit(BitRow row, uint32_t bit) { return (row[bit / 64] >> (bit % 64) & 1) != 0; }

/// Calls `use(bit)` for each bit of `word`, which is the row's word number `index`.
template <typename Use>
void for_each_bit(uint64_t word, size_t index, Use use) {
  for (; word != 0; word &= word - 1) use((64 * index) + std::countr_zero(word));
}

template <typename Use>
void for_each_bit(BitRow row, Use use) {
  for (size_t i = 0; i < row.size(); ++i) for_each_bit(row[i], i, use);
}

/// Adds `from`, less `without`, to `into`. Returns whether that grew.
inline bool add_bits(BitRow into, BitRow from, BitRow without = {}) {
  uint64_t added = 0;
  // Without a third row, `into` stands in for it, which changes nothing.
  const uint64_t* const left_out = without.empty() ? into.data() : without.data();
  for (size_t i = 0; i < into.size(); ++i) {
    const uint64_t bits = from[i] & ~(into[i] | left_out[i]);
    into[i] |= bits;
    added |= bits;
  }
  return added != 0;
}

class BitRows {
 public:
  BitRows() = default;
  BitRows(size_t rows, size_t bits, Arena& arena)
      : words_per_row_((bits + 63) / 64),
        words_(arena.array<uint64_t>(rows * words_per_row_).data()) {}

  BitRow operator[](size_t row) const { return {words_ + (row * words_per_row_), words_per_row_}; }

 private:
  size_t words_per_row_ = 0;
  uint64_t* words_ = nullptr;
};

}  // namespace dexlab::ir
