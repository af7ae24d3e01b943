#include "compiler/driver/shrink/keep_report.h"

#include "compiler/driver/reports/reports.h"
#include "compiler/driver/shrink/data_resources.h"
#include "compiler/driver/shrink/dex_weights.h"
#include "compiler/shrink/outcome.h"
#include "formats/keep_rules/configuration.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

constexpr std::string_view kJsonBeginning = R"({"keep_rules":[)";
constexpr std::string_view kTextBeginning = "What each keep rule alone keeps";

/// By the origin of a file of rules.
std::unordered_map<std::string, std::string> libraries_by_origin(const Compilation& compilation) {
  std::unordered_map<std::string, std::string> libraries;
  for (const classfile::DataFile& file : compilation.data_resources->files) {
    if (file.is_rules_of_aar || file.name.starts_with("META-INF/")) {
      libraries.emplace(file.origin(), file.input);
    }
  }
  return libraries;
}

/// On one line, without comments.
std::string one_line(std::string_view text) {
  std::string joined;
  for (const std::string_view line : split_lines(text)) {
    for (const char c : std::string(line.substr(0, line.find('#'))) + ' ') {
      const bool is_space = static_cast<unsigned char>(c) <= ' ';
      if (!is_space || (!joined.empty() && joined.back() != ' ')) joined += is_space ? ' ' : c;
    }
  }
  return std::string(trim(joined));
}

std::string with_commas(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string describe(const keep_rules::Rule& rule, size_t indent) {
  return fmt::format("{}:{}\n{:{}}{}\n", rule.origin, rule.line, "", indent, one_line(rule.text));
}

}  // namespace

std::vector<WeighedRule> weigh_rules(Compilation& compilation) {
  const std::vector<keep_rules::Rule>& rules = compilation.rules->rules;
  const auto libraries = libraries_by_origin(compilation);
  DexWeights weights(compilation);
  std::vector<WeighedRule> weighed;
  for (size_t i = 0; i < rules.size(); ++i) {
    if (!rules[i].is_keep()) continue;
    WeighedRule& rule = weighed.emplace_back(WeighedRule{&rules[i]});
    if (const auto found = libraries.find(rules[i].origin); found != libraries.end()) {
      rule.library = found->second;
    }
    if (compilation.shrunk == nullptr) continue;
    const shrink::RuleEffect& effect = compilation.shrunk->rules.at(i);
    const auto count = [&](shrink::Item::Kind kind) {
      return std::ranges::count(effect.kept_alone, kind, &shrink::Item::kind);
    };
    rule.has_matched = effect.has_matched;
    rule.bytes = weights.saved_without(effect.kept_alone);
    rule.classes = count(shrink::Item::Kind::kClass);
    rule.fields = count(shrink::Item::Kind::kField);
    rule.methods = count(shrink::Item::Kind::kMethod);
  }
  std::ranges::stable_sort(weighed, std::greater(), &WeighedRule::bytes);
  return weighed;
}

std::string keep_report_json(std::span<const WeighedRule> rules) {
  std::string json(kJsonBeginning);
  for (const WeighedRule& weighed : rules) {
    const keep_rules::Rule& rule = *weighed.rule;
    json += &weighed == rules.data() ? "\n" : ",\n";
    json += fmt::format(
        R"({{"rule":{},"file":{},"line":{},"library":{},"matches":{},"bytes":{},"classes":{},)"
        R"("fields":{},"methods":{}}})",
        json_quoted(one_line(rule.text)), json_quoted(rule.origin), rule.line,
        weighed.library.empty() ? "null" : json_quoted(weighed.library), weighed.has_matched,
        weighed.bytes, weighed.classes, weighed.fields, weighed.methods);
  }
  return json + "\n]}\n";
}

std::string keep_report_text(std::span<const WeighedRule> rules) {
  constexpr std::string_view kColumns = "{:>11}  {:>7}  {:>7}  {:>7}  ";
  constexpr size_t kColumnsWidth = 40;
  std::string keeping;
  std::string redundant;
  std::string unmatched;
  for (const WeighedRule& rule : rules) {
    if (rule.bytes == 0) {
      (rule.has_matched ? redundant : unmatched) += "  " + describe(*rule.rule, 4);
      continue;
    }
    keeping += fmt::format(kColumns, with_commas(rule.bytes), with_commas(rule.classes),
                           with_commas(rule.methods), with_commas(rule.fields));
    keeping += describe(*rule.rule, kColumnsWidth + 2);
  }
  std::string text = fmt::format(
      "{}: the DEX bytes that would go without it.\nWhat two rules both keep counts for "
      "neither.\n\n",
      kTextBeginning);
  text += keeping.empty()
              ? "No rule keeps anything alone.\n"
              : fmt::format(kColumns, "Bytes", "Classes", "Methods", "Fields") + "Rule\n" + keeping;
  if (!redundant.empty()) {
    text += "\nThese match, but what they match would stay without them. They may keep names.\n\n";
    text += redundant;
  }
  if (!unmatched.empty()) text += "\nThese match nothing.\n\n" + unmatched;
  return text;
}

bool is_keep_report(std::string_view beginning) {
  return beginning.starts_with(kJsonBeginning) || beginning.starts_with(kTextBeginning);
}

}  // namespace dexlab::compiler
