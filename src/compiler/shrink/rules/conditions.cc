#include "compiler/shrink/rules/conditions.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "compiler/shrink/rules/apply_rule.h"

namespace dexlab::shrink {
namespace {

using classfile::Detail;
using dex::TypeId;
using keep_rules::Captures;
using keep_rules::MemberSpecification;
using keep_rules::Pattern;
using keep_rules::Rule;

/// With no more candidates than this, nothing is gained by looking at the rule's target too.
constexpr size_t kFewClasses = 4;
/// Threads take longer to wake than this many trials take.
constexpr size_t kFewTrials = 256;

/// The text after "<1>" in `-if class * -keep class <1>Suffix`, if the rule has that form.
std::optional<std::string_view> suffix_of_target(const Rule& rule) {
  const auto& from = rule.condition->names.patterns;
  const auto& to = rule.target.names.patterns;
  if (from.size() != 1 || to.size() != 1 || from[0].is_negated || to[0].is_negated ||
      !from[0].takes_any_class()) {
    return std::nullopt;
  }
  const std::vector<std::string_view> literals = to[0].literals();
  if (literals.size() != 2 || !literals[0].empty() ||
      to[0].back_references() != std::vector{from[0].first_wildcard}) {
    return std::nullopt;
  }
  return literals[1];
}

/// The classes whose names, with the suffix, are those of `targets`.
Candidates stems_of(const Candidates& targets, std::string_view suffix, NameIndex& names) {
  if (suffix.empty()) return targets;
  Candidates stems;
  for (const uint32_t position : targets.positions()) {
    std::string_view name = names.name(position);
    if (!name.ends_with(suffix)) continue;
    name.remove_suffix(suffix.size());
    stems.add(names.candidates({.text = std::string(name)}));
  }
  return stems;
}

}  // namespace

/// Finds each new way in which the live members of classes fulfil one condition.
class Conditions::Search {
 public:
  Search(Condition& condition, const Rule& rule, SpecificationMatcher& matcher,
         std::vector<Fulfilment>& found)
      : condition_(condition),
        rule_(rule),
        specification_(*rule.condition),
        matcher_(matcher),
        found_(found) {}

  void run(TypeId type, FunctionRef<bool(Item)> is_live) {
    captures_.assign(rule_.capture_count, {});
    if (!matcher_.matches(specification_, type, captures()) || !is_live(Item::of(type))) return;
    items_.assign(1, Item::of(type));
    if (!specification_.members.empty()) {
      cls_ = matcher_.read_members(specification_, type).cls;
      // R8 wants a live member for each that is listed, even where one would fit several.
      if (specification_.members.size() > 1 &&
          count_live(is_live) < specification_.members.size()) {
        return;
      }
    }
    choose_from(0, is_live);
  }

 private:
  Captures* captures() { return captures_.empty() ? nullptr : &captures_; }

  size_t count_live(FunctionRef<bool(Item)> is_live) const {
    const auto fits = [&](const auto& member) { return is_live(Item::of(member.id)); };
    return std::ranges::count_if(cls_->fields, fits) + std::ranges::count_if(cls_->methods, fits);
  }

  /// javac copies a constant into its users, so whether the field is live says nothing.
  bool is_constant(const classfile::Field& field) const {
    if (!field.is(dex::kAccStatic) || !field.is(dex::kAccFinal)) return false;
    const program::Hierarchy& hierarchy = matcher_.hierarchy();
    const classfile::Field* read =
        hierarchy.declared_field(*hierarchy.find(cls_->type, Detail::kCode).cls,
                                 program::signature_of(hierarchy.symbols()[field.id]));
    return read != nullptr && read->value != nullptr;
  }
  static bool is_constant(const classfile::Method&) { return false; }

  /// Whether it matters which member fits, because a back-reference names one of its wildcards.
  bool is_referred_to(const MemberSpecification& member) const {
    if (rule_.capture_count == 0) return false;
    uint32_t first = UINT32_MAX;
    uint32_t end = 0;
    keep_rules::for_each_member_pattern(member, [&](const Pattern& pattern) {
      first = std::min(first, pattern.first_wildcard);
      end = pattern.first_wildcard + pattern.numbered_wildcards();
    });
    const auto is_within = [&](uint32_t position) { return position >= first && position < end; };
    bool is_named = std::ranges::any_of(condition_.wanted, is_within);
    keep_rules::for_each_pattern(specification_, [&](const Pattern& pattern) {
      is_named |= std::ranges::any_of(pattern.back_references(), is_within);
    });
    return is_named;
  }

  /// Chooses a member for each specification from `next` on.
  void choose_from(size_t next, FunctionRef<bool(Item)> is_live) {
    for (; next < specification_.members.size(); ++next) {
      const MemberSpecification& wanted = specification_.members[next];
      std::optional<bool> tries_all;
      const auto is_last_choice = [&](const auto& member) {
        if (!matcher_.matches(wanted, member, captures()) || !is_live(Item::of(member.id)) ||
            is_constant(member)) {
          return false;
        }
        items_.resize(next + 1);
        items_.push_back(Item::of(member.id));
        if (!tries_all) tries_all = is_referred_to(wanted);
        if (*tries_all) choose_from(next + 1, is_live);
        return !*tries_all;
      };
      if (std::ranges::none_of(cls_->fields, is_last_choice) &&
          std::ranges::none_of(cls_->methods, is_last_choice)) {
        return;
      }
    }
    std::string key;
    for (const uint32_t position : condition_.wanted) {
      key.append(captures_[position]).push_back(captures_[position].data() == nullptr ? '/' : ';');
    }
    if (condition_.seen.insert(std::move(key)).second) {
      found_.push_back({condition_.rule, captures_, items_});
    }
  }

  Condition& condition_;
  const Rule& rule_;
  const keep_rules::ClassSpecification& specification_;
  SpecificationMatcher& matcher_;
  std::vector<Fulfilment>& found_;
  const classfile::Class* cls_ = nullptr;
  Captures captures_;
  std::vector<Item> items_;
};

Conditions::Conditions(std::span<const Rule> rules, ClassIndex& index, size_t program_size,
                       std::span<SpecificationMatcher> matchers)
    : rules_(rules),
      index_(index),
      program_size_(program_size),
      matchers_(matchers),
      watchers_(index.classes().size()) {
  for (uint32_t rule = 0; rule < rules.size(); ++rule) {
    if (rules[rule].condition) watch(rule);
  }
  if (conditions_.empty()) return;
  positions_.reserve(program_size);
  for (uint32_t position = 0; position < program_size; ++position) {
    positions_.emplace(index.classes()[position], position);
  }
}

void Conditions::watch(uint32_t number) {
  const Rule& rule = rules_[number];
  Candidates candidates = index_.candidates(*rule.condition, NeededMembers::kAllDeclared, {});
  if (candidates.size > kFewClasses) {
    const Candidates targets = index_.candidates(rule.target, needed_members(rule), {});
    if (targets.size == 0) return;
    const std::optional<std::string_view> suffix = suffix_of_target(rule);
    if (suffix && targets.size < candidates.size) {
      candidates = stems_of(targets, *suffix, index_.names());
    }
  }
  if (candidates.size == 0) return;

  const uint32_t position = conditions_.size();
  if (candidates.size > std::max(watchers_.size() / 4, kFewClasses)) {
    broad_.push_back(position);
  } else {
    for (const uint32_t cls : candidates.positions()) watchers_[cls].push_back(position);
  }
  Condition& condition = conditions_.emplace_back(Condition{number});
  keep_rules::for_each_pattern(rule.target, [&](const Pattern& pattern) {
    std::ranges::copy(pattern.back_references(), std::back_inserter(condition.wanted));
  });
}

std::vector<Fulfilment> Conditions::fulfil(std::span<const TypeId> changed,
                                           FunctionRef<bool(Item)> is_live, const Crew& crew) {
  if (conditions_.empty()) return {};
  std::vector<uint32_t> classes;
  for (const TypeId type : changed) {
    const auto found = positions_.find(type);
    if (found != positions_.end()) classes.push_back(found->second);
  }
  std::ranges::sort(classes);
  classes.erase(std::ranges::unique(classes).begin(), classes.end());
  if (!has_seen_class_path_) {
    for (uint32_t cls = program_size_; cls < watchers_.size(); ++cls) classes.push_back(cls);
    has_seen_class_path_ = true;
  }

  std::map<uint32_t, std::vector<uint32_t>> watched;
  for (const uint32_t cls : classes) {
    for (const uint32_t condition : watchers_[cls]) {
      if (!conditions_[condition].is_spent()) watched[condition].push_back(cls);
    }
  }
  std::erase_if(broad_, [&](uint32_t condition) { return conditions_[condition].is_spent(); });
  std::vector<std::pair<uint32_t, std::span<const uint32_t>>> tasks(watched.begin(), watched.end());
  for (const uint32_t condition : broad_) tasks.emplace_back(condition, classes);
  std::ranges::sort(tasks, [](const auto& a, const auto& b) { return a.first < b.first; });
  size_t trials = 0;
  for (const auto& task : tasks) trials += task.second.size();

  std::vector<std::vector<Fulfilment>> found(tasks.size());
  const auto is_always_live = [](Item) { return true; };
  const Crew used = trials > kFewTrials ? crew : Crew();
  used.for_each("Try conditions", tasks.size(), [&](size_t task, unsigned worker) {
    Condition& condition = conditions_[tasks[task].first];
    Search search(condition, rules_[condition.rule], matchers_[worker], found[task]);
    for (const uint32_t cls : tasks[task].second) {
      if (condition.is_spent()) break;
      if (cls < program_size_) {
        search.run(index_.classes()[cls], is_live);
      } else {
        search.run(index_.classes()[cls], is_always_live);
      }
    }
  });
  std::vector<Fulfilment> all;
  for (std::vector<Fulfilment>& some : found) std::ranges::move(some, std::back_inserter(all));
  return all;
}

}  // namespace dexlab::shrink
