// Decides which instructions move to an outline: those that a device may fail to link, provided
// that they do exactly the same in another class.
#pragma once

#include <optional>

#include "compiler/desugar/site.h"
#include "compiler/program/api/platform.h"

namespace dexlab::desugar {

struct OutlinePlan {
  /// From this level on, the instruction links.
  int level;
  /// Whether it names a class that only its package may name.
  bool stays_in_package = false;
};

/// For the code of one class.
class OutlinePolicy {
 public:
  OutlinePolicy(Context& context, const program::Platform& platform, const Class& user);

  /// A quick test that rules out most instructions. For any other, plan() can tell.
  bool may_move(const Instruction& instruction) const {
    if (is_invoke(instruction.op)) return !platform_.is_known_old(instruction.method, api_);
    if (is_field_access(instruction.op)) return !platform_.is_known_old(instruction.field, api_);
    return !platform_.is_known_old(instruction.type, api_);
  }

  /// For an instruction that names a type or a member. An invokespecial must be the constructor
  /// call of a `new`.
  std::optional<OutlinePlan> plan(const Instruction& instruction) const;

  /// Whether a `new` of this class could be outlined, with any constructor.
  bool may_outline_new(TypeId type) const { return platform_.entry_of(type) != nullptr; }

 private:
  using NewerMember = program::Platform::NewerMember;

  int level_needing_no_outline() const;
  std::optional<OutlinePlan> plan_access(const dex::FieldRef& field, NewerMember newer) const;
  std::optional<OutlinePlan> plan_call(const Instruction& call, NewerMember newer) const;
  template <typename Reference, typename Found>
  bool is_public(const Reference& member, const Found& found, bool is_listed,
                 bool may_be_protected) const;
  std::optional<OutlinePlan> plan_naming(TypeId type, int level) const;

  Context& context_;
  dex::Symbols& symbols_;
  const program::Platform& platform_;
  const Class& user_;
  /// What devices of this level have stays in place.
  const int api_;
};

}  // namespace dexlab::desugar
