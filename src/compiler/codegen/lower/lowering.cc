#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/run_pass.h"
#include "compiler/program/device_classes.h"

namespace dexlab::codegen {

void lower(Function& function, DeviceClasses& classes) {
  const Target target(function);
  if (function.has(kSwitches)) run_pass(function, "small-switches", expand_small_switches);
  if (function.has(kArithmetic)) run_pass(function, "literal-forms", choose_literal_forms);
  if (function.has(kNewArrays) && !function.options.debug)
    run_pass(function, "filled-arrays", fill_new_arrays);
  run_pass(function, "dead-code", remove_dead_code);

  if (function.has(kInterfaceCalls) && target.avoids_interface_calls_to_object())
    run_pass(function, "object-methods", call_object_methods_virtually);
  if (function.has(kNewStrings)) run_pass(function, "new-strings", construct_strings_directly);
  if (function.has(kSelfCalls) && target.avoids_many_self_calls())
    run_pass(function, "self-calls", guard_self_calls);
  if (function.has(kMonitors)) run_pass(function, "locks", unlock_what_was_locked);
  if (target.avoids_returning_absent_classes()) {
    cast_returned_subtypes(function, classes);
    end_pass(function, "returned-types");
  }
  if (classes.knows_levels()) {
    cast_passed_subtypes(function, classes);
    end_pass(function, "passed-types");
  }
  run_pass(function, "share-constants", share_constants);
  if (function.lost_uses) run_pass(function, "dead-code", remove_dead_code);

  if (function.has(kInstanceTests)) run_pass(function, "misleading-tests", mark_misleading_tests);
  if (target.avoids_bare_forwarding_constructor())
    run_pass(function, "forwarding-constructor", give_forwarding_constructor_a_local);
}

}  // namespace dexlab::codegen
