#include "tools/dexlab/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdio>

#include "lab/bench/process/process.h"
#include "support/error.h"

namespace dexlab::cli {

namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::atomic<bool> status_is_shown = false;

bool is_terminal(int descriptor) {
  return isatty(descriptor) == 1 && bench::environment_variable("TERM") != "dumb";
}

std::string paint_for(int descriptor, std::string_view text, Style style) {
  if (style == Style::kPlain || !is_terminal(descriptor) ||
      !bench::environment_variable("NO_COLOR").empty()) {
    return std::string(text);
  }
  constexpr std::array kCodes = {0, 1, 2, 31, 32, 33};
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<size_t>(style)), text);
}

void write_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void erase_status() {
  if (status_is_shown.exchange(false)) write_to_stderr(kEraseLine);
}

/// The first UTF-8 character of `text`, or its first byte if that begins none.
std::string_view first_character(std::string_view text) {
  const size_t length = std::countl_one(static_cast<unsigned char>(text[0]));
  const bool is_whole =
      length >= 2 && length <= std::min<size_t>(4, text.size()) &&
      std::ranges::all_of(text.substr(1, length - 1), [](char c) { return (c & 0xc0) == 0x80; });
  return text.substr(0, is_whole ? length : 1);
}

/// Terminals obey the C1 controls, U+0080 to U+009F, both in UTF-8 and as single bytes.
bool is_control(std::string_view character) {
  const auto last = static_cast<unsigned char>(character.back());
  if (character.size() > 1 && character[0] != '\xc2') return false;
  return last < 0x20 || (last >= 0x7f && last <= 0x9f);
}

std::string without_controls(std::string_view text, std::string_view except) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const bool is_kept = !is_control(character) || except.find(character) != std::string_view::npos;
    result += is_kept ? character : " ";
    text.remove_prefix(character.size());
  }
  return result;
}

void print_line(const std::string& prefix, std::string_view message) {
  erase_status();
  std::fflush(stdout);
  write_to_stderr(prefix + without_controls(message, "\n\t") + '\n');
}

}  // namespace

std::string paint(std::string_view text, Style style) {
  return paint_for(STDOUT_FILENO, text, style);
}

std::string printable(std::string_view text) { return without_controls(text, ""); }

void print(std::string_view text) {
  erase_status();
  // JSON and CSV keep their text whole for files and pipes, but not for a terminal.
  static const bool to_terminal = isatty(STDOUT_FILENO) == 1;
  const std::string shown = to_terminal ? without_controls(text, "\n\r\t\x1b") : "";
  if (to_terminal) text = shown;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail_with_errno("standard output", "write");
  }
}

void print_note(std::string_view message) { print_line("", message); }

void print_warning(std::string_view message) {
  print_line(paint_for(STDERR_FILENO, "warning: ", Style::kYellow), message);
}

void print_error(std::string_view message) {
  print_line(paint_for(STDERR_FILENO, "dexlab: ", Style::kRed), message);
}

bool can_show_status() { return is_terminal(STDERR_FILENO); }

void show_status(std::string_view text) {
  if (!can_show_status()) return;
  // A line that wraps could not be erased.
  winsize window{};
  const size_t columns =
      ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
  std::fflush(stdout);
  write_to_stderr(std::string(kEraseLine) + printable(text.substr(0, columns - 1)));
  status_is_shown = true;
}

}  // namespace dexlab::cli
