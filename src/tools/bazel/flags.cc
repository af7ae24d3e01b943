#include "tools/bazel/flags.h"

#include <charconv>
#include <utility>

#include "support/error.h"
#include "support/text.h"

namespace dexlab::bazel {

std::vector<std::string> split_multiline(std::string_view text, const std::string&) {
  std::vector<std::string> arguments;
  for (const std::string_view line : split_lines(text)) {
    if (!trim(line).empty()) arguments.emplace_back(trim(line));
  }
  return arguments;
}

std::vector<std::string> split_shell_quoted(std::string_view text, const std::string& origin) {
  constexpr std::string_view kEscapedQuote = R"('\'')";
  std::vector<std::string> arguments;
  bool is_in_argument = false;
  bool is_quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!is_quoted && trim(text.substr(i, 1)).empty()) {
      is_in_argument = false;
      continue;
    }
    if (!std::exchange(is_in_argument, true)) arguments.emplace_back();
    if (is_quoted && text.substr(i).starts_with(kEscapedQuote)) {
      arguments.back() += '\'';
      i += kEscapedQuote.size() - 1;
    } else if (text[i] == '\'') {
      is_quoted = !is_quoted;
    } else {
      arguments.back() += text[i];
    }
  }
  if (is_quoted) fail("{}: a quote is not closed", origin);
  return arguments;
}

bool Flags::next() {
  if (attached_) fail("{} takes no value", name_);
  if (next_ == arguments_.size()) return false;
  name_ = arguments_[next_++];
  const size_t separator = name_.find_first_of("= ");
  if (name_.starts_with('-') && separator != std::string_view::npos) {
    attached_ = name_.substr(separator + 1);
    name_ = name_.substr(0, separator);
  }
  return true;
}

std::string Flags::value() {
  if (!attached_ && next_ < arguments_.size() && !arguments_[next_].starts_with("--")) {
    attached_ = arguments_[next_++];
  }
  if (!attached_ || attached_->empty()) fail("{} needs a value", name_);
  return std::string(*std::exchange(attached_, std::nullopt));
}

int Flags::number(int least, int most) {
  const std::string text = value();
  int parsed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), parsed);
  if (error != std::errc() || end != text.data() + text.size() || parsed < least || parsed > most) {
    fail("{} takes a number from {} to {}, not '{}'", name_, least, most, text);
  }
  return parsed;
}

void Flags::refuse() const {
  if (name_.starts_with('-')) fail("unknown flag {}; see --help", name_);
  fail("'{}' follows no flag; see --help", name_);
}

}  // namespace dexlab::bazel
