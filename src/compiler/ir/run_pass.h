// What happens between passes: the dump that --dump-ir asks for, and verification in builds with
// assertions.
#pragma once

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// Adds a heading and the function's text to its dump.
void dump_after(const Function& function, std::string_view pass);

/// Prints the function and aborts if it is invalid.
void assert_valid_after(Function& function, std::string_view pass);

inline void end_pass(Function& function, std::string_view pass) {
  if (function.dump != nullptr) dump_after(function, pass);
#ifndef NDEBUG
  assert_valid_after(function, pass);
#endif
}

template <typename Pass>
void run_pass(Function& function, std::string_view name, Pass pass) {
  pass(function);
  end_pass(function, name);
}

}  // namespace dexlab::ir
