#include "lab/size/items/build_graph.h"

#include <algorithm>
#include <numeric>

#include "lab/size/items/item_tables.h"
#include "lab/size/markers.h"
#include "support/parallel.h"

namespace dexlab::size {
namespace {

constexpr int kFirstApiWithSharedCode = 31;

std::vector<ItemGraph> read_graphs(const Build& build) {
  std::vector<size_t> order(build.code().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t i) { return build.code()[i].bytes.size(); });
  std::vector<ItemGraph> graphs(order.size());
  parallel_for(order.size(), default_thread_count(), [&](size_t i, unsigned) {
    graphs[order[i]] = read_item_graph(build.code()[order[i]].sections);
  });
  return graphs;
}

/// Where a compiler does not share code, equal methods are no copies: each owns its bytes.
bool shares_code(const Build& build, const std::vector<ItemGraph>& graphs) {
  if (std::ranges::any_of(graphs, &ItemGraph::shares_code)) return true;
  // With a file for each class, equal code may never have met. Then only the markers tell.
  return std::ranges::all_of(build.code(), [](const DexEntry& file) {
    const std::vector<Marker> markers = read_markers(file.sections.back());
    return !markers.empty() && std::ranges::all_of(markers, [](const Marker& marker) {
      return marker.min_api >= kFirstApiWithSharedCode;
    });
  });
}

int64_t header_and_map_bytes(const DexEntry& file) {
  size_t bytes = 0;
  for (const dex::DexFile& section : file.sections) {
    const bool in_container = section.version() >= dex::kContainerVersion;
    bytes += sizeof(dex::Header) + (in_container ? sizeof(dex::ContainerHeader) : 0);
    bytes += sizeof(uint32_t) + section.map().size_bytes();
  }
  return static_cast<int64_t>(bytes);
}

/// Returns the node of each of the file's items.
std::vector<NodeId> add_items(BuildGraph& all, const ItemGraph& file, bool code_is_shared,
                              NumbersByIdentity& nodes) {
  constexpr size_t kLookAhead = 16;
  std::vector<NodeId> node_of(file.items.size());
  Range targets;
  for (size_t i = 0; i < file.items.size(); ++i) {
    if (i + kLookAhead < file.items.size()) nodes.prefetch(file.items[i + kLookAhead].identity);
    const Item& item = file.items[i];
    targets = {targets.end, item.references_end};
    const NodeId next = all.sizes.size();
    const bool can_be_copy = item.identity != Item::kUnique && (code_is_shared || !item.is_code);
    node_of[i] = can_be_copy ? nodes.find_or_add(item.identity, next) : next;
    if (node_of[i] != next) {
      all.copy_bytes += item.narrow_size + item.width;
      continue;
    }
    all.sizes.push_back(item.narrow_size);
    all.width_bytes += item.width;
    for (const ItemId target : targets.of(file.references))
      all.references.push_back(node_of[target]);
    all.reference_starts.push_back(all.references.size());
    if (item.is_marker) all.markers.push_back(next);
  }
  return node_of;
}

Range moved(Range range, size_t distance) {
  return {static_cast<uint32_t>(range.begin + distance),
          static_cast<uint32_t>(range.end + distance)};
}

void add_classes(BuildGraph& all, const ItemGraph& file, const std::vector<NodeId>& node_of) {
  for (const ClassParts& owner : file.classes) {
    all.classes.push_back({owner.section, owner.definition, moved(owner.parts, all.parts.size())});
  }
  for (const ClassPart& part : file.parts) {
    all.parts.push_back(
        {node_of[part.item], moved(part.definitions, all.definitions.size()), part.method_index});
  }
  for (const ItemId id : file.definitions) {
    all.definitions.push_back(node_of[id]);
    all.is_defined[node_of[id]] = true;
  }
  all.instruction_units += file.instruction_units;
  all.composable_units += file.composable_units;
}

void add_bytes_outside_items(BuildGraph& all, const DexEntry& entry, const ItemGraph& file) {
  const int64_t headers = header_and_map_bytes(entry);
  const int64_t padding = std::ssize(entry.bytes) - file.item_bytes - headers;
  if (padding < 0) fail("{}: the file is damaged: its items overlap", entry.origin);
  all.header_bytes += headers;
  all.padding_bytes += padding;
}

}  // namespace

BuildGraph read_build_graph(const Build& build) {
  const std::vector<ItemGraph> files = read_graphs(build);
  const bool code_is_shared = shares_code(build, files);
  size_t items = 0;
  size_t references = 0;
  size_t parts = 0;
  for (const ItemGraph& file : files) {
    items += file.items.size();
    references += file.references.size();
    parts += file.parts.size();
  }
  if (std::max(items, references) >= kAbsent) fail("the DEX files have too many items to count");

  BuildGraph all;
  all.sizes.reserve(items);
  all.reference_starts.reserve(items + 1);
  all.reference_starts.push_back(0);
  all.references.reserve(references);
  all.is_defined.resize(items);
  all.parts.reserve(parts);
  NumbersByIdentity nodes(items);
  for (size_t i = 0; i < files.size(); ++i) {
    add_classes(all, files[i], add_items(all, files[i], code_is_shared, nodes));
    add_bytes_outside_items(all, build.code()[i], files[i]);
  }
  return all;
}

}  // namespace dexlab::size
