#include "lab/size/app/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/android/configuration.h"
#include "lab/size/archive_layout.h"
#include "support/split.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

/// Each ABI, and the next best that its devices run.
constexpr auto kAbis = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"arm64-v8a", "armeabi-v7a"},
    {"armeabi-v7a", "armeabi"},
    {"armeabi", ""},
    {"x86_64", "x86"},
    {"x86", ""},
    {"mips64", "mips"},
    {"mips", ""},
    {"riscv64", ""},
});

std::vector<std::string> with_fallbacks(std::string_view abi) {
  std::vector<std::string> abis;
  for (const auto& [name, fallback] : kAbis) {
    if (name != abi) continue;
    abis.emplace_back(name);
    abi = fallback;
  }
  return abis;
}

/// Android's resources still use the old codes of three languages.
std::string_view modern_code(std::string_view language) {
  if (language == "iw") return "he";
  if (language == "in") return "id";
  return language == "ji" ? "yi" : language;
}

std::string language_of(std::string_view locale) {
  return std::string(locale.substr(0, locale.find_first_of("-_")));
}

Device read_device_spec(const std::string& path) {
  Device device;
  try {
    const auto spec = nlohmann::json::parse(read_text_file(path));
    device.abis = spec.value("supportedAbis", device.abis);
    device.languages = spec.value("supportedLocales", device.languages);
    device.density = spec.value("screenDensity", device.density);
    device.api = spec.value("sdkVersion", 0);
  } catch (const nlohmann::json::exception& error) {
    fail("{}: not a device specification: {}", path, error.what());
  }
  if (device.abis.empty()) fail("{}: the device has no ABI", path);
  for (std::string& locale : device.languages) locale = language_of(locale);
  return device;
}

}  // namespace

int Device::rank_abi(std::string_view abi) const {
  return static_cast<int>(std::ranges::find(abis, abi) - abis.begin());
}

int Device::rank_density(int offered) const {
  // Android would rather scale an image down than up.
  return offered >= density ? offered - density : android::kAnyDensity + density - offered;
}

bool Device::speaks(std::string_view language) const {
  return std::ranges::count(languages, modern_code(language), modern_code) > 0;
}

std::string Device::text() const {
  if (is_every_device) return "all";
  std::vector<std::string> parts{abis.at(0), android::density_name(density)};
  parts.insert(parts.end(), languages.begin(), languages.end());
  if (api != 0) parts.push_back(fmt::format("API {}", api));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string_view abi_named(std::string_view name) {
  const auto same = [](char a, char b) { return a == b || (a == '-' && b == '_'); };
  for (const auto& [abi, fallback] : kAbis) {
    if (std::ranges::equal(abi, name, same)) return abi;
  }
  return {};
}

Device parse_device(const std::string& text) {
  if (has_extension(text, ".json")) return read_device_spec(text);
  const std::string lower = lower_case(text);
  if (trim(lower) == "all") return {.is_every_device = true};

  Device device;
  std::vector<std::string> languages;
  for (const std::string& written : split(lower, ',')) {
    const std::string_view word = trim(written);
    const std::string_view number = word.starts_with("api") ? trim(word.substr(3)) : word;
    const std::string language = language_of(word);
    int api = 0;
    if (const std::string_view abi = abi_named(word); !abi.empty()) {
      device.abis = with_fallbacks(abi);
    } else if (const std::optional<int> density = android::density_named(word)) {
      device.density = *density;
    } else if (std::from_chars(number.begin(), number.end(), api).ptr == number.end() && api > 0 &&
               api < 100) {
      device.api = api;
    } else if (language.size() >= 2 && language.size() <= 3 && language != "arm" &&
               std::ranges::all_of(language, [](char c) { return c >= 'a' && c <= 'z'; })) {
      languages.push_back(language);
    } else {
      fail(
          "device '{}': '{}' is no ABI, density, language or API level; write it like "
          "arm64-v8a,xxhdpi,en,34",
          text, word);
    }
  }
  if (!languages.empty()) device.languages = std::move(languages);
  return device;
}

}  // namespace dexlab::size
