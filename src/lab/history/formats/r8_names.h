// R8's names for metrics, and for the folders of its archive.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dexlab::history {

/// Keys that dexlab has no metric for are kept under this prefix, and exported again.
inline constexpr std::string_view kR8MetricPrefix = "r8.";
inline constexpr std::string_view kR8OatKey = "oat_code_size";

/// "runtime" is wall_time; "dex_string_data_size" is section.StringData.
std::string metric_of_r8_key(std::string_view key);
/// The reverse; nothing for a metric that R8 lacks.
std::optional<std::string> r8_key_of_metric(std::string_view name);

/// Any text as one component of a path: %, / and a leading dot are written as in a URL.
std::string to_folder_name(std::string_view text);
std::string from_folder_name(std::string_view name);

}  // namespace dexlab::history
