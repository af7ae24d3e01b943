// Reads the names in a configuration, which are written as in Java source, into descriptors.
#pragma once

#include <array>

#include "formats/desugared_library/configuration.h"
#include "formats/desugared_library/json.h"

namespace dexlab::desugared_library {

/// A string of the file, with the value at which to report a mistake in it.
struct Text {
  std::string_view text;
  const Json& place;
};

inline Text key_of(const Json& member) { return {member.key(), member}; }
inline Text value_of(const Json& value) { return {value.text(), value}; }

class Names {
 public:
  /// The machine format writes each package as a letter and a '$', which `package_map` explains.
  explicit Names(const Json* package_map);

  /// "a.b.C".
  std::string class_type(const Text& name) const;
  /// "a.b." or "a.b.C", as the beginning of a descriptor.
  static std::string prefix(const Text& name);
  /// "public static int a.b.C#f(long, a.b.D[])"; the modifiers may be left out.
  Member method(const Text& text) const;
  /// "public static int a.b.C#x".
  Member field(const Text& text) const;
  /// "a.b.C#f", for every method of that name.
  Member methods_named(const Text& text) const;

 private:
  void append_type(std::string& descriptor, std::string_view name, const Text& whole) const;
  /// Reads modifiers, a type and "Holder#name". The descriptor is that of the type.
  Member declaration(std::string_view text, const Text& whole) const;

  /// The path of the package that `name` begins with the abbreviation of, which is taken off; or
  /// null.
  const std::string* take_package(std::string_view& name, const Text& whole) const;

  struct Package {
    std::string_view abbreviation;
    /// As in "a/b/".
    std::string path;
  };
  bool has_package_map_;
  /// By the last byte of the letter, since a file has thousands of names.
  std::array<std::vector<Package>, 256> packages_;
};

}  // namespace dexlab::desugared_library
