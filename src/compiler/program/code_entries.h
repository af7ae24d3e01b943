#pragma once

#include <cstdint>

namespace dexlab::classfile {

/// Which entries of an archive are read as code.
enum class CodeEntries : uint8_t {
  /// Those that are code in an archive of its kind: a jar, an AAR, an APK or a bundle.
  kByKind,
  kClassFiles,
  kClassAndDexFiles,
};

}  // namespace dexlab::classfile
