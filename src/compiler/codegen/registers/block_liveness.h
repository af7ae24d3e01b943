// Which values are live at the start of each block.
//
// Only values that cross blocks count. They are solved in groups of 64, each over just the band of
// blocks that its values reach. A matrix of all blocks by all values would be quadratic in a long
// method, though most of its values live for only a few blocks.
#pragma once

#include "compiler/codegen/target.h"

namespace dexlab::codegen {

class BlockLiveness {
 public:
  /// A block reads a value that it does not define.
  struct Use {
    BlockId block;
    ValueId value;
  };

  struct Group {
    /// By bit.
    const ValueId* values;
    /// The place, in the order, of the first block where one of them is defined or live.
    uint32_t first;
    /// From there on, by place.
    std::span<const uint64_t> live_in;

    uint32_t end() const { return first + live_in.size(); }
    uint64_t live_at(uint32_t place) const {
      return place - first < live_in.size() ? live_in[place - first] : 0;
    }
  };

  BlockLiveness(Function& function, std::span<const Use> uses);

  std::span<const Group> groups() const { return groups_; }
  /// 64 times the value's group, plus its bit; kNone if it stays within one block.
  uint32_t number_of(ValueId value) const { return numbers_[value]; }
  /// Only if there are any groups.
  uint32_t place_of(BlockId block) const { return places_[block]; }

 private:
  Group solve(std::span<const ValueId> values, std::span<const Use> uses);

  Function& function_;
  /// By value.
  std::span<uint32_t> numbers_;
  /// By block: its place in the order.
  std::span<uint32_t> places_;
  std::span<Group> groups_;
  /// By place, for the group that is being solved; otherwise zero.
  std::span<uint64_t> live_;
  std::span<uint64_t> defined_;
};

}  // namespace dexlab::codegen
