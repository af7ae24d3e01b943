// The items of all the files of a build as one graph, with one node for all copies of an item.
#pragma once

#include "lab/size/build.h"
#include "lab/size/items/item_graph.h"

namespace dexlab::size {

using NodeId = uint32_t;

struct BuildGraph {
  /// By node: Item::narrow_size.
  LargeVector<uint32_t> sizes;
  /// By node, and one more: where its references begin.
  LargeVector<uint32_t> reference_starts;
  LargeVector<NodeId> references;
  /// By node: whether it is an id that some class defines.
  std::vector<bool> is_defined;
  /// The nodes that are Item::is_marker.
  std::vector<NodeId> markers;

  /// As in ItemGraph, but with nodes for items.
  LargeVector<NodeId> definitions;
  LargeVector<ClassPart> parts;
  std::vector<ClassParts> classes;

  /// With `sizes`, these four sum to Build::dex_bytes().
  int64_t copy_bytes = 0;
  int64_t width_bytes = 0;
  int64_t header_bytes = 0;
  int64_t padding_bytes = 0;

  int64_t instruction_units = 0;
  int64_t composable_units = 0;

  std::span<const NodeId> references_of(NodeId node) const {
    return Range{reference_starts[node], reference_starts[node + 1]}.of(references);
  }
};

BuildGraph read_build_graph(const Build& build);

}  // namespace dexlab::size
