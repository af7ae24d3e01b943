#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/dominators.h"
#include "formats/dex/model/code_size.h"

namespace dexlab::codegen {
namespace {

struct Load {
  int64_t bits;
  bool wide;
  /// In the order of the code.
  uint32_t position;
  ValueId id;

  bool loads_same(const Load& other) const { return bits == other.bits && wide == other.wide; }
};

/// The constants that may be shared. One that a phi or a range call takes is better loaded straight
/// into the register where it is needed.
ArenaVector<Load> find_loads(Function& function) {
  ArenaVector<Load> loads;
  uint32_t position = 0;
  for (const BlockId block : function.order) {
    for (const ValueId id : function.blocks[block].code) {
      const Instruction& instruction = function[id];
      ++position;
      if (instruction.op != Op::kConstant || instruction.variable != 0) continue;
      loads.push_back(function.arena,
                      {instruction.literal, instruction.kind == Kind::kWide, position, id});
    }
  }
  if (loads.size() < 2) return {};

  const std::span<bool> is_placed = function.arena.array<bool>(function.values.size());
  const auto place_operands = [&](ValueId user) {
    for (const ValueId operand : function[user].operands) is_placed[operand] = true;
  };
  for (const BlockId block : function.order) {
    std::ranges::for_each(function.blocks[block].phis, place_operands);
    for (const ValueId id : function.blocks[block].code) {
      if (function[id].op == Op::kMove || is_range_call(function, function[id])) place_operands(id);
    }
  }
  loads.erase_if([&](const Load& load) { return is_placed[load.id]; });
  std::ranges::sort(
      loads, {}, [](const Load& load) { return std::tuple(load.bits, load.wide, load.position); });
  return loads;
}

/// The last place in a block that comes before all its ways out.
uint32_t hoisting_position(const Function& function, BlockId id) {
  const Block& block = function.blocks[id];
  if (!block.catches.empty()) return function.thrower_position(id);
  // ART before API 23 miscompiles a constant between a float comparison and its branch.
  const uint32_t last = block.code.size() - 1;
  const bool follows_comparison =
      last != 0 && in_range(function[block.code[last - 1]].opcode, dex::Opcode::kCmplFloat,
                            dex::Opcode::kCmpLong);
  return follows_comparison ? last - 1 : last;
}

void share(Function& function, std::span<const Load> loads, const Dominators& dominators) {
  BlockId home = function[loads.back().id].block;
  for (size_t i = loads.size(); i-- != 0;)
    home = dominators.common(home, function[loads[i].id].block);
  const auto first_at_home =
      std::ranges::find(loads, home, [&](const Load& load) { return function[load.id].block; });
  const ValueId shared =
      first_at_home != loads.end()
          ? first_at_home->id
          : function.insert(home, hoisting_position(function, home), function[loads[0].id]);
  for (const Load& load : loads) {
    if (load.id != shared) function.replace(load.id, shared);
  }
}

}  // namespace

void share_constants(Function& function) {
  const std::span<const Load> loads = find_loads(function).span();
  ArenaVector<std::span<const Load>> groups;
  for (size_t first = 0, end = 0; first < loads.size(); first = end) {
    while (end < loads.size() && loads[end].loads_same(loads[first])) ++end;
    if (end - first > 1) groups.push_back(function.arena, loads.subspan(first, end - first));
  }
  if (groups.empty()) return;
  std::ranges::sort(groups, {}, [](std::span<const Load> group) {
    const int64_t saved =
        (std::ssize(group) - 1) * dex::constant_size(group[0].wide, group[0].bits);
    return std::pair(-saved, group[0].position);
  });

  const Dominators dominators(function);
  // A shared constant holds its register for long, so only those that the locals leave are used.
  const uint32_t busy = function.store_counts.size() + 2;
  uint32_t registers = busy < kNarrowRegisters ? kNarrowRegisters - busy : 1;
  for (const std::span<const Load> group : groups) {
    const uint32_t needed = group[0].wide ? 2 : 1;
    if (needed > registers) continue;
    registers -= needed;
    share(function, group, dominators);
  }
}

}  // namespace dexlab::codegen
