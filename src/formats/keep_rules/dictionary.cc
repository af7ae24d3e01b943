#include "formats/keep_rules/dictionary.h"

#include <fmt/core.h>

#include <unordered_set>

#include "formats/dex/model/mutf8.h"
#include "formats/dex/model/names.h"
#include "support/text.h"

namespace dexlab::keep_rules {

bool is_simple_name(std::string_view text) {
  const std::string name = dex::utf8_to_mutf8(text);
  return !name.starts_with('<') && dex::is_mutf8(name) && dex::is_member_name(name) &&
         !dex::has_space(name);
}

std::vector<std::string> parse_dictionary(std::string_view text, std::string_view origin,
                                          std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  bool has_warned = false;
  size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::string_view name = trim(line.substr(0, line.find('#')));
    if (name.empty()) continue;
    const bool is_identifier = is_simple_name(name) && (name[0] < '0' || name[0] > '9') &&
                               name.find('-') == std::string_view::npos;
    if (is_identifier) {
      if (seen.insert(name).second) names.emplace_back(name);
    } else if (!has_warned) {
      has_warned = true;
      warnings.push_back(fmt::format(
          "{}:{}:1: this line is not one Java name; it is ignored, as are any others like it",
          origin, number));
    }
  }
  return names;
}

}  // namespace dexlab::keep_rules
