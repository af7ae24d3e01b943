#include "compiler/codegen/registers/live_ranges.h"

#include "compiler/ir/bit_rows.h"

namespace dexlab::codegen {
namespace {

/// A phi's operand counts as a use in the predecessor: at its end, or where it throws.
class RangeFinder {
 public:
  explicit RangeFinder(Function& function)
      : function_(function),
        arena_(function.arena),
        result_{arena_.array<LiveRange*>(function.values.size(), nullptr),
                arena_.allocate<uint32_t>(function.values.size())},
        open_until_(arena_.array<uint32_t>(function.values.size())),
        bit_of_(arena_.array<uint32_t>(function.values.size(), kNone)) {}

  LiveRanges run() {
    for (const BlockId block : function_.order) {
      result_.end += 2;
      for (const ValueId id : function_.blocks[block].code) {
        result_.positions[id] = result_.end;
        result_.end += 2;
      }
    }
    if (function_.order.size() > 1) {
      gather_phi_uses();
      find_live_in();
    }
    for (size_t i = function_.order.size(); i-- != 0;) walk_back(function_.order[i]);
    return result_;
  }

 private:
  struct PhiUses {
    ArenaVector<ValueId> normal;
    ArenaVector<ValueId> exceptional;
  };

  void gather_phi_uses() {
    phi_uses_ = arena_.array<PhiUses>(function_.blocks.size());
    for (const BlockId id : function_.order) {
      const Block& block = function_.blocks[id];
      if (block.phis.empty()) continue;
      for (uint32_t i = 0; i < block.predecessors.size(); ++i) {
        const bool throws_here = function_.is_exception_edge(block.predecessors[i], id);
        PhiUses& uses = phi_uses_[block.predecessors[i]];
        for (const ValueId phi : block.phis)
          (throws_here ? uses.exceptional : uses.normal)
              .push_back(arena_, function_[phi].operands[i]);
      }
    }
  }

  struct OutsideUse {
    BlockId block;
    ValueId value;
  };

  /// What each block reads but does not define.
  ArenaVector<OutsideUse> find_outside_uses() const {
    ArenaVector<OutsideUse> uses;
    uses.reserve(arena_, function_.values.size());
    for (const BlockId block : function_.order) {
      const auto visit = [&](std::span<const ValueId> values) {
        for (const ValueId value : values) {
          if (function_[value].block != block) uses.push_back(arena_, {block, value});
        }
      };
      for (const ValueId id : function_.blocks[block].code) visit(function_[id].operands);
      visit(phi_uses_[block].normal.span());
      visit(phi_uses_[block].exceptional.span());
    }
    return uses;
  }

  /// Only values that cross blocks get a bit.
  void find_live_in() {
    const ArenaVector<OutsideUse> uses = find_outside_uses();
    crossing_.reserve(arena_, uses.size());
    for (const OutsideUse& use : uses) {
      if (bit_of_[use.value] != kNone) continue;
      bit_of_[use.value] = crossing_.size();
      crossing_.push_back(arena_, use.value);
    }
    live_in_ = BitRows(function_.blocks.size() + 2, crossing_.size(), arena_);
    open_ = live_in_[function_.blocks.size()];
    live_out_ = live_in_[function_.blocks.size() + 1];
    const BitRows defined(function_.blocks.size(), crossing_.size(), arena_);
    for (const ValueId value : crossing_) set_bit(defined[function_[value].block], bit_of_[value]);
    for (const OutsideUse& use : uses) set_bit(live_in_[use.block], bit_of_[use.value]);

    // One round is enough if all edges lead forwards.
    const auto start_of = [&](BlockId block) {
      return result_.positions[function_.blocks[block].code.front()];
    };
    bool leads_back = false;
    for (bool grew = true; grew; grew &= leads_back) {
      grew = false;
      for (size_t i = function_.order.size(); i-- != 0;) {
        const BlockId block = function_.order[i];
        function_.for_each_successor(block, [&](BlockId next) {
          grew |= add_bits(live_in_[block], live_in_[next], defined[block]);
          leads_back |= start_of(next) <= start_of(block);
        });
      }
    }
  }

  void open(ValueId value, uint32_t until) {
    if (open_until_[value] != 0) return;
    open_until_[value] = until;
    if (bit_of_[value] != kNone) set_bit(open_, bit_of_[value]);
  }

  /// A result that nothing reads still takes a register for a moment.
  void close(ValueId value, uint32_t from) {
    const uint32_t to = std::max(std::exchange(open_until_[value], 0), from + 1);
    LiveRange*& list = result_.ranges[value];
    if (list != nullptr && list->from <= to) {
      list->from = from;
    } else {
      list = arena_.make<LiveRange>({from, to, list});
    }
    if (bit_of_[value] != kNone) clear_bit(open_, bit_of_[value]);
  }

  /// Ranges run on from block to block, so only the values whose liveness changes cost time.
  void cross_boundary(BlockId block, uint32_t position) {
    std::ranges::fill(live_out_, 0);
    for (const BlockId next : function_.blocks[block].successors)
      add_bits(live_out_, live_in_[next]);
    for (size_t i = 0; i < open_.size(); ++i) {
      const uint64_t ending = open_[i] & ~live_out_[i];
      for_each_bit(live_out_[i] & ~open_[i], i,
                   [&](uint32_t bit) { open(crossing_[bit], position); });
      for_each_bit(ending, i, [&](uint32_t bit) { close(crossing_[bit], position); });
    }
    for (const ValueId value : phi_uses_[block].normal) open(value, position);
  }

  /// What handlers need must last until the instruction has read its operands. It may then be
  /// overwritten by the result, which is written only if nothing is thrown.
  void open_for_handlers(BlockId block, uint32_t until) {
    for (const Catch& item : function_.blocks[block].catches) {
      const BitRow needed = live_in_[item.block];
      for (size_t i = 0; i < open_.size(); ++i) {
        for_each_bit(needed[i] & ~open_[i], i, [&](uint32_t bit) { open(crossing_[bit], until); });
      }
    }
    for (const ValueId value : phi_uses_[block].exceptional) open(value, until);
  }

  void walk_back(BlockId id) {
    const Block& block = function_.blocks[id];
    const uint32_t start = result_.positions[block.code.front()] - 2;
    if (!phi_uses_.empty()) cross_boundary(id, result_.positions[block.code.back()] + 2);
    for (size_t i = block.code.size(); i-- != 0;) {
      const Instruction& instruction = function_[block.code[i]];
      const uint32_t written = result_.positions[block.code[i]] + 1;
      if (instruction.kind != Kind::kVoid)
        close(block.code[i], instruction.op == Op::kParameter ? start : written);
      if (result_avoids_first_operand(function_, instruction))
        open(instruction.operands[0], written + 1);
      for (const ValueId operand : instruction.operands) open(operand, written);
      if (!block.catches.empty() && instruction.can_throw()) open_for_handlers(id, written);
    }
    for (const ValueId phi : block.phis) close(phi, start);
  }

  Function& function_;
  Arena& arena_;
  LiveRanges result_;
  /// By value: the end of the range that the backward walk is in, or 0.
  std::span<uint32_t> open_until_;
  std::span<uint32_t> bit_of_;
  ArenaVector<ValueId> crossing_;
  std::span<PhiUses> phi_uses_;
  BitRows live_in_;
  BitRow open_;
  BitRow live_out_;
};

}  // namespace

bool overlap(const LiveRange* a, const LiveRange* b) {
  while (a != nullptr && b != nullptr) {
    if (a->from > b->from) std::swap(a, b);
    if (a->to > b->from) return true;
    a = a->next;
  }
  return false;
}

LiveRange* join(LiveRange* a, LiveRange* b) {
  if (a == nullptr || b == nullptr) return a == nullptr ? b : a;
  if (a->from > b->from) std::swap(a, b);
  LiveRange* const first = a;
  LiveRange* last = a;
  for (a = a->next; a != nullptr || b != nullptr;) {
    if (a == nullptr || (b != nullptr && a->from > b->from)) std::swap(a, b);
    if (a->from <= last->to) {
      last->to = std::max(last->to, a->to);
    } else {
      last = last->next = a;
      if (b == nullptr) return first;
    }
    a = a->next;
  }
  last->next = nullptr;
  return first;
}

LiveRange* copy(const LiveRange* list, Arena& arena) {
  LiveRange* first = nullptr;
  for (LiveRange** end = &first; list != nullptr; list = list->next, end = &(*end)->next)
    *end = arena.make(*list);
  return first;
}

LiveRanges find_live_ranges(Function& function) { return RangeFinder(function).run(); }

}  // namespace dexlab::codegen
