#include "formats/mapping/mapping.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "formats/mapping/mapping_hash.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kArrow = "->";

/// "1:5:void a.B.f(int):10:14 -> g"
struct MethodLine {
  MethodMapping method;
  std::string_view new_lines;
  bool has_old_lines = false;

  /// Inlining is written as a stack of lines over the same range, with the real method last.
  bool is_inlined_into(const MethodLine& next) const {
    return !new_lines.empty() && new_lines == next.new_lines &&
           method.new_name == next.method.new_name && (has_old_lines || next.has_old_lines);
  }
};

/// Of a range such as "1:5:".
int64_t extent_of(std::string_view range) {
  uint32_t first = 0;
  uint32_t last = 0;
  const char* colon = std::from_chars(range.begin(), range.end(), first).ptr;
  if (colon != range.end()) std::from_chars(colon + 1, range.end(), last);
  return last > first ? int64_t{last} - first + 1 : 1;
}

std::optional<MethodLine> parse_method(std::string_view left, std::string_view new_name) {
  const size_t type = left.find_first_not_of("0123456789: ");
  const size_t space = left.find_first_of(" \t", type);
  const size_t open = left.find('(', space);
  const size_t close = left.rfind(')');
  if (open == kNone || close == kNone || close < open) return std::nullopt;
  return MethodLine{{.new_name = new_name,
                     .name = trim(left.substr(space, open - space)),
                     .parameters = left.substr(open + 1, close - open - 1),
                     .return_type = left.substr(type, space - type),
                     .extent = extent_of(left.substr(0, type))},
                    left.substr(0, type),
                    close + 1 < left.size()};
}

/// The quoted value after a key in R8's metadata, which older versions write with single quotes.
/// Ids and descriptors hold neither quotes nor escapes.
std::string_view metadata_value(std::string_view comment, std::string_view key) {
  constexpr std::string_view kQuotes = "\"'";
  for (size_t at = comment.find(key); at != kNone; at = comment.find(key, at + 1)) {
    if (kQuotes.find(comment[at - 1]) == kNone) continue;
    const size_t open = comment.find_first_of(kQuotes, comment.find(':', at));
    if (open == kNone) break;
    return comment.substr(open + 1, comment.find(comment[open], open + 1) - open - 1);
  }
  return {};
}

}  // namespace

class Mapping::Parser {
 public:
  explicit Parser(Mapping& mapping) : mapping_(mapping) {}

  void parse() {
    for (const std::string_view line : split_lines(mapping_.text_)) {
      ++line_number_;
      parse_line(trim(line));
    }
    end_method();
  }

 private:
  void parse_line(std::string_view line) {
    if (line.empty()) return;
    if (line.starts_with('#')) return parse_comment(line);
    const size_t arrow = line.rfind(kArrow);
    if (arrow == kNone) refuse("it has no '->'; is this an R8 or ProGuard mapping?");
    const std::string_view left = trim(line.substr(0, arrow));
    std::string_view right = trim(line.substr(arrow + kArrow.size()));
    if (const size_t comment = right.find(" #"); comment != kNone) {
      right = trim(right.substr(0, comment));
    }
    if (left.empty() || right.empty() || right == ":") refuse("a name is missing beside '->'");

    if (right.ends_with(':')) return begin_class(left, trim(right.substr(0, right.size() - 1)));
    if (left.find_first_of(" \t") == kNone) refuse("a class's line must end with ':'");
    if (class_ == nullptr) refuse("a member comes before any class");
    after_class_line_ = false;
    if (left.find('(') == kNone) return end_method();  // A field.

    const std::optional<MethodLine> next = parse_method(left, right);
    if (!next) refuse("the method is not of the form 'type name(types) -> name'");
    if (method_ && !method_->is_inlined_into(*next)) end_method();
    method_ = next;
  }

  void parse_comment(std::string_view line) {
    constexpr std::string_view kMapId = "pg_map_id:";
    const std::string_view comment = trim(line.substr(1));
    if (comment.starts_with(kMapId)) mapping_.ids_.push_back(trim(comment.substr(kMapId.size())));
    if (!comment.starts_with('{')) return;
    const std::string_view id = metadata_value(comment, "id");
    if (id == "com.android.tools.r8.synthesized" && after_class_line_) {
      class_->is_synthesized = true;
    } else if (id == "com.android.tools.r8.residualsignature" && method_) {
      method_->method.residual_signature = metadata_value(comment, "signature");
    }
  }

  void begin_class(std::string_view name, std::string_view new_name) {
    end_method();
    class_ = &mapping_.classes_.try_emplace(new_name, ClassMapping{name}).first->second;
    if (class_->name != name) {
      refuse(fmt::format("both {} and {} are renamed to {}", class_->name, name, new_name));
    }
    after_class_line_ = true;
  }

  /// A method has a line for each range of its code, and its residual signature after only one.
  void end_method() {
    if (!method_) return;
    MethodMapping method = method_->method;
    method_.reset();
    if (!class_->methods.empty()) {
      MethodMapping& last = class_->methods.back();
      const bool same = last.new_name == method.new_name && last.name == method.name &&
                        last.parameters == method.parameters &&
                        last.return_type == method.return_type;
      if (same && method.residual_signature.empty()) {
        last.extent += method.extent;
        return;
      }
      if (same && last.residual_signature.empty()) {
        method.extent += last.extent;
        class_->methods.pop_back();
      }
    }
    class_->methods.push_back(method);
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    const bool is_damaged = !mapping_.matches_its_hash().value_or(true);
    fail("{}, line {}: {}{}", mapping_.origin_, line_number_, cause,
         is_damaged ? " (the file is cut short or was edited)" : "");
  }

  Mapping& mapping_;
  size_t line_number_ = 0;
  ClassMapping* class_ = nullptr;
  bool after_class_line_ = false;
  std::optional<MethodLine> method_;
};

Mapping::Mapping(std::string text, std::string origin)
    : text_(std::move(text)), origin_(std::move(origin)) {
  Parser(*this).parse();
}

std::optional<bool> Mapping::matches_its_hash() const { return matches_own_hash(text_); }

const ClassMapping* Mapping::find(std::string_view new_name) const {
  const auto found = classes_.find(new_name);
  return found == classes_.end() ? nullptr : &found->second;
}

}  // namespace dexlab
