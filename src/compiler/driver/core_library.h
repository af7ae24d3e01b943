// The driver's part in core library desugaring: reading the configuration, and making sure that all
// the code of a program is desugared with the same one.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::dex {
class LinkedFile;
}

namespace dexlab::compiler {

/// Sets `core_library` and `core_library_identifier`, once the API level is known. Throws an Error
/// if the DEX inputs disagree with each other or with --desugared-lib.
void choose_core_library(Compilation& compilation, std::span<const dex::LinkedFile* const> inputs);

/// Amends the library, and warns if it is too old. Call it once the class path is filled.
void fit_library_to_core_library(Compilation& compilation);

/// The part of a marker that names the configuration, with a comma at its end; or empty.
std::string core_library_field(const Compilation& compilation);

}  // namespace dexlab::compiler
