// Tables with a place for every symbol of a kind. Ids are dense, so these beat hashing.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "compiler/shrink/item.h"

namespace dexlab::shrink {

template <typename Id, typename T>
class IdTable {
 public:
  /// Grows as needed, which invalidates earlier references.
  T& operator[](Id id) {
    const size_t index = dex::raw(id);
    if (index >= items_.size()) grow(index);
    return items_[index];
  }

  /// May be used from several threads.
  T get(Id id) const { return dex::raw(id) < items_.size() ? items_[dex::raw(id)] : T(); }

  /// Keeps the memory.
  void clear() { std::ranges::fill(items_, T()); }

 private:
  /// Only what is in use is written, so the spare room costs no memory.
  [[gnu::noinline]] void grow(size_t index) {
    if (index >= items_.capacity()) items_.reserve((4 * index) + 4096);
    items_.resize(std::min(index + 1024, items_.capacity()));
  }

  std::vector<T> items_;
};

template <typename T>
class ItemTable {
 public:
  T& operator[](Item item) { return tables_[dex::raw(item.kind)][item.id]; }
  T get(Item item) const { return tables_[dex::raw(item.kind)].get(item.id); }

 private:
  std::array<IdTable<uint32_t, T>, 3> tables_;
};

}  // namespace dexlab::shrink
