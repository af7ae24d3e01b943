#include "compiler/shrink/rules/apply_rule.h"

#include <tsl/robin_set.h>

#include <algorithm>

#include "compiler/program/resolver.h"
#include "compiler/shrink/signature_hash.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using classfile::Method;
using classfile::Source;
using dex::TypeId;
using keep_rules::ClassSpecification;
using keep_rules::MemberSpecification;
using keep_rules::Rule;
using enum keep_rules::RuleKind;

bool is_assumption(const Rule& rule) {
  return rule.kind == kAssumeNoSideEffects || rule.kind == kAssumeValues;
}

/// Whether it is `class *` and no more. R8 looks at no superclass for such a rule.
bool takes_every_class(const ClassSpecification& specification) {
  const auto& names = specification.names.patterns;
  return names.size() == 1 && !names[0].is_negated && names[0].takes_any_class() &&
         specification.annotations.empty() &&
         specification.access == keep_rules::AccessCondition{} &&
         specification.kind == ClassSpecification::Kind::kClass && !specification.is_kind_negated &&
         !specification.supertype;
}

bool sees_inherited_members(const Rule& rule) {
  return (rule.is_keep() || is_assumption(rule) || rule.kind == kWhyAreYouKeeping) &&
         !takes_every_class(rule.target);
}

class Application {
 public:
  Application(const Trial& trial, const keep_rules::Configuration& configuration,
              SpecificationMatcher& matcher, std::vector<Match>& matches)
      : trial_(trial),
        rule_(configuration.rules[trial.rule]),
        is_compatibility_mode_(configuration.is_compatibility_mode),
        matcher_(matcher),
        hierarchy_(matcher.hierarchy()),
        symbols_(hierarchy_.symbols()),
        matches_(matches) {
    if (trial.captures != nullptr && !trial.captures->empty()) {
      own_captures_ = *trial.captures;
      captures_ = &own_captures_;
    }
  }

  void run(std::span<const TypeId> classes) {
    if (!matcher_.matches(rule_.target, trial_.type, captures_)) return;
    if (!is_in_reach(hierarchy_.find(trial_.type, Detail::kHeader))) return;
    if (rule_.kind == kKeepClassesWithMembers && !declares_all()) return;

    const size_t first = matches_.size();
    const bool has_members = !rule_.target.members.empty();
    if (rule_.kind != kKeepClassMembers && !(rule_.kind == kCheckDiscard && has_members)) {
      add(Item::of(trial_.type));
    }
    if (!has_members) return;
    const size_t first_member = matches_.size();
    add_visible_members();
    if (rule_.is_keep() && !rule_.modifiers.allows_shrinking) add_interface_methods();
    for (const uint32_t position : trial_.subtypes) add_overrides(classes[position]);

    const size_t member_count = matches_.size() - first_member;
    if (member_count == 0 && is_about_members()) matches_.resize(first);
    if (rule_.kind == kCheckDiscard && member_count != 0) {
      const Definition cls = hierarchy_.find(trial_.type, Detail::kMembers);
      if (member_count == cls->fields.size() + cls->methods.size()) add(Item::of(trial_.type));
    }
  }

 private:
  bool is_about_members() const {
    return is_assumption(rule_) || needed_members(rule_) == NeededMembers::kAnyVisible;
  }

  bool is_in_reach(Definition cls) const {
    return cls && (cls.source == Source::kProgram || reaches_libraries(rule_));
  }

  void add(Item item) {
    matches_.push_back({trial_.rule, item, trial_.type, {}});
    if (trial_.condition != nullptr) matches_.back().condition = *trial_.condition;
  }

  template <typename Member>
  bool is_wanted(const Member& member) {
    return std::ranges::any_of(rule_.target.members, [&](const MemberSpecification& wanted) {
      return matcher_.matches(wanted, member, captures_);
    });
  }

  bool declares_all() {
    const Definition cls = matcher_.read_members(rule_.target, trial_.type);
    return std::ranges::all_of(rule_.target.members, [&](const MemberSpecification& wanted) {
      const auto fits = [&](const auto& member) {
        return matcher_.matches(wanted, member, captures_);
      };
      return std::ranges::any_of(cls->methods, fits) || std::ranges::any_of(cls->fields, fits);
    });
  }

  void add_visible_members() {
    if (!sees_inherited_members(rule_)) {
      add_members_of(trial_.type);
      return;
    }
    hierarchy_.any_superclass(trial_.type, Detail::kHeader, [&](TypeId type, Definition cls) {
      if (!is_in_reach(cls)) return true;
      add_members_of(type);
      return false;
    });
  }

  void add_members_of(TypeId type) {
    const Definition cls = matcher_.read_members(rule_.target, type);
    for (const classfile::Field& field : cls->fields) {
      if (is_wanted(field)) add(Item::of(field.id));
    }
    const bool hides_overridden = !is_compatibility_mode_ && sees_inherited_members(rule_);
    for (const Method& method : cls->methods) {
      const dex::MethodRef& ref = symbols_[method.id];
      const bool is_inherited =
          !method.is(dex::kAccPrivate) && !symbols_[ref.name].starts_with('<');
      if (type != trial_.type && !is_inherited && !is_compatibility_mode_) continue;
      if (!is_wanted(method) || (rule_.is_keep() && cannot_be_kept(ref))) continue;
      if (hides_overridden && !matched_methods_.insert(program::signature_of(ref)).second) continue;
      add(Item::of(method.id));
    }
  }

  /// A class initialiser lives by its class. Serializable lambdas cannot be read back on Android.
  bool cannot_be_kept(const dex::MethodRef& method) const {
    return method.name == symbols_.common().clinit ||
           symbols_[method.name] == "$deserializeLambda$";
  }

  /// Those that the class has only from its interfaces, with or without code.
  void add_interface_methods() {
    const auto may_be_inherited = [](const MemberSpecification& member) {
      using Kind = MemberSpecification::Kind;
      return member.kind != Kind::kField && member.kind != Kind::kAllFields &&
             member.name.text != "<init>" && (member.access.required & dex::kAccStatic) == 0;
    };
    if (std::ranges::none_of(rule_.target.members, may_be_inherited)) return;

    const bool is_interface = hierarchy_.find(trial_.type, Detail::kHeader)->is_interface();
    tsl::robin_set<uint64_t, SignatureHash> seen;
    const auto visit = [&](TypeId type, Definition header) {
      if (type == trial_.type || !header->is_interface()) return false;
      for (const Method& method : matcher_.read_members(rule_.target, type)->methods) {
        dex::MethodRef ref = symbols_[method.id];
        if (!program::is_virtual(method) || !is_wanted(method) ||
            !seen.insert(program::signature_of(ref)).second) {
          continue;
        }
        ref.holder = trial_.type;
        const program::FoundMethod found =
            program::Resolver(hierarchy_).resolve_method(ref, is_interface);
        // A missing supertype leaves the method unresolved, but the rule still asks for it.
        if (!found) {
          add(Item::of(method.id));
        } else if (found.holder->type != trial_.type && found.holder->is_interface() &&
                   is_in_reach(found.holder)) {
          add(Item::of(found->id));
        }
      }
      return false;
    };
    hierarchy_.any_supertype(trial_.type, Detail::kHeader, visit, [&](TypeId type) {
      return !is_in_reach(hierarchy_.find(type, Detail::kHeader));
    });
  }

  void add_overrides(TypeId subtype) {
    for (const Method& method : matcher_.read_members(rule_.target, subtype)->methods) {
      if (program::is_virtual(method) && symbols_[method.id].name != symbols_.common().init &&
          is_wanted(method)) {
        add(Item::of(method.id));
      }
    }
  }

  const Trial& trial_;
  const Rule& rule_;
  const bool is_compatibility_mode_;
  SpecificationMatcher& matcher_;
  const program::Hierarchy& hierarchy_;
  const dex::Symbols& symbols_;
  std::vector<Match>& matches_;
  keep_rules::Captures own_captures_;
  keep_rules::Captures* captures_ = nullptr;
  tsl::robin_set<uint64_t, SignatureHash> matched_methods_;
};

}  // namespace

NeededMembers needed_members(const Rule& rule) {
  if (rule.target.members.empty()) return NeededMembers::kNone;
  switch (rule.kind) {
    case kKeep:
    case kWhyAreYouKeeping:
    case kWhyAreYouNotObfuscating:
    case kCheckEnumUnboxed: return NeededMembers::kNone;
    case kKeepClassesWithMembers: return NeededMembers::kAllDeclared;
    // The index knows nothing of the library's members.
    default: return reaches_overrides(rule) ? NeededMembers::kNone : NeededMembers::kAnyVisible;
  }
}

bool reaches_libraries(const Rule& rule) {
  return is_assumption(rule) || rule.kind == kIdentifierNameString ||
         rule.kind == kConvertCheckNotNull;
}

bool reaches_overrides(const Rule& rule) {
  return is_assumption(rule) && !takes_every_class(rule.target);
}

void apply_rule(const Trial& trial, const keep_rules::Configuration& configuration,
                std::span<const TypeId> classes, SpecificationMatcher& matcher,
                std::vector<Match>& matches) {
  Application(trial, configuration, matcher, matches).run(classes);
}

}  // namespace dexlab::shrink
