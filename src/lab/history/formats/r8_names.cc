#include "lab/history/formats/r8_names.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <charconv>

#include "lab/history/metrics.h"

namespace dexlab::history {

namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kKeys = {{
    {"code_size", metric::kDexSize},
    {"gc_old_count", metric::kGcOldCount},
    {"gc_old_time", metric::kGcOldTime},
    {"gc_young_count", metric::kGcYoungCount},
    {"gc_young_time", metric::kGcYoungTime},
    {"ins_code_size", metric::kInstructionSize},
    {"instruction_code_size", metric::kInstructionSize},  // Its name in an early schema.
    {"composable_code_size", metric::kComposableSize},
    {kR8OatKey, metric::kOatSize},
    {"runtime", metric::kWallTime},
    {"resource_size", metric::kResourceSize},
}};

constexpr std::string_view kSectionStart = "dex_";
constexpr std::string_view kSectionEnd = "_size";

}  // namespace

std::string metric_of_r8_key(std::string_view key) {
  for (const auto& [known, name] : kKeys) {
    if (key == known) return std::string(name);
  }
  if (key.size() <= kSectionStart.size() + kSectionEnd.size() || !key.starts_with(kSectionStart) ||
      !key.ends_with(kSectionEnd)) {
    return fmt::format("{}{}", kR8MetricPrefix, key);
  }
  key.remove_prefix(kSectionStart.size());
  key.remove_suffix(kSectionEnd.size());
  std::string name(metric::kSectionPrefix);
  bool starts_word = true;
  for (const unsigned char c : key) {
    if (c != '_') name += static_cast<char>(starts_word ? std::toupper(c) : c);
    starts_word = c == '_';
  }
  return name;
}

std::optional<std::string> r8_key_of_metric(std::string_view name) {
  for (const auto& [key, known] : kKeys) {
    if (name == known) return std::string(key);
  }
  if (name.starts_with(kR8MetricPrefix)) return std::string(name.substr(kR8MetricPrefix.size()));
  if (!name.starts_with(metric::kSectionPrefix)) return std::nullopt;
  std::string key = "dex";
  for (const unsigned char c : name.substr(metric::kSectionPrefix.size())) {
    if (std::isupper(c) != 0) key += '_';
    key += static_cast<char>(std::tolower(c));
  }
  return key.append(kSectionEnd);
}

std::string to_folder_name(std::string_view text) {
  std::string name;
  for (const unsigned char c : text) {
    const bool is_special = c == '%' || c == '/' || c < ' ' || (c == '.' && name.empty());
    name += is_special ? fmt::format("%{:02X}", c) : std::string(1, static_cast<char>(c));
  }
  return name.empty() ? "%" : name;
}

std::string from_folder_name(std::string_view name) {
  std::string text;
  if (name == "%") return text;
  while (!name.empty()) {
    unsigned char code = 0;
    const bool is_escape =
        name.size() >= 3 && name[0] == '%' &&
        std::from_chars(&name[1], name.data() + 3, code, 16).ptr == name.data() + 3;
    text += is_escape ? static_cast<char>(code) : name[0];
    name.remove_prefix(is_escape ? 3 : 1);
  }
  return text;
}

}  // namespace dexlab::history
