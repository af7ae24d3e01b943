// The files in which users name classes and methods. Names are in modified UTF-8, in file order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dexlab::compiler {

/// The descriptors of lines such as "a/b/C.class". Messages call the text `origin`.
std::vector<std::string> parse_main_dex_list(std::string_view text, std::string_view origin);

/// Hot, used at start-up, and used after it.
constexpr std::string_view kProfileFlags = "HSP";

struct ProfileRule {
  std::string descriptor;
  /// As in "f(I)V"; empty in the rule for a class.
  std::string method;
  /// A bit for each of kProfileFlags.
  uint8_t flags = 0;
};

/// ART's human-readable profile: lines such as "La/b/C;" and "HSPLa/b/C;->f(I)V".
std::vector<ProfileRule> parse_profile(std::string_view text, std::string_view origin);

}  // namespace dexlab::compiler
