// What AOSP's build, Soong, passes beyond D8's own flags: its d8 is a script around a Java wrapper.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/driver/options.h"

namespace dexlab::compiler {

/// Applies flags such as "-JXmx4096M" and "-JDname=value", which the script hands to the JVM, once
/// all others are in `options`. Returns a warning for each property of D8 that is not known.
std::vector<std::string> apply_jvm_flags(std::span<const std::string_view> flags, Options& options);

}  // namespace dexlab::compiler
