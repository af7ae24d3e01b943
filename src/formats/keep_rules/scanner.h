// A position in a rule file. Every step that reads something first skips white space and comments.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/function_ref.h"

namespace dexlab::keep_rules {

/// Whether the byte can be in a Java name, as DEX allows them.
bool is_name_byte(char byte);

class Scanner {
 public:
  struct Location {
    uint32_t line = 1;
    uint32_t column = 1;
  };

  /// Borrows both.
  Scanner(std::string_view text, std::string_view origin) : text_(text), origin_(origin) {}

  /// The offset of the next thing to read.
  size_t start();
  /// The offset just after the last thing read.
  size_t end() const { return end_; }
  std::string_view since(size_t offset) const { return text_.substr(offset, end_ - offset); }
  /// Goes back to an earlier end().
  void rewind(size_t end) { at_ = end_ = end; }

  bool at_end() { return start() == text_.size(); }
  /// The next byte, or 0 at the end.
  char peek() { return at_end() ? '\0' : text_[at_]; }
  /// Whether what comes next is not another option.
  bool has_argument() { return !at_end() && peek() != '-' && peek() != '@'; }

  bool accept(std::string_view text);
  /// The same, unless the word only begins a longer name.
  bool accept_word(std::string_view word);
  void expect(std::string_view text);
  /// The longest run of such bytes without white space. It may be empty.
  std::string_view take(FunctionRef<bool(char)> is_wanted);
  /// The same, or whatever stands between quotes on one line.
  std::string_view take_maybe_quoted(FunctionRef<bool(char)> is_wanted);
  std::optional<int64_t> take_integer();
  /// A Java string literal's content, with its escapes resolved.
  std::string take_string_literal();

  /// Quick if the offsets never decrease.
  Location locate(size_t offset);
  /// "origin:line:column: text".
  std::string message(size_t offset, std::string_view text);
  [[noreturn]] void fail_at(size_t offset, std::string_view text);
  /// Says what was wanted, and what comes next in its place.
  [[noreturn]] void fail_expected(std::string_view wanted);

 private:
  /// The bytes of the white space character at this offset, or 0.
  size_t space_at(size_t offset) const;
  std::string_view advance(size_t size);

  std::string_view text_;
  std::string_view origin_;
  size_t at_ = 0;
  size_t end_ = 0;
  size_t located_ = 0;
  Location location_;
};

}  // namespace dexlab::keep_rules
