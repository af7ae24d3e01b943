// The tables between a file's header and its data.
#include "formats/dex/write/layout.h"

namespace dexlab::dex {
namespace {

/// Fills the room that reserve_tables left, with `row(i)` for each index.
template <typename Row>
void write_table(Layout& layout, ItemType type, Row row) {
  const auto table = std::ranges::find(layout.map, type, &MapItem::type);
  if (table == layout.map.end()) return;
  for (size_t i = 0; i < table->size; ++i) {
    layout.out.patch(table->offset + (i * sizeof row(i)), row(i));
  }
}

}  // namespace

void reserve_tables(Layout& layout, bool with_strings) {
  const auto reserve = [&](ItemType type, size_t count, size_t row_size) {
    layout.add_section(type, count, layout.out.size());
    layout.out.extend(count * row_size);
  };
  const auto count = [&](IndexKind kind) { return layout.index.ids(kind).size(); };
  if (with_strings) reserve(ItemType::kStringId, count(IndexKind::kString), 4);
  reserve(ItemType::kTypeId, count(IndexKind::kType), 4);
  reserve(ItemType::kProtoId, count(IndexKind::kProto), sizeof(ProtoIdItem));
  reserve(ItemType::kFieldId, count(IndexKind::kField), sizeof(FieldIdItem));
  reserve(ItemType::kMethodId, count(IndexKind::kMethod), sizeof(MethodIdItem));
  reserve(ItemType::kClassDef, layout.classes.size(), sizeof(ClassDefItem));
  reserve(ItemType::kCallSiteId, count(IndexKind::kCallSite), 4);
  reserve(ItemType::kMethodHandle, count(IndexKind::kMethodHandle), sizeof(MethodHandleItem));
}

void write_tables(Layout& layout) {
  const FileIndex& index = layout.index;
  const Symbols& symbols = layout.symbols();
  const auto narrow = [&](auto id) { return static_cast<uint16_t>(index.of(id)); };

  write_table(layout, ItemType::kStringId, [&](size_t i) { return layout.string_offsets[i]; });
  write_table(layout, ItemType::kTypeId,
              [&](size_t i) { return index.of(StringId{index.ids(IndexKind::kType)[i]}); });
  write_table(layout, ItemType::kProtoId, [&](size_t i) {
    const Proto& proto = symbols[ProtoId{index.ids(IndexKind::kProto)[i]}];
    return ProtoIdItem{index.of(proto.shorty), index.of(proto.return_type),
                       layout.parameters_offsets[i]};
  });
  write_table(layout, ItemType::kFieldId, [&](size_t i) {
    const FieldRef& field = symbols[FieldId{index.ids(IndexKind::kField)[i]}];
    return FieldIdItem{narrow(field.holder), narrow(field.type), index.of(field.name)};
  });
  write_table(layout, ItemType::kMethodId, [&](size_t i) {
    const MethodRef& method = symbols[MethodId{index.ids(IndexKind::kMethod)[i]}];
    return MethodIdItem{narrow(method.holder), narrow(method.proto), index.of(method.name)};
  });
  write_table(layout, ItemType::kClassDef, [&](size_t i) { return layout.class_defs[i]->item; });
  write_table(layout, ItemType::kCallSiteId, [&](size_t i) { return layout.call_site_offsets[i]; });
  write_table(layout, ItemType::kMethodHandle, [&](size_t i) {
    const MethodHandle& handle = symbols[MethodHandleId{index.ids(IndexKind::kMethodHandle)[i]}];
    return MethodHandleItem{handle.kind, 0, static_cast<uint16_t>(index.of_member(handle)), 0};
  });
}

}  // namespace dexlab::dex
