// Finds the member that a reference means, and the method that a call runs, by the rules of JVMS
// 5.4.3 to 5.4.6. All classes count as having one class loader, so a run-time package is a package.
#pragma once

#include "compiler/program/hierarchy.h"

namespace dexlab::program {

/// Each stands for the LinkageError of that name.
enum class LinkError : uint8_t {
  kNone,
  /// The answer depends on a class that is on no path. A device may still have it.
  kNoClassDefFound,
  kNoSuchField,
  kNoSuchMethod,
  kIllegalAccess,
  kIncompatibleClassChange,
  kAbstractMethod,
};

/// A member with the class that declares it, or else an error. Members are read without code.
template <typename Member>
struct Found {
  classfile::Definition holder;
  const Member* member = nullptr;
  LinkError error = LinkError::kNone;

  explicit operator bool() const { return member != nullptr; }
  const Member* operator->() const { return member; }
};
using FoundField = Found<classfile::Field>;
using FoundMethod = Found<classfile::Method>;

/// Has no state of its own, so it may be used from several threads.
class Resolver {
 public:
  /// Borrows the hierarchy.
  explicit Resolver(const Hierarchy& hierarchy)
      : hierarchy_(hierarchy), symbols_(hierarchy.symbols()) {}

  /// Field lookup (5.4.3.2), without a check of access.
  FoundField resolve_field(const dex::FieldRef& field) const;
  /// Method lookup (5.4.3.3) or interface method lookup (5.4.3.4), without a check of access.
  FoundMethod resolve_method(const dex::MethodRef& method, bool is_interface) const;
  /// The part of method lookup that searches `type` and its superclasses.
  FoundMethod find_in_superclasses(dex::TypeId type, uint64_t signature) const;

  struct Candidates {
    std::vector<FoundMethod> methods;
    /// False if a supertype is missing.
    bool is_complete = true;
  };
  /// The maximally specific superinterface methods of `type` (5.4.3.3), nearest first.
  Candidates maximally_specific_methods(dex::TypeId type, uint64_t signature) const;

  /// Whether code in `user` is known to be allowed to name a class (5.4.4).
  bool can_access(dex::TypeId user, dex::TypeId type) const;
  /// The same for a member of `holder` with these flags, in a reference that names `named`.
  bool can_access(dex::TypeId user, dex::TypeId named, dex::TypeId holder, uint32_t access) const;

  /// Resolves the member of a field instruction or a call in `user`, and checks that the user has
  /// access to it and that it is static if, and only if, the instruction is.
  FoundField link_field(dex::TypeId user, const classfile::Instruction& use) const;
  FoundMethod link_call(dex::TypeId user, const classfile::Instruction& call) const;

  /// Whether `lower` can override `upper` (5.4.5), which has its signature and is in a supertype.
  bool can_override(const FoundMethod& lower, const FoundMethod& upper) const;

  /// The method that invokevirtual or invokeinterface runs on an object of the class `receiver`
  /// (5.4.6), which must be a subtype of the one that the call names.
  FoundMethod select_virtual(const FoundMethod& resolved, dex::TypeId receiver) const;
  FoundMethod select_interface(const FoundMethod& resolved, dex::TypeId receiver) const;
  /// The method that invokespecial runs in `user` (JVMS 6.5), for a call that links.
  FoundMethod select_special(dex::TypeId user, const dex::MethodRef& method) const;

 private:
  FoundMethod find_in_superclasses(dex::TypeId type, uint64_t signature,
                                   FunctionRef<bool(const FoundMethod&)> accepts) const;
  FoundMethod find_in_interface_or_object(dex::TypeId type, uint64_t signature,
                                          FunctionRef<bool(const FoundMethod&)> accepts) const;
  FoundMethod select(const FoundMethod& resolved, dex::TypeId receiver) const;
  FoundMethod select_default(dex::TypeId type, uint64_t signature) const;
  dex::TypeId nest_host_of(dex::TypeId type) const;
  LinkError check_named_class(dex::TypeId user, dex::TypeId named) const;

  const Hierarchy& hierarchy_;
  const dex::Symbols& symbols_;
};

}  // namespace dexlab::program
