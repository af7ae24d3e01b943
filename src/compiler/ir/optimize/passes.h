// The optimisations. Each keeps the meaning of the code, and knows nothing of how DEX encodes it or
// of ART's bugs.
#pragma once

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// Runs the passes below that suit the function's options. Dead code is left for whoever goes on.
void optimize(Function& function);

/// Removes unreachable blocks, and phis that merge nothing.
void tidy_control_flow(Function& function);

/// Removes aliases and unused values, and what lost edges have left behind.
void remove_dead_code(Function& function);

/// Folds instance-of of a value that is null on every way.
void fold_null_tests(Function& function);

/// Folds constants and constant branches, and removes casts that cannot fail.
void simplify(Function& function);

/// Reuses what a field read, a string load or a calculation gave before.
void remove_redundancy(Function& function);

/// Shorten the ways in which javac and kotlinc make booleans and strings.
void simplify_conditions(Function& function);
void shorten_string_builders(Function& function);

/// Replaces a test that throws NullPointerException by a call that does the same.
void shorten_null_checks(Function& function);

}  // namespace dexlab::ir
