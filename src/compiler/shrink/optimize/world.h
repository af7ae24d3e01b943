// What one step of optimisation knows about the whole program, from the trace before it.
#pragma once

#include <unordered_map>

#include "compiler/shrink/optimize/switches.h"
#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

struct MethodFacts {
  dex::MethodId id() const { return method->id; }

  ProgramClass* holder = nullptr;
  classfile::Method* method = nullptr;
  /// Null if it has none that can run.
  Code* code = nullptr;
  /// The calls that can run no other method.
  uint32_t calls = 0;
  /// Unseen code may replace or inspect it, so callers must not count on its code.
  bool is_pinned = false;
  /// There may be other calls than those.
  bool is_open = false;
  /// Some of those calls name another method, or it is named by calls that run another.
  bool is_named_indirectly = false;
  bool is_result_used = false;
  /// A subclass declares it too. Always set for a method of an interface.
  bool is_overridden = false;
  /// Methods are optimised in waves, callees first. See World::summary_of().
  uint32_t wave = 0;
  Summary earlier_summary;
};

struct FieldFacts {
  classfile::Field* field = nullptr;
  /// Unseen code may read or write it.
  bool is_open = false;
  bool is_read = false;
  bool is_written = false;
  /// What it holds before any instruction writes it.
  Value initial;
};

struct ClassFacts {
  ProgramClass* own = nullptr;
  /// The class itself is the first.
  std::vector<ProgramClass*> subtypes;
  /// Those that run when the class is initialised.
  std::vector<const MethodFacts*> initialisers;
  /// Of the class or a subtype, counting those that unseen code could make.
  bool may_have_instances = false;
  /// Every device can load it.
  bool is_portable = true;
  /// Code has its java.lang.Class, or the rules pin it.
  bool is_exposed = false;
  bool is_merged_away = false;
};

/// By the field of an enum's constant.
using Ordinals = std::unordered_map<dex::FieldId, int32_t>;

class World {
 public:
  /// The program has just been pruned by this trace.
  World(const Trace& trace, const Switches& switches, const Ordinals& ordinals);

  /// These three are null for what the program does not declare.
  MethodFacts* operator[](dex::MethodId id) const { return method_index_.get(id); }
  FieldFacts* operator[](dex::FieldId id) const { return field_index_.get(id); }
  ClassFacts* operator[](dex::TypeId id) const { return class_index_.get(id); }

  /// The member that a reference means, or the reference itself if it was not resolved.
  dex::MethodId resolved(dex::MethodId reference) const;
  dex::FieldId resolved(dex::FieldId reference) const;
  /// The one method of the program that a call in `user` can run, or null.
  MethodFacts* target_of(const Reference& call, dex::TypeId user) const {
    const KnownTarget known = targets_.get(call.method());
    return known.kind == call.kind ? known.method : find_target(call, user);
  }

  /// What is known of a method while `wave` runs. A wave reads only what earlier ones wrote, so
  /// threads never change the result.
  static const Summary& summary_of(const MethodFacts& method, uint32_t wave) {
    return method.wave < wave && method.code != nullptr ? method.code->summary
                                                        : method.earlier_summary;
  }
  /// Whether code in `user` could tell if `type` were not initialised here. `user` may be kNone.
  bool needs_initialising(dex::TypeId type, dex::TypeId user, uint32_t wave) const;

  /// Whether every object of the class `type` is known to be a `supertype` on every device.
  bool is_subtype(dex::TypeId type, dex::TypeId supertype) const;
  /// Whether another class that shares a subtype with `holder` declares a method of this signature.
  bool is_declared_nearby(dex::TypeId holder, uint64_t signature) const;

  bool can_change_signature(const MethodFacts& facts) const {
    return facts.code != nullptr && !facts.is_open && !facts.is_named_indirectly &&
           !facts.is_overridden && facts.method->parameter_annotations.empty() &&
           switches.allows(Pass::kSignatures, facts.id());
  }
  /// Keeps callers from counting on a method's code.
  void pin(MethodFacts& method);

  /// Loads the code of each method that `wants`, in parallel, and stores it if `edit` returns true.
  void edit_code(std::string_view title, FunctionRef<bool(const MethodFacts&)> wants,
                 FunctionRef<bool(MethodFacts&, ir::Function&, Arena&)> edit);

  const Trace& trace;
  Program& program;
  dex::Symbols& symbols;
  const Switches& switches;
  const Ordinals& ordinals;
  /// In the program's order.
  std::vector<MethodFacts> methods;
  std::vector<FieldFacts> fields;
  std::vector<ClassFacts> classes;
  /// Whether the program or its platform could notice that an object is collected early.
  bool has_weak_references = false;
  bool has_finalizers = false;

 private:
  /// What target_of() answers for the calls of one kind through a reference.
  struct KnownTarget {
    MethodFacts* method = nullptr;
    /// kRead until it is known.
    Reference::Kind kind = Reference::Kind::kRead;
  };

  MethodFacts* find_target(const Reference& call, dex::TypeId user) const;
  void add_members();
  void relate_classes();
  void find_overrides();
  void count_references(const MethodFacts& user);
  void count_call(const Reference& call, dex::TypeId user);

  IdTable<dex::MethodId, KnownTarget> targets_;
  IdTable<dex::MethodId, MethodFacts*> method_index_;
  IdTable<dex::FieldId, FieldFacts*> field_index_;
  IdTable<dex::TypeId, ClassFacts*> class_index_;
};

}  // namespace dexlab::shrink
