#include "compiler/ir/frozen_graph.h"

#include <numeric>

namespace dexlab::ir {
namespace {

using dex::Opcode;

/// Copies instructions and blocks under new numbers, with their lists in an arena.
struct Copier {
  template <typename Range>
  static std::span<uint32_t> mapped(const Range& ids, std::span<const uint32_t> map, Arena& arena) {
    const std::span<uint32_t> result = arena.allocate<uint32_t>(std::size(ids));
    std::ranges::transform(ids, result.begin(), [&](uint32_t id) { return map[id]; });
    return result;
  }

  Instruction copy(Instruction instruction) const {
    instruction.operands = mapped(instruction.operands, values, arena);
    instruction.block = blocks[instruction.block];
    return instruction;
  }

  Block copy(const Block& block) const {
    const std::span<Catch> catches = arena.copy(block.catches);
    for (Catch& item : catches) item.block = blocks[item.block];
    return {ArenaVector(mapped(block.phis, values, arena)),
            ArenaVector(mapped(block.code, values, arena)),
            ArenaVector(mapped(block.predecessors, blocks, arena)),
            mapped(block.successors, blocks, arena), catches};
  }

  Arena& arena;
  /// The new numbers, by the old.
  std::vector<ValueId> values;
  std::vector<BlockId> blocks;
};

class Splicer {
 public:
  Splicer(Function& function, ValueId call)
      : function_(function), arena_(function.arena), id_(call), call_(function[call]) {}

  void run(const FrozenGraph& callee) {
    const ArenaVector<ValueId> code = function_.blocks[call_.block].code;
    const BlockId after =
        function_.split_block(call_.block, std::ranges::find(code, id_) - code.begin() + 1);
    const BlockId entry = function_.blocks.size();
    append(callee);
    ArenaVector<BlockId> added;
    for (BlockId block = entry; block < entry + callee.blocks.size(); ++block) cover(block, added);

    function_.blocks[call_.block].successors[0] = entry;
    function_.blocks[entry].predecessors.push_back(arena_, call_.block);
    function_.replace(id_, return_to(after, added.span()));

    added.push_back(arena_, after);
    for (const BlockId block : std::exchange(function_.order, {})) {
      function_.order.push_back(arena_, block);
      if (block != call_.block) continue;
      for (const BlockId next : added) function_.order.push_back(arena_, next);
    }
    function_.contents |= callee.contents | kSelfCalls;
  }

 private:
  void append(const FrozenGraph& callee) {
    Copier copier{arena_, std::vector<ValueId>(callee.values.size()),
                  std::vector<BlockId>(callee.blocks.size())};
    std::iota(copier.values.begin(), copier.values.end(), function_.values.size());
    std::iota(copier.blocks.begin(), copier.blocks.end(), function_.blocks.size());
    const uint32_t first_origin = function_.positions.size();
    for (Position position : callee.positions) {
      position.caller = position.caller == kNone ? call_.origin : first_origin + position.caller;
      function_.positions.push_back(position);
    }
    for (const Block& block : callee.blocks) function_.blocks.push_back(copier.copy(block));
    for (const Instruction& instruction : callee.values) {
      const ValueId id = function_.add(copier.copy(instruction));
      function_[id].origin += first_origin;
      if (instruction.op == Op::kParameter) function_.replace(id, argument_at(instruction.literal));
    }
  }

  ValueId argument_at(uint32_t word) const {
    const ValueId* argument = call_.operands.data();
    for (uint32_t passed = 0; passed < word; ++argument) passed += width(function_[*argument].kind);
    return *argument;
  }

  /// Gives each instruction of the block that can throw the handlers of the call, after its own.
  void cover(BlockId block, ArenaVector<BlockId>& added) {
    added.push_back(arena_, block);
    if (function_.blocks[call_.block].catches.empty()) return;
    while (true) {
      const ArenaVector<ValueId> code = function_.blocks[block].code;
      const auto* thrower =
          std::ranges::find_if(code, [&](ValueId id) { return function_[id].can_throw(); });
      if (thrower == code.end()) return;
      if (thrower + 1 == code.end() || function_[thrower[1]].op == Op::kGoto)
        return add_handlers(block);
      const BlockId rest = function_.split_block(block, thrower + 1 - code.begin());
      add_handlers(block);
      block = added.push_back(arena_, rest);
    }
  }

  void add_handlers(BlockId block) {
    ArenaVector<Catch> catches(arena_.copy(function_.blocks[block].catches));
    for (const Catch& item : function_.blocks[call_.block].catches) {
      const auto hides = [&](const Catch& own) {
        return own.type == item.type || own.type == dex::TypeId::kNone;
      };
      if (std::ranges::any_of(catches, hides)) continue;
      catches.push_back(arena_, item);
      function_.add_edge(block, item.block, call_.block);
    }
    function_.blocks[block].catches = catches.span();
  }

  /// Turns each return into a jump. Gives the value that stands for the call's result.
  ValueId return_to(BlockId after, std::span<const BlockId> added) {
    ArenaVector<BlockId> returns;
    ArenaVector<ValueId> results;
    for (const BlockId block : added) {
      Instruction& end = function_[function_.blocks[block].code.back()];
      if (end.op != Op::kExit || end.is(Opcode::kThrow)) continue;
      returns.push_back(arena_, block);
      if (call_.kind != Kind::kVoid) results.push_back(arena_, end.operands[0]);
      end = {.op = Op::kGoto, .origin = end.origin, .block = block};
      function_.blocks[block].successors = arena_.list({after});
    }
    function_.blocks[after].predecessors = returns;
    function_.lost_edges |= returns.empty();
    if (call_.kind == Kind::kVoid) return function_.blocks[after].code.back();  // Nothing reads it.
    const ValueId phi = function_.add({.op = Op::kPhi,
                                       .kind = call_.kind,
                                       .origin = call_.origin,
                                       .block = after,
                                       .operands = results.span()});
    return function_.blocks[after].phis.push_back(arena_, phi);
  }

  Function& function_;
  Arena& arena_;
  const ValueId id_;
  const Instruction call_;
};

}  // namespace

FrozenGraph freeze(const Function& function, Arena& arena) {
  assert(function.scopes.empty() && !function.lost_edges && !function.lost_uses);
  Copier copier{arena, std::vector<ValueId>(function.values.size()),
                std::vector<BlockId>(function.blocks.size())};
  uint32_t count = 0;
  function.for_each_instruction([&](ValueId id) { copier.values[id] = count++; });
  for (uint32_t i = 0; i < function.order.size(); ++i) copier.blocks[function.order[i]] = i;

  const std::span<Instruction> values = arena.allocate<Instruction>(count);
  function.for_each_instruction([&](ValueId id) {
    Instruction& copy = values[copier.values[id]] = copier.copy(function[id]);
    if (copy.op == Op::kSwitch) {
      const size_t keys = function.blocks[function[id].block].successors.size() - 1;
      copy.keys = arena.copy(std::span(copy.keys, keys)).data();
    } else if (copy.is(Opcode::kFillArrayData)) {
      const ArrayData& data = *copy.data;
      copy.data = arena.make<ArrayData>({data.element_size, data.count, arena.copy(data.units)});
    }
  });
  const std::span<Block> blocks = arena.allocate<Block>(function.order.size());
  std::ranges::transform(function.order, blocks.begin(),
                         [&](BlockId id) { return copier.copy(function.blocks[id]); });
  return {values, blocks, arena.copy(function.positions), function.contents};
}

void splice(Function& function, ValueId call, const FrozenGraph& callee) {
  Splicer(function, call).run(callee);
}

}  // namespace dexlab::ir
