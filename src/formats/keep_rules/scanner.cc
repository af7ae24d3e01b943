#include "formats/keep_rules/scanner.h"

#include <algorithm>
#include <charconv>

#include "support/error.h"

namespace dexlab::keep_rules {
namespace {

bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

bool is_name_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '$' || byte == '_' || byte == '-' ||
         (byte & 0x80) != 0;
}

size_t Scanner::space_at(size_t offset) const {
  const char byte = text_[offset];
  if (byte == ' ' || (byte >= '\t' && byte <= '\r')) return 1;
  if ((byte & 0x80) == 0) return 0;
  // Rules that are pasted from web pages bring these, and joined files bring byte-order marks.
  const std::string_view rest = text_.substr(offset, 3);
  if (rest.starts_with("\u00a0")) return 2;
  const bool is_space = (rest >= "\u2000" && rest <= "\u200b") || rest == "\u2028" ||
                        rest == "\u2029" || rest == "\u202f" || rest == "\u3000" ||
                        rest == "\ufeff";
  return is_space ? 3 : 0;
}

size_t Scanner::start() {
  while (at_ < text_.size()) {
    if (text_[at_] == '#') {
      while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
    } else if (const size_t size = space_at(at_); size != 0) {
      at_ += size;
    } else {
      break;
    }
  }
  return at_;
}

std::string_view Scanner::advance(size_t size) {
  const std::string_view taken = text_.substr(at_, size);
  if (size != 0) end_ = at_ += size;
  return taken;
}

bool Scanner::accept(std::string_view text) {
  if (peek() != text[0] || !text_.substr(at_).starts_with(text)) return false;
  advance(text.size());
  return true;
}

bool Scanner::accept_word(std::string_view word) {
  if (peek() != word[0]) return false;
  const size_t after = at_ + word.size();
  if (after < text_.size() && space_at(after) == 0 &&
      (is_name_byte(text_[after]) || text_[after] == '.')) {
    return false;
  }
  return accept(word);
}

void Scanner::expect(std::string_view text) {
  if (!accept(text)) fail_expected(fmt::format("'{}'", text));
}

std::string_view Scanner::take(FunctionRef<bool(char)> is_wanted) {
  size_t end = start();
  while (end < text_.size() && is_wanted(text_[end]) && space_at(end) == 0) ++end;
  return advance(end - at_);
}

std::string_view Scanner::take_maybe_quoted(FunctionRef<bool(char)> is_wanted) {
  const char quote = peek();
  if (quote != '\'' && quote != '"') return take(is_wanted);
  const size_t end = text_.find_first_of(quote == '"' ? "\"\r\n" : "'\r\n", at_ + 1);
  if (end == std::string_view::npos || text_[end] != quote) {
    fail_at(at_, "this quote is not closed on its line");
  }
  const std::string_view quoted = advance(end + 1 - at_);
  return quoted.substr(1, quoted.size() - 2);
}

std::optional<int64_t> Scanner::take_integer() {
  int64_t value = 0;
  const char* first = text_.data() + start();
  const auto [last, error] = std::from_chars(first, text_.data() + text_.size(), value);
  if (error == std::errc::result_out_of_range) fail_at(at_, "this number is too large");
  if (error != std::errc{}) return std::nullopt;
  advance(last - first);
  return value;
}

std::string Scanner::take_string_literal() {
  constexpr std::string_view kEscapes = "btnfr\"'\\";
  constexpr std::string_view kEscaped = "\b\t\n\f\r\"'\\";
  std::string content;
  for (size_t at = start() + 1; at < text_.size() && text_[at] != '\n';) {
    const char byte = text_[at++];
    if (byte == '"') {
      advance(at - at_);
      return content;
    }
    if (byte != '\\' || at == text_.size()) {
      content += byte;
    } else if (const size_t escape = kEscapes.find(text_[at]); escape != std::string_view::npos) {
      content += kEscaped[escape];
      ++at;
    } else {
      const std::string_view digits = text_.substr(at, text_[at] <= '3' ? 3 : 2);
      unsigned code = 0;
      const auto [last, error] =
          std::from_chars(digits.data(), digits.data() + digits.size(), code, 8);
      if (error != std::errc{}) fail_at(at - 1, "a string cannot have this escape");
      at += last - digits.data();
      if (code >= 0x80) content += static_cast<char>(0xc0 | code >> 6);
      content += static_cast<char>(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
    }
  }
  fail_at(at_, "this quote is not closed on its line");
}

Scanner::Location Scanner::locate(size_t offset) {
  if (offset < located_) {
    located_ = 0;
    location_ = {};
  }
  for (; located_ < offset; ++located_) {
    const char byte = text_[located_];
    if (byte == '\n' || (byte == '\r' && text_.substr(located_, 2) != "\r\n")) {
      location_ = {location_.line + 1, 1};
    } else if (!is_continuation(byte)) {
      ++location_.column;
    }
  }
  return location_;
}

std::string Scanner::message(size_t offset, std::string_view text) {
  const Location location = locate(offset);
  return fmt::format("{}:{}:{}: {}", origin_, location.line, location.column, text);
}

void Scanner::fail_at(size_t offset, std::string_view text) { throw Error(message(offset, text)); }

void Scanner::fail_expected(std::string_view wanted) {
  if (at_end()) fail_at(end_, fmt::format("expected {}, but the file ends", wanted));
  constexpr size_t kMostShown = 40;
  size_t end = at_ + 1;
  while (end < text_.size() && space_at(end) == 0 &&
         (end - at_ < kMostShown || is_continuation(text_[end]))) {
    ++end;
  }
  std::string found(text_.substr(at_, end - at_));
  std::ranges::replace_if(
      found, [](unsigned char byte) { return byte < ' '; }, '?');
  fail_at(at_, fmt::format("expected {}, but found '{}'", wanted, found));
}

}  // namespace dexlab::keep_rules
