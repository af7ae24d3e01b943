// JVM code makes a boolean by branching to the constants 0 and 1, and often tests it straight away.
#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/uses.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

bool is_boolean(const Function& function, const Instruction& value) {
  return value.is(Opcode::kInstanceOf) || function.symbols[value.type] == "Z";
}

/// The constant of a block that does nothing else, and is entered from one place; or kNone.
ValueId lone_constant(const Function& function, BlockId id) {
  const Block& block = function.blocks[id];
  return block.code.size() == 2 && block.predecessors.size() == 1 && block.phis.empty() &&
                 function[block.code[0]].op == Op::kConstant &&
                 function[block.code[1]].op == Op::kGoto
             ? block.code[0]
             : kNone;
}

/// `b ? 1 : 0` is b, and `b ? 0 : 1` is b ^ 1.
void remove_boolean_choice(Function& function, BlockId id) {
  Instruction& test = function[function.blocks[id].code.back()];
  if (!in_range(test.opcode, Opcode::kIfEqz, Opcode::kIfNez)) return;
  const std::span<const BlockId> ways = function.blocks[id].successors;
  const ValueId taken = lone_constant(function, ways[0]);
  const ValueId other = lone_constant(function, ways[1]);
  const std::span<ValueId> condition = test.operands;
  if (taken == kNone || other == kNone || !is_boolean(function, function[condition[0]])) return;
  const BlockId join = function.blocks[ways[0]].successors[0];
  const int64_t bit = function[taken].literal;
  if (function.blocks[ways[1]].successors[0] != join || function[taken].kind != Kind::kSingle ||
      function[taken].is_float || function[other].is_float || (bit != 0 && bit != 1) ||
      function[other].literal != 1 - bit) {
    return;
  }
  const uint32_t taken_index = function.predecessor_index(ways[0], join);
  const uint32_t other_index = function.predecessor_index(ways[1], join);
  for (const ValueId phi : function.blocks[join].phis) {
    const ValueId a = function.resolve(function[phi].operands[taken_index]);
    const ValueId b = function.resolve(function[phi].operands[other_index]);
    if (a != b && (a != taken || b != other)) return;
  }

  if (bit == (test.is(Opcode::kIfNez) ? 1 : 0)) {
    function.replace(taken, condition[0]);
  } else {
    const ValueId one =
        function.insert(ways[0], 0, {.op = Op::kConstant, .kind = Kind::kSingle, .literal = 1});
    function[taken].op = Op::kPlain;
    function[taken].opcode = Opcode::kXorInt;
    function[taken].operands = function.arena.list({condition[0], one});
    function[taken].literal = 0;
    function.contents |= kArithmetic;
  }
  function.make_goto(id, 0);
}

/// For a block that only tests its one phi against zero: that phi; otherwise kNone.
ValueId tested_phi(const Function& function, BlockId id) {
  const Block& block = function.blocks[id];
  if (block.phis.size() != 1 || block.code.size() != 1) return kNone;
  const Instruction& test = function[block.code[0]];
  return in_range(test.opcode, Opcode::kIfEqz, Opcode::kIfNez) && test.operands[0] == block.phis[0]
             ? block.phis[0]
             : kNone;
}

/// Makes `from` jump past `test` to `target`, bringing what `test` would have brought.
void bypass(Function& function, BlockId from, BlockId test, BlockId target) {
  function.add_edge(from, target, test);
  function.remove_edge(from, test);
  function.blocks[from].successors[0] = target;
}

/// Sends each way that brings a constant straight to where the test would send it.
void thread_jumps(Function& function, BlockId id, ValueId phi) {
  const Block& block = function.blocks[id];
  const bool jumps_on_zero = function.terminator(id).is(Opcode::kIfEqz);
  for (size_t i = block.predecessors.size(); i-- != 0;) {
    const BlockId from = block.predecessors[i];
    const Instruction& value = function[function.resolve(function[phi].operands[i])];
    if (value.op != Op::kConstant || function.terminator(from).op != Op::kGoto) continue;
    bypass(function, from, id, block.successors[(value.literal == 0) == jumps_on_zero ? 0 : 1]);
  }
}

}  // namespace

void simplify_conditions(Function& function) {
  // The copies that bypass() makes would otherwise take quadratic time.
  constexpr uint32_t kMostWays = 16;
  std::optional<Uses> uses;
  const std::span<bool> passed = function.arena.array<bool>(function.blocks.size());
  for (const BlockId id : function.order) {
    const ArenaVector<BlockId>& predecessors = function.blocks[id].predecessors;
    const ValueId phi = tested_phi(function, id);
    // Jumping past a loop's header would give the loop a second entry.
    if (phi != kNone && predecessors.size() <= kMostWays &&
        std::ranges::all_of(predecessors, [&](BlockId from) { return passed[from]; })) {
      if (!uses) uses.emplace(function);
      if ((*uses)[phi].size() == 1) thread_jumps(function, id, phi);
    }
    passed[id] = true;
  }
  for (const BlockId id : function.order) remove_boolean_choice(function, id);
}

}  // namespace dexlab::ir
