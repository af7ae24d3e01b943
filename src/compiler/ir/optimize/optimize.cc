#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/run_pass.h"

namespace dexlab::ir {

void optimize(Function& function) {
  const bool has_branches = function.order.size() > 1;
  if (has_branches) run_pass(function, "tidy", tidy_control_flow);
  if (function.has(kInstanceTests)) run_pass(function, "null-tests", fold_null_tests);
  run_pass(function, "simplify", simplify);
  // These merge or remove steps that someone stepping through the code expects to see.
  if (!function.options.debug) {
    if (function.has(kNewStringBuilders))
      run_pass(function, "string-builders", shorten_string_builders);
    if (has_branches) run_pass(function, "conditions", simplify_conditions);
    run_pass(function, "redundancy", remove_redundancy);
    if (has_branches) run_pass(function, "null-checks", shorten_null_checks);
  }
  if (function.lost_edges) {
    run_pass(function, "tidy", tidy_control_flow);
    run_pass(function, "simplify", simplify);
  }
}

}  // namespace dexlab::ir
