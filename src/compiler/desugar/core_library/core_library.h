// A configuration for core library desugaring, indexed for the passes of this folder.
//
// The runtime that it describes is Google's, compiled by L8. All names here are fixed by that.
#pragma once

#include "compiler/desugar/arena_map.h"
#include "compiler/desugar/core_library/runtime_names.h"
#include "compiler/program/hierarchy.h"
#include "compiler/program/shared_id_table.h"

namespace dexlab::desugar {

/// Which emulated methods a class's superclasses have dealt with. See overrides.cc.
struct EmulatedDispatch;

/// May be used from several threads.
class CoreLibrary {
 public:
  struct Retarget {
    /// Its proto is kNone if the rule is for every method of the name.
    dex::MethodRef from;
    /// Its proto is kNone if that follows from the method's.
    dex::MethodRef to;
    desugared_library::Retarget::Dispatch dispatch;
  };
  struct Emulated {
    dex::TypeId type;
    dex::TypeId marker;
    std::vector<dex::MethodId> methods;
  };
  struct ValueConversion {
    dex::MethodId method;
    int position;
    dex::MethodId converter;
  };
  /// All superinterfaces of a type, nearest first, and the supertypes that are missing.
  struct Supertypes {
    std::vector<dex::TypeId> interfaces;
    std::vector<dex::TypeId> missing;
    /// Those among the type and all its supertypes, nearest first, but without Object.
    std::vector<dex::TypeId> in_library;
    /// Whether the runtime has default methods for the type itself or one of those interfaces.
    bool has_runtime_defaults = false;
  };

  /// A class with its members. Each plan for a subclass searches it many times.
  struct Declarations {
    classfile::Definition cls;
    /// Those of its methods, in their order.
    std::vector<uint64_t> signatures;

    void set(const dex::Symbols& symbols, classfile::Definition definition);
    /// Null if the class is missing or does not declare it.
    const classfile::Method* method(uint64_t signature) const {
      const auto found = std::find(signatures.begin(), signatures.end(), signature);
      return found == signatures.end() ? nullptr : &cls->methods[found - signatures.begin()];
    }
  };

  /// Borrows its arguments. Throws an Error if the library lacks what the runtime emulates.
  CoreLibrary(const desugared_library::Configuration& configuration, dex::Symbols& symbols,
              const program::Hierarchy& hierarchy);

  const desugared_library::Configuration& configuration;
  const RuntimeNames names;

  /// False only if no rule is about a member of this name and type.
  bool may_have_rule(const dex::MethodRef& method) const {
    return ruled_names_.find(method.name) &&
           (ruled_.find(program::signature_of(method)) != nullptr ||
            ruled_.find(raw(method.name)) != nullptr);
  }
  bool may_have_rule(const dex::FieldRef& field) const {
    return ruled_names_.find(field.name) && ruled_.find(program::signature_of(field)) != nullptr;
  }

  // These take members as they are declared, and give null or kNone if there is no rule.
  const Retarget* retarget_of(dex::MethodId method) const;
  dex::MethodId covariant_of(dex::MethodId method) const;
  dex::FieldId retarget_of(dex::FieldId field) const;
  dex::MethodId value_converter(dex::MethodId method, int position) const;
  bool may_outline(dex::MethodId method) const;

  std::span<const Retarget> retargets() const { return retargets_; }
  const Emulated* emulated(dex::TypeId interface) const;
  bool is_emulated(dex::MethodId method) const;
  bool emulates_any() const { return !emulated_.empty(); }

  /// Whether the runtime has the methods that `owner` gained up to this API level, so that they
  /// need no backport.
  bool makes_backport_needless(std::string_view owner, int api) const;

  /// The method by which AndroidX Navigation finds a class by its name, or kNone if no class is
  /// renamed.
  const dex::MethodId navigation_lookup;

  /// The methods whose calls were found to stay as they are, with the calls' opcode.
  program::SharedIdTable<dex::MethodId, classfile::Op> plain_calls;
  /// Where the runtime has each default method's code.
  program::SharedIdTable<dex::MethodId, dex::MethodId> default_bodies;
  mutable program::Memo<Supertypes> supertypes;
  mutable program::Memo<Declarations> declarations;
  mutable program::Memo<EmulatedDispatch> dispatches;

 private:
  dex::MethodRef method_of(const desugared_library::Member& member) const;
  void note_rule(const dex::MethodRef& method);
  dex::MethodId add_ruled(const desugared_library::Member& member);
  void add_emulated(const desugared_library::EmulatedInterface& interface,
                    const program::Hierarchy& hierarchy);
  void add_value_conversion(const desugared_library::ValueConversion& conversion);

  dex::Symbols& symbols_;
  bool has_java_11_methods_;
  std::vector<Retarget> retargets_;
  std::vector<std::pair<dex::MethodId, dex::MethodId>> covariant_methods_;
  std::vector<std::pair<dex::FieldId, dex::FieldId>> static_fields_;
  std::vector<Emulated> emulated_;
  std::vector<ValueConversion> value_conversions_;
  std::vector<dex::MethodId> never_outlined_;
  Arena arena_;
  /// Signatures and, for rules that leave the prototype open, names.
  ArenaSet ruled_;
  /// The names in those, which rule out most members at less cost.
  program::SharedIdTable<dex::StringId, bool> ruled_names_;
};

}  // namespace dexlab::desugar
