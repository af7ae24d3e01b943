#include "compiler/ir/optimize/passes.h"

#include "compiler/ir/build/build.h"
#include "compiler/ir/pass_cases.h"

namespace dexlab::ir {
namespace {

void check(const std::string& name) {
  check_cases("tests/compiler/ir/cases/" + name + ".ir",
              {{"boolean-arrays", edits(find_boolean_arrays)},
               {"narrowing", edits(narrow_returns_and_stores)},
               {"tidy", edits(tidy_control_flow)},
               {"null-tests", edits(fold_null_tests)},
               {"simplify", edits(simplify)},
               {"null-checks", edits(shorten_null_checks)},
               {"string-builders", edits(shorten_string_builders)},
               {"conditions", edits(simplify_conditions)},
               {"redundancy", edits(remove_redundancy)},
               {"dead-code", edits(remove_dead_code)}});
}

TEST(Passes, BooleanArrays) { check("boolean_arrays"); }
TEST(Passes, NullChecks) { check("null_checks"); }
TEST(Passes, Narrowing) { check("narrowing"); }
TEST(Passes, NullTests) { check("null_tests"); }
TEST(Passes, Simplify) { check("simplify"); }
TEST(Passes, StringBuilders) { check("string_builders"); }
TEST(Passes, Conditions) { check("conditions"); }
TEST(Passes, Redundancy) { check("redundancy"); }
TEST(Passes, DeadCode) { check("dead_code"); }

}  // namespace
}  // namespace dexlab::ir
