#include "formats/android/configuration.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "formats/android/chunks.h"
#include "formats/android/protobuf.h"
#include "support/split.h"

namespace dexlab::android {
namespace {

/// The field numbers of Configuration.proto.
enum Axis : uint8_t {
  kMcc = 1,
  kMnc,
  kLocale,
  kDirection,
  kWidth,
  kHeight,
  kWidthDp,
  kHeightDp,
  kSmallestWidthDp,
  kScreenSize,
  kLong,
  kRound,
  kWideColor,
  kHdr,
  kOrientation,
  kUiMode,
  kNight,
  kDensity,
  kTouchscreen,
  kKeysHidden,
  kKeyboard,
  kNavigationHidden,
  kNavigation,
  kSdk,
  kProduct,
  kGender,
  kAxisCount,
};

/// With the values that Configuration.proto gives them; 0 is unset.
using Axes = std::array<uint32_t, kAxisCount>;

constexpr auto kDensities = std::to_array<std::pair<std::string_view, int>>({
    {"ldpi", 120},
    {"mdpi", 160},
    {"tvdpi", 213},
    {"hdpi", 240},
    {"xhdpi", 320},
    {"xxhdpi", 480},
    {"xxxhdpi", 640},
    {"anydpi", kAnyDensity},
    {"nodpi", 0xffff},
});

/// A language and a region are "en-rUS"; any other BCP 47 tag is like "b+sr+Latn".
std::string locale_qualifier(const std::vector<std::string>& subtags) {
  if (subtags.size() == 1) return subtags[0];
  if (subtags.size() == 2 && subtags[1].size() <= 3) return subtags[0] + "-r" + subtags[1];
  return fmt::format("b+{}", fmt::join(subtags, "+"));
}

/// The order is the one that folder names must have.
std::string name_of(const Axes& axes, const std::vector<std::string>& locale) {
  constexpr uint32_t kMncZero = 0xffff;
  std::vector<std::string> parts;
  const auto number = [&](Axis axis, std::string_view before, std::string_view after = "") {
    if (axes[axis] != 0) parts.push_back(fmt::format("{}{}{}", before, axes[axis], after));
  };
  const auto word = [&](Axis axis, std::initializer_list<const char*> words) {
    if (axes[axis] == 0) return;
    parts.push_back(axes[axis] <= words.size()
                        ? words.begin()[axes[axis] - 1]
                        : fmt::format("axis{}={}", static_cast<int>(axis), axes[axis]));
  };
  number(kMcc, "mcc");
  number(kMnc, "mnc");
  if (axes[kMnc] == kMncZero) parts.back() = "mnc00";
  if (!locale.empty()) parts.push_back(locale_qualifier(locale));
  word(kGender, {"neuter", "feminine", "masculine"});
  word(kDirection, {"ldltr", "ldrtl"});
  number(kSmallestWidthDp, "sw", "dp");
  number(kWidthDp, "w", "dp");
  number(kHeightDp, "h", "dp");
  word(kScreenSize, {"small", "normal", "large", "xlarge"});
  word(kLong, {"long", "notlong"});
  word(kRound, {"round", "notround"});
  word(kWideColor, {"widecg", "nowidecg"});
  word(kHdr, {"highdr", "lowdr"});
  word(kOrientation, {"port", "land", "square"});
  word(kUiMode, {"normal", "desk", "car", "television", "appliance", "watch", "vrheadset"});
  word(kNight, {"night", "notnight"});
  if (axes[kDensity] != 0) parts.push_back(density_name(static_cast<int>(axes[kDensity])));
  word(kTouchscreen, {"notouch", "stylus", "finger"});
  word(kKeysHidden, {"keysexposed", "keyshidden", "keyssoft"});
  word(kKeyboard, {"nokeys", "qwerty", "12key"});
  word(kNavigationHidden, {"navexposed", "navhidden"});
  word(kNavigation, {"nonav", "dpad", "trackball", "wheel"});
  number(kWidth, "", fmt::format("x{}", axes[kHeight]));
  number(kSdk, "v");
  return fmt::format("{}", fmt::join(parts, "-"));
}

Configuration describe(Axes axes, const std::vector<std::string>& locale) {
  Configuration configuration;
  configuration.name = name_of(axes, locale);
  if (!locale.empty()) configuration.language = locale[0];
  configuration.density = static_cast<int>(axes[kDensity]);
  axes[kDensity] = 0;
  configuration.name_without_density = name_of(axes, locale);
  return configuration;
}

/// ResTable_config. Older files end earlier.
struct BinaryConfiguration {
  uint32_t size;
  uint16_t mcc, mnc;
  std::array<uint8_t, 2> language, region;
  uint8_t orientation, touchscreen;
  uint16_t density;
  uint8_t keyboard, navigation, input_flags, gender;
  uint16_t width, height, sdk, minor_sdk;
  uint8_t screen_layout, ui_mode;
  uint16_t smallest_width_dp, width_dp, height_dp;
  std::array<uint8_t, 4> script;
  std::array<uint8_t, 8> variant;
  uint8_t screen_layout2, color_mode;
  uint16_t padding;
  uint8_t script_was_computed;
  std::array<uint8_t, 8> numbering_system;
};
static_assert(sizeof(BinaryConfiguration) == 64);

std::string until_zero(Bytes bytes) {
  const std::string_view text = as_text(bytes);
  return std::string(text.substr(0, text.find('\0')));
}

/// Three letters or digits are packed into five bits each.
std::string unpack(std::array<uint8_t, 2> code, char base) {
  if ((code[0] & 0x80) == 0) return until_zero(code);
  const int bits = (code[0] << 8) | code[1];
  const auto at = [&](int shift) { return static_cast<char>(base + ((bits >> shift) & 31)); };
  return {at(0), at(5), at(10)};
}

std::vector<std::string> locale_of(const BinaryConfiguration& binary) {
  if (binary.language[0] == 0) return {};
  std::vector<std::string> subtags{unpack(binary.language, 'a'),
                                   binary.script_was_computed != 0 ? "" : until_zero(binary.script),
                                   unpack(binary.region, '0'), until_zero(binary.variant)};
  if (binary.numbering_system[0] != 0) {
    subtags.insert(subtags.end(), {"u", "nu", until_zero(binary.numbering_system)});
  }
  std::erase(subtags, "");
  return subtags;
}

}  // namespace

Configuration read_binary_configuration(ByteReader reader) {
  const Bytes bytes = reader.bytes(std::max(ByteReader(reader).u32(), 4U));
  BinaryConfiguration binary{};
  std::memcpy(&binary, bytes.data(), std::min(bytes.size(), sizeof binary));
  // The binary form has 1 for no and 2 for yes, and the protocol buffer the reverse.
  const auto yes_first = [](int bits) { return (bits & 3) == 0 ? 0 : 3 - (bits & 3); };
  Axes axes{};
  axes[kMcc] = binary.mcc;
  axes[kMnc] = binary.mnc;
  axes[kGender] = binary.gender & 3;
  axes[kDirection] = binary.screen_layout >> 6;
  axes[kWidth] = binary.width;
  axes[kHeight] = binary.height;
  axes[kWidthDp] = binary.width_dp;
  axes[kHeightDp] = binary.height_dp;
  axes[kSmallestWidthDp] = binary.smallest_width_dp;
  axes[kScreenSize] = binary.screen_layout & 15;
  axes[kLong] = yes_first(binary.screen_layout >> 4);
  axes[kRound] = yes_first(binary.screen_layout2);
  axes[kWideColor] = yes_first(binary.color_mode);
  axes[kHdr] = yes_first(binary.color_mode >> 2);
  axes[kOrientation] = binary.orientation;
  axes[kUiMode] = binary.ui_mode & 15;
  axes[kNight] = yes_first(binary.ui_mode >> 4);
  axes[kDensity] = binary.density;
  axes[kTouchscreen] = binary.touchscreen;
  axes[kKeysHidden] = binary.input_flags & 3;
  axes[kKeyboard] = binary.keyboard;
  axes[kNavigationHidden] = (binary.input_flags >> 2) & 3;
  axes[kNavigation] = binary.navigation;
  axes[kSdk] = binary.sdk;
  return describe(axes, locale_of(binary));
}

Configuration read_proto_configuration(std::string_view message, std::string_view origin) {
  Axes axes{};
  std::vector<std::string> locale;
  for_each_field(message, origin, [&](const ProtoField& field) {
    if (field.number == kLocale) {
      locale = split(std::string(field.bytes.substr(0, kLongestText)), '-');
    } else if (field.number < kAxisCount) {
      axes[field.number] = static_cast<uint16_t>(field.value);
    }
  });
  return describe(axes, locale);
}

std::optional<int> density_named(std::string_view name) {
  for (const auto& [known, density] : kDensities) {
    if (name == known) return density;
  }
  uint16_t density = 0;
  const char* rest = std::from_chars(name.begin(), name.end(), density).ptr;
  if (density == 0 || std::string_view(rest, name.end()) != "dpi") return std::nullopt;
  return density;
}

std::string density_name(int density) {
  for (const auto& [name, known] : kDensities) {
    if (density == known) return std::string(name);
  }
  return fmt::format("{}dpi", density);
}

}  // namespace dexlab::android
