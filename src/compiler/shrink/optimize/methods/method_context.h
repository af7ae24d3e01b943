// One method while it is being optimised, and the passes that work on it.
#pragma once

#include "compiler/shrink/optimize/methods/edits.h"
#include "compiler/shrink/optimize/methods/known_methods.h"
#include "compiler/shrink/optimize/methods/observations.h"

namespace dexlab::shrink {

/// A block in the dominator tree.
struct WalkNode {
  ArenaVector<ValueId> instructions;
  ArenaVector<BlockId> children;
  /// Not null in this block and those it dominates, by the way on which it is entered.
  ValueId shown = ir::kNone;
};

struct MethodContext {
  bool allows(Pass pass) const { return world.switches.allows(pass, self.id()); }
  dex::TypeId holder() const { return self.holder->type(); }
  bool is_named(dex::StringId name) const { return symbols[self.id()].name == name; }
  bool is_constructor_call(const ir::Instruction& in) const {
    return in.is(dex::Opcode::kInvokeDirect) &&
           symbols[method_of(in)].name == symbols.common().init;
  }
  bool needs_initialising(dex::TypeId type) const {
    return world.needs_initialising(type, holder(), wave);
  }

  /// The one method that a call can run, or null.
  MethodFacts* target_of(const ir::Instruction& call) const {
    return world.target_of(reference_of_call(call), holder());
  }
  /// What is known of that method; null if callers must not count on it.
  const Summary* summary_of(const ir::Instruction& call) const {
    const MethodFacts* target = target_of(call);
    return target == nullptr || target->is_pinned ? nullptr : &World::summary_of(*target, wave);
  }
  /// Null for a field of the library, and for an access of the wrong kind, which must go on
  /// failing.
  FieldFacts* field_facts(const ir::Instruction& access) const {
    FieldFacts* facts = world[world.resolved(field_of(access))];
    return facts != nullptr && facts->field->is(dex::kAccStatic) == is_static_access(access)
               ? facts
               : nullptr;
  }

  const World& world;
  const KnownMethods& known;
  const Observations& observed;
  MethodFacts& self;
  ir::Function& function;
  dex::Symbols& symbols;
  uint32_t wave;
  /// Some changes wait for the last step, since they would hide from others what those need.
  bool is_last_step;
  /// One walk leaves it for the next. Whoever changes the code empties it.
  mutable std::span<const WalkNode> tree{};
};

// Those that return a bool say whether they changed anything.

/// Makes references name the classes that declare their members, so that fewer of them differ.
bool rebind_references(MethodContext& context);
/// Uses what is known of values: constants, nullness and classes.
bool propagate_values(MethodContext& context);
bool inline_calls(MethodContext& context);
/// Replaces an object that never leaves the method by its fields.
bool replace_local_objects(MethodContext& context);
/// Removes what has no effect and is not needed. Returns the effect of what is left.
Effect remove_unused_values(MethodContext& context);
/// For a constructor or class initialiser. Returns whether it is a quiet class initialiser.
bool evaluate_initialiser(MethodContext& context, Sightings& sightings);
/// Fills all of the summary but the effect and `is_quiet`.
void summarise(MethodContext& context, Summary& summary, Sightings& sightings);

}  // namespace dexlab::shrink
