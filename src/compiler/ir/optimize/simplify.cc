#include "compiler/ir/arithmetic.h"
#include "compiler/ir/optimize/passes.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

/// As Java computes it. Empty for a division by zero, which must throw.
template <typename Signed>
std::optional<int64_t> evaluate(Operation operation, Signed a, Signed b) {
  using Unsigned = std::make_unsigned_t<Signed>;
  const Unsigned x = a;
  const Unsigned y = b;
  const int distance = b & ((8 * sizeof(Signed)) - 1);
  if (b == 0 && (operation == kDiv || operation == kRem)) return std::nullopt;
  switch (operation) {
    case kAdd: return static_cast<Signed>(x + y);
    case kSub: return static_cast<Signed>(x - y);
    case kMul: return static_cast<Signed>(x * y);
    case kDiv: return b == -1 ? static_cast<Signed>(-x) : a / b;
    case kRem: return b == -1 ? 0 : a % b;
    case kAnd: return a & b;
    case kOr: return a | b;
    case kXor: return a ^ b;
    case kShl: return static_cast<Signed>(x << distance);
    case kShr: return a >> distance;
    case kUshr: return static_cast<Signed>(x >> distance);
  }
  return std::nullopt;
}

std::optional<int64_t> evaluate_unary(Opcode opcode, int64_t a) {
  switch (opcode) {
    case Opcode::kNegInt: return evaluate<int32_t>(kSub, 0, a);
    case Opcode::kNegLong: return evaluate<int64_t>(kSub, 0, a);
    case Opcode::kIntToLong: return a;
    case Opcode::kLongToInt: return static_cast<int32_t>(a);
    case Opcode::kIntToByte: return static_cast<int8_t>(a);
    case Opcode::kIntToChar: return static_cast<uint16_t>(a);
    case Opcode::kIntToShort: return static_cast<int16_t>(a);
    case Opcode::kIntToFloat: return std::bit_cast<int32_t>(static_cast<float>(a));
    case Opcode::kIntToDouble: return std::bit_cast<int64_t>(static_cast<double>(a));
    default: return std::nullopt;
  }
}

/// `test` counts from if-eq: eq, ne, lt, ge, gt, le.
bool holds(int test, int64_t a, int64_t b) {
  const std::array<bool, 3> positive = {a == b, a<b, a> b};
  return positive[test / 2] == (test % 2 == 0);
}

int with_operands_swapped(int test) { return test < 2 ? test : 2 + (test % 4); }

constexpr std::array<bool, 256> kCanBeSimplified = [] {
  std::array<bool, 256> table{};
  for (size_t i = 0; i < table.size(); ++i) {
    const auto opcode = static_cast<Opcode>(i);
    table[i] = in_range(opcode, Opcode::kCmpLong, Opcode::kIfLez) ||
               in_range(opcode, Opcode::kNegInt, Opcode::kUshrLong) || opcode == Opcode::kCheckCast;
  }
  return table;
}();

class Simplifier {
 public:
  explicit Simplifier(Function& function) : function_(function) {}

  void run() {
    for (const BlockId block : function_.order) {
      for (const ValueId id : function_.blocks[block].code) {
        Instruction& instruction = function_[id];
        if (!kCanBeSimplified[dex::raw(instruction.opcode)] & (instruction.op != Op::kSwitch))
          continue;
        for (ValueId& operand : instruction.operands) operand = function_.resolve(operand);
        if (instruction.op == Op::kIf) {
          simplify_branch(instruction);
        } else if (instruction.op == Op::kSwitch) {
          simplify_switch(instruction);
        } else if (in_range(instruction.opcode, Opcode::kAddInt, Opcode::kUshrLong)) {
          simplify_arithmetic(id);
        } else if (in_range(instruction.opcode, Opcode::kNegInt, Opcode::kIntToShort)) {
          if (const auto a = constant(instruction.operands[0]))
            fold(id, evaluate_unary(instruction.opcode, *a));
        } else if (instruction.is(Opcode::kCmpLong)) {
          const auto a = constant(instruction.operands[0]);
          const auto b = constant(instruction.operands[1]);
          if (a && b) fold(id, (*a > *b ? 1 : 0) - (*a < *b ? 1 : 0));
        } else if (instruction.is(Opcode::kCheckCast)) {
          simplify_cast(id);
        }
      }
    }
  }

 private:
  std::optional<int64_t> constant(ValueId id) const { return function_.constant(id); }

  void fold(ValueId id, std::optional<int64_t> result) {
    if (result) function_.make_constant(id, *result);
  }

  void simplify_arithmetic(ValueId id) {
    const Instruction& instruction = function_[id];
    const std::optional<int64_t> left = constant(instruction.operands[0]);
    const std::optional<int64_t> right = constant(instruction.operands[1]);
    if (!left || !right) return;
    const Operation operation = operation_of(instruction.opcode);
    fold(id, instruction.kind == Kind::kWide ? evaluate<int64_t>(operation, *left, *right)
                                             : evaluate<int32_t>(operation, *left, *right));
  }

  void simplify_branch(Instruction& branch) {
    const std::span<const BlockId> ways = function_.blocks[branch.block].successors;
    int test = (branch.opcode - Opcode::kIfEq) % 6;
    const std::optional<int64_t> left = constant(branch.operands[0]);
    const std::optional<int64_t> right =
        branch.operands.size() == 1 ? 0 : constant(branch.operands[1]);
    if (ways[0] == ways[1] || (left && right)) {
      function_.make_goto(branch.block, left && right && holds(test, *left, *right) ? 0 : 1);
    } else if (branch.operands.size() == 2 && (left == 0 || right == 0)) {
      if (left == 0) test = with_operands_swapped(test);
      branch.opcode = Opcode::kIfEqz + test;
      branch.operands = branch.operands.subspan(left == 0 ? 1 : 0, 1);
    }
  }

  void simplify_switch(const Instruction& dispatch) {
    const std::optional<int64_t> key = constant(dispatch.operands[0]);
    if (!key) return;
    const std::span keys(dispatch.keys, function_.blocks[dispatch.block].successors.size() - 1);
    const auto found = std::ranges::find(keys, *key);
    function_.make_goto(dispatch.block, found == keys.end() ? 0 : 1 + (found - keys.begin()));
  }

  /// An access does not say which of these it works on. If no cast says so for a null array, ART
  /// leaves the whole method in its interpreter.
  bool is_array_of_numbers(dex::TypeId type) const {
    const std::string_view name = function_.symbols[type];
    return name == "[I" || name == "[F" || name == "[J" || name == "[D";
  }

  /// Removes a cast of null, to Object or to the value's own type, which needs no class hierarchy.
  void simplify_cast(ValueId id) {
    const ValueId copy = function_[id].operands[0];
    if (function_.options.debug || function_[copy].op != Op::kMove) return;
    const ValueId original = function_.resolve(function_[copy].operands[0]);
    const dex::TypeId type = function_[copy].type;
    if (function_[original].type != type && type != function_.symbols.common().object &&
        (!constant(original) || is_array_of_numbers(type)))
      return;
    function_.replace(id, original);
    function_.replace(copy, original);
  }

  Function& function_;
};

}  // namespace

void simplify(Function& function) { Simplifier(function).run(); }

}  // namespace dexlab::ir
