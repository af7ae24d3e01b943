// The files META-INF/*.kotlin_module, which list the classes that hold each package's top-level
// functions and properties.
#pragma once

#include <string>

#include "support/function_ref.h"

namespace dexlab::shrink::kotlin {

constexpr bool is_module_file(std::string_view path) {
  return path.starts_with("META-INF/") && path.ends_with(".kotlin_module");
}

/// `new_name` answers "a/b/CKt" with the like, or with "" for a class that is gone. The result is
/// empty if no class is left. Throws an Error if the file is malformed.
std::string rewrite_module(std::string_view content,
                           FunctionRef<std::string(std::string_view)> new_name);

}  // namespace dexlab::shrink::kotlin
