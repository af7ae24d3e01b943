// The files of META-INF/services, by which a ServiceLoader finds classes.
#pragma once

#include "compiler/driver/shrink/data_resources.h"
#include "compiler/driver/shrink/resource_names.h"
#include "compiler/shrink/outcome.h"

namespace dexlab::compiler {

/// Those of all the inputs, by name. Files of one name are joined in the inputs' order, and a
/// provider is listed once. A service or a provider need not exist as a class.
std::vector<shrink::Service> services_of(Compilation& compilation);

/// Those files for the output: without the classes that were removed, and with the others' new
/// names. A service that is gone or has no provider left has no file.
std::vector<OutputResource> rewritten_services(Compilation& compilation,
                                               const ResourceNames& names);

/// Whether the name is META-INF/services/ and then that of a class.
bool is_service_file(std::string_view name);

}  // namespace dexlab::compiler
