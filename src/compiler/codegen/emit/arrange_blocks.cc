#include "compiler/codegen/emit/machine.h"
#include "support/hash.h"

namespace dexlab::codegen {
namespace {

class Arranger {
 public:
  Arranger(Function& function, MachineCode& code)
      : function_(function),
        arena_(function.arena),
        code_(code),
        blocks_(code.blocks),
        replacements_(arena_.array<BlockId>(blocks_.size(), kNone)) {}

  void run() {
    for (const BlockId id : code_.order) {
      if (id != 0 && blocks_[id].code.empty()) replace(id, blocks_[id].next);
    }
    redirect();
    if (!function_.options.debug) {
      while (merge_equal_blocks()) redirect();
    }
    count_entries();
    if (function_.options.debug) {
      code_.order.erase_if([&](BlockId id) { return !is_reached(id); });
    } else {
      order_by_traces();
    }
  }

 private:
  BlockId final_block(BlockId id) {
    BlockId last = id;
    while (replacements_[last] != kNone) last = replacements_[last];
    while (id != last) id = std::exchange(replacements_[id], last);
    return last;
  }

  /// An empty block that jumps to itself is an endless loop, and must stay.
  void replace(BlockId id, BlockId by) {
    if (final_block(by) != id) replacements_[id] = by;
  }

  void redirect() {
    code_.order.erase_if([&](BlockId id) { return replacements_[id] != kNone; });
    for (const BlockId id : code_.order)
      blocks_[id].for_each_exit([&](BlockId& exit) { exit = final_block(exit); });
  }

  /// Merging joins the types in registers, so only code that any joined type suits is merged: no
  /// tests, no array or field access, no calls. Those throw from lines of their own in any case.
  bool is_mergeable(BlockId id) const {
    const MachineBlock& block = blocks_[id];
    if (id == 0 || !block.targets.empty() || block.code.empty()) return false;
    if (std::ranges::any_of(block.code, &MachineInstruction::can_throw)) return false;
    // ART joins arrays of two classes to Object[], even if they have an interface in common.
    return block.next != kNone || !function_.symbols[function_.return_type()].starts_with("[");
  }

  bool merge_equal_blocks() {
    struct Candidate {
      uint64_t hash;
      uint32_t position;
    };
    ArenaVector<Candidate> candidates;
    for (uint32_t position = 0; position < code_.order.size(); ++position) {
      if (!is_mergeable(code_.order[position])) continue;
      const MachineBlock& block = blocks_[code_.order[position]];
      uint64_t hash = block.next;
      for (const MachineInstruction& item : block.code) {
        // A move-exception's operand is a symbol, whose id must not decide any order.
        const uint32_t number = item.opcode == dex::Opcode::kMoveException ? 0 : item.operand;
        hash = hash_words(hash >> 32, dex::raw(item.opcode) << 16 | item.registers[0],
                          number + item.registers[1] + hash);
      }
      candidates.push_back(arena_, {hash, position});
    }
    std::ranges::sort(candidates, {},
                      [](const Candidate& item) { return std::pair(item.hash, item.position); });

    bool merged = false;
    for (size_t i = 1; i < candidates.size(); ++i) {
      const BlockId a = code_.order[candidates[i - 1].position];
      const BlockId b = code_.order[candidates[i].position];
      if (candidates[i].hash != candidates[i - 1].hash || blocks_[a].next != blocks_[b].next ||
          !std::ranges::equal(blocks_[a].code, blocks_[b].code, &MachineInstruction::does_same)) {
        continue;
      }
      // The last copy is kept, as it is the likeliest to be reached without a goto.
      replace(a, b);
      merged = true;
    }
    return merged;
  }

  /// Counts the jumps to each block from blocks that are before it, and reachable.
  void count_entries() {
    positions_ = arena_.allocate<uint32_t>(blocks_.size());
    for (uint32_t i = 0; i < code_.order.size(); ++i) positions_[code_.order[i]] = i;
    waiting_ = arena_.array<uint32_t>(blocks_.size(), kNone);
    ArenaVector<BlockId> work;
    work.reserve(arena_, code_.order.size());
    work.push_back(arena_, 0);
    waiting_[0] = 0;
    for (uint32_t i = 0; i < work.size(); ++i) {
      blocks_[work[i]].for_each_exit([&](BlockId exit) {
        if (!is_reached(exit)) waiting_[work.push_back(arena_, exit)] = 0;
        if (positions_[work[i]] < positions_[exit]) ++waiting_[exit];
      });
    }
  }

  bool is_reached(BlockId id) const { return waiting_[id] != kNone; }

  /// Follows the source's order, except that a block comes early if that saves a goto and no block
  /// that is still to come could have fallen into it.
  void order_by_traces() {
    const std::span<const BlockId> source = code_.order.span();
    const std::span<bool> placed = arena_.array<bool>(blocks_.size());
    ArenaVector<BlockId> order;
    order.reserve(arena_, source.size());
    size_t cursor = 0;
    for (BlockId id = 0; id != kNone;) {
      placed[id] = true;
      order.push_back(arena_, id);
      MachineBlock& block = blocks_[id];
      block.for_each_exit(
          [&](BlockId exit) { waiting_[exit] -= positions_[id] < positions_[exit] ? 1 : 0; });

      while (cursor < source.size() && (placed[source[cursor]] || !is_reached(source[cursor])))
        ++cursor;
      id = cursor < source.size() ? source[cursor] : kNone;
      const bool is_if =
          !block.targets.empty() && dex::info(block.code.back().opcode).format != dex::Format::k31t;
      const BlockId other = is_if ? block.targets[0] : kNone;
      if (id == block.next || id == other) continue;
      for (const BlockId exit : {other, block.next}) {
        if (exit != kNone && !placed[exit] && waiting_[exit] == 0) id = exit;
      }
    }
    code_.order = order;
  }

  Function& function_;
  Arena& arena_;
  MachineCode& code_;
  ArenaVector<MachineBlock>& blocks_;
  /// These are by block.
  std::span<BlockId> replacements_;
  std::span<uint32_t> positions_;
  std::span<uint32_t> waiting_;
};

}  // namespace

void arrange_blocks(Function& function, MachineCode& code) {
  if (code.order.size() > 1) Arranger(function, code).run();
}

}  // namespace dexlab::codegen
