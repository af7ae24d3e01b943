#include "formats/mapping/lines.h"

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace dexlab {
namespace {

using Kind = MappingLine::Kind;

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kArrow = "->";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

MappingLine malformed(std::string_view cause) { return {.kind = Kind::kMalformed, .name = cause}; }

MappingLine parse_member(std::string_view left, std::string_view new_name) {
  size_t type = 0;
  while (type < left.size() && (is_digit(left[type]) || left[type] == ':' || is_blank(left[type])))
    ++type;
  size_t space = type;
  while (space < left.size() && !is_blank(left[space])) ++space;
  MappingLine line{.new_name = new_name, .type = left.substr(type, space - type)};

  const size_t open = left.find('(');
  if (open == kNone) {
    if (std::ranges::none_of(left, is_blank)) return malformed("a class's line must end with ':'");
    line.kind = Kind::kField;
    line.name = trim(left.substr(space));
    return line;
  }
  const size_t close = left.rfind(')');
  if (open < space || close == kNone || close < open) {
    return malformed("the method is not of the form 'type name(types) -> name'");
  }
  line.kind = Kind::kMethod;
  line.name = trim(left.substr(space, open - space));
  line.parameters = left.substr(open + 1, close - open - 1);
  line.new_lines = left.substr(0, type);
  line.old_lines = left.substr(close + 1);
  return line;
}

}  // namespace

MappingLine MappingLine::parse(std::string_view line) {
  line = trim(line);
  if (line.empty()) return {};
  if (line.starts_with('#')) return {.kind = Kind::kComment, .name = trim(line.substr(1))};
  const size_t arrow = line.rfind(kArrow);
  if (arrow == kNone) return malformed("it has no '->'; is this an R8 or ProGuard mapping?");
  const std::string_view left = trim(line.substr(0, arrow));
  std::string_view right = trim(line.substr(arrow + kArrow.size()));
  if (const size_t comment = right.find(" #"); comment != kNone) {
    right = trim(right.substr(0, comment));
  }
  if (left.empty() || right.empty() || right == ":") {
    return malformed("a name is missing beside '->'");
  }
  if (!right.ends_with(':')) return parse_member(left, right);
  return {.kind = Kind::kClass, .name = left, .new_name = trim(right.substr(0, right.size() - 1))};
}

std::string_view MappingLine::holder() const {
  const size_t dot = name.rfind('.');
  return name.substr(0, dot == kNone ? 0 : dot);
}

std::optional<LineRange> LineRange::parse(std::string_view text) {
  const auto* next = std::ranges::find_if(text, is_digit);
  if (next == text.end()) return std::nullopt;
  uint32_t first = 0;
  next = std::from_chars(next, text.end(), first).ptr;
  uint32_t last = first;
  std::from_chars(std::find_if(next, text.end(), is_digit), text.end(), last);
  return LineRange{first, last};
}

}  // namespace dexlab
