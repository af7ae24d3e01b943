// The symbols that classes refer to, and so need in the tables of their DEX file.
#pragma once

#include <vector>

#include "formats/dex/model/program.h"

namespace dexlab::dex {

struct Reference {
  uint32_t id : 29;
  IndexKind kind : 3;
};

/// A class on its way into a file.
struct CollectedClass {
  const Class* cls = nullptr;
  /// Each symbol that the class names directly, once.
  std::span<const Reference> references;
  /// Roughly the bytes of its data items, for sizing buffers.
  uint32_t size_estimate = 0;
};

/// A set of symbols of every kind, with a number for each member. It is made when all symbols
/// exist, and costs time in proportion to its members, not to all symbols.
class SymbolSet {
 public:
  explicit SymbolSet(const Symbols& symbols);

  /// Whether the symbol is new. Not for use between renumber() and clear().
  bool add(IndexKind kind, uint32_t id) {
    Table& table = tables_[raw(kind)];
    const bool is_new = table.numbers[id] == 0;
    table.numbers[id] = 1;
    table.members[table.count] = id;
    table.count += is_new ? 1 : 0;
    return is_new;
  }
  /// Adds a symbol and all that its table entry points to, apart from strings.
  void add_with_parts(IndexKind kind, uint32_t id) {
    if (add(kind, id) && kind > IndexKind::kType) add_parts(kind, id);
  }
  /// Adds the strings that the other members point to.
  void add_names();

  bool contains(IndexKind kind, uint32_t id) const { return tables_[raw(kind)].numbers[id] != 0; }
  /// In order of adding, or of the last renumber().
  std::span<const uint32_t> members(IndexKind kind) const {
    return {tables_[raw(kind)].members, tables_[raw(kind)].count};
  }

  /// Lets `arrange` reorder the members of a kind, then numbers them from 0.
  template <typename Arrange>
  void renumber(IndexKind kind, Arrange arrange) {
    Table& table = tables_[raw(kind)];
    arrange(std::span(table.members, table.count));
    for (uint32_t i = 0; i < table.count; ++i) table.numbers[table.members[i]] = i + 1;
  }
  /// kNoIndex for a symbol that is not a member, such as "none".
  uint32_t number(IndexKind kind, uint32_t id) const { return tables_[raw(kind)].numbers[id] - 1; }

  void clear();

 private:
  struct Table {
    /// By id: one more than the number, or 0.
    uint32_t* numbers;
    /// With room for every symbol, and one more.
    uint32_t* members;
    size_t count = 0;
  };

  void add_parts(IndexKind kind, uint32_t id);

  const Symbols& symbols_;
  Pages numbers_;
  std::unique_ptr<uint32_t[]> members_;
  std::array<Table, kIndexKinds> tables_;
};

/// `scratch` is empty before and after.
CollectedClass collect_references(const Class& cls, const Symbols& symbols, SymbolSet& scratch,
                                  Arena& arena);

}  // namespace dexlab::dex
