// One method while it is being optimised, and the passes that work on it.
#pragma once

#include "compiler/shrink/optimize/methods/edits.h"
#include "compiler/shrink/optimize/methods/known_methods.h"

namespace dexlab::shrink {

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
};

/// What a method's code does with other methods and with fields, for the next step's Observations.
struct Sightings {
  std::vector<std::pair<dex::MethodId, std::vector<Value>>> calls;
  std::vector<std::pair<dex::FieldId, Value>> writes;
  /// For a constructor or a class initialiser: the fields that it sets before any code can read
  /// them.
  std::vector<dex::FieldId> early_writes;
  /// For a constructor: it leaves that to another of its class.
  bool delegates = false;
  /// For a class initialiser: constants that it no longer stores, and that become initial values.
  std::vector<std::pair<dex::FieldId, Value>> initial_values;
};

// Those that return a bool say whether they changed anything.

/// Makes references name the classes that declare their members, so that fewer of them differ.
void rebind_references(MethodContext& context);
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
