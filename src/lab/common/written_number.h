// Numbers as people and spreadsheets write them.
#pragma once

#include <optional>
#include <string_view>

namespace dexlab {

/// The value of all of `text`, given its decimal mark, '.' or ','. Thousands may be set apart by
/// the other mark, a space of any width or an apostrophe. The result is finite.
std::optional<double> parse_written_number(std::string_view text, char decimal_mark);

/// Whether `text` stands for a missing value: nothing, NaN, infinity, n/a, a dash, #DIV/0!...
bool is_missing_value(std::string_view text);

/// Whether `text` is a usual unit of time or size, or "%".
bool is_unit(std::string_view text);

}  // namespace dexlab
