// The rules that ask instead of keeping.
#include <fmt/core.h>

#include <set>

#include "compiler/shrink/describe.h"
#include "compiler/shrink/report/findings.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using keep_rules::RuleKind;

std::optional<Item> live_form_of(const Trace& trace, Item original) {
  if (trace.program.is_waiting(holder_of(original, trace.symbols))) return std::nullopt;
  for (const Item form : trace.program.desugared_forms(original)) {
    if (trace.facts.holds({Fact::Kind::kLive, form})) return form;
  }
  return std::nullopt;
}

std::string explain_name(const Trace& trace, std::span<const Match> matches, Item original,
                         Item form) {
  std::string text;
  for (const Match& match : matches) {
    const keep_rules::Rule& rule = trace.rules.rules[match.rule];
    if (match.item == original && rule.is_keep() && !rule.modifiers.allows_obfuscation) {
      text += "|- keeps its name by the rule at " + position_of(rule) + "\n";
    }
  }
  if (text.empty()) {
    text = (trace.pins.get(form) & kPinName) != 0
               ? "|- keeps its name, as reflection, native code or the runtime looks for it\n"
               : "|- can be renamed, unless it overrides or encloses something that cannot\n";
  }
  return describe(original, trace.symbols) + "\n" + text;
}

}  // namespace

std::string answer_questions(const Trace& trace, std::span<const Match> matches, Reasons& reasons) {
  std::string text;
  std::set<std::tuple<RuleKind, Item::Kind, uint32_t>> answered;
  for (const Match& match : matches) {
    const RuleKind kind = trace.rules.rules[match.rule].kind;
    if ((kind != RuleKind::kWhyAreYouKeeping && kind != RuleKind::kWhyAreYouNotObfuscating) ||
        !answered.emplace(kind, match.item.kind, match.item.id).second) {
      continue;
    }
    const std::optional<Item> form = live_form_of(trace, match.item);
    if (!form && kind == RuleKind::kWhyAreYouKeeping && reasons.has_chain(match.item)) {
      text +=
          "The optimiser has inlined, merged or removed " + reasons.explain(match.item, match.item);
    } else if (!form) {
      text += "Nothing is keeping " + describe(match.item, trace.symbols) + "\n";
    } else if (kind == RuleKind::kWhyAreYouKeeping) {
      text += reasons.explain(match.item, *form);
    } else {
      text += explain_name(trace, matches, match.item, *form);
    }
  }
  return text;
}

std::string check_discarded(const Trace& trace, std::span<const Match> matches, Reasons& reasons,
                            std::vector<Finding>& into) {
  std::string chains;
  for (const Match& match : matches) {
    const keep_rules::Rule& rule = trace.rules.rules[match.rule];
    if (rule.kind != RuleKind::kCheckDiscard) continue;
    if (const std::optional<Item> form = live_form_of(trace, match.item)) {
      chains += reasons.explain(match.item, *form);
      into.push_back({Finding::Kind::kNotDiscarded,
                      fmt::format("{}: -checkdiscard: item {} was not discarded", position_of(rule),
                                  describe(match.item, trace.symbols))});
    }
  }
  return chains;
}

}  // namespace dexlab::shrink
