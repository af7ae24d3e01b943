#include "compiler/codegen/registers/local_liveness.h"

namespace dexlab::codegen {

LocalLiveness::LocalLiveness(Function& function)
    : function_(function),
      arena_(function.arena),
      bit_of_(arena_.array<uint32_t>(4 * function.store_counts.size(), kNone)) {
  // A local that nothing assigns gets no register, and is not shown.
  const std::span<bool> is_assigned = arena_.array<bool>(bit_of_.size());
  for (const BlockId block : function.order) {
    for (const ValueId id : function.blocks[block].code) is_assigned[function[id].variable] = true;
  }
  for (const Scope& scope : function.scopes) {
    if (!is_assigned[scope.variable] || bit_of_[scope.variable] != kNone) continue;
    bit_of_[scope.variable] = variables_.size();
    variables_.push_back(arena_, scope.variable);
  }
  find_boundaries();
  find_live_in();
  assign_at_entry();
}

uint32_t LocalLiveness::assigned_by(ValueId id) const { return bit_of_[function_[id].variable]; }

void LocalLiveness::find_boundaries() {
  struct Event {
    uint32_t origin;
    uint32_t bit;
    int change;
  };
  ArenaVector<Event> all;
  all.reserve(arena_, 2 * function_.scopes.size());
  for (const Scope& scope : function_.scopes) {
    if (bit_of_[scope.variable] == kNone) continue;
    all.push_back(arena_, {scope.start, bit_of_[scope.variable], 1});
    all.push_back(arena_, {scope.end, bit_of_[scope.variable], -1});
  }
  std::ranges::sort(all, {}, &Event::origin);

  // The scopes of one variable may overlap, or have lost all their code.
  const std::span<int> open_scopes = arena_.array<int>(variables_.size());
  const BitRow visible = visible_at_end_ = BitRows(1, variables_.size(), arena_)[0];
  const Event* next = all.begin();
  for (const BlockId block : function_.order) {
    for (const ValueId id : function_.blocks[block].code) {
      const Event* first = next;
      for (; next != all.end() && next->origin <= function_[id].origin; ++next)
        open_scopes[next->bit] += next->change;
      for (; first != next; ++first) {
        if (has_bit(visible, first->bit) == (open_scopes[first->bit] > 0)) continue;
        flip_bit(visible, first->bit);
        boundaries_.push_back(arena_, {id, first->bit});
      }
    }
  }
}

void LocalLiveness::find_live_in() {
  live_in_ = BitRows(function_.blocks.size(), variables_.size(), arena_);
  // Most blocks assign nothing, and keep an empty row.
  const std::span<BitRow> assigned = arena_.array<BitRow>(function_.blocks.size());
  const std::span<BitRow> assigned_before_throw = arena_.array<BitRow>(function_.blocks.size());
  const BitRow visible = BitRows(1, variables_.size(), arena_)[0];
  const Boundary* next = boundaries_.begin();
  for (const BlockId id : function_.order) {
    const Block& block = function_.blocks[id];
    for (const ValueId value : block.code) {
      const bool has_boundary = next != boundaries_.end() && next->at == value;
      for (; next != boundaries_.end() && next->at == value; ++next) flip_bit(visible, next->bit);
      if (has_boundary || value == block.code.front())
        add_bits(live_in_[id], visible, assigned[id]);
      if (!block.catches.empty() && function_[value].can_throw())
        assigned_before_throw[id] = arena_.copy(assigned[id]);
      if (assigned_by(value) == kNone) continue;
      if (assigned[id].empty()) assigned[id] = BitRows(1, variables_.size(), arena_)[0];
      set_bit(assigned[id], assigned_by(value));
    }
  }
  // One round is enough if all edges lead forwards.
  const std::span<bool> is_passed = arena_.array<bool>(function_.blocks.size());
  bool leads_back = false;
  for (bool grew = function_.order.size() > 1; std::exchange(grew, false); grew &= leads_back) {
    for (size_t i = function_.order.size(); i-- != 0;) {
      const BlockId id = function_.order[i];
      for (const BlockId successor : function_.blocks[id].successors)
        grew |= add_bits(live_in_[id], live_in_[successor], assigned[id]);
      for (const Catch& item : function_.blocks[id].catches)
        grew |= add_bits(live_in_[id], live_in_[item.block], assigned_before_throw[id]);
      function_.for_each_successor(id, [&](BlockId next) { leads_back |= !is_passed[next]; });
      is_passed[id] = true;
    }
  }
}

void LocalLiveness::assign_at_entry() {
  ArenaVector<ValueId>& code = function_.blocks[0].code;
  const uint32_t old_size = code.size();
  for_each_bit(live_in_[0], [&](uint32_t bit) {
    code.push_back(arena_, function_.add({.op = Op::kConstant,
                                          .kind = kind_of_variable(variables_[bit]),
                                          .block = 0,
                                          .variable = variables_[bit]}));
  });
  const auto is_parameter = [&](ValueId id) { return function_[id].op == Op::kParameter; };
  std::rotate(std::ranges::find_if_not(code, is_parameter), code.begin() + old_size, code.end());
}

/// Goes backwards through the code. A range runs on from block to block while the local is needed.
class LocalLiveness::RangeWalk {
 public:
  RangeWalk(const LocalLiveness& locals, const LiveRanges& live)
      : locals_(locals),
        function_(locals.function_),
        arena_(locals.arena_),
        positions_(live.positions),
        boundaries_(locals.boundaries_.span()),
        visible_(arena_.copy(locals.visible_at_end_)),
        open_(arena_.array<uint64_t>(visible_.size())),
        open_until_(arena_.allocate<uint32_t>(locals.variables_.size())),
        ranges_(arena_.array<LiveRange*>(locals.bit_of_.size(), nullptr)) {}

  std::span<LiveRange*> run() {
    for (size_t i = function_.order.size(); i-- != 0;)
      walk_back(function_.blocks[function_.order[i]]);
    return ranges_;
  }

 private:
  void open(uint32_t bit, uint32_t until) {
    if (has_bit(open_, bit)) return;
    set_bit(open_, bit);
    open_until_[bit] = until;
  }

  void open_all(BitRow row, uint32_t until) {
    for (size_t i = 0; i < row.size(); ++i)
      for_each_bit(row[i] & ~open_[i], i, [&](uint32_t bit) { open(bit, until); });
  }

  void close(uint32_t bit, uint32_t from) {
    clear_bit(open_, bit);
    LiveRange*& list = ranges_[locals_.variables_[bit]];
    if (from < open_until_[bit])
      list = join(arena_.make<LiveRange>({from, open_until_[bit], nullptr}), list);
  }

  void walk_back(const Block& block) {
    const uint32_t end = positions_[block.code.back()] + 2;
    for (size_t i = 0; i < open_.size(); ++i) {
      uint64_t needed = visible_[i];
      for (const BlockId successor : block.successors) needed |= locals_.live_in_[successor][i];
      if (needed == open_[i]) continue;
      for_each_bit(open_[i] & ~needed, i, [&](uint32_t bit) { close(bit, end); });
      for_each_bit(needed & ~open_[i], i, [&](uint32_t bit) { open(bit, end); });
    }

    for (size_t i = block.code.size(); i-- != 0;) {
      const ValueId id = block.code[i];
      const uint32_t written = positions_[id] + 1;
      const uint32_t bit = locals_.assigned_by(id);
      if (bit != kNone && has_bit(open_, bit) && !has_bit(visible_, bit)) close(bit, written);
      if (function_[id].can_throw()) {
        for (const Catch& item : block.catches) open_all(locals_.live_in_[item.block], written);
      }
      for (; !boundaries_.empty() && boundaries_.back().at == id;
           boundaries_ = boundaries_.first(boundaries_.size() - 1)) {
        flip_bit(visible_, boundaries_.back().bit);
        open(boundaries_.back().bit, positions_[id]);
      }
    }
  }

  const LocalLiveness& locals_;
  const Function& function_;
  Arena& arena_;
  const std::span<const uint32_t> positions_;
  std::span<const Boundary> boundaries_;
  const BitRow visible_;
  const BitRow open_;
  const std::span<uint32_t> open_until_;
  const std::span<LiveRange*> ranges_;
};

std::span<LiveRange*> LocalLiveness::find_ranges(const LiveRanges& live) const {
  return RangeWalk(*this, live).run();
}

}  // namespace dexlab::codegen
