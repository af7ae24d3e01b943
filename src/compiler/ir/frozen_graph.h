// A graph that outlives its Function, so that a method which was optimised once can be copied into
// its callers. It never changes, and may be read by several threads.
#pragma once

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// Its blocks are in order, and it has no aliases, named locals or unreachable blocks.
struct FrozenGraph {
  std::span<const Instruction> values;
  std::span<const Block> blocks;
  std::span<const Position> positions;
  /// See Function.
  unsigned contents;
};

/// For a release build, after dead code has been removed. The result lies in `arena`.
FrozenGraph freeze(const Function& function, Arena& arena);

/// Replaces a call with a copy of the callee's code, whose positions get the call as their caller.
/// What the call did besides is left to whoever decides to inline: the check for a null receiver,
/// the initialisation of the callee's class, and the checks of access. The function must not
/// outlive the frozen graph's arena.
void splice(Function& function, ValueId call, const FrozenGraph& callee);

}  // namespace dexlab::ir
