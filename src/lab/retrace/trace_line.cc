#include "lab/retrace/trace_line.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "support/text.h"

namespace dexlab::retrace {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kSpace = " \t\f\v";
constexpr std::string_view kNotInNames = " \t\f\v[];:()<>";
constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_name(std::string_view text) { return !text.empty() && !is_digit(text[0]); }

/// A trace that was copied from a web page has no-break spaces.
std::string_view skip_space(std::string_view text) {
  while (!text.empty() && (kSpace.find(text[0]) != kNone || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(text.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 1);
  }
  return text;
}

std::string_view word_at(std::string_view text) {
  return text.substr(0, text.find_first_of(kNotInNames));
}

/// The JVM puts a class loader and a module in front, as in "app//a.B" and "java.base/a.B".
std::string_view without_module(std::string_view name) { return name.substr(name.rfind('/') + 1); }

/// The position of the parenthesis that ends a frame. Logback adds "~[app.jar:1.0]" after it.
size_t end_of_frame(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(kSpace) + 1);
  size_t close = line.rfind(')');
  for (; close != kNone && close != 0; close = line.rfind(')', close - 1)) {
    const std::string_view rest = skip_space(line.substr(close + 1));
    if (rest.empty() || (rest.starts_with("~[") && rest.ends_with(']'))) return close;
  }
  return kNone;
}

/// `text` reaches from the class's name to before the closing parenthesis.
std::optional<FrameText> frame_at(std::string_view text) {
  const std::string_view name = word_at(text);
  FrameText frame;
  size_t dot = name.size() - 1;
  for (const std::string_view special : {"<init>", "<clinit>"}) {
    if (name.ends_with('.') && text.substr(name.size()).starts_with(special)) {
      frame.method = text.substr(name.size(), special.size());
    }
  }
  if (frame.method.empty()) {
    dot = name.rfind('.');
    frame.method = name.substr(dot + 1);
  }
  if (dot == kNone || !is_name(name.substr(0, dot)) || !is_name(frame.method)) return std::nullopt;
  frame.class_name = without_module(name.substr(0, dot));
  const std::string_view rest = skip_space(text.substr(dot + 1 + frame.method.size()));
  if (!rest.starts_with('(')) return std::nullopt;

  const std::string_view source = rest.substr(1);
  const size_t colon = source.find_last_not_of("0123456789");
  const bool has_line = colon != kNone && source[colon] == ':' && colon + 1 < source.size();
  frame.file = has_line ? source.substr(0, colon) : source;
  frame.line_text = source.substr(frame.file.size());
  if (int32_t number = 0;
      has_line && std::from_chars(&source[colon + 1], source.end(), number).ec == std::errc()) {
    frame.line = number;
  }
  return frame;
}

/// The words that stand as an exception's class does: first on the line or after a colon or a
/// quotation, and last or before a colon.
std::vector<std::string_view> candidates_in(std::string_view line) {
  std::vector<std::string_view> words;
  const auto consider = [&](std::string_view text) {
    const std::string_view word = word_at(text);
    const std::string_view rest = text.substr(word.size());
    if (is_name(word) && (skip_space(rest).empty() || rest[0] == ':' || rest[0] == ']')) {
      words.push_back(word);
    }
  };
  consider(skip_space(line));
  for (size_t at = line.find_first_of(":\""); at != kNone; at = line.find_first_of(":\"", at + 1)) {
    const std::string_view next = skip_space(line.substr(at + 1));
    if (next.begin() != line.begin() + at + 1) consider(next);
  }
  return words;
}

/// As in "E/AndroidRuntime".
bool is_log_tag(std::string_view word) { return word.size() > 1 && word[1] == '/'; }

}  // namespace

std::optional<FrameText> FrameText::find(std::string_view line) {
  const size_t close = end_of_frame(line);
  if (close == kNone) return std::nullopt;
  line = line.substr(0, close);
  for (size_t at = line.find("at"); at != kNone; at = line.find("at", at + 1)) {
    const auto before = static_cast<unsigned char>(at == 0 ? ' ' : line[at - 1]);
    const std::string_view next = skip_space(line.substr(at + 2));
    if (std::isalnum(before) != 0 || before == '_' || next.begin() == line.begin() + at + 2)
      continue;
    if (const std::optional<FrameText> frame = frame_at(next)) return frame;
  }
  return std::nullopt;
}

ExceptionText ExceptionText::find(std::string_view line,
                                  FunctionRef<bool(std::string_view)> is_mapped) {
  const std::vector<std::string_view> words = candidates_in(line);
  const auto thrown = std::ranges::find_if(words, [&](std::string_view word) {
    return !is_log_tag(word) && word != "Suppressed" &&
           (word.find('.') != kNone || is_mapped(word));
  });
  if (thrown == words.end()) return {};
  ExceptionText text{without_module(*thrown), {without_module(*thrown)}};
  // A message may end with the exception that it wraps. As in Google's retrace, a line that begins
  // with two names has only the first.
  const bool begins_with_two = words.size() > 1 && words[0].begin() == line.begin() &&
                               !is_log_tag(words[0]) &&
                               trim({words[0].end(), words[1].begin()}) == ":";
  if (thrown + 1 != words.end() && !begins_with_two) {
    text.classes.push_back(without_module(words.back()));
  }
  return text;
}

}  // namespace dexlab::retrace
