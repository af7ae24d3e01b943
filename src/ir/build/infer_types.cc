#include <optional>

#include "ir/passes.h"
#include "ir/source_search.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

/// Walks back from a reference through phis, copies and array reads to where it may come from.
class SourceFinder {
 public:
  explicit SourceFinder(Function& function) : function_(function) {}

  struct Source {
    /// kNone if the reference is null on every path.
    ValueId value;
    /// How many array reads lie between.
    uint32_t depth;
  };

  /// In verified code, any source that is not null tells as much as the others.
  Source any_source(ValueId reference) {
    if (seen_in_.empty()) seen_in_ = function_.arena.array<uint32_t>(function_.values.size());
    ++search_;
    work_.clear();
    work_.push_back(function_.arena, {reference, 0});
    for (uint32_t i = 0; i < work_.size(); ++i) {
      const auto [id, depth] = work_[i];
      if (std::exchange(seen_in_[id], search_) == search_) continue;
      const Instruction& instruction = function_[id];
      if (instruction.is(Opcode::kAgetObject)) {
        work_.push_back(function_.arena, {instruction.operands[0], depth + 1});
      } else if (passes_on(instruction)) {
        for (const ValueId operand : instruction.operands)
          work_.push_back(function_.arena, {operand, depth});
      } else if (instruction.op != Op::kConstant) {
        return {id, depth};
      }
    }
    return {kNone, 0};
  }

  /// Empty if the array is always null.
  std::optional<bool> is_boolean_array(ValueId array) {
    const auto [source, depth] = any_source(array);
    if (source == kNone) return std::nullopt;
    const std::string_view descriptor = function_.symbols[function_[source].type];
    return descriptor.size() == depth + 2 && descriptor.back() == 'Z';
  }

 private:
  Function& function_;
  std::span<uint32_t> seen_in_;
  uint32_t search_ = 0;
  ArenaVector<Source> work_;
};

}  // namespace

bool infer_types(Function& function) {
  if (!function.has.byte_elements && !function.has.instance_tests && !function.has.new_strings)
    return false;
  bool folded = false;
  SourceFinder finder(function);
  for (const BlockId block : function.order) {
    for (const ValueId id : function.blocks[block].code) {
      Instruction& instruction = function[id];
      switch (instruction.opcode) {
        // The JVM has one pair of instructions for arrays of bytes and of booleans. The verifier
        // checks the code after an access of null too. A boolean is also a byte, so whichever the
        // array was meant to be, it is safe to read a boolean and to write a byte.
        case Opcode::kAgetByte:
          if (finder.is_boolean_array(instruction.operands[0]).value_or(true))
            instruction.opcode = Opcode::kAgetBoolean;
          break;
        case Opcode::kAputByte:
          if (finder.is_boolean_array(instruction.operands[1]).value_or(false))
            instruction.opcode = Opcode::kAputBoolean;
          break;
        case Opcode::kInstanceOf:
          // After testing a known null, ART's verifier gives its register the tested type, even
          // where the register goes on to serve as another type's null, or as zero.
          if (finder.any_source(instruction.operands[0]).value != kNone) break;
          function.make_constant(id, 0);
          folded = true;
          break;
        case Opcode::kInvokeDirect:
          // ART before API 29 loses a new String on its way through phis. Only irreducible loops
          // leave such phis, and they merge one new-instance.
          if (function[instruction.operands[0]].op == Op::kPhi &&
              function[instruction.operands[0]].variable == 0) {
            const dex::MethodRef& callee = function.symbols[dex::MethodId{instruction.symbol.id}];
            if (callee.name != function.symbols.common().init ||
                callee.holder != function.symbols.common().string)
              break;
            const ValueId source = finder.any_source(instruction.operands[0]).value;
            if (source != kNone && function[source].is(Opcode::kNewInstance) &&
                function[source].variable == 0) {
              instruction.operands[0] = source;
              folded = true;
            }
          }
          break;
        default: break;
      }
    }
  }
  return folded;
}

}  // namespace dexlab::ir
