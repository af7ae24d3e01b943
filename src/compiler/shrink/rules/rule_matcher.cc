#include "compiler/shrink/rules/rule_matcher.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <unordered_map>

#include "compiler/shrink/rules/apply_rule.h"
#include "compiler/shrink/rules/conditions.h"
#include "formats/dex/model/mutf8.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;
using keep_rules::Rule;

constexpr size_t kTrialsPerTask = 64;
/// Bounds the memory for rules that no index helps.
constexpr size_t kMaxWaitingTrials = 1 << 18;

std::vector<TypeId> joined(std::span<const TypeId> first, std::span<const TypeId> second) {
  std::vector<TypeId> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  return all;
}

}  // namespace

struct RuleMatcher::State {
  /// Has the rule tried on each class that it may match.
  void plan(uint32_t number, const Fulfilment* fulfilment, std::vector<Match>& matches) {
    const Rule& rule = configuration.rules[number];
    Trial trial{number};
    if (fulfilment != nullptr) {
      trial.captures = &fulfilment->captures;
      trial.condition = &fulfilment->items;
    }
    const auto add = [&](TypeId type) {
      trial.type = type;
      if (reaches_overrides(rule)) trial.subtypes = index.subtypes_of(type);
      waiting.push_back(trial);
    };
    const keep_rules::Captures none;
    const Candidates candidates = index.candidates(rule.target, needed_members(rule),
                                                   fulfilment != nullptr ? *trial.captures : none);
    for (const uint32_t position : candidates.positions()) add(index.classes()[position]);
    if (reaches_libraries(rule)) std::ranges::for_each(library_classes_of(rule), add);
    if (waiting.size() >= kMaxWaitingTrials) run_waiting(matches);
  }

  /// The library cannot be listed cheaply, so only names without wildcards find its classes.
  std::vector<TypeId> library_classes_of(const Rule& rule) {
    std::vector<TypeId> types;
    for (const keep_rules::Pattern& pattern : rule.target.names.patterns) {
      if (!pattern.is_exact || !index.names().candidates(pattern).empty()) continue;
      std::string name = dex::utf8_to_mutf8(pattern.text);
      std::ranges::replace(name, '.', '/');
      const TypeId type = dex::is_mutf8(name) ? symbols.class_type(name) : TypeId::kNone;
      if (type != TypeId::kNone) types.push_back(type);
    }
    return types;
  }

  void run_waiting(std::vector<Match>& matches) {
    std::vector<std::vector<Match>> found((waiting.size() + kTrialsPerTask - 1) / kTrialsPerTask);
    crew.for_each("Try rules", found.size(), [&](size_t task, unsigned worker) {
      const size_t end = std::min(waiting.size(), (task + 1) * kTrialsPerTask);
      for (size_t i = task * kTrialsPerTask; i < end; ++i) {
        apply_rule(waiting[i], configuration, index.classes(), matchers[worker], found[task]);
      }
    });
    for (std::vector<Match>& some : found) std::ranges::move(some, std::back_inserter(matches));
    waiting.clear();
  }

  const keep_rules::Configuration& configuration;
  dex::Symbols& symbols;
  const Crew crew;
  const size_t program_size;
  ClassIndex index;
  std::vector<SpecificationMatcher> matchers;
  std::vector<Trial> waiting = {};
  std::optional<Conditions> conditions = {};
  /// The matches of rules that can be fulfilled more than once: rule, matched class, kind and id.
  std::set<std::tuple<uint32_t, TypeId, Item::Kind, uint32_t>> given = {};
};

RuleMatcher::RuleMatcher(const keep_rules::Configuration& configuration,
                         std::span<const TypeId> program, const program::Hierarchy& hierarchy,
                         dex::Symbols& symbols, const Crew& crew,
                         std::span<const TypeId> class_path)
    : state_(new State{configuration, symbols, crew, program.size(),
                       ClassIndex(joined(program, class_path), hierarchy, symbols, crew),
                       std::vector(crew.threads(), SpecificationMatcher(hierarchy))}) {}

RuleMatcher::~RuleMatcher() = default;

std::vector<Match> RuleMatcher::match_unconditional() {
  const std::vector<Rule>& rules = state_->configuration.rules;
  // Many libraries bring the same rule, which is matched only once.
  std::unordered_map<std::string_view, uint32_t> first_with_text(rules.size());
  std::vector<std::pair<uint32_t, uint32_t>> repeats;
  std::vector<Match> matches;
  for (uint32_t rule = 0; rule < rules.size(); ++rule) {
    if (rules[rule].condition) continue;
    const auto [first, is_new] = first_with_text.try_emplace(rules[rule].text, rule);
    if (is_new || rules[rule].text.empty()) {
      state_->plan(rule, nullptr, matches);
    } else {
      repeats.emplace_back(rule, first->second);
    }
  }
  state_->run_waiting(matches);

  std::vector<Match> copies;
  for (const auto& [rule, first] : repeats) {
    for (const Match& match : std::ranges::equal_range(matches, first, {}, &Match::rule)) {
      copies.push_back({rule, match.item, match.matched_class, {}});
    }
  }
  const size_t originals = matches.size();
  std::ranges::move(copies, std::back_inserter(matches));
  std::ranges::inplace_merge(matches, matches.begin() + originals, {}, &Match::rule);
  return matches;
}

std::vector<Match> RuleMatcher::match_conditional(std::span<const TypeId> changed,
                                                  FunctionRef<bool(Item)> is_live) {
  State& state = *state_;
  const std::vector<Rule>& rules = state.configuration.rules;
  if (!state.conditions) {
    state.conditions.emplace(rules, state.index, state.program_size, state.matchers);
  }
  const std::vector<Fulfilment> fulfilments =
      state.conditions->fulfil(changed, is_live, state.crew);
  std::vector<Match> matches;
  for (const Fulfilment& each : fulfilments) state.plan(each.rule, &each, matches);
  state.run_waiting(matches);

  std::vector<Match> fresh;
  for (Match& match : matches) {
    if (rules[match.rule].capture_count == 0 ||
        state.given.emplace(match.rule, match.matched_class, match.item.kind, match.item.id)
            .second) {
      fresh.push_back(std::move(match));
    }
  }
  return fresh;
}

}  // namespace dexlab::shrink
