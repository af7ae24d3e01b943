#include "compiler/ir/run_pass.h"

#include <fmt/core.h>

#include <cstdlib>

#include "compiler/ir/text/print.h"
#include "compiler/ir/verify.h"

namespace dexlab::ir {

void dump_after(const Function& function, std::string_view pass) {
  *function.dump += fmt::format("# after {}\n{}\n", pass, to_text(function));
}

void assert_valid_after(Function& function, std::string_view pass) {
  const std::string fault = find_fault(function);
  if (fault.empty()) return;
  fmt::print(stderr, "invalid IR after {}: {}\n{}", pass, fault, to_text(function));
  std::abort();
}

}  // namespace dexlab::ir
