// For each register, the positions at which it is taken.
#pragma once

#include <bit>

#include "compiler/codegen/registers/live_ranges.h"

namespace dexlab::codegen {

class Occupancy {
 public:
  Occupancy(uint32_t positions, Arena& arena) : words_((positions + 63) / 64), arena_(arena) {}

  uint32_t registers() const { return rows_.size(); }

  bool is_free(uint32_t first, uint32_t width, const LiveRange* ranges) const {
    for (uint32_t reg = first; reg < first + width; ++reg) {
      if (first_conflict(reg, ranges) != kNone) return false;
    }
    return true;
  }

  /// The lowest register from `reg` up that is free throughout `ranges`.
  uint32_t next_free(uint32_t reg, const LiveRange* ranges) const {
    for (uint32_t word = 0; (word = first_conflict(reg, ranges)) != kNone;)
      reg = next_not_full(reg + 1, word);
    return reg;
  }

  void take(uint32_t first, uint32_t width, const LiveRange* ranges) {
    while (registers() < first + width) {
      if (registers() != 0 && registers() % kGroup == 0) full_.push_back(arena_, new_row());
      rows_.push_back(arena_, new_row());
    }
    for (uint32_t reg = first; reg < first + width; ++reg) {
      uint64_t* row = rows_[reg];
      find_word(ranges, [&](uint32_t word, uint64_t mask) {
        row[word] |= mask;
        if (reg >= kGroup && row[word] == kAll) full(reg, word) |= uint64_t{1} << (reg % kGroup);
        return false;
      });
    }
  }

 private:
  static constexpr uint64_t kAll = ~uint64_t{0};
  static constexpr uint32_t kGroup = 64;

  /// The first word of the ranges for which `test(word, mask)` holds, or kNone.
  template <typename Test>
  static uint32_t find_word(const LiveRange* range, Test test) {
    for (; range != nullptr; range = range->next) {
      const uint32_t last = (range->to - 1) / 64;
      uint64_t mask = kAll << (range->from % 64);
      for (uint32_t word = range->from / 64; word < last; ++word) {
        if (test(word, std::exchange(mask, kAll))) return word;
      }
      if (test(last, mask & (kAll >> (63 - ((range->to - 1) % 64))))) return last;
    }
    return kNone;
  }

  uint32_t first_conflict(uint32_t reg, const LiveRange* ranges) const {
    if (reg >= registers()) return kNone;
    const uint64_t* row = rows_[reg];
    return find_word(ranges, [&](uint32_t word, uint64_t mask) { return (row[word] & mask) != 0; });
  }

  uint32_t next_not_full(uint32_t reg, uint32_t word) const {
    while (reg >= kGroup && reg < registers()) {
      const uint32_t run = std::countr_one(full(reg, word) >> (reg % kGroup));
      if (run == 0) break;
      reg += run;
    }
    return reg;
  }

  uint64_t* new_row() { return arena_.array<uint64_t>(words_).data(); }
  uint64_t& full(uint32_t reg, uint32_t word) const { return full_[(reg / kGroup) - 1][word]; }

  size_t words_;
  Arena& arena_;
  /// By register: a bit for each position.
  ArenaVector<uint64_t*> rows_;
  /// By group of registers after the first, and by word of positions: a bit for each register that
  /// is taken at all of them. A search among thousands of live values skips those together.
  ArenaVector<uint64_t*> full_;
};

}  // namespace dexlab::codegen
