// A function's code as a list of words, at about a fifth of the size of its graph. The shrinker
// keeps a whole program in this form.
#pragma once

#include "compiler/ir/frozen_graph.h"

namespace dexlab::ir {

/// Dead code must have been removed. A release build keeps only the positions that are in use.
std::vector<uint32_t> pack(Function& function);

/// The graph lies in `arena`, and does not point into the words.
FrozenGraph unpack(std::span<const uint32_t> words, Arena& arena);

/// Gives a function that has just been reset the code that was packed. Its values and blocks are
/// then numbered in their order.
void restore(Function& function, std::span<const uint32_t> words);

}  // namespace dexlab::ir
