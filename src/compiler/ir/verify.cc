#include "compiler/ir/verify.h"

#include <fmt/core.h>

#include "compiler/ir/dominators.h"
#include "compiler/ir/signature.h"
#include "compiler/ir/text/print.h"

namespace dexlab::ir {
namespace {

/// Answers in constant time: a block's subtree of the dominator tree has consecutive numbers.
class Dominance {
 public:
  explicit Dominance(Graph& graph) : first_(graph.blocks.size()), count_(graph.blocks.size()) {
    const Dominators dominators(graph);
    const std::span<const BlockId> order = dominators.order();
    for (size_t i = order.size(); i-- != 0;) {
      ++count_[order[i]];
      if (i != 0) count_[dominators.parent(order[i])] += count_[order[i]];
    }
    std::vector<uint32_t> numbered(graph.blocks.size(), 1);
    for (const BlockId block : order.subspan(1)) {
      const BlockId parent = dominators.parent(block);
      first_[block] = first_[parent] + numbered[parent];
      numbered[parent] += count_[block];
    }
  }

  bool is_reachable(BlockId block) const { return count_[block] != 0; }
  bool dominates(BlockId a, BlockId b) const { return first_[b] - first_[a] < count_[a]; }

 private:
  std::vector<uint32_t> first_;
  std::vector<uint32_t> count_;
};

class Verifier {
 public:
  explicit Verifier(Function& function)
      : function_(function), names_(function), ranks_(function.values.size(), kNone) {}

  std::string run() {
    for (const BlockId block : function_.order) check_layout(block);
    if (!fault_.empty()) return fault_;
    const Dominance dominance(function_);
    for (const BlockId block : function_.order) {
      block_ = block;
      require(dominance.is_reachable(block) || function_.lost_edges, "it cannot be reached");
      if (dominance.is_reachable(block)) check_edges(block);
    }
    if (!fault_.empty()) return fault_;
    function_.for_each_instruction([&](ValueId id) {
      block_ = function_[id].block;
      if (dominance.is_reachable(block_)) check_operands(id, dominance);
    });
    return fault_;
  }

 private:
  void require(bool holds, std::string_view fault) {
    if (!holds && fault_.empty()) fault_ = fmt::format("{}: {}", names_.block(block_), fault);
  }

  void check_layout(BlockId id) {
    const Block& block = function_.blocks[block_ = id];
    for (const ValueId phi : block.phis) {
      ranks_[phi] = 0;
      require(function_[phi].op <= Op::kPhi && function_[phi].block == id, "a misplaced phi");
    }
    require(!block.code.empty() && function_.terminator(id).op >= Op::kGoto, "it has no end");
    if (!fault_.empty()) return;
    for (uint32_t i = 0; i < block.code.size(); ++i) {
      const Instruction& instruction = function_[block.code[i]];
      ranks_[block.code[i]] = i + 1;
      require(instruction.block == id && instruction.op != Op::kPhi, "a misplaced instruction");
      require(instruction.op < Op::kGoto || i + 1 == block.code.size(), "code after its end");
      require(instruction.origin < function_.positions.size(), "an origin without a position");
      require(
          block.catches.empty() || instruction.can_throw() == (i == function_.thrower_position(id)),
          "with handlers, exactly the last instruction must be able to throw");
    }
    const Op end = function_.terminator(id).op;
    const size_t ways = block.successors.size();
    require(end == Op::kSwitch ? ways > 1
                               : ways == (end == Op::kIf     ? 2
                                          : end == Op::kGoto ? 1
                                                             : 0),
            "the wrong number of successors");
  }

  void check_edges(BlockId id) {
    const Block& block = function_.blocks[id];
    function_.for_each_successor(id, [&](BlockId successor) {
      require(successor != 0, "a jump to the entry");
      require(std::ranges::count(function_.blocks[successor].predecessors, id) == 1,
              "a successor does not list it once");
    });
    const bool is_handler = function_[block.code[0]].op == Op::kCaught;
    for (const BlockId from : block.predecessors) {
      const Block& other = function_.blocks[from];
      const bool jumps = std::ranges::find(other.successors, id) != other.successors.end();
      const auto handler = std::ranges::find(other.catches, id, &Catch::block);
      require(jumps != (handler != other.catches.end()), "a predecessor has no edge to it, or two");
      require(!is_handler || (!jumps && handler != other.catches.end() &&
                              handler->type == function_[block.code[0]].type),
              "a handler is entered other than by its one type of exception");
    }
  }

  /// Whether the value is there on the way from the end of `from` to `to`, or at `rank` in `from`.
  bool is_available(ValueId value, BlockId from, uint32_t rank, BlockId to,
                    const Dominance& dominance) const {
    const BlockId home = function_[value].block;
    if (ranks_[value] == kNone || !dominance.is_reachable(home)) return false;
    // What an instruction gives does not reach the handlers of its own exceptions.
    const Block& block = function_.blocks[home];
    const bool is_thrower = !block.catches.empty() && function_[value].can_throw();
    if (home == from) return ranks_[value] < rank && (!is_thrower || to == block.successors[0]);
    return dominance.dominates(is_thrower ? block.successors[0] : home, from) &&
           dominance.dominates(home, from);
  }

  void check_operands(ValueId id, const Dominance& dominance) {
    const Instruction& user = function_[id];
    const Signature signature = signature_of(function_, user);
    require(user.kind == signature.result, "a result of the wrong kind");
    require(user.operands.size() == signature.operands.size(), "the wrong number of operands");
    for (size_t i = 0; i < user.operands.size() && fault_.empty(); ++i) {
      const ValueId operand = function_.resolve(user.operands[i]);
      const bool is_phi = user.op == Op::kPhi;
      const BlockId from = is_phi ? function_.blocks[block_].predecessors[i] : block_;
      if (!dominance.is_reachable(from)) continue;
      if (!is_available(operand, from, is_phi ? kNone : ranks_[id], block_, dominance))
        require(false, names_.value(operand) + " is used where its definition does not dominate");
      // Once constants are shared, one zero serves as an int and as null.
      const Instruction& value = function_[operand];
      const bool is_zero = value.op == Op::kConstant && value.literal == 0;
      if (value.kind != signature.operands[i] &&
          !(is_zero && width(value.kind) == width(signature.operands[i]))) {
        require(false, names_.value(operand) + " is of the wrong kind for its use");
      }
    }
  }

  Function& function_;
  const Names names_;
  /// By value: its place in its block, with phis at 0; kNone if it is in no block.
  std::vector<uint32_t> ranks_;
  BlockId block_ = 0;
  std::string fault_;
};

}  // namespace

std::string find_fault(Function& function) { return Verifier(function).run(); }

}  // namespace dexlab::ir
