// What a class hierarchy is read from: the class path, or the shrinker's program as it stands.
#pragma once

#include "formats/classfile/read/reader.h"

namespace dexlab::classfile {

enum class Source : uint8_t { kProgram, kClassPath, kLibrary };

struct Definition {
  const Class* cls = nullptr;
  Source source = Source::kLibrary;

  explicit operator bool() const { return cls != nullptr; }
  const Class* operator->() const { return cls; }
};

class ClassFinder {
 public:
  /// Empty if the class is missing, or `type` is an array or primitive.
  virtual Definition find(dex::TypeId type, Detail detail) const = 0;

 protected:
  ~ClassFinder() = default;
};

}  // namespace dexlab::classfile
