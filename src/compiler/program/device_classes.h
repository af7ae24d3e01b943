// Which devices are sure to load a class. Where no database gives the API level of a class of the
// library, it may be newer than the device, except for a few that are known to be old.
#pragma once

#include <unordered_map>

#include "compiler/program/resolver.h"

namespace dexlab::program {
class Platform;
}

namespace dexlab::ir {

/// For one thread.
class DeviceClasses {
 public:
  /// `platform` is null if the API levels are not known.
  DeviceClasses(const dex::Symbols& symbols, const classfile::ClassFinder& class_path,
                const program::Platform* platform = nullptr)
      : symbols_(symbols), hierarchy_(symbols, class_path), platform_(platform) {}

  bool knows_levels() const { return platform_ != nullptr; }

  /// Whether the database has this class, and devices of this API level may lack it.
  bool is_known_newer(dex::TypeId type, int api) const;
  /// Whether it is a public class of the library that they have, but not an interface or Object.
  bool is_known_old_class(dex::TypeId type, int api) const;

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
  const program::Platform* platform_;
  std::unordered_map<dex::TypeId, int> levels_;
};

}  // namespace dexlab::ir
