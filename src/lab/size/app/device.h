// The one device for which a set of splits, or a bundle's download, is sized.
#pragma once

#include <string>
#include <vector>

namespace dexlab::size {

struct Device {
  /// Stands for all devices together, so that nothing is left out.
  bool is_every_device = false;
  /// In order of preference.
  std::vector<std::string> abis{"arm64-v8a", "armeabi-v7a", "armeabi"};
  int density = 480;
  std::vector<std::string> languages{"en"};
  /// 0 for the newest.
  int api = 0;

  /// Lower is a better fit.
  int rank_abi(std::string_view abi) const;
  int rank_density(int offered) const;
  bool speaks(std::string_view language) const;
  /// "arm64-v8a, xxhdpi, en"
  std::string text() const;
};

/// "all"; a list such as "x86_64,xhdpi,de,28", whose missing parts keep their defaults; or the path
/// of a .json file as `bundletool get-device-spec` writes it.
Device parse_device(const std::string& text);

/// The ABI's usual spelling, or "" if `name` is none. Splits have '_' for '-'.
std::string_view abi_named(std::string_view name);

}  // namespace dexlab::size
