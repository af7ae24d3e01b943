// An API database in a form that is searched in place, so that using it needs no parsing. It holds
// hashes in place of names, which keeps it small enough to be checked whole on every use.
#pragma once

#include <bitset>
#include <optional>

#include "compiler/program/api/api_versions.h"

namespace dexlab::program {

/// The level of what no device is sure to have, because the SDK dropped it or never had it.
constexpr int kNeverSure = kUnreleasedLevel + 1;

/// Stands for a member: "f(I)V" for a method, the bare name for a field.
enum class MemberKey : uint64_t {};
MemberKey member_key(std::string_view text);
/// The same in two steps, as many methods share a descriptor. That of a field is empty.
uint32_t descriptor_key(std::string_view descriptor);
MemberKey member_key(std::string_view name, uint32_t descriptor);

/// May be used from several threads.
class ApiIndex {
 public:
  struct Class {
    uint64_t name_hash;
    /// Those of the next class end the lists.
    uint32_t first_member;
    uint32_t first_edge;
    uint16_t since;
    uint16_t flags;
    uint32_t padding;

    enum Flag : uint16_t {
      kRemoved = 1,
      /// It was put above a class that is older than itself.
      kHasOlderSubclass = 2,
      /// It lists no superclass, or a supertype that the database lacks.
      kIncomplete = 4,
    };
    bool is(Flag flag) const { return (flags & flag) != 0; }
    /// From this level on, every device has it.
    int level() const { return is(kRemoved) ? kNeverSure : since; }
  };

  struct Member {
    /// From this level on it can be reached through the class. Empty if it is not listed.
    std::optional<int> level;
    /// For one that is not listed: whether the database has all the class's supertypes.
    bool is_complete = true;
  };

  /// The same database always gives the same bytes. `source` is the hash of its file.
  static std::vector<uint8_t> build(std::span<const ApiClass> classes, uint64_t source);

  /// Empty unless `bytes` are a whole index of that source, in this version's format. They are
  /// borrowed, and must be aligned to 8.
  static std::optional<ApiIndex> open(Bytes bytes, uint64_t source);

  /// Takes "a/b/C". Null if the class is not listed.
  const Class* find(std::string_view name) const;

  uint32_t number_of(const Class& cls) const { return &cls - classes_.data(); }
  const Class& at(uint32_t number) const { return classes_[number]; }

  /// Searches the class and its supertypes. Levels up to `old_enough` are not told apart.
  Member find(const Class& cls, MemberKey key, int old_enough = 0) const;

  /// The level of a member that is not inherited, such as a constructor.
  Member find_declared(const Class& cls, MemberKey key) const;

  /// False if a class that inherits this member from the platform has it at this level for certain.
  bool may_be_newer(MemberKey key, int level) const;

 private:
  struct Header;
  struct Edge {
    uint32_t supertype;
    uint32_t since;
  };
  class Builder;

  std::span<const uint64_t> members_of(const Class& cls, MemberKey key) const;

  /// By hash. One more follows them, which only ends the lists.
  std::span<const Class> classes_;
  /// Each class's in order. Below its key, each has the flag for removal and then its level.
  std::span<const uint64_t> members_;
  std::span<const Edge> edges_;
  /// By some bits of a key: the highest level of any member that has those bits.
  Bytes newest_;
  /// By the top bits of a name's hash: whether any class has them. Most classes that are asked for
  /// are the program's, and this spares them the search.
  std::bitset<1 << 16> has_class_;
};

}  // namespace dexlab::program
