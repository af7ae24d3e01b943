// The result of tracing: what is live, and what must stay as it is.
#pragma once

#include <string>

#include "compiler/shrink/program.h"
#include "compiler/shrink/trace/facts.h"

namespace dexlab::keep_rules {
struct Configuration;
}

namespace dexlab::shrink {

/// What may not change about an item, if it is live.
enum Pin : uint8_t {
  kPinName = 1,
  kPinPackage = 1 << 1,
  /// Unseen code may use it, so its supertypes, signature, flags and values must stay.
  kPinShape = 1 << 2,
  /// A proxy asks which exceptions the method declares.
  kPinExceptions = 1 << 3,
};

/// The member that a reference means.
template <typename Id>
struct Target {
  /// kNone if there is none, or the reference names a class that is not the program's.
  Id id{};
  uint32_t access = 0;
};

/// The methods that the virtual calls through one reference can run.
struct Selection {
  /// The first that was found, or kNone if the reference's class has no instances.
  dex::MethodId method{};
  /// Whether there are others, or the call can fail.
  bool is_varied = false;
};

/// Which attributes of class files the rules ask for.
struct KeptAttributes {
  explicit KeptAttributes(const keep_rules::Configuration& rules);

  bool annotations;
  bool parameter_annotations;
  bool annotation_defaults;
  bool signatures;
  bool exceptions;
  bool inner_classes;
  bool enclosing_methods;
  bool method_parameters;
  bool permitted_subclasses;
  bool source_debug_extensions;
};

/// A reflective use of which only a part is known.
struct OpenReflection {
  enum class Goal : uint8_t { kClass, kField, kMethod, kConstructor };

  dex::MethodId user{};
  /// The method of the library that is called.
  dex::MethodId api{};
  Goal goal = Goal::kClass;
  /// The class that is searched, or kNone if it may be any.
  dex::TypeId type{};
  bool includes_subtypes = false;
  /// With '*' for each part that is not known.
  std::string name;
};

struct Trace {
  Trace(Program& program, const keep_rules::Configuration& rules, bool records_reasons);

  template <typename Id>
  bool is_live(Id id) const {
    return facts.holds(Fact::Kind::kLive, id);
  }
  template <typename Id>
  bool is_pinned(Id id, Pin pin) const {
    return (pins.get(Item::of(id)) & pin) != 0;
  }
  template <typename Id>
  void pin(Id id, unsigned added) {
    pins[Item::of(id)] |= added;
  }

  /// Whether a class that is on no path may still be on a device, and so may call any method of its
  /// subclasses. A -dontwarn rule says that it is not, unless it is of the platform.
  bool may_be_on_device(dex::TypeId missing) const;

  /// The class, or an array's element class; kNone for primitives and their arrays.
  dex::TypeId class_of(dex::TypeId type) const;
  void use_type(dex::TypeId type, const Cause& cause);
  void use_types(dex::ProtoId proto, const Cause& cause);
  /// For a declared member that code which we cannot see may use in any way.
  void keep_member(Item member, const Cause& cause);
  /// The same, for a member that such code finds by its name.
  void keep_named_member(Item member, const Cause& cause);

  Program& program;
  dex::Symbols& symbols;
  const keep_rules::Configuration& rules;
  const KeptAttributes attributes;
  Facts facts;
  ItemTable<uint8_t> pins;
  /// By each reference of which kUse or kVirtualCall holds.
  IdTable<dex::FieldId, Target<dex::FieldId>> field_targets;
  IdTable<dex::MethodId, Target<dex::MethodId>> method_targets;
  IdTable<dex::MethodId, Selection> selections;
  /// Set for the methods that calls can reach without a Selection of just that method.
  IdTable<dex::MethodId, uint8_t> is_dispatched;
  /// References to members in method handles and annotations.
  std::vector<Item> exposed_references;
  /// For each class of which the output is to say where it lies: the class around it.
  IdTable<dex::TypeId, dex::TypeId> outer_classes;
  /// The names in references through the program's classes that resolve to nothing.
  std::vector<dex::StringId> unresolved_names;
  /// The live classes that are not the program's: those of the library, and those on no path.
  std::vector<dex::TypeId> outside_classes;
  /// Pairs of classes that must stay in one package if they are in one now.
  std::vector<std::pair<dex::TypeId, dex::TypeId>> package_mates;
  std::vector<const dex::Annotation*> annotations;
  std::vector<OpenReflection> open_reflection;
  /// What reflection asks for by a constant name.
  std::vector<Item> found_by_reflection;
  /// The references whose operands tracing reads as names.
  ItemTable<uint8_t> takes_names;
  /// Whether the program can make an object of any class that it has, without a constructor.
  bool skips_constructors = false;

 private:
  /// A second use tells nothing, unless reasons are recorded.
  IdTable<dex::TypeId, uint8_t> is_used_type_;
  IdTable<dex::ProtoId, uint8_t> is_used_proto_;
};

}  // namespace dexlab::shrink
