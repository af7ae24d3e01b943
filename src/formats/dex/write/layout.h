// What the parts of the writer know about the file that they are writing.
#pragma once

#include "formats/dex/write/item_encoder.h"

namespace dexlab::dex {

template <typename Member>
struct PlacedMember {
  const Member* member;
  /// The member's index, above a bit that puts instance fields and virtual methods last.
  uint32_t key;
  uint32_t annotations_offset = 0;
  /// For methods.
  uint32_t parameters_offset = 0;
  uint32_t code_offset = 0;

  static constexpr uint32_t kSecondList = 1 << 16;
  uint32_t index() const { return key % kSecondList; }
  bool in_first_list() const { return key < kSecondList; }
};

struct PlacedClass {
  const Class* cls;
  /// In the order of a class_data_item.
  std::span<PlacedMember<Field>> fields;
  std::span<PlacedMember<Method>> methods;
  uint32_t class_annotations_offset = 0;
  ClassDefItem item{};
};

/// A file, or a section of a container, that is being written at the end of `out`.
struct Layout {
  const FileIndex& index;
  ByteBuffer& out;
  Arena& scratch;
  /// In data order.
  std::span<PlacedClass> classes;
  /// The same, with supertypes before their subtypes.
  std::vector<const PlacedClass*> class_defs;
  std::vector<MapItem> map;

  /// Offsets of data items, by the index of what points to them.
  std::vector<uint32_t> string_offsets;
  std::vector<uint32_t> parameters_offsets;
  std::vector<uint32_t> call_site_offsets;

  const Symbols& symbols() const { return index.symbols(); }
  ItemEncoder encoder() const { return {index, out}; }

  /// Lists a section in the map, unless it is empty.
  void add_section(ItemType type, size_t count, size_t offset) {
    if (count == 0) return;
    map.push_back({type, 0, static_cast<uint32_t>(count), static_cast<uint32_t>(offset)});
  }
};

/// Sorts members and class definitions. Throws an Error if a class has a member twice.
void place_classes(Layout& layout, std::span<const CollectedClass> classes);

/// Code items, then debug info.
void write_codes(Layout& layout, bool share_code);

/// Type lists, strings and annotations. They hold no offsets, so another thread can encode them
/// while the code before them is written. The offsets here count from the start of `bytes`.
struct LeafSections {
  static constexpr uint32_t kAbsent = ~0U;

  ByteBuffer bytes;
  std::vector<MapItem> map;
  /// By class, proto and string; then in the order of for_each_annotation_set().
  std::vector<uint32_t> interfaces;
  std::vector<uint32_t> parameters;
  std::vector<uint32_t> strings;
  std::vector<uint32_t> annotations;
};

/// `leading_strings` are the ids of those that go first.
LeafSections encode_leaf_sections(const Layout& layout, bool with_strings,
                                  std::span<const uint32_t> leading_strings);
/// Returns the offsets of the annotation items.
std::vector<uint32_t> append_leaf_sections(Layout& layout, LeafSections leaves);

void write_class_data(Layout& layout);
void write_encoded_arrays(Layout& layout);
void write_hidden_api_flags(Layout& layout);

/// Calls `use(annotations, offset)` for each set that is not empty. `offset` is where the set's
/// offset belongs; null for a parameter's.
template <typename Use>
void for_each_annotation_set(std::span<PlacedClass> classes, Use use) {
  const auto visit = [&](AnnotationSet annotations, uint32_t* offset) {
    if (!annotations.empty()) use(annotations, offset);
  };
  for (PlacedClass& placed : classes) {
    visit(placed.cls->annotations, &placed.class_annotations_offset);
    for (auto& field : placed.fields) visit(field.member->annotations, &field.annotations_offset);
    for (auto& method : placed.methods) {
      visit(method.member->annotations, &method.annotations_offset);
      for (const AnnotationSet set : method.member->parameter_annotations) visit(set, nullptr);
    }
  }
}

/// Annotation sets, set-ref lists and directories.
void write_annotation_lists(Layout& layout, std::span<const uint32_t> annotation_offsets);

/// Sets room aside for the index tables, and lists them in the map.
void reserve_tables(Layout& layout, bool with_strings);
void write_tables(Layout& layout);

}  // namespace dexlab::dex
