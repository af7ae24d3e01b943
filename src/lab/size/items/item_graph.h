// One DEX file as a graph: every item with its size and the items it refers to.
#pragma once

#include <cstdint>
#include <span>

#include "formats/dex/read/file.h"
#include "lab/size/items/large_vector.h"

namespace dexlab::size {

using ItemId = uint32_t;

/// A run of a vector's elements.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  template <typename T>
  std::span<const T> of(const LargeVector<T>& all) const {
    return {all.data() + begin, all.data() + end};
  }
};

struct Item {
  static constexpr uint64_t kUnique = 0;

  /// A hash of the content, with every index replaced by the identity of its target and without
  /// code addresses, so that it is the same in whichever file the item lies. A collision would
  /// move bytes to another row, but never change a total.
  uint64_t identity = kUnique;
  /// The size with every index, offset and address in its shortest form, and without padding. It
  /// does not depend on what else the file holds.
  uint32_t narrow_size = 0;
  /// What the item takes in this file beyond that, padding aside.
  uint32_t width = 0;
  /// Its references end here in ItemGraph::references, where those of the next item begin. An item
  /// refers only to those before it.
  uint32_t references_end = 0;
  bool is_code = false;
  /// A string that begins as the markers and the class checksums of compilers do.
  bool is_marker = false;
};

/// A method, or the rest of a class.
struct ClassPart {
  /// The bytes that are the part's alone, and what it refers to.
  ItemId item;
  /// In ItemGraph::definitions: the ids that the part defines, rather than only uses.
  Range definitions;
  /// dex::kNoIndex for the rest of the class.
  uint32_t method_index;
};

struct ClassParts {
  const dex::DexFile* section;
  const dex::ClassDefItem* definition;
  /// In ItemGraph::parts. The last is the rest of the class.
  Range parts;
};

struct ItemGraph {
  LargeVector<Item> items;
  LargeVector<ItemId> references;
  LargeVector<ItemId> definitions;
  LargeVector<ClassPart> parts;
  LargeVector<ClassParts> classes;

  /// The sum of all narrow sizes and widths.
  int64_t item_bytes = 0;
  /// Whether two methods have the same code item.
  bool shares_code = false;
  int64_t instruction_units = 0;
  int64_t composable_units = 0;
};

/// `sections` are those of one file, and must outlive the result. Throws an Error on damage.
ItemGraph read_item_graph(std::span<const dex::DexFile> sections);

}  // namespace dexlab::size
