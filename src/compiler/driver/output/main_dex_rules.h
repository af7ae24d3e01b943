// --main-dex-rules: keep rules that say which code runs before an app loads its other DEX files.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// The files of Options::main_dex_rules, and those that they include.
keep_rules::Configuration read_main_dex_rules(Compilation& compilation);

/// The positions of the classes that the rules need in classes.dex, ascending. The rules name
/// classes as the inputs define them, which the class path must have.
std::vector<size_t> classes_of_main_dex_rules(Compilation& compilation);

}  // namespace dexlab::compiler
