#include "formats/keep_rules/specifications.h"

#include <algorithm>
#include <span>

#include "formats/dex/model/format.h"
#include "support/error.h"

namespace dexlab::keep_rules {
namespace {

using Subject = Pattern::Subject;
using enum dex::AccessFlag;

struct Flag {
  std::string_view word;
  uint32_t bit;
};

constexpr Flag kClassFlags[] = {
    {"public", kAccPublic}, {"final", kAccFinal}, {"abstract", kAccAbstract}};
constexpr Flag kMemberFlags[] = {{"public", kAccPublic},       {"private", kAccPrivate},
                                 {"protected", kAccProtected}, {"static", kAccStatic},
                                 {"final", kAccFinal},         {"abstract", kAccAbstract},
                                 {"native", kAccNative},       {"synchronized", kAccSynchronized},
                                 {"volatile", kAccVolatile},   {"transient", kAccTransient},
                                 {"strictfp", kAccStrict},     {"synthetic", kAccSynthetic},
                                 {"bridge", kAccBridge},       {"constructor", kAccConstructor}};

bool is_pattern_byte(char byte) {
  switch (byte) {
    case '.':
    case '*':
    case '?':
    case '%':
    case '[':
    case ']':
    case '<':
    case '>': return true;
    default: return is_name_byte(byte);
  }
}

bool is_initializer(std::string_view name) { return name == "<init>" || name == "<clinit>"; }

/// Refuses angle brackets that are no back-reference, such as those of generic types.
void check_brackets(const Pattern& pattern, Scanner& scanner, size_t offset) {
  if (pattern.text.find_first_of("<>") == std::string::npos) return;
  if (pattern.subject == Subject::kMember && is_initializer(pattern.text)) return;
  for (const std::string_view literal : pattern.literals()) {
    if (literal.find_first_of("<>") == std::string_view::npos) continue;
    scanner.fail_at(
        offset, fmt::format("'{}' has angle brackets that are no back-reference; {}", pattern.text,
                            pattern.subject == Subject::kMember
                                ? "only <init> and <clinit> may have them"
                                : "write a generic type without its arguments"));
  }
  if (std::ranges::count(pattern.back_references(), UINT32_MAX) != 0) {
    scanner.fail_at(offset, "back-references count from <1>");
  }
}

/// A name as it is written, before it is known whether it is that of a type or of a member.
struct Word {
  std::string_view text;
  size_t offset = 0;
  bool is_negated = false;
};

Word read_word(Scanner& scanner, std::string_view wanted, bool allows_negation) {
  Word word{.offset = scanner.start()};
  word.is_negated = allows_negation && scanner.accept("!");
  word.text = scanner.take_maybe_quoted([](char byte) { return is_pattern_byte(byte); });
  if (allows_negation && !word.is_negated && word.text.starts_with('!')) {
    word.is_negated = true;
    word.text.remove_prefix(1);
  }
  if (word.text.empty()) scanner.fail_expected(wanted);
  const bool has_slash = scanner.peek() == '/' && scanner.start() == scanner.end();
  if (has_slash) scanner.fail_at(word.offset, "write this name with dots, not slashes");
  if (!std::ranges::all_of(word.text, [](char byte) { return is_pattern_byte(byte); })) {
    scanner.fail_at(word.offset, fmt::format("expected {} between the quotes", wanted));
  }
  const auto is_wildcard = [](char byte) { return byte == '*' || byte == '?'; };
  if (static_cast<size_t>(std::ranges::count_if(word.text, is_wildcard)) > Pattern::kMaxWildcards) {
    scanner.fail_at(word.offset,
                    fmt::format("a name may have at most {} wildcards", Pattern::kMaxWildcards));
  }
  return word;
}

Pattern pattern_of(const Word& word, Subject subject, Scanner& scanner) {
  Pattern pattern = Pattern::of(word.text, subject);
  pattern.is_negated = word.is_negated;
  check_brackets(pattern, scanner, word.offset);
  return pattern;
}

Pattern read_class_name(Scanner& scanner, bool allows_negation = false) {
  return pattern_of(read_word(scanner, "a class name", allows_negation), Subject::kClass, scanner);
}

/// Leaves "@interface" unread.
bool read_annotation(Scanner& scanner, std::vector<Pattern>& annotations) {
  const size_t before = scanner.end();
  if (!scanner.accept("@")) return false;
  if (scanner.accept_word("interface")) {
    scanner.rewind(before);
    return false;
  }
  annotations.push_back(read_class_name(scanner));
  return true;
}

bool read_flag(Scanner& scanner, std::span<const Flag> flags, AccessCondition& access) {
  const size_t before = scanner.end();
  uint32_t& bits = scanner.accept("!") ? access.forbidden : access.required;
  for (const Flag& flag : flags) {
    if (!scanner.accept_word(flag.word)) continue;
    bits |= flag.bit;
    return true;
  }
  scanner.rewind(before);
  return false;
}

AssumedValue read_value(Scanner& scanner) {
  using enum AssumedValue::Kind;
  if (scanner.accept_word("true")) return {.kind = kBoolean, .min = 1, .max = 1};
  if (scanner.accept_word("false")) return {.kind = kBoolean};
  if (scanner.accept_word("null")) return {.kind = kNull};
  if (scanner.peek() == '"') return {.kind = kString, .text = scanner.take_string_literal()};
  if (const auto min = scanner.take_integer()) {
    const auto max = scanner.accept("..") ? scanner.take_integer() : min;
    if (!max) scanner.fail_expected("the number that ends the range");
    return {.kind = kRange, .min = *min, .max = *max};
  }
  const bool is_non_null = scanner.accept("@NonNull") || scanner.accept("_NONNULL_");
  const size_t before = scanner.end();
  const auto field = scanner.take([](char byte) { return is_name_byte(byte) || byte == '.'; });
  if (field.empty() && is_non_null) return {.kind = kNonNull};
  if (field.find('.') == std::string_view::npos || field.starts_with('.') || field.ends_with('.')) {
    scanner.rewind(before);
    scanner.fail_expected("true, false, null, a number, a string, or a field with its class");
  }
  return {.kind = kField, .text = std::string(field), .is_non_null = is_non_null};
}

class MemberReader {
 public:
  MemberReader(Scanner& scanner, bool allows_values)
      : scanner_(scanner), allows_values_(allows_values) {}

  MemberSpecification read() && {
    while (read_annotation(scanner_, member_.annotations) ||
           read_flag(scanner_, kMemberFlags, member_.access)) {
    }
    if (scanner_.peek() == '!') {
      scanner_.fail_at(scanner_.start(), "only a flag or a member's name can be negated here");
    }
    if (scanner_.accept("<fields>")) {
      member_.kind = Kind::kAllFields;
    } else if (scanner_.accept("<methods>")) {
      member_.kind = Kind::kAllMethods;
    } else {
      read_signature();
    }
    scanner_.expect(";");
    return std::move(member_);
  }

 private:
  using Kind = MemberSpecification::Kind;

  void read_signature() {
    Word name = read_word(scanner_, "a member or '}'", false);
    if (name.text == "*" && scanner_.peek() == ';') return;
    if (scanner_.peek() != '(' && !is_initializer(name.text)) {
      member_.type = pattern_of(name, Subject::kType, scanner_);
      name = read_word(scanner_, "the member's name after its type", true);
      if (is_initializer(name.text) && member_.type->text != "void") {
        scanner_.fail_at(name.offset, fmt::format("{} can only have the type void", name.text));
      }
    }
    member_.name = pattern_of(name, Subject::kMember, scanner_);
    const bool is_method = scanner_.peek() == '(' || is_initializer(name.text);
    member_.kind = is_method ? Kind::kMethod : Kind::kField;
    if (is_method) read_parameters();
    if (accept_value("return")) member_.result = read_value(scanner_);
  }

  void read_parameters() {
    scanner_.expect("(");
    if (scanner_.accept(")")) return;
    member_.takes_any_parameters = scanner_.accept("...");
    if (!member_.takes_any_parameters) {
      do {
        const Word type = read_word(scanner_, "a parameter's type", false);
        const uint32_t position = member_.parameters.size();
        member_.parameters.push_back(pattern_of(type, Subject::kType, scanner_));
        if (accept_value("=")) member_.arguments.emplace_back(position, read_value(scanner_));
      } while (scanner_.accept(","));
    }
    scanner_.expect(")");
  }

  bool accept_value(std::string_view introduction) {
    const size_t offset = scanner_.start();
    if (!scanner_.accept(introduction)) return false;
    if (!allows_values_) scanner_.fail_at(offset, "only the -assume rules can give a value");
    return true;
  }

  Scanner& scanner_;
  const bool allows_values_;
  MemberSpecification member_;
};

ClassSpecification::Kind read_class_kind(Scanner& scanner) {
  using enum ClassSpecification::Kind;
  if (scanner.accept_word("class")) return kClass;
  if (scanner.accept_word("interface")) return kInterface;
  if (scanner.accept_word("enum")) return kEnum;
  if (scanner.accept("@") && scanner.accept_word("interface")) return kAnnotation;
  scanner.fail_expected("class, interface, @interface or enum");
}

}  // namespace

PatternList read_class_names(Scanner& scanner) {
  PatternList list;
  do {
    // A name may have a hyphen, but this is the next option, after a comma too many.
    if (scanner.peek() == '-') scanner.fail_expected("a class name");
    list.patterns.push_back(read_class_name(scanner, true));
  } while (scanner.accept(","));
  return list;
}

ClassSpecification read_class_specification(Scanner& scanner, bool allows_values) {
  ClassSpecification specification;
  while (read_annotation(scanner, specification.annotations) ||
         read_flag(scanner, kClassFlags, specification.access)) {
  }
  specification.is_kind_negated = scanner.accept("!");
  specification.kind = read_class_kind(scanner);
  specification.names = read_class_names(scanner);
  if (scanner.accept_word("extends") || scanner.accept_word("implements")) {
    while (read_annotation(scanner, specification.supertype_annotations)) {
    }
    specification.supertype = read_class_name(scanner);
  }
  if (scanner.accept("{")) {
    while (!scanner.accept("}")) {
      if (scanner.peek() == '-') scanner.fail_expected("a member or '}'");
      specification.members.push_back(MemberReader(scanner, allows_values).read());
    }
  }
  return specification;
}

void link_back_references(Rule& rule, Scanner& scanner, size_t offset) {
  // A search through a name that repeats its own parts cannot skip what it has tried.
  constexpr size_t kMaxPartsOfRepetition = 4;
  std::vector<bool> is_negated;
  bool has_back_reference = false;
  const auto link = [&](Pattern& pattern) {
    pattern.first_wildcard = is_negated.size();
    if (!has_back_reference) {
      is_negated.resize(is_negated.size() + pattern.numbered_wildcards(), pattern.is_negated);
    }
    for (const uint32_t position : pattern.back_references()) {
      has_back_reference = true;
      if (position >= is_negated.size()) {
        scanner.fail_at(offset, fmt::format("<{}> names no wildcard: this rule has {} before its "
                                            "first back-reference",
                                            position + 1, is_negated.size()));
      }
      if (is_negated[position]) {
        scanner.fail_at(offset, fmt::format("<{}> names a wildcard of a negated name, which "
                                            "stands for no text",
                                            position + 1));
      }
      if (position >= pattern.first_wildcard &&
          pattern.literals().size() - 1 > kMaxPartsOfRepetition) {
        scanner.fail_at(offset, fmt::format("'{}' refers back to itself, so it may have at most "
                                            "{} wildcards and back-references",
                                            pattern.text, kMaxPartsOfRepetition));
      }
    }
  };
  for_each_pattern(*rule.condition, link);
  for_each_pattern(rule.target, link);
  if (has_back_reference) rule.capture_count = is_negated.size();
}

}  // namespace dexlab::keep_rules
