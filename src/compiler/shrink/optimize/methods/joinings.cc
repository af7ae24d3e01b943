#include "compiler/shrink/optimize/methods/joinings.h"

#include "compiler/ir/uses.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using dex::TypeId;
using ir::Function;
using ir::Instruction;
using ir::kNone;

constexpr size_t kMostParts = 8;
constexpr BlockId kMostBlocks = 64;
/// A call with more needs its arguments in a row, which takes moves.
constexpr int kMostDirectWords = 5;

class JoiningFinder {
 public:
  JoiningFinder(const World& world, Function& function)
      : world_(world), function_(function), symbols_(function.symbols), uses_(function) {}

  std::vector<Joining> run() const {
    std::vector<Joining> found;
    for (ValueId id = 0; id < function_.values.size(); ++id) {
      Joining joining;
      if (function_[id].is(Opcode::kNewInstance) &&
          type_of(function_[id]) == function_.library.string_builder && follow(id, joining)) {
        joining.exception = exception_of(joining);
        found.push_back(std::move(joining));
      }
    }
    return found;
  }

 private:
  /// The values of loaded code are numbered in their order.
  bool follow(ValueId builder, Joining& joining) const {
    joining.steps = {builder};
    std::ranges::copy(uses_[builder], std::back_inserter(joining.steps));
    std::ranges::sort(joining.steps);
    const Instruction& end = function_[joining.steps.back()];
    if (!is_call(end) || symbols_[symbols_[method_of(end)].name] != "toString" ||
        end.operands.size() != 1 || end.kind == ir::Kind::kVoid || joining.steps[0] != builder ||
        !is_straight(function_[builder].block, end.block))
      return false;
    for (const ValueId id : std::span(joining.steps).subspan(1, joining.steps.size() - 2)) {
      if (!add_step(id, builder, joining)) return false;
    }
    int words = 0;
    for (const ValueId part : joining.parts) words += ir::width(function_[part].kind);
    joining.gain =
        2 + (kCallSize * (std::ssize(joining.steps) - 2)) - (words > kMostDirectWords ? words : 0);
    return !joining.parts.empty() && joining.parts.size() <= kMostParts && keeps_order(joining);
  }

  /// In a try range, each step ends a block.
  bool is_straight(BlockId first, BlockId last) const {
    for (BlockId block = first; block != last; ++block) {
      const std::span<const BlockId> next = function_.blocks[block].successors;
      if (last - first > kMostBlocks || next.size() != 1 || next[0] != block + 1 ||
          function_.blocks[block + 1].predecessors.size() != 1)
        return false;
    }
    return true;
  }

  bool add_step(ValueId id, ValueId builder, Joining& joining) const {
    const Instruction& step = function_[id];
    if (!is_call(step) || step.kind != ir::Kind::kVoid || step.operands[0] != builder) return false;
    if (method_of(step) == function_.library.new_empty_builder) return true;
    const dex::MethodRef& method = symbols_[method_of(step)];
    if (step.operands.size() != 2 || step.operands[1] == builder ||
        method.holder != function_.library.string_builder)
      return false;
    const TypeId type = symbols_.parameters(method.proto)[0];
    const bool is_object = type == symbols_.common().object;
    const bool is_append =
        method.name == function_.library.append &&
        (is_object || type == symbols_.common().string || symbols_[type].size() == 1);
    const bool is_first_text = method_of(step) == function_.library.new_builder_of_string &&
                               function_[step.operands[1]].is(Opcode::kConstString);
    if (!is_append && !is_first_text) return false;
    if (is_object && joining.caller == kNone) joining.caller = id;
    joining.parts.push_back(step.operands[1]);
    joining.types.push_back(type);
    return !is_object || is_same_place(id, joining.caller);
  }

  /// Whether it is all the same which of the two throws.
  bool is_same_place(ValueId a, ValueId b) const {
    const std::span<const ir::Catch> catches = function_.blocks[function_[a].block].catches;
    const auto has_phis = [&](const ir::Catch& each) {
      return !function_.blocks[each.block].phis.empty();
    };
    if (!std::ranges::equal(catches, function_.blocks[function_[b].block].catches) ||
        std::ranges::any_of(catches, has_phis))
      return false;
    const ir::Position& first = function_.positions[function_[a].origin];
    const ir::Position& second = function_.positions[function_[b].origin];
    return first.line == second.line && first.method == second.method &&
           first.caller == second.caller;
  }

  bool has_effect(ValueId id) const {
    return function_[id].can_throw() && !function_[id].is(Opcode::kConstString);
  }

  /// An object's toString() will run at the end, so nothing else may happen after its append.
  bool keeps_order(const Joining& joining) const {
    for (ValueId id = joining.caller; id < joining.steps.back(); ++id) {
      if (has_effect(id) && !std::ranges::binary_search(joining.steps, id)) return false;
    }
    return joining.caller == kNone || is_same_place(joining.caller, joining.steps.back());
  }

  ValueId exception_of(const Joining& joining) const {
    const ValueId text = joining.steps.back();
    const ValueId id = text + 1;
    const Instruction& call = function_[id];
    if (uses_[text].size() != 1 || !call.is(Opcode::kInvokeDirect) || call.operands.size() != 2 ||
        call.operands[1] != text || !function_[id + 1].is(Opcode::kThrow) ||
        function_[id + 1].operands[0] != call.operands[0] ||
        (joining.caller != kNone && !is_same_place(id, joining.caller)))
      return kNone;
    // Making one of these has no effect, and so can wait.
    const Instruction& made = function_[call.operands[0]];
    const dex::MethodRef& constructor = symbols_[method_of(call)];
    return made.is(Opcode::kNewInstance) && type_of(made) == constructor.holder &&
                   uses_[call.operands[0]].size() == 2 && world_[constructor.holder] == nullptr &&
                   symbols_[constructor.holder].starts_with("Ljava/lang/") &&
                   symbols_.parameters(constructor.proto)[0] == symbols_.common().string &&
                   !world_.program.host().is_newer(Item::of(method_of(call)))
               ? id
               : kNone;
  }

  const World& world_;
  const Function& function_;
  const dex::Symbols& symbols_;
  const ir::Uses uses_;
};

}  // namespace

std::vector<Joining> find_joinings(const World& world, Function& function) {
  return JoiningFinder(world, function).run();
}

}  // namespace dexlab::shrink
