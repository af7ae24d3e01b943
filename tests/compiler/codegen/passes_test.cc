#include "compiler/ir/optimize/passes.h"
#include "compiler/codegen/emit/machine.h"
#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/pass_cases.h"
#include "compiler/program/device_classes.h"

namespace dexlab::codegen {
namespace {

void cast_with_empty_class_path(Function& function) {
  const classfile::ClassPath class_path(function.symbols);
  DeviceClasses classes(function.symbols, class_path);
  cast_returned_subtypes(function, classes);
}

/// Allocates registers, selects instructions, and runs the given passes on them.
PassRunner emits(const std::vector<void (*)(Function&, MachineCode&)>& passes) {
  return [passes](Function& function) {
    MachineCode code = select_instructions(function, allocate_registers(function));
    for (const auto pass : passes) pass(function, code);
    return to_text(function, code);
  };
}

void check(const std::string& name) {
  check_cases("tests/compiler/codegen/cases/" + name + ".ir",
              {{"small-switches", edits(expand_small_switches)},
               {"literal-forms", edits(choose_literal_forms)},
               {"filled-arrays", edits(fill_new_arrays)},
               {"object-methods", edits(call_object_methods_virtually)},
               {"new-strings", edits(construct_strings_directly)},
               {"self-calls", edits(guard_self_calls)},
               {"locks", edits(unlock_what_was_locked)},
               {"returned-types", edits(cast_with_empty_class_path)},
               {"share-constants", edits(share_constants)},
               {"misleading-tests", edits(mark_misleading_tests)},
               {"forwarding-constructor", edits(give_forwarding_constructor_a_local)},
               {"dead-code", edits(remove_dead_code)},
               {"select-instructions", emits({})},
               {"arrange-blocks", emits({arrange_blocks})},
               {"runtime-bugs", emits({arrange_blocks, avoid_runtime_bugs})}});
}

TEST(Passes, Forms) { check("forms"); }
TEST(Passes, Calls) { check("calls"); }
TEST(Passes, Verifier) { check("verifier"); }
TEST(Passes, Registers) { check("registers"); }
TEST(Passes, Layout) { check("layout"); }

}  // namespace
}  // namespace dexlab::codegen
