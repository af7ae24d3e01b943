#include "compiler/shrink/report/reasons.h"

#include <fmt/core.h>

#include <queue>

#include "compiler/shrink/describe.h"
#include "formats/keep_rules/configuration.h"
#include "support/text.h"

namespace dexlab::shrink {
namespace {

using Kind = Fact::Kind;

std::string_view words_for(Why why) {
  switch (why) {
    case Why::kCalled: return "is called from";
    case Why::kAccessed: return "is accessed in";
    case Why::kInstantiated: return "is instantiated in";
    case Why::kSupertype: return "is a supertype of";
    case Why::kHolder: return "is needed by";
    case Why::kOverrides: return "is a target of calls to";
    case Why::kOverridesLibrary: return "can be called by the library on an instance of";
    case Why::kInitialises: return "is initialised by the use of";
    case Why::kReflection: return "is found by reflection in";
    case Why::kAnnotates: return "is in an annotation of";
    case Why::kService: return "provides the service";
    case Why::kRuntime: return "is used by the runtime for";
    default: return "is referenced in";
  }
}

}  // namespace

Reasons::Reasons(const Trace& trace) : trace_(trace) {
  for (const auto& [fact, cause] : trace.facts.derivations()) {
    const Node premise = node_of(cause.premise);
    // The condition of an -if rule may have held only before the program was optimised.
    const bool has_condition =
        cause.condition.kind != Kind::kNone &&
        (!cause.condition.is_about_item() || trace.facts.holds(cause.condition));
    const Node condition = has_condition ? node_of(cause.condition) : premise;
    steps_.push_back({node_of(fact), premise, condition});
    consequences_[premise].push_back(steps_.size() - 1);
    if (condition != premise) consequences_[condition].push_back(steps_.size() - 1);
  }
}

Reasons::Node Reasons::node_of(Fact fact) {
  const auto [found, is_new] = nodes_.try_emplace(fact.key(), facts_.size());
  if (is_new) {
    facts_.push_back(fact);
    consequences_.emplace_back();
  }
  return found->second;
}

/// Dijkstra's search, in which a step with two premises waits for both (Knuth, "A generalization of
/// Dijkstra's algorithm"). So no chain rests on the very thing that it explains.
void Reasons::find_shortest_steps() {
  shortest_steps_.assign(facts_.size(), kNone);
  std::vector<uint32_t> lengths(facts_.size(), kNone);
  using Entry = std::tuple<uint32_t, uint32_t, Node>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (Node node = 0; node < facts_.size(); ++node) {
    if (facts_[node].kind == Kind::kRule) queue.emplace(0, kNone, node);
  }
  while (!queue.empty()) {
    const auto [length, last_step, node] = queue.top();
    queue.pop();
    if (lengths[node] != kNone) continue;
    lengths[node] = length;
    shortest_steps_[node] = last_step;
    for (const uint32_t number : consequences_[node]) {
      const Step& step = steps_[number];
      if (lengths[step.fact] != kNone ||
          std::max(lengths[step.premise], lengths[step.condition]) == kNone) {
        continue;
      }
      const Derivation& derivation = trace_.facts.derivations()[number];
      const bool is_shown = derivation.cause.why != Why::kSame &&
                            derivation.fact.item != derivation.cause.premise.item;
      queue.emplace(length + (is_shown ? 1 : 0), number, step.fact);
    }
  }
}

std::string Reasons::describe_rule(uint32_t number) const {
  const keep_rules::Rule& rule = trace_.rules.rules[number];
  std::string text = "|- is kept by the rule at " + position_of(rule) + ":\n";
  for (const std::string_view line : split_lines(rule.text)) text += fmt::format("|  {}\n", line);
  return text;
}

std::string Reasons::explain(Item original, Item form) {
  Item item = trace_.facts.holds({Kind::kLive, form}) ? form : original;
  if (!trace_.facts.holds({Kind::kLive, item})) return describe(original, trace_.symbols) + "\n";
  if (shortest_steps_.empty()) find_shortest_steps();
  const dex::Symbols& symbols = trace_.symbols;
  // To be only declared is a weaker reason than to be run.
  const Kind kind = trace_.facts.holds({Kind::kCode, item}) ? Kind::kCode : Kind::kLive;
  std::string text = describe(item, symbols) + "\n";
  Why pending = Why::kSame;
  std::string remark;
  for (Node node = nodes_.at(Fact{kind, item}.key());;) {
    const Cause& cause = trace_.facts.derivations()[shortest_steps_[node]].cause;
    node = steps_[shortest_steps_[node]].premise;
    if (cause.why == Why::kOverrides) {
      remark = " (on an instance of " + describe(cause.condition.item, symbols) + ")";
    } else if (cause.why == Why::kCondition && cause.condition.item != item) {
      text +=
          "|- is wanted while this stays:\n|  " + describe(cause.condition.item, symbols) + "\n";
      item = cause.condition.item;
    }
    if (cause.why != Why::kSame && cause.why != Why::kCondition) pending = cause.why;
    if (cause.premise.kind == Kind::kRule) {
      if (cause.premise.item.id != Fact::kNoRule)
        return text + describe_rule(cause.premise.item.id);
      return text + (pending == Why::kService ? "|- provides a service of the platform\n"
                                              : "|- is kept because nothing is removed\n");
    }
    if (pending == Why::kSame || !cause.premise.is_about_item()) continue;
    if (cause.premise.item != item) {
      item = cause.premise.item;
      text += fmt::format("|- {}:\n|  {}{}\n", words_for(pending), describe(item, symbols), remark);
    }
    pending = Why::kSame;
    remark.clear();
  }
}

/// A fact needs the rules that all its derivations need, and a derivation those of its premises.
/// The sets only shrink, so this ends.
void Reasons::find_needed_rules() {
  needed_rules_.resize(facts_.size());
  std::deque<Node> queue;
  for (Node node = 0; node < facts_.size(); ++node) {
    if (facts_[node].kind != Kind::kRule) continue;
    needed_rules_[node].emplace(facts_[node].item.id == Fact::kNoRule ? 0 : 1,
                                facts_[node].item.id);
    queue.push_back(node);
  }
  std::vector<uint32_t> joined;
  for (; !queue.empty(); queue.pop_front()) {
    for (const uint32_t number : consequences_[queue.front()]) {
      const auto [fact, premise, condition] = steps_[number];
      if (!needed_rules_[premise] || !needed_rules_[condition]) continue;
      joined.clear();
      std::ranges::set_union(*needed_rules_[premise], *needed_rules_[condition],
                             std::back_inserter(joined));
      auto& needed = needed_rules_[fact];
      const auto is_avoidable = [&](uint32_t rule) {
        return !std::ranges::binary_search(joined, rule);
      };
      if (!needed) {
        needed = joined;
      } else if (std::erase_if(*needed, is_avoidable) == 0) {
        continue;
      }
      queue.push_back(fact);
    }
  }
}

std::span<const uint32_t> Reasons::needed_rules(Fact fact) {
  if (needed_rules_.empty()) find_needed_rules();
  const auto& needed = needed_rules_[nodes_.at(fact.key())];
  return needed ? std::span(*needed) : std::span<const uint32_t>();
}

}  // namespace dexlab::shrink
