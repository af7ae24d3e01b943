// What a configuration for core library desugaring asks of a program at one API level. Google's
// three formats, machine, human and legacy, all come out in this form. Types are descriptors.
#pragma once

#include <string>
#include <vector>

#include "support/bytes.h"

namespace dexlab::desugared_library {

/// A method or a field.
struct Member {
  std::string holder;
  std::string name;
  /// Empty if the configuration leaves it open: as a source, every method of that name.
  std::string descriptor;
  uint32_t access = 0;
};

/// Both are the beginnings of descriptors. One that ends in ';' therefore means a single class.
struct Renaming {
  std::string from;
  std::string to;
};

/// A method of the platform whose calls go to a static method of the runtime.
struct Retarget {
  enum class Dispatch : uint8_t { kNone, kEmulated, kEmulatedIfOverridable };

  Member from;
  /// Without a descriptor, it has that of `from`, with any receiver as its first parameter.
  Member to;
  Dispatch dispatch = Dispatch::kNone;
};

/// An interface of the platform whose default methods the runtime supplies.
struct EmulatedInterface {
  std::string type;
  /// The runtime's interface, by which it tells that a class has overrides.
  std::string marker;
  std::vector<Member> methods;
  bool has_all_defaults = false;
};

/// Only the holders and names of the two methods are set.
struct CustomConversion {
  std::string type;
  Member to_platform;
  Member to_runtime;
};

/// Converts a value whose type does not show that it needs it, such as a set of options.
struct ValueConversion {
  static constexpr int kResult = -1;

  Member method;
  /// The index of a parameter, or kResult.
  int position;
  /// It takes the value, and may take the call's receiver after that.
  Member converter;
};

struct Replacement {
  Member from;
  Member to;
};

struct Configuration {
  std::string origin;
  /// As in "com.tools.android:desugar_jdk_libs_configuration:2.1.5".
  std::string identifier;
  /// The API level of the oldest android.jar that will do as the library.
  int library_api = 1;
  /// "Lj$/", which takes the place of a class's first package in the names derived from it.
  std::string runtime_prefix;
  /// Whether overrides of emulated methods can be called by the platform.
  bool has_all_callbacks = true;

  std::vector<Renaming> renamings;
  /// Exceptions to `renamings`.
  std::vector<std::string> unrenamed;
  /// Classes that the runtime has under the platform's own names.
  std::vector<std::string> maintained;
  /// Classes that keep their names, while their companions and dispatch classes do not.
  std::vector<Renaming> derived_renamings;

  std::vector<Retarget> retargets;
  /// Methods that old devices have only with a wider return type.
  std::vector<Replacement> covariant_methods;
  std::vector<Replacement> static_fields;
  std::vector<EmulatedInterface> emulated_interfaces;
  /// Exceptions to `has_all_defaults`.
  std::vector<Member> unemulated;

  std::vector<std::string> wrapped;
  std::vector<CustomConversion> custom_conversions;
  std::vector<ValueConversion> value_conversions;
  /// Methods that look at the stack, so that no helper may come between them and their caller.
  std::vector<Member> never_outlined;

  /// Members that the runtime supports although the library may be too old to declare them.
  std::vector<Member> amended_methods;
  std::vector<Member> amended_fields;
};

/// Where the JSON text is, in the jar in which Google publishes it.
constexpr std::string_view kEntryInJar = "META-INF/desugar/d8/desugar.json";

/// `bytes` are the JSON text, or that jar. Throws an Error that names
/// `origin` if it is damaged, or has a version or a key that is not known.
Configuration read_configuration(Bytes bytes, const std::string& origin, int min_api);

}  // namespace dexlab::desugared_library
