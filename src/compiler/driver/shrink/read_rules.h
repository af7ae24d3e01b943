// Gathers the rules of a compilation that shrinks. They can name inputs, and inputs can bring
// rules, so it takes a step before the inputs are listed and one after.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Reads ShrinkOptions::rule_files, and adds their -injars and -libraryjars to the options. From
/// then on, Compilation::inputs collects the data resources.
std::shared_ptr<keep_rules::Configuration> read_rule_files(Compilation& compilation);

/// Adds the rules among the data resources and what the flags say, and sets Compilation::rules.
void complete_rules(Compilation& compilation, std::shared_ptr<keep_rules::Configuration> rules);

/// Whether a library keeps rules under this name, for any shrinker.
bool is_rule_file(std::string_view name);

}  // namespace dexlab::compiler
