#include "formats/mapping/mapping.h"

#include <algorithm>
#include <optional>

#include "formats/mapping/lines.h"
#include "formats/mapping/mapping_hash.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab {
namespace {

constexpr size_t kNone = std::string_view::npos;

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

MethodLine method_line(const MappingLine& line) {
  const int64_t extent = LineRange::parse(line.new_lines).value_or(LineRange{}).size();
  return {{.new_name = line.new_name,
           .name = line.name,
           .parameters = line.parameters,
           .return_type = line.type,
           .extent = std::max<int64_t>(extent, 1)},
          line.new_lines,
          !line.old_lines.empty()};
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
      add(MappingLine::parse(line));
    }
    end_method();
  }

 private:
  void add(const MappingLine& line) {
    using Kind = MappingLine::Kind;
    if (line.kind == Kind::kEmpty) return;
    if (line.kind == Kind::kMalformed) refuse(line.name);
    if (line.kind == Kind::kComment) return parse_comment(line.name);
    if (line.kind == Kind::kClass) return begin_class(line.name, line.new_name);
    if (class_ == nullptr) refuse("a member comes before any class");
    after_class_line_ = false;
    if (line.kind == Kind::kField) {
      class_->fields.push_back({line.new_name, line.name, line.type});
      return end_method();
    }
    const MethodLine next = method_line(line);
    if (method_ && !method_->is_inlined_into(next)) end_method();
    method_ = next;
  }

  void parse_comment(std::string_view comment) {
    constexpr std::string_view kMapId = "pg_map_id:";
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
    const auto [place, is_new] =
        mapping_.classes_.try_emplace(new_name, ClassMapping{name, new_name});
    class_ = &place->second;
    if (is_new && !new_name.starts_with(kRemovedClassPrefix)) mapping_.order_.push_back(class_);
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
