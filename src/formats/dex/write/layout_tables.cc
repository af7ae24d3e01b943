// The tables between a file's header and its data.
#include "formats/dex/write/layout.h"

namespace dexlab::dex {

void write_definitions(const Layout& layout, const Part& part, uint8_t* file) {
  const FileIndex& index = layout.index;
  uint8_t* const table = file + layout.start_of(ItemType::kClassDef);
  size_t position = part.first_class;
  for (const PlacedClass& placed : part.classes) {
    const Class& cls = *placed.cls;
    const bool has_data = !placed.fields.empty() || !placed.methods.empty();
    store(table + (sizeof(ClassDefItem) * layout.definition_numbers[position]),
          ClassDefItem{
              .class_index = index.of(cls.type),
              .access_flags = cls.access,
              .superclass_index = index.of(cls.superclass),
              .interfaces_offset = layout.type_lists.offset_for(position),
              .source_file_index = index.of(cls.source_file),
              .annotations_offset = offset_of(placed.directory),
              .class_data_offset = has_data ? part.class_data_offset + placed.data_offset : 0,
              .static_values_offset = offset_of(placed.static_values)});
    ++position;
  }
}

void write_tables(const Layout& layout, size_t share, size_t shares, uint8_t* file) {
  const FileIndex& index = layout.index;
  const Symbols& symbols = layout.symbols();
  const auto narrow = [&](auto id) { return static_cast<uint16_t>(index.of(id)); };
  const auto write = [&](ItemType type, IndexKind kind, auto row_of) {
    const std::span<const uint32_t> ids = index.ids(kind);
    uint8_t* const table = file + layout.start_of(type);
    const size_t end = ids.size() * (share + 1) / shares;
    for (size_t i = ids.size() * share / shares; i < end; ++i) {
      const auto row = row_of(i, ids[i]);
      store(table + (i * sizeof row), row);
    }
  };

  write(ItemType::kTypeId, IndexKind::kType,
        [&](size_t, uint32_t id) { return index.of(StringId{id}); });
  write(ItemType::kProtoId, IndexKind::kProto, [&](size_t i, uint32_t id) {
    const Proto& proto = symbols[ProtoId{id}];
    return ProtoIdItem{index.of(proto.shorty), index.of(proto.return_type),
                       layout.type_lists.offset_for(layout.classes.size() + i)};
  });
  write(ItemType::kFieldId, IndexKind::kField, [&](size_t, uint32_t id) {
    const FieldRef& field = symbols[FieldId{id}];
    return FieldIdItem{narrow(field.holder), narrow(field.type), index.of(field.name)};
  });
  write(ItemType::kMethodId, IndexKind::kMethod, [&](size_t, uint32_t id) {
    const MethodRef& method = symbols[MethodId{id}];
    return MethodIdItem{narrow(method.holder), narrow(method.proto), index.of(method.name)};
  });
  write(ItemType::kCallSiteId, IndexKind::kCallSite,
        [&](size_t i, uint32_t) { return layout.call_sites.offset_for(i); });
  write(ItemType::kMethodHandle, IndexKind::kMethodHandle, [&](size_t, uint32_t id) {
    const MethodHandle& handle = symbols[MethodHandleId{id}];
    return MethodHandleItem{handle.kind, 0, static_cast<uint16_t>(index.of_member(handle)), 0};
  });
}

}  // namespace dexlab::dex
