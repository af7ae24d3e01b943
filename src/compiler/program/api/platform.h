// Tells from which API level on a reference to the platform links, also when it names a class of
// the program that inherits the member.
#pragma once

#include "compiler/program/api/api_index.h"
#include "compiler/program/api/id_cache.h"
#include "compiler/program/hierarchy.h"

namespace dexlab::program {

/// May be used from several threads.
class Platform {
 public:
  /// Borrows its arguments. `supplied` has the beginnings of the descriptors of the platform's
  /// classes that the app brings along, in its desugared library.
  Platform(const ApiIndex& index, const dex::Symbols& symbols,
           const classfile::ClassPath& class_path, std::span<const std::string> supplied = {})
      : index_(index), symbols_(symbols), hierarchy_(symbols, class_path), supplied_(supplied) {}

  /// Whether every device has the class, or an array's element class, since the app brings it.
  bool is_supplied(dex::TypeId type) const {
    if (supplied_.empty() || entry_of(type) != nullptr) return false;
    const std::optional<uint32_t> known = entries_.find(type);
    return known ? *known == kSupplied : is_supplied(type);  // Another thread pushed it out.
  }

  /// The entry of the class, or of an array's element class. Null if it is supplied or not listed.
  const ApiIndex::Class* entry_of(dex::TypeId type) const {
    const std::optional<uint32_t> known = entries_.find(type);
    if (!known) return find_entry(type);
    return *known < kFirstEntry ? nullptr : &index_.at(*known - kFirstEntry);
  }

  /// The level of a class that devices of level `api` may lack. Empty for any other type, and if
  /// the program brings its own class of that name.
  std::optional<int> newer_class(dex::TypeId type, int api) const {
    const ApiIndex::Class* entry = entry_of(type);
    if (entry == nullptr || entry->level() <= api || is_in_program(type)) return std::nullopt;
    return entry->level();
  }

  struct NewerMember {
    int level;
    /// False if the database knows the class well and the member not at all, so that only the
    /// library can tell whether there is one.
    bool is_listed = true;
  };
  /// Empty if the reference links on every device from `api` on, or if that is not known.
  std::optional<NewerMember> newer_member(dex::MethodId method, int api) const;
  std::optional<NewerMember> newer_member(dex::FieldId field, int api) const;

  /// False if `type` is sure not to inherit such a member from a superclass in the platform.
  bool may_inherit(dex::TypeId type, const dex::MethodRef& method) const;
  bool may_inherit(dex::TypeId type, const dex::FieldRef& field) const;

 private:
  /// The classes of the platform that are next above a class of the program.
  struct Frontier {
    std::vector<const ApiIndex::Class*> classes;
    /// False if there is a supertype that is neither in the program nor in the database.
    bool is_known = true;
  };

  static constexpr uint32_t kNotListed = 0;
  static constexpr uint32_t kSupplied = 1;
  static constexpr uint32_t kFirstEntry = 2;

  bool is_listed_as_supplied(dex::TypeId type) const;
  const ApiIndex::Class* find_entry(dex::TypeId type) const;
  MemberKey key_of(const dex::MethodRef& method) const;
  MemberKey key_of(const dex::FieldRef& field) const;
  const Frontier& frontier_of(dex::TypeId type) const;
  bool is_in_program(dex::TypeId type) const;
  template <typename Id>
  std::optional<NewerMember> find_newer(Id id, const IdCache<Id>& settled, int api) const;
  std::optional<NewerMember> newer_member(dex::TypeId holder, MemberKey key, bool is_inherited,
                                          int api) const;
  std::optional<NewerMember> newer_inherited(dex::TypeId holder, MemberKey key, int api) const;
  bool may_inherit(dex::TypeId type, MemberKey key) const;

  const ApiIndex& index_;
  const dex::Symbols& symbols_;
  const Hierarchy hierarchy_;
  const std::span<const std::string> supplied_;
  mutable Memo<Frontier> frontiers_;
  /// kNotListed, kSupplied, or the number of the class's entry plus kFirstEntry.
  IdCache<dex::TypeId> entries_;
  IdCache<dex::ProtoId> descriptor_keys_;
  /// A level from which on the reference is known not to be newer.
  IdCache<dex::MethodId> settled_methods_;
  IdCache<dex::FieldId> settled_fields_;
};

}  // namespace dexlab::program
