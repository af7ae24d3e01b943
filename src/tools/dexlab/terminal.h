// Results go to standard output; progress, notes and warnings to standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dexlab::cli {

enum class Style : uint8_t { kPlain, kBold, kDim, kRed, kGreen, kYellow };

/// Styles text for standard output, if that is a terminal and NO_COLOR is not set.
std::string paint(std::string_view text, Style style);

/// Replaces control characters, so that a commit title or class name cannot drive the terminal.
std::string printable(std::string_view text);

/// Writes to standard output, adding no line end.
void print(std::string_view text);

/// Each writes one line to standard error.
void print_note(std::string_view message);
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// Replaces the status line on standard error, if that is a terminal. Any other output erases it.
void show_status(std::string_view text);
bool can_show_status();

}  // namespace dexlab::cli
