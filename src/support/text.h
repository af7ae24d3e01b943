// Text files as people save them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dexlab {

/// A UTF-8 file's text, without a byte-order mark. UTF-16 is refused with a message that says so.
std::string read_text_file(const std::string& path);
/// The same for a file's content.
std::string checked_text(std::string text, std::string_view origin);

/// The lines of `text`, without their ends: LF, CRLF or CR.
std::vector<std::string_view> split_lines(std::string_view text);

/// Without white space at either end.
std::string_view trim(std::string_view text);

/// Only the letters of ASCII change.
std::string lower_case(std::string_view text);

}  // namespace dexlab
