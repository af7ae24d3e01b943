// How many bytes the DEX files would lose with some of their classes and members, without writing
// them. The items of a file form a graph; an item goes when the last one that uses it has gone.
#pragma once

#include "compiler/driver/compilation.h"
#include "compiler/shrink/item.h"

namespace dexlab::compiler {

/// For one thread.
class DexWeights {
 public:
  /// Of Compilation::files.
  explicit DexWeights(Compilation& compilation);
  ~DexWeights();

  /// It takes time in proportion to what would go. An item that no file has counts for nothing.
  /// The figure is an estimate: the width of an index depends on all the others of its file.
  uint64_t saved_without(std::span<const shrink::Item> items);

 private:
  class Graph;
  struct Place {
    Graph* graph;
    uint32_t node;
  };

  std::vector<std::unique_ptr<Graph>> graphs_;
  std::unordered_map<uint64_t, Place> places_;
};

}  // namespace dexlab::compiler
