// The files of META-INF/services, by which a ServiceLoader finds classes.
#pragma once

#include "compiler/driver/compilation.h"
#include "compiler/shrink/outcome.h"

namespace dexlab::compiler {

/// Those of all the inputs, by name. Files of one name are joined in the inputs' order, and a
/// provider is listed once. A service or a provider need not exist as a class.
std::vector<shrink::Service> services_of(Compilation& compilation);

}  // namespace dexlab::compiler
