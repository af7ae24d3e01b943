// Parses class files of versions 45 to 69.
#pragma once

#include <string>
#include <vector>

#include "formats/classfile/class.h"

namespace dexlab::classfile {

/// How much of a class to read. Each level includes those before it.
enum class Detail : uint8_t {
  /// Access flags, the type, superclass and interfaces.
  kHeader,
  /// Every field and method with its id, flags, signature and exceptions; and the class's
  /// attributes, apart from annotations and debug information.
  kMembers,
  /// Everything that a release build needs.
  kCode,
  /// Local variable tables too.
  kLocals,
};

/// Which annotations of build visibility to read.
enum class BuildAnnotations : uint8_t {
  kAll,
  /// Those under dalvik.annotation, which direct the compiler or the runtime.
  kOfPlatform,
};

bool has_class_magic(Bytes bytes);

/// What was mended or left out, as messages that begin with the file's name.
using Warnings = std::vector<std::string>;

/// The class and its scratch data go into `arena`. Only its `constant_pool` points into `bytes`.
/// Throws an Error for a damaged file, unless the damage has one sensible meaning.
Class* read_class(Bytes bytes, std::string_view origin, Detail detail, dex::Symbols& symbols,
                  Arena& arena, Warnings* warnings = nullptr,
                  BuildAnnotations build_annotations = BuildAnnotations::kAll);

}  // namespace dexlab::classfile
