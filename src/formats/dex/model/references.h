// The symbols that classes refer to, and so need in the tables of their DEX file.
#pragma once

#include <vector>

#include "formats/dex/model/program.h"

namespace dexlab::dex {

struct Reference {
  uint32_t id : 29;
  IndexKind kind : 3;
};

/// How much a class puts into a file, before equal items are shared.
struct ItemCounts {
  uint32_t codes = 0;
  uint32_t annotations = 0;
  uint32_t annotation_sets = 0;
  uint32_t parameter_lists = 0;
  /// Roughly, in all: a guide for dividing the work of writing it.
  size_t bytes = 0;

  void operator+=(const ItemCounts& other) {
    codes += other.codes;
    annotations += other.annotations;
    annotation_sets += other.annotation_sets;
    parameter_lists += other.parameter_lists;
    bytes += other.bytes;
  }
};

/// A class on its way into a file.
struct CollectedClass {
  const Class* cls = nullptr;
  /// Each symbol that the class names directly, once, in order of kind.
  std::span<const Reference> references;
  ItemCounts counts;
};

/// Calls `use(kind, id)` for each symbol in the values.
template <typename Use>
void for_each_symbol(std::span<const Value> values, const Use& use) {
  for (const Value& value : values) {
    if (value.name != StringId::kNone) use(IndexKind::kString, raw(value.name));
    const bool is_annotation = value.type == ValueType::kAnnotation;
    const IndexKind kind = is_annotation ? IndexKind::kType : index_kind(value.type);
    if (kind != IndexKind::kNone) use(kind, value.bits);
    if (!value.items.empty()) for_each_symbol(value.items, use);
  }
}

/// Calls `use(kind, id)` for each symbol that the table entry of a symbol points to.
template <typename Use>
void for_each_part(const Symbols& symbols, IndexKind kind, uint32_t id, const Use& use) {
  if (kind == IndexKind::kType) {
    use(IndexKind::kString, id);
  } else if (kind == IndexKind::kMethod) {
    const MethodRef& method = symbols[MethodId{id}];
    use(IndexKind::kType, raw(method.holder));
    use(IndexKind::kString, raw(method.name));
    use(IndexKind::kProto, raw(method.proto));
  } else if (kind == IndexKind::kField) {
    const FieldRef& field = symbols[FieldId{id}];
    use(IndexKind::kType, raw(field.holder));
    use(IndexKind::kString, raw(field.name));
    use(IndexKind::kType, raw(field.type));
  } else if (kind == IndexKind::kProto) {
    const Proto& proto = symbols[ProtoId{id}];
    use(IndexKind::kString, raw(proto.shorty));
    use(IndexKind::kType, raw(proto.return_type));
    for (const TypeId parameter : symbols[proto.parameters]) use(IndexKind::kType, raw(parameter));
  } else if (kind == IndexKind::kMethodHandle) {
    const MethodHandle& handle = symbols[MethodHandleId{id}];
    use(is_field_accessor(handle.kind) ? IndexKind::kField : IndexKind::kMethod, handle.member);
  } else if (kind == IndexKind::kCallSite) {
    const CallSite& site = symbols[CallSiteId{id}];
    for_each_symbol({site.values, site.count}, use);
  }
}

/// A set of symbols of every kind, with a bit for each. It holds only those that existed when it
/// was made, or last fitted.
class SymbolSet {
 public:
  explicit SymbolSet(const Symbols& symbols);

  /// Makes room for the symbols that there are now. The set must be empty.
  void fit();

  /// Whether the symbol is new.
  bool add(IndexKind kind, uint32_t id) {
    Table& table = tables_[raw(kind)];
    const uint64_t word = table.bits[id / 64];
    const bool is_new = (word >> (id % 64) & 1) == 0;
    table.bits[id / 64] = word | uint64_t{1} << (id % 64);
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

  /// In order of adding.
  std::span<const uint32_t> members(IndexKind kind) const {
    return {tables_[raw(kind)].members, tables_[raw(kind)].count};
  }

  /// Takes time in proportion to the members, not to all symbols.
  void clear();

 private:
  struct Table {
    /// By id.
    uint64_t* bits;
    /// With room for every symbol, and one more.
    uint32_t* members;
    size_t count = 0;
    size_t capacity = 0;
  };

  void add_parts(IndexKind kind, uint32_t id);

  const Symbols& symbols_;
  std::vector<uint64_t> bits_;
  std::unique_ptr<uint32_t[]> members_;
  std::array<Table, kIndexKinds> tables_{};
};

/// `scratch` is empty before and after.
CollectedClass collect_references(const Class& cls, const Symbols& symbols, SymbolSet& scratch,
                                  Arena& arena);

}  // namespace dexlab::dex
