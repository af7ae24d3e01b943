#include "formats/dex/write/layout.h"
#include "formats/dex/write/shared_items.h"

namespace dexlab::dex {
namespace {

/// Returns the offsets of the parameters' sets.
std::vector<uint32_t> write_sets(Layout& layout, std::span<const uint32_t> annotation_offsets) {
  std::vector<uint32_t> parameter_sets;
  const size_t start = layout.out.size();
  SharedItems sets(layout.out);
  for_each_annotation_set(layout.classes, [&](AnnotationSet annotations, uint32_t* offset) {
    if (offset == nullptr) offset = &parameter_sets.emplace_back();
    *offset = sets.add([&] {
      layout.out.u32(annotations.size());
      layout.out.append(raw_bytes(annotation_offsets.first(annotations.size())));
    });
    annotation_offsets = annotation_offsets.subspan(annotations.size());
  });
  layout.add_section(ItemType::kAnnotationSet, sets.count(), start);
  return parameter_sets;
}

void write_set_ref_lists(Layout& layout, std::span<const uint32_t> parameter_sets) {
  const size_t start = layout.out.size();
  SharedItems lists(layout.out);
  auto next = parameter_sets.begin();
  for (const PlacedClass& placed : layout.classes) {
    for (PlacedMember<Method>& method : placed.methods) {
      const std::span<const AnnotationSet> sets = method.member->parameter_annotations;
      if (sets.empty()) continue;
      method.parameters_offset = lists.add([&] {
        layout.out.u32(sets.size());
        for (const AnnotationSet set : sets) layout.out.u32(set.empty() ? 0 : *next++);
      });
    }
  }
  layout.add_section(ItemType::kAnnotationSetRefList, lists.count(), start);
}

void write_directories(Layout& layout) {
  const size_t start = layout.out.size();
  SharedItems directories(layout.out);
  std::vector<MemberAnnotationsItem> rows;
  const auto add_rows = [&](auto members, auto offset_of) -> uint32_t {
    const size_t first = rows.size();
    for (const auto& member : members) {
      if (member.*offset_of != 0) rows.push_back({member.index(), member.*offset_of});
    }
    std::ranges::sort(std::span(rows).subspan(first), {}, &MemberAnnotationsItem::member_index);
    return rows.size() - first;
  };
  for (PlacedClass& placed : layout.classes) {
    rows.clear();
    const AnnotationsDirectoryHeader header{
        placed.class_annotations_offset,
        add_rows(placed.fields, &PlacedMember<Field>::annotations_offset),
        add_rows(placed.methods, &PlacedMember<Method>::annotations_offset),
        add_rows(placed.methods, &PlacedMember<Method>::parameters_offset)};
    if (rows.empty() && header.class_annotations_offset == 0) continue;
    placed.item.annotations_offset = directories.add([&] {
      layout.out.write(header);
      layout.out.append(raw_bytes(std::span(rows)));
    });
  }
  layout.add_section(ItemType::kAnnotationsDirectory, directories.count(), start);
}

}  // namespace

void write_annotation_lists(Layout& layout, std::span<const uint32_t> annotation_offsets) {
  layout.out.align(4);
  write_set_ref_lists(layout, write_sets(layout, annotation_offsets));
  write_directories(layout);
}

}  // namespace dexlab::dex
