// What the steps of the writer know about the file that they are writing.
//
// Everything is first encoded or measured, in parts that threads share. Sums of the parts' sizes
// then give every offset, and each part is written straight to its place.
#pragma once

#include <vector>

#include "formats/dex/write/item_batch.h"
#include "formats/dex/write/item_encoder.h"
#include "formats/dex/write/shared_section.h"

namespace dexlab::dex {

template <typename Member>
struct PlacedMember {
  const Member* member;
  /// The member's index, above a bit that puts instance fields and virtual methods last.
  uint32_t key : 31;
  /// These two save reading the member again.
  uint32_t has_code : 1;
  uint32_t access;

  static constexpr uint32_t kSecondList = 1 << 16;
  uint32_t order() const { return key; }
  uint32_t index() const { return key % kSecondList; }
  bool in_first_list() const { return key < kSecondList; }
};

struct PlacedClass {
  const Class* cls;
  /// In the order of a class_data_item.
  std::span<PlacedMember<Field>> fields;
  std::span<PlacedMember<Method>> methods;
  const SharedItem* static_values = nullptr;
  const SharedItem* directory = nullptr;
  /// Within the class data of its part.
  uint32_t data_offset = 0;
};

struct PlacedCode {
  /// Every string index fits its instruction.
  const Code* code;
  const SharedItem* debug_info = nullptr;
  /// If code is shared: the same for all that is equal.
  SharedItem* identity = nullptr;
  /// The try items and their handlers.
  const uint8_t* tries = nullptr;
  uint32_t tries_size = 0;
  uint16_t try_count = 0;
  /// An earlier method has the same item, and writes it.
  bool is_repeat = false;
  /// From Part::code_offset.
  uint32_t offset = 0;
};

/// A run of classes: the work of one task.
struct alignas(64) Part {
  size_t number = 0;
  size_t first_class = 0;
  std::span<const CollectedClass> collected;
  ItemCounts counts;
  std::span<PlacedClass> classes;
  bool has_hidden_api_flags = false;

  /// For each method with code, in the order of `classes`.
  ArenaVector<PlacedCode> codes;
  size_t code_size = 0;
  uint32_t code_offset = 0;

  Bytes class_data;
  uint32_t class_data_count = 0;
  uint32_t class_data_offset = 0;
};

/// A run of the strings, in the order of their data.
struct StringPart {
  size_t begin = 0;
  size_t end = 0;
  size_t size = 0;
  uint32_t offset = 0;
};

/// Items that one task encodes for the whole file.
struct EncodedItems {
  static constexpr uint32_t kAbsent = ~0U;

  Bytes bytes;
  uint32_t count = 0;
  /// Of `bytes`, in the file.
  uint32_t offset = 0;
  /// For each user of an item: where that is in `bytes`, or kAbsent.
  std::span<uint32_t> places;

  uint32_t offset_for(size_t user) const {
    return places[user] == kAbsent ? 0 : offset + places[user];
  }
};

/// What a worker has to itself. The arena lasts until the file is written.
struct alignas(64) Scratch {
  Arena arena;
  ByteBuffer item;
  ItemBatch batch;
  std::vector<ListWord> set;
  std::vector<ListWord> parameter_list;
  std::vector<ListWord> directory;
};

/// A file, or a section of a container.
struct Layout {
  const FileIndex& index;
  const bool shares_code;
  /// In data order.
  std::span<const CollectedClass> classes;
  std::vector<Part> parts;

  SharedSection code_identities;
  SharedSection debug_info;
  SharedSection annotations;
  SharedSection static_values;
  SharedSection annotation_sets;
  SharedSection parameter_lists;
  SharedSection directories;

  /// Its users are the classes, for their interfaces, and then the prototypes.
  EncodedItems type_lists;
  EncodedItems call_sites;
  EncodedItems hidden_api_flags;
  /// By class: the place of its definition, which is after those of its supertypes.
  std::span<uint32_t> definition_numbers;

  /// Indices in the order of the strings' data; empty if that is the order of the indices.
  std::span<uint32_t> string_order;
  std::span<StringPart> string_parts;
  /// In the order of the data.
  std::span<uint32_t> utf16_lengths;

  std::vector<MapItem> map;

  const Symbols& symbols() const { return index.symbols(); }
  /// 0 if the file has no such section.
  uint32_t start_of(ItemType type) const {
    const auto found = std::ranges::find(map, type, &MapItem::type);
    return found == map.end() ? 0 : found->offset;
  }
};

// layout_classes.cc
/// Sorts the members. Throws an Error if a class has one twice.
void place_classes(const Layout& layout, Part& part, Arena& arena);
void order_definitions(Layout& layout, Arena& arena);

// layout_code.cc
/// Encodes debug info and try ranges, and measures the code.
void encode_code(Layout& layout, Part& part, Scratch& scratch);
struct CodeExtent {
  size_t count;
  size_t end;
};
/// Gives each method's code its offset, when all parts are encoded.
CodeExtent place_code(Layout& layout, size_t start);
void write_code(const Layout& layout, const Part& part, uint8_t* file);

// layout_annotations.cc
void encode_annotations(Layout& layout, const Part& part, Scratch& scratch);

// layout_data.cc
void encode_static_values(Layout& layout, const Part& part, Scratch& scratch);
/// The code must have its offsets.
void encode_class_data(Part& part, Scratch& scratch);
void encode_type_lists(Layout& layout, Scratch& scratch);
void encode_call_sites(Layout& layout, Scratch& scratch);
/// All classes must be placed, and their definitions ordered.
void encode_hidden_api_flags(Layout& layout, Scratch& scratch);

// layout_strings.cc
/// `leading` are the ids of the strings whose data goes first.
void divide_strings(Layout& layout, std::span<const uint32_t> leading, Arena& arena);
void measure_strings(const Layout& layout, StringPart& part);
/// Their data, and their rows in the table.
void write_strings(const Layout& layout, const StringPart& part, uint8_t* file);

// layout_tables.cc
void write_definitions(const Layout& layout, const Part& part, uint8_t* file);
/// One of `shares` equal shares of each other table.
void write_tables(const Layout& layout, size_t share, size_t shares, uint8_t* file);

}  // namespace dexlab::dex
