#include "formats/dex/model/mutf8.h"
#include "formats/dex/write/layout.h"
#include "formats/dex/write/shared_items.h"

namespace dexlab::dex {
namespace {

constexpr uint32_t kAbsent = LeafSections::kAbsent;

void add_section(LeafSections& leaves, ItemType type, size_t count, size_t offset) {
  leaves.map.push_back({type, 0, static_cast<uint32_t>(count), static_cast<uint32_t>(offset)});
}

void encode_type_lists(const Layout& layout, LeafSections& leaves) {
  const Symbols& symbols = layout.symbols();
  SharedItems lists(leaves.bytes, 4);
  const auto add = [&](TypeListId list) {
    if (list == TypeListId::kNone) return kAbsent;
    return lists.add([&] { ItemEncoder(layout.index, leaves.bytes).type_list(symbols[list]); });
  };
  for (const PlacedClass& placed : layout.classes)
    leaves.interfaces.push_back(add(placed.cls->interfaces));
  for (const uint32_t id : layout.index.ids(IndexKind::kProto))
    leaves.parameters.push_back(add(symbols[ProtoId{id}].parameters));
  add_section(leaves, ItemType::kTypeList, lists.count(), 0);
}

void encode_strings(const Layout& layout, std::span<const uint32_t> leading, LeafSections& leaves) {
  const std::span<const uint32_t> ids = layout.index.ids(IndexKind::kString);
  ByteBuffer& out = leaves.bytes;
  add_section(leaves, ItemType::kStringData, ids.size(), out.size());
  leaves.strings.assign(ids.size(), kAbsent);
  const auto write = [&](uint32_t index) {
    if (leaves.strings[index] != kAbsent) return;
    leaves.strings[index] = out.size();
    const std::string_view text = layout.symbols()[StringId{ids[index]}];
    out.uleb128(utf16_length(text));
    out.append(as_bytes(text));
    out.u8(0);
  };
  for (const uint32_t id : leading) write(layout.index.of(StringId{id}));
  for (uint32_t index = 0; index < ids.size(); ++index) write(index);
}

void encode_annotations(const Layout& layout, LeafSections& leaves) {
  const size_t start = leaves.bytes.size();
  ItemEncoder encoder(layout.index, leaves.bytes);
  SharedItems items(leaves.bytes);
  for_each_annotation_set(layout.classes, [&](AnnotationSet annotations, const uint32_t*) {
    for (const Annotation& annotation : annotations)
      leaves.annotations.push_back(items.add([&] { encoder.annotation(annotation); }));
  });
  add_section(leaves, ItemType::kAnnotation, items.count(), start);
}

}  // namespace

LeafSections encode_leaf_sections(const Layout& layout, bool with_strings,
                                  std::span<const uint32_t> leading_strings) {
  LeafSections leaves;
  size_t text_size = 0;
  for (const uint32_t id : layout.index.ids(IndexKind::kString))
    text_size += 4 + layout.symbols()[StringId{id}].size();
  leaves.bytes.reserve(text_size + (256 * layout.classes.size()));
  encode_type_lists(layout, leaves);
  if (with_strings) encode_strings(layout, leading_strings, leaves);
  encode_annotations(layout, leaves);
  return leaves;
}

std::vector<uint32_t> append_leaf_sections(Layout& layout, LeafSections leaves) {
  const bool has_type_lists = leaves.map[0].size != 0;
  if (has_type_lists) layout.out.align(4);
  const auto start = static_cast<uint32_t>(layout.out.size());
  layout.out.append(leaves.bytes.bytes());
  for (const MapItem& item : leaves.map)
    layout.add_section(item.type, item.size, start + item.offset);

  for (auto* offsets :
       {&leaves.interfaces, &leaves.parameters, &leaves.strings, &leaves.annotations}) {
    for (uint32_t& offset : *offsets) offset = offset == kAbsent ? 0 : start + offset;
  }
  for (size_t i = 0; i < layout.classes.size(); ++i)
    layout.classes[i].item.interfaces_offset = leaves.interfaces[i];
  layout.parameters_offsets = std::move(leaves.parameters);
  layout.string_offsets = std::move(leaves.strings);
  return std::move(leaves.annotations);
}

}  // namespace dexlab::dex
