// The files of names that renaming takes from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dexlab::keep_rules {

/// Whether a rule's text is one name that DEX can hold, without dots.
bool is_simple_name(std::string_view text);

/// One name on each line, in order and without repeats; '#' begins a comment. Other lines are left
/// out, and the first of them gets a warning.
std::vector<std::string> parse_dictionary(std::string_view text, std::string_view origin,
                                          std::vector<std::string>& warnings);

}  // namespace dexlab::keep_rules
