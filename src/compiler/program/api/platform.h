// Tells from which API level on a reference to the platform links, also when it names a class of
// the program that inherits the member.
#pragma once

#include "compiler/program/api/api_index.h"
#include "compiler/program/hierarchy.h"
#include "compiler/program/shared_id_table.h"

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
  bool is_supplied(dex::TypeId type) const { return standing_of(type) == kSupplied; }

  /// The entry of the class, or of an array's element class. Null if it is supplied or not listed.
  const ApiIndex::Class* entry_of(dex::TypeId type) const {
    return standing_of(type) < kLevelZero ? nullptr : &index_.at(entries_.find(type));
  }

  /// These are quick, and true for nearly every reference. Where they are false, newer_class or
  /// newer_member can tell.
  bool is_known_old(dex::TypeId type, int api) const {
    return standing_of(type) <= std::min(kLevelZero + api, kHighest - 1);
  }
  bool is_known_old(dex::MethodId method, int api) const {
    const int settled = settled_methods_.find(method);
    return settled != 0 && settled <= api;
  }
  bool is_known_old(dex::FieldId field, int api) const {
    const int settled = settled_fields_.find(field);
    return settled != 0 && settled <= api;
  }

  /// The level of a class that devices of level `api` may lack. Empty for any other type, and if
  /// the program brings its own class of that name.
  std::optional<int> newer_class(dex::TypeId type, int api) const {
    if (is_known_old(type, api)) return std::nullopt;
    const ApiIndex::Class* entry = entry_of(type);
    if (entry->level() <= api || is_in_program(type)) return std::nullopt;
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

  // A type's standing is one of the first two, or kLevelZero plus its level, up to kHighest.
  static constexpr int kNotListed = 1;
  static constexpr int kSupplied = 2;
  static constexpr int kLevelZero = 3;
  static constexpr int kHighest = 255;

  int standing_of(dex::TypeId type) const {
    return standings_.get(type, [this, type] { return find_standing(type); });
  }
  uint8_t find_standing(dex::TypeId type) const;
  MemberKey key_of(const dex::MethodRef& method) const;
  MemberKey key_of(const dex::FieldRef& field) const;
  const Frontier& frontier_of(dex::TypeId type) const;
  bool is_in_program(dex::TypeId type) const;
  template <typename Id>
  std::optional<NewerMember> find_newer(Id id, const SharedIdTable<Id, uint8_t>& settled,
                                        int api) const;
  std::optional<NewerMember> newer_member(dex::TypeId holder, MemberKey key, bool is_inherited,
                                          int api) const;
  std::optional<NewerMember> newer_inherited(dex::TypeId holder, MemberKey key, int api) const;
  bool may_inherit(dex::TypeId type, MemberKey key) const;

  const ApiIndex& index_;
  const dex::Symbols& symbols_;
  const Hierarchy hierarchy_;
  const std::span<const std::string> supplied_;
  mutable Memo<Frontier> frontiers_;
  SharedIdTable<dex::TypeId, uint8_t> standings_;
  /// For a type that is known to have an entry, its number.
  SharedIdTable<dex::TypeId, uint32_t> entries_;
  SharedIdTable<dex::ProtoId, uint32_t> descriptor_keys_;
  /// A level from which on the reference is known not to be newer.
  SharedIdTable<dex::MethodId, uint8_t> settled_methods_;
  SharedIdTable<dex::FieldId, uint8_t> settled_fields_;
};

}  // namespace dexlab::program
