// For each register, the positions at which it is taken.
//
// The first 64 registers, which are all that nearly every method has, are tracked exactly. The rest
// are tracked in cells of several positions, and count as taken throughout a cell. That may waste a
// few of them, but lets thousands of live values take time and memory in proportion to their
// number.
#pragma once

#include "compiler/codegen/registers/live_ranges.h"

namespace dexlab::codegen {

class Occupancy {
 public:
  Occupancy(uint32_t positions, Arena& arena)
      : words_((positions + 63) / 64),
        cell_shift_(std::bit_width(positions / kMostCells)),
        arena_(arena) {}

  uint32_t registers() const { return registers_; }

  bool is_free(uint32_t first, uint32_t width, const LiveRange* ranges) const {
    for (uint32_t reg = first; reg < std::min(first + width, registers_); ++reg) {
      const uint64_t bit = uint64_t{1} << (reg % kGroup);
      if (reg < kGroup ? first_conflict(reg, ranges) != kNone
                       : (taken_in(reg / kGroup, ranges, bit) & bit) != 0)
        return false;
    }
    return true;
  }

  /// The lowest register from `reg` up that is free throughout `ranges`.
  uint32_t next_free(uint32_t reg, const LiveRange* ranges) const {
    for (uint32_t word = 0; reg < std::min(registers_, kGroup); ++reg) {
      // Neighbours tend to conflict in one place, which may be far into a long range.
      const uint32_t later = first_conflict(reg, ranges, word);
      word = later == kNone && word != 0 ? first_conflict(reg, ranges) : later;
      if (word == kNone) return reg;
    }
    return reg < registers_ ? next_free_in_cells(reg, ranges) : reg;
  }

  void take(uint32_t first, uint32_t width, const LiveRange* ranges) {
    if (first + width > registers_) grow(first + width);
    for (uint32_t reg = first; reg < first + width; ++reg) {
      if (reg >= kGroup) {
        take_in_cells(reg, ranges);
        continue;
      }
      uint64_t* row = rows_[reg];
      find_word(ranges, 0, [&](uint32_t word, uint64_t mask) {
        row[word] |= mask;
        return false;
      });
    }
  }

 private:
  static constexpr uint64_t kAll = ~uint64_t{0};
  static constexpr uint32_t kGroup = 64;
  static constexpr uint32_t kMostCells = 256;

  /// The first word of the ranges, from `least` on, for which `test(word, mask)` holds; or kNone.
  template <typename Test>
  static uint32_t find_word(const LiveRange* range, uint32_t least, Test test) {
    for (; range != nullptr; range = range->next) {
      const uint32_t last = (range->to - 1) / 64;
      if (last < least) continue;
      uint64_t mask = range->from / 64 < least ? kAll : kAll << (range->from % 64);
      for (uint32_t word = std::max(range->from / 64, least); word < last; ++word) {
        if (test(word, std::exchange(mask, kAll))) return word;
      }
      if (test(last, mask & (kAll >> (63 - ((range->to - 1) % 64))))) return last;
    }
    return kNone;
  }

  uint32_t first_conflict(uint32_t reg, const LiveRange* ranges, uint32_t least_word = 0) const {
    const uint64_t* row = rows_[reg];
    return find_word(ranges, least_word,
                     [&](uint32_t word, uint64_t mask) { return (row[word] & mask) != 0; });
  }

  void grow(uint32_t registers);
  /// The registers of a group that are taken somewhere in the ranges. It may stop once it has found
  /// all that are `wanted`.
  uint64_t taken_in(uint32_t group, const LiveRange* ranges, uint64_t wanted) const;
  uint32_t next_free_in_cells(uint32_t reg, const LiveRange* ranges) const;
  void take_in_cells(uint32_t reg, const LiveRange* ranges);

  size_t words_;
  int cell_shift_;
  Arena& arena_;
  uint32_t registers_ = 0;
  /// By register of the first group: a bit for each position.
  std::array<uint64_t*, kGroup> rows_;
  /// By group after the first, and by cell: a bit for each register.
  ArenaVector<uint64_t*> cells_;
  /// Where the last search found all that it wanted, as the next one is likely to.
  mutable uint32_t crowded_cell_ = 0;
};

}  // namespace dexlab::codegen
