#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>

#include "bench/process.h"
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

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

void print_line(std::string line, std::string_view message) {
  erase_status();
  std::fflush(stdout);
  for (const char c : message) line += is_control(c) && c != '\n' && c != '\t' ? ' ' : c;
  write_to_stderr(line + '\n');
}

}  // namespace

std::string paint(std::string_view text, Style style) {
  return paint_for(STDOUT_FILENO, text, style);
}

std::string printable(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (is_control(c)) c = ' ';
  }
  return result;
}

void print(std::string_view text) {
  erase_status();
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
