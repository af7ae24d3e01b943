// The mapping of dexlab-d8.
#include <map>
#include <set>
#include <tuple>

#include "compiler/driver/reports/mapping_output.h"
#include "compiler/driver/reports/reports.h"
#include "formats/dex/model/method_descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/mapping/lines.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kSynthesized = R"(# {"id":"com.android.tools.r8.synthesized"})";
constexpr std::string_view kResidualSignature = "com.android.tools.r8.residualsignature";
constexpr std::string_view kMemberIndent = "    ";
constexpr std::string_view kCommentIndent = "      ";

struct ClassLines {
  std::string original_name;
  /// Those after the class's own line, without their ends.
  std::vector<std::string> lines;
};

/// By the name in the output.
using Classes = std::map<std::string, ClassLines>;

/// The text has been checked by the reader of mappings. Its header is left out.
Classes split_into_classes(std::string_view text) {
  Classes classes;
  ClassLines* current = nullptr;
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    const bool is_comment = line.starts_with('#');
    if (!is_comment) line = trim(line.substr(0, line.find(" #")));
    if (!is_comment && line.ends_with(':')) {
      const size_t arrow = line.rfind("->");
      current = &classes[std::string(trim(line.substr(arrow + 2, line.size() - arrow - 3)))];
      current->original_name = trim(line.substr(0, arrow));
    } else if (current != nullptr && !line.empty()) {
      const bool is_of_class = current->lines.empty() || current->lines.back().starts_with('#');
      const std::string_view indent =
          is_comment ? (is_of_class ? "" : kCommentIndent) : kMemberIndent;
      current->lines.push_back(std::string(indent).append(line));
    }
  }
  return classes;
}

class Mapper {
 public:
  explicit Mapper(Compilation& compilation)
      : compilation_(compilation), symbols_(compilation.symbols) {
    const std::optional<Input>& mapping = compilation.options.mapping;
    if (mapping) given_ = split_into_classes(compilation.text_of(*mapping));
    classes_ = given_;
  }

  Classes run() {
    for (const ProgramClass& item : compilation_.classes) {
      if (item.compiled) add_class(item);
    }
    return std::move(classes_);
  }

 private:
  using Lines = std::vector<std::string>;

  std::string original_name(dex::TypeId type) const {
    const std::string name = symbols_.describe(type);
    const size_t brackets = std::min(name.find('['), name.size());
    const auto found = given_.find(name.substr(0, brackets));
    return found == given_.end() ? name : found->second.original_name + name.substr(brackets);
  }

  std::string name_of(dex::MethodId id) const {
    return dex::mutf8_to_utf8(symbols_[symbols_[id].name]);
  }

  std::vector<MethodSource> sources_of(const dex::Class& cls) const {
    std::vector<MethodSource> sources;
    for (const dex::Method& method : cls.methods) {
      const auto found = compilation_.method_sources.find(method.id);
      if (found != compilation_.method_sources.end()) sources.push_back(found->second);
    }
    std::ranges::sort(sources, {}, [&](const MethodSource& source) {
      return std::tuple(symbols_[symbols_[source.id].name], source.first_line,
                        descriptor_of(symbols_, symbols_[source.id].proto));
    });
    return sources;
  }

  void add_class(const ProgramClass& item) {
    const dex::Class& cls = *item.cls;
    const std::string name = symbols_.describe(cls.type);
    const auto [place, is_new] = classes_.try_emplace(name, ClassLines{name});
    Lines& lines = place->second.lines;
    if (is_new && cls.source_file != dex::StringId::kNone &&
        !given_.contains(symbols_.describe(item.owner))) {
      lines.push_back(fmt::format(R"(# {{"id":"sourceFile","fileName":{}}})",
                                  json_quoted(dex::mutf8_to_utf8(symbols_[cls.source_file]))));
    }
    if (is_new && item.is_helper()) lines.emplace_back(kSynthesized);

    const std::vector<MethodSource> sources = sources_of(cls);
    const auto is_unchanged = [](const MethodSource& source) {
      return source.original == source.id;
    };
    if (std::ranges::all_of(sources, is_unchanged)) return;
    // A frame has only a name and a line. So a made method must not claim the name of a real one,
    // and two entries with one name and range would be read as a call that was inlined.
    std::set<dex::StringId> real_names;
    for (const MethodSource& source : sources) {
      if (source.original != dex::MethodId::kNone) real_names.insert(symbols_[source.id].name);
    }
    std::set<std::tuple<dex::StringId, uint32_t, uint32_t>> ranges;
    for (const MethodSource& source : sources) {
      const dex::StringId method_name = symbols_[source.id].name;
      if (source.original == dex::MethodId::kNone) {
        if (!real_names.contains(method_name)) add_made_method(source.id, lines);
      } else if (!(is_unchanged(source) && given_.contains(name)) &&
                 (source.last_line == 0 ||
                  ranges.emplace(method_name, source.first_line, source.last_line).second)) {
        add_real_method(source, lines);
      }
    }
  }

  /// "void a.B.f(int,long)", with the holder only if it is not `holder`.
  std::string signature_of(dex::MethodId id, dex::TypeId holder) const {
    const dex::MethodRef& method = symbols_[id];
    std::string parameters;
    for (const dex::TypeId type : symbols_.parameters(method.proto)) {
      parameters.append(parameters.empty() ? "" : ",").append(original_name(type));
    }
    return fmt::format("{} {}{}({})", original_name(symbols_[method.proto].return_type),
                       method.holder == holder ? "" : original_name(method.holder) + ".",
                       name_of(id), parameters);
  }

  void add_made_method(dex::MethodId id, Lines& lines) const {
    lines.push_back(fmt::format("{}{} -> {}", kMemberIndent, signature_of(id, symbols_[id].holder),
                                name_of(id)));
    lines.push_back(fmt::format("{}{}", kCommentIndent, kSynthesized));
  }

  void add_real_method(const MethodSource& source, Lines& lines) const {
    const dex::MethodRef& method = symbols_[source.id];
    if (!try_to_copy_given_lines(source, lines)) {
      const std::string range = fmt::format("{}:{}", source.first_line, source.last_line);
      const std::string signature = signature_of(source.original, method.holder);
      lines.push_back(fmt::format(
          "{}{} -> {}", kMemberIndent,
          source.last_line == 0 ? signature : fmt::format("{0}:{1}:{0}", range, signature),
          name_of(source.id)));
    }
    if (method.proto == symbols_[source.original].proto) return;
    lines.push_back(
        fmt::format(R"({}# {{"id":"{}","signature":{}}})", kCommentIndent, kResidualSignature,
                    json_quoted(dex::mutf8_to_utf8(descriptor_of(symbols_, method.proto)))));
  }

  /// Repeats what the given mapping says about a method, for the place that it has moved to.
  bool try_to_copy_given_lines(const MethodSource& source, Lines& lines) const {
    const auto given = given_.find(symbols_.describe(symbols_[source.original].holder));
    if (given == given_.end()) return false;
    const std::string old_name = name_of(source.original);
    const size_t before = lines.size();
    bool is_copying = false;
    for (const std::string& line : given->second.lines) {
      if (trim(line).starts_with('#')) {
        if (is_copying && line.find(kResidualSignature) == kNone) lines.push_back(line);
        continue;
      }
      const MappingLine parts = MappingLine::parse(line);
      const LineRange range = LineRange::parse(parts.new_lines).value_or(LineRange{});
      is_copying = parts.kind == MappingLine::Kind::kMethod && parts.new_name == old_name &&
                   (range.last == 0 || source.last_line == 0 ||
                    (range.first <= source.last_line && source.first_line <= range.last));
      if (!is_copying) continue;
      const bool has_moved = symbols_[source.original].holder != symbols_[source.id].holder;
      lines.push_back(
          fmt::format("{}{}{} {}{}({}){} -> {}", kMemberIndent, parts.new_lines, parts.type,
                      has_moved && parts.holder().empty() ? given->second.original_name + "." : "",
                      parts.name, parts.parameters, parts.old_lines, name_of(source.id)));
    }
    return lines.size() != before;
  }

  const Compilation& compilation_;
  const dex::Symbols& symbols_;
  Classes given_;
  Classes classes_;
};

}  // namespace

OutputMapping map_output(Compilation& compilation) {
  Arena& arena = compilation.arena();
  std::vector<MappedClass> classes;
  for (const auto& [name, mapped] : Mapper(compilation).run()) {
    std::string text = fmt::format("{} -> {}:\n", mapped.original_name, name);
    for (const std::string& line : mapped.lines) text.append(line).push_back('\n');
    classes.push_back({arena.copy_text(name), arena.copy_text(text)});
  }
  return {std::move(classes), "dexlab-d8", compilation.min_api};
}

}  // namespace dexlab::compiler
