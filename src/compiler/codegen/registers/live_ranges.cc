#include "compiler/codegen/registers/live_ranges.h"

#include <numeric>

#include "compiler/codegen/registers/block_liveness.h"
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
        phi_uses_(gather_phi_uses()),
        liveness_(function, find_outside_uses().span()),
        open_(arena_.array<uint64_t>(liveness_.groups().size())) {}

  LiveRanges run() {
    for (const BlockId block : function_.order) {
      result_.end += 2;
      for (const ValueId id : function_.blocks[block].code) {
        result_.positions[id] = result_.end;
        result_.end += 2;
      }
    }
    // Going backwards, a group comes into play at the end of its band.
    const std::span<const Group> groups = liveness_.groups();
    const std::span<uint32_t> waiting = arena_.allocate<uint32_t>(groups.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    if (groups.size() > 1)
      std::ranges::sort(waiting, std::greater(), [&](uint32_t i) { return groups[i].end(); });
    active_.reserve(arena_, groups.size());
    auto next = waiting.begin();
    for (uint32_t place = function_.order.size(); place-- != 0;) {
      for (; next != waiting.end() && groups[*next].end() > place; ++next)
        active_.push_back(arena_, *next);
      walk_back(function_.order[place]);
      // A group that is kept a little too long only costs time.
      if (groups.size() > 1 && place % 16 == 0)
        active_.erase_if([&](uint32_t i) { return groups[i].first > place; });
    }
    return result_;
  }

 private:
  using Group = BlockLiveness::Group;

  struct PhiUses {
    ArenaVector<ValueId> normal;
    ArenaVector<ValueId> exceptional;
  };

  /// By block; empty if the method has no phis.
  std::span<PhiUses> gather_phi_uses() const {
    std::span<PhiUses> all;
    for (const BlockId id : function_.order) {
      const Block& block = function_.blocks[id];
      if (block.phis.empty()) continue;
      if (all.empty()) all = arena_.array<PhiUses>(function_.blocks.size());
      for (uint32_t i = 0; i < block.predecessors.size(); ++i) {
        const bool throws_here = function_.is_exception_edge(block.predecessors[i], id);
        PhiUses& uses = all[block.predecessors[i]];
        for (const ValueId phi : block.phis)
          (throws_here ? uses.exceptional : uses.normal)
              .push_back(arena_, function_[phi].operands[i]);
      }
    }
    return all;
  }

  ArenaVector<BlockLiveness::Use> find_outside_uses() const {
    ArenaVector<BlockLiveness::Use> uses;
    if (function_.order.size() == 1) return uses;
    uses.reserve(arena_, function_.values.size());
    for (const BlockId block : function_.order) {
      const auto visit = [&](std::span<const ValueId> values) {
        for (const ValueId value : values) {
          if (function_[value].block != block) uses.push_back(arena_, {block, value});
        }
      };
      for (const ValueId id : function_.blocks[block].code) visit(function_[id].operands);
      if (phi_uses_.empty()) continue;
      visit(phi_uses_[block].normal.span());
      visit(phi_uses_[block].exceptional.span());
    }
    return uses;
  }

  void open(ValueId value, uint32_t until) {
    if (open_until_[value] != 0) return;
    open_until_[value] = until;
    if (liveness_.number_of(value) != kNone) set_bit(open_, liveness_.number_of(value));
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
    if (liveness_.number_of(value) != kNone) clear_bit(open_, liveness_.number_of(value));
  }

  /// Ranges run on from block to block, so only the values whose liveness changes cost time.
  void cross_boundary(BlockId block, uint32_t position) {
    const std::span<const BlockId> successors = function_.blocks[block].successors;
    const uint32_t first_place =
        active_.empty() || successors.empty() ? kNone : liveness_.place_of(successors[0]);
    for (const uint32_t index : active_) {
      const Group& group = liveness_.groups()[index];
      uint64_t live_out = group.live_at(first_place);
      for (size_t i = 1; i < successors.size(); ++i)
        live_out |= group.live_at(liveness_.place_of(successors[i]));
      if (live_out == open_[index]) continue;
      const uint64_t ending = open_[index] & ~live_out;
      for_each_bit(live_out & ~open_[index], 0,
                   [&](uint32_t bit) { open(group.values[bit], position); });
      for_each_bit(ending, 0, [&](uint32_t bit) { close(group.values[bit], position); });
    }
    if (phi_uses_.empty()) return;
    for (const ValueId value : phi_uses_[block].normal) open(value, position);
  }

  /// What handlers need must last until the instruction has read its operands. It may then be
  /// overwritten by the result, which is written only if nothing is thrown.
  void open_for_handlers(BlockId block, uint32_t until) {
    for (const Catch& item : function_.blocks[block].catches) {
      for (const uint32_t index : active_) {
        const Group& group = liveness_.groups()[index];
        for_each_bit(group.live_at(liveness_.place_of(item.block)) & ~open_[index], 0,
                     [&](uint32_t bit) { open(group.values[bit], until); });
      }
    }
    if (phi_uses_.empty()) return;
    for (const ValueId value : phi_uses_[block].exceptional) open(value, until);
  }

  void walk_back(BlockId id) {
    const Block& block = function_.blocks[id];
    const uint32_t start = result_.positions[block.code.front()] - 2;
    cross_boundary(id, result_.positions[block.code.back()] + 2);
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
  const std::span<PhiUses> phi_uses_;
  const BlockLiveness liveness_;
  /// By group: the values that have such a range.
  const BitRow open_;
  /// Includes the groups whose bands have this block, or the one after it.
  ArenaVector<uint32_t> active_;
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
