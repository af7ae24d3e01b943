// A DEX file whose index tables have been interned: the first half of reading it.
#pragma once

#include <atomic>

#include "formats/dex/model/program.h"
#include "formats/dex/read/file.h"
#include "support/crew.h"

namespace dexlab::dex {

/// Borrows the file's bytes, but nothing that is read from it does. Const functions may be called
/// from several threads.
class LinkedFile {
 public:
  /// `position` is the file's place among the inputs, which orders its call sites. Those go into
  /// `lasting`, with the markers. The bytes and `passing` are needed until its classes have been
  /// read.
  LinkedFile(const DexFile& file, uint32_t position, Symbols& symbols, Arena& lasting,
             Arena& passing, const Crew& crew);
  LinkedFile(const DexFile& file, uint32_t position, Symbols& symbols, Arena& arena)
      : LinkedFile(file, position, symbols, arena, arena, {}) {}

  const DexFile& file() const { return file_; }
  const Symbols& symbols() const { return *symbols_; }

  /// The id for one of the file's indices.
  uint32_t id(IndexKind kind, uint32_t index) const {
    const std::span<const uint32_t> ids = ids_[raw(kind)];
    if (index >= ids.size()) fail_index(kind, index);
    return ids[index];
  }
  StringId string(uint32_t index) const { return StringId{id(IndexKind::kString, index)}; }
  TypeId type(uint32_t index) const { return TypeId{id(IndexKind::kType, index)}; }
  /// As type(), but refuses arrays and primitives.
  TypeId class_type(uint32_t index) const;
  TypeListId type_list(uint32_t offset) const;

  /// The strings in which compilers describe themselves, such as `~~D8{...}`.
  std::span<const StringId> markers() const { return markers_.span(); }

  /// Items are read once for each use, so a small file could ask for any amount of time and memory.
  /// Readers count the bytes that they go through or fill, and this refuses too many.
  void charge(size_t bytes) const;

 private:
  [[noreturn]] void fail_index(IndexKind kind, uint32_t index) const;

  DexFile file_;
  Symbols* symbols_;
  std::array<std::span<const uint32_t>, kIndexKinds> ids_;
  ArenaVector<StringId> markers_;
  std::atomic<int64_t>* budget_;
};

}  // namespace dexlab::dex
