// Which devices are sure to load a class, judged without a database of API levels: any class of the
// library may be newer than the device, except a few that are known to be old.
#pragma once

#include <unordered_map>

#include "compiler/program/resolver.h"

namespace dexlab::ir {

/// For one thread.
class DeviceClasses {
 public:
  DeviceClasses(const dex::Symbols& symbols, const classfile::ClassPath& class_path)
      : symbols_(symbols), hierarchy_(symbols, class_path) {}

  /// Whether a device of this API level may lack the class or one of its supertypes.
  bool may_be_absent(dex::TypeId type, int api);

  /// False if the class is on no path.
  bool is_interface(dex::TypeId type) const;

  /// Whether code in `user` is known to be allowed to name the class.
  bool is_accessible(dex::TypeId type, dex::TypeId user) const;

 private:
  int find_level(dex::TypeId type) const;

  const dex::Symbols& symbols_;
  program::Hierarchy hierarchy_;
  std::unordered_map<dex::TypeId, int> levels_;
};

}  // namespace dexlab::ir
