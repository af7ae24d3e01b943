// The index that each symbol has in one output file.
#pragma once

#include "formats/dex/model/references.h"
#include "support/crew.h"

namespace dexlab::dex {

/// It is made when all symbols exist, and is reusable for one file after another. A file costs time
/// in proportion to its own symbols.
class FileIndex {
 public:
  explicit FileIndex(const Symbols& symbols);

  void clear();
  void add(std::span<const CollectedClass> classes, const Crew& crew = {});
  void add(std::span<const StringId> strings);
  /// Sorts every table as the format demands, after which indices are known.
  void sort(const Crew& crew);

  const Symbols& symbols() const { return symbols_; }
  /// In order of index after sort(). Until then in order of adding, if no crew shared that.
  std::span<const uint32_t> ids(IndexKind kind) const { return members_.ids[raw(kind)]; }

  /// kNoIndex for "none".
  uint32_t of(IndexKind kind, uint32_t id) const { return numbers_[raw(kind)][id] - 1; }
  uint32_t of(StringId id) const { return of(IndexKind::kString, raw(id)); }
  uint32_t of(TypeId id) const { return of(IndexKind::kType, raw(id)); }
  uint32_t of(ProtoId id) const { return of(IndexKind::kProto, raw(id)); }
  uint32_t of(FieldId id) const { return of(IndexKind::kField, raw(id)); }
  uint32_t of(MethodId id) const { return of(IndexKind::kMethod, raw(id)); }
  uint32_t of_member(const MethodHandle& handle) const {
    return of(is_field_accessor(handle.kind) ? IndexKind::kField : IndexKind::kMethod,
              handle.member);
  }

 private:
  struct alignas(64) Members {
    std::array<std::vector<uint32_t>, kIndexKinds> ids;
  };

  void add(IndexKind kind, uint32_t id, Members& found);
  void add_new(IndexKind kind, uint32_t id, Members& found);
  void number(IndexKind kind);
  template <typename Key, typename Less>
  void sort_table(IndexKind kind, const Crew& crew, Key key, Less tie_break);

  const Symbols& symbols_;
  Pages memory_;
  /// By kind and id: one more than the index, or 0. Until sort(), 1 for each member.
  std::array<uint32_t*, kIndexKinds> numbers_;
  Members members_;
};

}  // namespace dexlab::dex
