// The index that each symbol has in one output file.
#pragma once

#include "formats/dex/model/references.h"

namespace dexlab::dex {

/// Reusable for one file after another.
class FileIndex {
 public:
  explicit FileIndex(const Symbols& symbols) : symbols_(symbols), set_(symbols) {}

  void clear() { set_.clear(); }
  void add(std::span<const CollectedClass> classes);
  void add(std::span<const StringId> strings);
  /// Sorts every table as the format demands, after which indices are known.
  void sort(unsigned threads);

  const Symbols& symbols() const { return symbols_; }
  /// In order of adding until sort(), then in order of index.
  std::span<const uint32_t> ids(IndexKind kind) const { return set_.members(kind); }

  /// kNoIndex for "none".
  uint32_t of(IndexKind kind, uint32_t id) const { return set_.number(kind, id); }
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
  template <typename Key, typename Less>
  void sort_table(IndexKind kind, size_t buckets, Key key, Less tie_break);

  const Symbols& symbols_;
  SymbolSet set_;
};

}  // namespace dexlab::dex
