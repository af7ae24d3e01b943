#include "compiler/codegen/lower/lowering.h"
#include "formats/dex/model/code_size.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

bool is_shorter_as_tests(std::span<const int32_t> keys) {
  // A longer chain would be slower than a table.
  constexpr size_t kMostTests = 8;
  if (keys.size() > kMostTests) return false;
  uint64_t size = 0;
  for (const int32_t key : keys) size += 2 + (key == 0 ? 0 : dex::constant_size(false, key));
  return size <= std::min(dex::packed_switch_size(keys), dex::sparse_switch_size(keys));
}

/// Ends a block, which has a switch's goto so far, with a test for one key.
void test_key(Function& function, BlockId block, ValueId value, int32_t key) {
  std::span<ValueId> operands = function.arena.list({value});
  if (key != 0) {
    const ValueId constant =
        function.insert(block, function.blocks[block].code.size() - 1,
                        {.op = Op::kConstant, .kind = Kind::kSingle, .literal = key});
    operands = function.arena.list({value, constant});
  }
  Instruction& test = function[function.blocks[block].code.back()];
  test.op = Op::kIf;
  test.opcode = key == 0 ? Opcode::kIfEqz : Opcode::kIfEq;
  test.operands = operands;
}

/// Each test is split off the front of the switch, of which only the default way is left.
void expand(Function& function, BlockId block, std::span<const int32_t> keys) {
  const ValueId value = function.terminator(block).operands[0];
  const std::span<const BlockId> targets = function.blocks[block].successors.subspan(1);
  for (size_t i = 0; i < keys.size(); ++i) {
    const BlockId rest = function.split_block(block, function.blocks[block].code.size() - 1);
    test_key(function, block, value, keys[i]);
    function.add_edge(block, targets[i], rest);
    function.blocks[block].successors = function.arena.list({targets[i], rest});
    block = function.order.push_back(function.arena, rest);
  }
  const bool lost_edges = function.lost_edges;
  function.make_goto(block, 0);
  function.lost_edges = lost_edges;  // Each case is still reached.
}

}  // namespace

void expand_small_switches(Function& function) {
  for (const BlockId block : std::exchange(function.order, {})) {
    function.order.push_back(function.arena, block);
    const Instruction& last = function.terminator(block);
    if (last.op != Op::kSwitch) continue;
    const std::span keys(last.keys, function.blocks[block].successors.size() - 1);
    if (is_shorter_as_tests(keys)) expand(function, block, keys);
  }
}

}  // namespace dexlab::codegen
