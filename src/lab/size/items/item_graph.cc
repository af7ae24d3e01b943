// Splits each class into parts: its methods, and the rest.
#include "lab/size/items/item_graph.h"

#include <algorithm>
#include <bit>

#include "lab/size/items/item_reader.h"

namespace dexlab::size {
namespace {

using dex::IndexKind;
using dex::ItemType;
using Draft = ItemReader::Draft;
using AnnotationRows = std::span<const dex::MemberAnnotationsItem>;

constexpr std::string_view kComposable = "Landroidx/compose/runtime/Composable;";

struct Directory {
  uint32_t class_annotations = 0;
  AnnotationRows fields;
  AnnotationRows methods;
  AnnotationRows parameters;

  bool has_rows() const { return !fields.empty() || !methods.empty() || !parameters.empty(); }
};

Directory read_directory(const dex::DexFile& file, uint32_t offset) {
  if (offset == 0) return {};
  const auto header = file.at(offset).read<dex::AnnotationsDirectoryHeader>();
  uint64_t next = offset + sizeof header;
  const auto rows = [&](uint32_t count) {
    const AnnotationRows found = file.array<dex::MemberAnnotationsItem>(next, count);
    next += found.size_bytes();
    return found;
  };
  return {header.class_annotations_offset, rows(header.fields_size), rows(header.methods_size),
          rows(header.parameters_size)};
}

const dex::MemberAnnotationsItem* find_row(AnnotationRows rows, uint32_t member) {
  const auto row =
      std::ranges::lower_bound(rows, member, {}, &dex::MemberAnnotationsItem::member_index);
  return row != rows.end() && row->member_index == member ? &*row : nullptr;
}

bool is_composable(const dex::DexFile& file, uint32_t annotation_set) {
  return std::ranges::any_of(file.offset_list(annotation_set), [&](uint32_t annotation) {
    return file.descriptor(file.at(uint64_t{annotation} + 1).uleb128()) == kComposable;
  });
}

size_t uleb128_size(uint32_t value) { return (std::bit_width(value | 1) + 6) / 7; }

class ClassReader {
 public:
  ClassReader(ItemGraph& graph, ItemReader& items, const dex::DexFile& file,
              const dex::ClassDefItem& definition)
      : graph_(graph),
        items_(items),
        file_(file),
        definition_(definition),
        directory_(read_directory(file, definition.annotations_offset)),
        members_(file.class_data(definition.class_data_offset)) {}

  void read() {
    const auto first_part = static_cast<uint32_t>(graph_.parts.size());
    Draft rest(items_, ItemType::kClassDef);
    size_t size = sizeof definition_ + read_references(rest);
    size += members_.reader().offset() - definition_.class_data_offset;

    const auto first_definition = static_cast<uint32_t>(graph_.definitions.size());
    define(IndexKind::kType, definition_.class_index);
    define(IndexKind::kString, file_.type_ids()[definition_.class_index]);
    for (uint32_t i = 0; i < members_.fields(); ++i) {
      define(IndexKind::kField, next_member(rest, size, /*is_method=*/false).index);
    }
    const Range definitions{first_definition, static_cast<uint32_t>(graph_.definitions.size())};

    for (uint32_t i = 0; i < members_.methods(); ++i) read_method();
    add_part(rest, size, definitions, dex::kNoIndex);
    graph_.classes.push_back(
        {&file_, &definition_, {first_part, static_cast<uint32_t>(graph_.parts.size())}});
  }

 private:
  /// Returns the bytes of the annotations directory that belong to the rest of the class.
  size_t read_references(Draft& rest) {
    if (definition_.superclass_index != dex::kNoIndex) {
      rest.refer(items_.id(IndexKind::kType, definition_.superclass_index));
    }
    if (definition_.source_file_index != dex::kNoIndex) {
      rest.refer(items_.id(IndexKind::kString, definition_.source_file_index));
    }
    items_.refer_at(rest, ItemType::kTypeList, definition_.interfaces_offset);
    items_.refer_at(rest, ItemType::kEncodedArray, definition_.static_values_offset);
    if (!directory_.has_rows()) {
      items_.refer_at(rest, ItemType::kAnnotationsDirectory, definition_.annotations_offset);
      return 0;
    }
    items_.refer_at(rest, ItemType::kAnnotationSet, directory_.class_annotations);
    for (const dex::MemberAnnotationsItem& row : directory_.fields) {
      items_.refer_at(rest, ItemType::kAnnotationSet, row.offset);
    }
    return sizeof(dex::AnnotationsDirectoryHeader) + directory_.fields.size_bytes();
  }

  void read_method() {
    Draft method(items_, ItemType::kClassData);
    size_t size = 0;
    const dex::EncodedMember member = next_member(method, size, /*is_method=*/true);
    items_.refer_at(method, ItemType::kCode, member.code_offset);
    const uint32_t units =
        member.code_offset == 0 ? 0 : file_.code(member.code_offset).header.insns_size;
    graph_.instruction_units += units;

    if (const auto* row = find_row(directory_.methods, member.index)) {
      size += sizeof *row;
      items_.refer_at(method, ItemType::kAnnotationSet, row->offset);
      if (is_composable(file_, row->offset)) graph_.composable_units += units;
    }
    if (const auto* row = find_row(directory_.parameters, member.index)) {
      size += sizeof *row;
      items_.refer_at(method, ItemType::kAnnotationSetRefList, row->offset);
    }
    const auto definition = static_cast<uint32_t>(graph_.definitions.size());
    define(IndexKind::kMethod, member.index);
    add_part(method, size, {definition, definition + 1}, member.index);
  }

  dex::EncodedMember next_member(Draft& part, size_t& size, bool is_method) {
    const size_t start = members_.reader().offset();
    const dex::EncodedMember member = members_.next();
    const size_t length = members_.reader().offset() - start;
    size += length;
    // At its shortest: the flags, a byte for the index and a byte for a method's code offset.
    part.add_width(length - uleb128_size(member.access_flags) - (is_method ? 2 : 1));
    return member;
  }

  void define(IndexKind kind, uint32_t index) {
    graph_.definitions.push_back(items_.id(kind, index));
  }

  void add_part(Draft& part, size_t size, Range definitions, uint32_t method_index) {
    part.make_unique();
    graph_.parts.push_back({part.finish(size), definitions, method_index});
  }

  ItemGraph& graph_;
  ItemReader& items_;
  const dex::DexFile& file_;
  const dex::ClassDefItem& definition_;
  Directory directory_;
  dex::ClassDataReader members_;
};

}  // namespace

ItemGraph read_item_graph(std::span<const dex::DexFile> sections) {
  ItemGraph graph;
  // Real files have an item for each 30 bytes or so. Room that is never touched costs nothing.
  const size_t file_size = sections.front().bytes().size();
  graph.items.reserve(file_size / 16);
  graph.references.reserve(file_size / 8);
  graph.parts.reserve(sections.front().method_ids().size());
  ItemReader items(graph, file_size);
  for (const dex::DexFile& section : sections) {
    items.begin_section(section);
    for (const dex::ClassDefItem& definition : section.class_defs()) {
      ClassReader(graph, items, section, definition).read();
    }
  }
  return graph;
}

}  // namespace dexlab::size
