// Which resource each byte of a resource table is for. The three forms of a table give one result.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "formats/android/configuration.h"

namespace dexlab::android {

struct ResourceTable {
  /// In place of a configuration, for a resource's name and flags, which serve them all.
  static constexpr uint32_t kEveryConfiguration = UINT32_MAX;

  struct Value {
    uint32_t name = 0;
    uint32_t configuration = 0;
    int64_t bytes = 0;
  };

  /// Such as "string/app_name". What a type takes beyond its resources is "string/(headers)".
  std::vector<std::string> names;
  std::vector<Configuration> configurations;
  /// With `overhead`, their bytes sum to the table's.
  std::vector<Value> values;
  int64_t overhead = 0;
  /// For the path of each file, such as "res/a.png", the index of the first value that names it.
  std::unordered_map<std::string, size_t> files;
  /// The default text of the string resource whose id was asked for.
  std::string wanted_text;
};

inline constexpr std::string_view kTypeHeaders = "(headers)";

/// An APK's resources.arsc. What several values have in common, such as a string, is split evenly.
ResourceTable read_binary_table(Bytes bytes, std::string_view origin, uint32_t wanted_id = 0);
/// A bundle's resources.pb.
ResourceTable read_proto_table(Bytes bytes, std::string_view origin, uint32_t wanted_id = 0);
/// An AAR's res/values*/*.xml, whose folder names `configuration`.
ResourceTable read_values_xml(Bytes bytes, std::string_view origin, std::string configuration);

}  // namespace dexlab::android
