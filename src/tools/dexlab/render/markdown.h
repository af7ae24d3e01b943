// Users' text in GitHub-flavoured Markdown, where it must stay text.
#pragma once

#include <string>
#include <string_view>

namespace dexlab::cli {

/// A code span, in which nothing is markup, a link or a mention. Empty for empty text.
std::string markdown_code(std::string_view text);

/// The same for a table, which splits its cells at bars even there.
std::string markdown_cell(std::string_view text);

/// Running text, with its markup escaped.
std::string markdown_plain(std::string_view text);

}  // namespace dexlab::cli
