#include "compiler/ir/optimize/sdk_tests.h"

#include "compiler/ir/uses.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

constexpr std::string_view kVersion = "Landroid/os/Build$VERSION;";
/// SDK_INT_FULL counts this many for each API level.
constexpr int64_t kMinorVersions = 100'000;

/// The least that the value can be, if it is the device's version.
std::optional<int64_t> least_version(const Function& function, const Instruction& value) {
  // A debugger may change a named local.
  if (!value.is(Opcode::kSget) || value.variable != 0) return std::nullopt;
  const dex::Symbols& symbols = function.symbols;
  const dex::FieldRef& field = symbols[dex::FieldId{value.symbol.id}];
  if (symbols[field.holder] != kVersion || field.holder == function.holder()) return std::nullopt;
  if (symbols[field.name] == "SDK_INT") return function.options.min_api;
  if (symbols[field.name] == "SDK_INT_FULL") return function.options.min_api * kMinorVersions;
  return std::nullopt;
}

/// Whether a branch is taken, if that is the same for every version from `least` on.
std::optional<bool> outcome(Opcode branch, bool version_is_first, int64_t least, int64_t constant) {
  // The tests count from if-eq: eq, ne, lt, ge, gt, le. Each odd one negates the one before.
  const int test = (branch - Opcode::kIfEq) % 6;
  const auto holds = [&](int64_t version) {
    const auto [a, b] =
        version_is_first ? std::pair(version, constant) : std::pair(constant, version);
    const std::array<bool, 3> positive = {(a == b), (a < b), (a > b)};
    return positive[test / 2] == (test % 2 == 0);
  };
  // The outcome can change only at the constant and just after it.
  const bool at_least = holds(least);
  const bool is_fixed = holds(std::max(least, constant)) == at_least &&
                        holds(std::max(least, constant + 1)) == at_least;
  return is_fixed ? std::optional(at_least) : std::nullopt;
}

/// Returns the read of the version, if the block's branch on it was decided.
ValueId fold_branch(Function& function, BlockId block) {
  const Instruction& branch = function.terminator(block);
  if (branch.op != Op::kIf) return kNone;
  for (size_t side = 0; side < branch.operands.size(); ++side) {
    const ValueId read = function.resolve(branch.operands[side]);
    const std::optional<int64_t> least = least_version(function, function[read]);
    if (!least) continue;
    const std::optional<int64_t> constant =
        branch.operands.size() == 1 ? 0 : function.constant(branch.operands[1 - side]);
    if (!constant) return kNone;
    const std::optional<bool> is_taken = outcome(branch.opcode, side == 0, *least, *constant);
    if (!is_taken) return kNone;
    function.make_goto(block, *is_taken ? 0 : 1);
    return read;
  }
  return kNone;
}

}  // namespace

void fold_sdk_tests(Function& function) {
  if (function.order.size() == 1) return;
  ArenaVector<ValueId> reads;
  for (const BlockId block : function.order) {
    const ValueId read = fold_branch(function, block);
    if (read != kNone) reads.push_back(function.arena, read);
  }
  // In a debug build the read stays, as the place for a breakpoint on its line.
  if (reads.empty() || function.options.debug) return;
  const Uses uses(function);
  for (const ValueId read : reads) {
    if (function[read].is(Opcode::kSget) && uses[read].empty()) function.make_constant(read, 0);
  }
}

}  // namespace dexlab::ir
