// The indexes only save time: with them, random rules match what they match on every class in turn.
#include <gmock/gmock.h>

#include <dexlab/timing.h>

#include <random>
#include <set>

#include "compiler/shrink/rules/apply_rule.h"
#include "compiler/shrink_rules/program.h"
#include "support/error.h"

namespace dexlab::shrink {
namespace {

constexpr const char* kJar = "/usr/share/java/okhttp.jar";

/// Each rule is made from a real class and its members, so that many match something.
class RuleWriter {
 public:
  RuleWriter(const TestProgram& program, unsigned seed) : program_(program), random_(seed) {}

  std::string rule() {
    const classfile::Class& cls = any_class();
    const std::string members = member_list(cls);
    const std::string kind =
        pick({"keep", "keepclassmembers", "keepclassmembernames", "keepclasseswithmembers"});
    switch (random_() % 8) {
      case 0:
        return fmt::format("-if {} {} -{} {}", header(cls), members, kind, header(any_class()));
      case 1:
        return fmt::format("-if class ** {} -{} class {} {}", one_in(2) ? members : "", kind,
                           pick({"<1>", "<1>$Builder", "<1>$*", "* extends <1>"}), members);
      case 2: return fmt::format("-identifiernamestring {} {}", header(cls), members);
      default: return fmt::format("-{} {} {}", kind, header(cls), members);
    }
  }

 private:
  bool one_in(unsigned count) { return random_() % count == 0; }
  std::string pick(const std::vector<std::string>& all) { return all[random_() % all.size()]; }

  const classfile::Class& any_class() {
    const dex::TypeId type = program_.types[random_() % program_.types.size()];
    return *program_.hierarchy.find(type, classfile::Detail::kCode).cls;
  }

  std::string blurred(const std::string& name) {
    if (name.find_first_of("<[") != std::string::npos) return name;
    const std::string head = name.substr(0, random_() % name.size());
    const std::string tail = name.substr(random_() % name.size());
    return pick({name, name, head + "**", "**" + tail, "**" + tail.substr(0, 5) + "*", "***"});
  }
  std::string blurred(dex::TypeId type) { return blurred(program_.symbols.describe(type)); }

  std::string annotation(const classfile::Declaration& declaration) {
    if (declaration.annotations.empty() || one_in(3)) return "";
    return "@" + blurred(declaration.annotations[0].type) + " ";
  }

  std::string header(const classfile::Class& cls) {
    const dex::TypeId above = cls.interfaces.empty() ? cls.superclass : cls.interfaces[0];
    std::string text = annotation(cls) + "class ";
    text += one_in(2) ? "*" : blurred(cls.type);
    return one_in(3) ? text + " extends " + blurred(above) : text;
  }

  std::string member_list(const classfile::Class& cls) {
    const dex::Symbols& symbols = program_.symbols;
    std::string text = "{ ";
    if (!cls.fields.empty() && one_in(2)) {
      const classfile::Field& field = cls.fields[random_() % cls.fields.size()];
      text += annotation(field);
      text += blurred(symbols[field.id].type) + " ";
      text += blurred(std::string(symbols[symbols[field.id].name])) + "; ";
    }
    if (!cls.methods.empty() && !one_in(3)) {
      const classfile::Method& method = cls.methods[random_() % cls.methods.size()];
      text += annotation(method);
      text += blurred(std::string(symbols[symbols[method.id].name])) + "(";
      for (const dex::TypeId type : symbols.parameters(symbols[method.id].proto)) {
        if (text.back() != '(') text += ',';
        text += blurred(type);
      }
      text += "); ";
    }
    return text + "}";
  }

  const TestProgram& program_;
  std::mt19937 random_;
};

using Found = std::set<std::tuple<dex::TypeId, Item::Kind, uint32_t>>;

Found found_by(uint32_t rule, const std::vector<Match>& matches) {
  Found found;
  for (const Match& match : std::ranges::equal_range(matches, rule, {}, &Match::rule)) {
    found.emplace(match.matched_class, match.item.kind, match.item.id);
  }
  return found;
}

/// With everything live. No back-reference of these rules names a member's wildcard.
std::vector<Match> match_without_index(uint32_t number, const keep_rules::Configuration& all,
                                       const TestProgram& program, SpecificationMatcher& matcher) {
  const keep_rules::Rule& rule = all.rules[number];
  std::vector<Match> matches;
  keep_rules::Captures captures(rule.capture_count);
  const auto try_every_class = [&] {
    for (const dex::TypeId type : program.types) {
      apply_rule({number, type, &captures}, all, program.types, matcher, matches);
    }
  };
  if (!rule.condition) try_every_class();
  for (size_t i = 0; rule.condition && i < program.types.size(); ++i) {
    if (!matcher.matches(*rule.condition, program.types[i], &captures)) continue;
    const auto cls = program.hierarchy.find(program.types[i], classfile::Detail::kCode);
    const auto is_declared = [&](const keep_rules::MemberSpecification& wanted) {
      const auto fits = [&](const auto& member) {
        return matcher.matches(wanted, member, nullptr);
      };
      return std::ranges::any_of(cls->methods, fits) ||
             std::ranges::any_of(cls->fields, [&](const classfile::Field& field) {
               return field.value == nullptr && fits(field);
             });
    };
    if (!std::ranges::all_of(rule.condition->members, is_declared)) continue;
    try_every_class();
    if (rule.capture_count == 0) break;
  }
  return matches;
}

TEST(Index, ChangesNoMatchAndNeitherDoThreads) {
  SKIP_WITHOUT(kJar);
  TestProgram program(kJar);
  RuleWriter writer(program, 1);
  std::string text;
  for (int i = 0; i < 600; ++i) text += writer.rule() + "\n";
  const keep_rules::Configuration configuration = configuration_of(text);

  const auto match = [&](unsigned threads) {
    timing::Timing timing;
    RuleMatcher matcher(configuration, program.types, program.hierarchy, program.symbols,
                        {threads, timing});
    std::vector<Match> matches = matcher.match_unconditional();
    std::ranges::move(matcher.match_conditional(program.types, [](Item) { return true; }),
                      std::back_inserter(matches));
    return matches;
  };
  std::vector<Match> matches = match(1);
  EXPECT_TRUE(match(8) == matches);

  std::ranges::stable_sort(matches, {}, &Match::rule);
  SpecificationMatcher matcher(program.hierarchy);
  size_t effective = 0;
  for (uint32_t rule = 0; rule < configuration.rules.size(); ++rule) {
    const Found expected =
        found_by(rule, match_without_index(rule, configuration, program, matcher));
    ASSERT_TRUE(found_by(rule, matches) == expected) << configuration.rules[rule].text;
    effective += expected.empty() ? 0 : 1;
  }
  EXPECT_GT(effective, 300u);
}

}  // namespace
}  // namespace dexlab::shrink
