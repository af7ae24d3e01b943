// Profiles and class lists name the inputs' classes, which shrinking may rename or remove.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

class OutputTypes {
 public:
  explicit OutputTypes(const Compilation& compilation);

  /// kNone if the class was removed, or if only renaming has given some class this name.
  dex::TypeId of(dex::TypeId original) const;

 private:
  std::unordered_map<dex::TypeId, dex::TypeId> types_;
};

}  // namespace dexlab::compiler
