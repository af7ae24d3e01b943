// The devices that a resource's value is for, such as "de-night-xhdpi".
#pragma once

#include <optional>
#include <string>

#include "support/byte_reader.h"

namespace dexlab::android {

/// Densities from this one up stand for any screen.
inline constexpr int kAnyDensity = 0xfffe;

struct Configuration {
  /// As in the name of a resource's folder. Empty for the default.
  std::string name;
  /// The same for the values that differ only in their density.
  std::string name_without_density;
  std::string language;
  /// In dots per inch, or 0.
  int density = 0;
};

/// From a ResTable_config of any length.
Configuration read_binary_configuration(ByteReader reader);
/// From a message of aapt2's Configuration.proto.
Configuration read_proto_configuration(std::string_view message, std::string_view origin);

/// Of "xhdpi" or "320dpi".
std::optional<int> density_named(std::string_view name);
std::string density_name(int density);

}  // namespace dexlab::android
