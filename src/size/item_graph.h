// One DEX file as a graph: every item with its size and the items it refers to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dex/file.h"

namespace dexlab::size {

using ItemId = uint32_t;

/// A run of a vector's elements.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  template <typename T>
  std::span<const T> of(const std::vector<T>& all) const {
    return {all.data() + begin, all.data() + end};
  }
};

struct Item {
  static constexpr uint64_t kUnique = 0;

  /// A hash of the content, with every index replaced by the identity of its target and without
  /// code addresses, so that it is the same in whichever file the item lies. A collision would
  /// move bytes to another row, but never change a total.
  uint64_t identity = kUnique;
  /// Without padding.
  uint32_t size = 0;
  /// The size with every index, offset and address in its shortest form. Unlike `size`, this does
  /// not depend on what else the file holds.
  uint32_t narrow_size = 0;
  /// In ItemGraph::references. An item refers only to those before it.
  Range references;
  bool is_code = false;
  /// A string that begins as the markers and the class checksums of compilers do.
  bool is_marker = false;
};

/// A method, or the rest of a class.
struct Part {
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
  std::vector<Item> items;
  std::vector<ItemId> references;
  std::vector<ItemId> definitions;
  std::vector<Part> parts;
  std::vector<ClassParts> classes;

  /// Whether two methods have the same code item.
  bool shares_code = false;
  int64_t instruction_units = 0;
  int64_t composable_units = 0;
};

/// `sections` are those of one file, and must outlive the result. Throws an Error on damage.
ItemGraph read_item_graph(std::span<const dex::DexFile> sections);

}  // namespace dexlab::size
