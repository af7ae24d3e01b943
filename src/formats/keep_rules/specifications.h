// Reads the parts of rules that name classes and members.
#pragma once

#include "formats/keep_rules/rule.h"
#include "formats/keep_rules/scanner.h"

namespace dexlab::keep_rules {

/// Class names with commas between them, each of which may be negated.
PatternList read_class_names(Scanner& scanner);

/// With `allows_values`, members may say what they return, and for which arguments.
ClassSpecification read_class_specification(Scanner& scanner, bool allows_values = false);

/// Numbers the wildcards of an -if rule that begins at `offset`, and checks its back-references.
void link_back_references(Rule& rule, Scanner& scanner, size_t offset);

}  // namespace dexlab::keep_rules
