// Questions about a class and those above it, as their inputs define them. Classes are read only
// when a question reaches them, and one that is missing ends the search along its branch. Inputs
// may be circular, so every search visits a type once.
#pragma once

#include <vector>

#include "compiler/program/class_path.h"
#include "compiler/program/memo.h"
#include "support/function_ref.h"

namespace dexlab::program {

/// A member's name and descriptor without its holder. It is made of interned ids, so its order must
/// not reach the output.
inline uint64_t signature_of(const dex::MethodRef& method) {
  return uint64_t{raw(method.name)} << 32 | raw(method.proto);
}
inline uint64_t signature_of(const dex::FieldRef& field) {
  return uint64_t{raw(field.name)} << 32 | raw(field.type);
}

/// Whether calls to the method are dispatched on the receiver's class. Constructors are not told
/// apart.
inline bool is_virtual(const classfile::Method& method) {
  return !method.is(dex::kAccStatic | dex::kAccPrivate);
}

/// May be used from several threads.
class Hierarchy {
 public:
  /// The definition is empty for a class that is missing.
  using Matcher = FunctionRef<bool(dex::TypeId, classfile::Definition)>;

  /// Borrows both arguments.
  Hierarchy(const dex::Symbols& symbols, const classfile::ClassFinder& class_path)
      : symbols_(symbols), class_path_(class_path) {}

  const dex::Symbols& symbols() const { return symbols_; }
  classfile::Definition find(dex::TypeId type, classfile::Detail detail) const {
    return class_path_.find(type, detail);
  }

  /// Visits `type` and then its superclasses, from the nearest on, until one matches.
  bool any_superclass(dex::TypeId type, classfile::Detail detail, Matcher matches) const;
  /// Visits `type` and then all its supertypes, breadth first, until one matches.
  bool any_supertype(dex::TypeId type, classfile::Detail detail, Matcher matches) const;
  /// The same, but a type that it `skips` is not read, visited or searched beyond.
  bool any_supertype(dex::TypeId type, classfile::Detail detail, Matcher matches,
                     FunctionRef<bool(dex::TypeId)> skips) const;

  /// Whether `type` is `ancestor`, or is known to extend it. The ancestor itself may be missing.
  bool is_subclass(dex::TypeId type, dex::TypeId ancestor) const;
  bool in_same_package(dex::TypeId a, dex::TypeId b) const;

  /// The member that `cls` itself declares, or null. The class must come from this hierarchy, with
  /// at least its members.
  const classfile::Method* declared_method(const classfile::Class& cls, uint64_t signature) const;
  const classfile::Field* declared_field(const classfile::Class& cls, uint64_t signature) const;

 private:
  /// The signatures of a class's fields or methods, sorted, each with the member's position.
  using MemberIndex = std::vector<std::pair<uint64_t, uint32_t>>;

  template <typename Member>
  const Member* find_member(dex::TypeId type, const ArenaVector<Member>& members,
                            Memo<MemberIndex>& indexes, uint64_t signature) const;

  const dex::Symbols& symbols_;
  const classfile::ClassFinder& class_path_;
  mutable Memo<MemberIndex> method_indexes_;
  mutable Memo<MemberIndex> field_indexes_;
};

}  // namespace dexlab::program
