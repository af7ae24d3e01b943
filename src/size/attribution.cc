#include "size/attribution.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>

#include "size/item_graph.h"
#include "size/markers.h"
#include "support/parallel.h"

namespace dexlab::size {
namespace {

/// Shares are summed in fixed point, so that the order of the classes cannot change a result.
constexpr int kFractionBits = 24;
constexpr int kFirstApiWithSharedCode = 31;

/// An item of the whole build, however many copies of it the files hold.
struct Node {
  uint32_t size;
  Range references;
  bool is_marker;
  /// An id that some class defines. Other classes use it for free.
  bool is_defined = false;
  uint32_t classes = 0;
  /// The last part that reached it, counted from 1; later, how many parts of a class use it.
  uint32_t scratch = 0;
};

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

class Attributor {
 public:
  explicit Attributor(const Build& build)
      : build_(build), graphs_(read_graphs(build)), shares_code_(shares_code(build, graphs_)) {}

  Attribution run() && {
    join_graphs();
    for (const ItemGraph& graph : graphs_) {
      for (const ClassParts& parts : graph.classes) find_uses(graph, parts);
    }
    for (Node& node : nodes_) node.scratch = 0;
    for (const ItemGraph& graph : graphs_) {
      for (const ClassParts& parts : graph.classes) result_.classes.push_back(divide(graph, parts));
      result_.instruction_units += graph.instruction_units;
      result_.composable_units += graph.composable_units;
    }
    list_overhead();
    return std::move(result_);
  }

 private:
  /// Makes one node of all items with the same identity, and points parts and definitions at nodes.
  void join_graphs() {
    size_t items = 0;
    size_t references = 0;
    for (const ItemGraph& graph : graphs_) {
      items += graph.items.size();
      references += graph.references.size();
    }
    nodes_.reserve(items);
    references_.reserve(references);
    uses_.reserve(2 * references);
    tsl::robin_map<uint64_t, uint32_t> by_identity;
    by_identity.max_load_factor(0.8F);
    by_identity.reserve(items);

    std::vector<uint32_t> node_of;
    for (size_t file = 0; file < graphs_.size(); ++file) {
      ItemGraph& graph = graphs_[file];
      int64_t rest = std::ssize(build_.code()[file].bytes);
      node_of.clear();
      for (const Item& item : graph.items) {
        rest -= item.size;
        uint32_t node = nodes_.size();
        if (item.identity != Item::kUnique && (shares_code_ || !item.is_code)) {
          node = by_identity.try_emplace(item.identity, node).first->second;
        }
        if (node == nodes_.size()) {
          add_node(item, item.references.of(graph.references), node_of);
        } else {
          copies_ += item.size;
        }
        node_of.push_back(node);
      }
      for (Part& part : graph.parts) part.item = node_of[part.item];
      for (ItemId& id : graph.definitions) nodes_[id = node_of[id]].is_defined = true;
      add_file_overhead(build_.code()[file], rest);
    }
  }

  void add_node(const Item& item, std::span<const ItemId> targets,
                const std::vector<uint32_t>& node_of) {
    const auto begin = static_cast<uint32_t>(references_.size());
    for (const ItemId target : targets) references_.push_back(node_of[target]);
    nodes_.push_back(
        {item.narrow_size, {begin, static_cast<uint32_t>(references_.size())}, item.is_marker});
    width_ += item.size - item.narrow_size;
  }

  void add_file_overhead(const DexEntry& file, int64_t bytes_outside_items) {
    const int64_t headers = header_and_map_bytes(file);
    if (headers > bytes_outside_items) {
      fail("{}: the file is damaged: its items overlap", file.origin);
    }
    headers_ += headers;
    padding_ += bytes_outside_items - headers;
  }

  /// Lists the nodes that each part of a class reaches, and counts the class as a user of each.
  void find_uses(const ItemGraph& graph, const ClassParts& parts) {
    const size_t parts_before_class = part_starts_.size() - 1;
    for (const Part& part : parts.parts.of(graph.parts)) {
      const auto stamp = static_cast<uint32_t>(part_starts_.size());
      const auto use = [&](uint32_t id) {
        Node& node = nodes_[id];
        if (node.scratch == stamp) return;
        if (node.scratch <= parts_before_class) ++node.classes;
        node.scratch = stamp;
        uses_.push_back(id);
      };
      use(part.item);
      for (const uint32_t id : part.definitions.of(graph.definitions)) use(id);
      for (size_t next = part_starts_.back(); next < uses_.size(); ++next) {
        for (const uint32_t id : nodes_[uses_[next]].references.of(references_)) {
          if (!nodes_[id].is_defined) use(id);
        }
      }
      part_starts_.push_back(uses_.size());
    }
  }

  std::span<const uint32_t> uses_of(size_t first_part, size_t count) const {
    return {uses_.data() + part_starts_[first_part],
            uses_.data() + part_starts_[first_part + count]};
  }

  /// The class's part of a node, divided again by `parts`, is added to `sum` in fixed point.
  static void add_share(Share& sum, const Node& node, uint32_t parts) {
    const int64_t whole = int64_t{node.size} << kFractionBits;
    if (node.classes == 1) {
      sum.exclusive += parts == 1 ? whole : whole / parts;
    } else {
      sum.shared += whole / (int64_t{node.classes} * parts);
    }
  }

  static Share whole_bytes(const Share& sum) {
    return {sum.exclusive >> kFractionBits, sum.shared >> kFractionBits};
  }

  ClassShare divide(const ItemGraph& graph, const ClassParts& parts) {
    const std::span<const Part> list = parts.parts.of(graph.parts);
    const std::span<const uint32_t> all_uses = uses_of(next_part_, list.size());
    Share sum;
    for (const uint32_t id : all_uses) {
      if (nodes_[id].scratch++ == 0) add_share(sum, nodes_[id], 1);
    }
    ClassShare result{parts.section, parts.definition, whole_bytes(sum)};
    result.methods.reserve(list.size() - 1);
    for (size_t i = 0; i + 1 < list.size(); ++i) {
      sum = {};
      for (const uint32_t id : uses_of(next_part_ + i, 1)) {
        add_share(sum, nodes_[id], nodes_[id].scratch);
      }
      result.methods.push_back({list[i].method_index, whole_bytes(sum)});
    }
    for (const uint32_t id : all_uses) nodes_[id].scratch = 0;
    next_part_ += list.size();
    return result;
  }

  void list_overhead() {
    int64_t markers = 0;
    int64_t unused = 0;
    int64_t rounding = 0;
    for (const Node& node : nodes_) {
      if (node.classes != 0) rounding += node.size;
      if (node.classes == 0) (node.is_marker ? markers : unused) += node.size;
    }
    for (const ClassShare& owner : result_.classes) {
      rounding -= owner.share.exclusive + owner.share.shared;
    }
    const auto add = [&](std::string_view kind, int64_t bytes) {
      if (bytes == 0) return;
      result_.overhead.push_back({fmt::format("{}{})", kOverheadPrefix, kind), 0, bytes});
    };
    add("copies", copies_);
    add("headers and maps", headers_);
    add("markers and checksums", markers);
    add("padding", padding_);
    add("rounding", rounding);
    add("unused items", unused);
    add("wide indices", width_);
  }

  const Build& build_;
  std::vector<ItemGraph> graphs_;
  bool shares_code_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> references_;
  std::vector<uint32_t> uses_;          // The nodes of each part, one part after another.
  std::vector<size_t> part_starts_{0};  // In uses_.
  size_t next_part_ = 0;
  int64_t copies_ = 0;
  int64_t width_ = 0;
  int64_t headers_ = 0;
  int64_t padding_ = 0;
  Attribution result_;
};

}  // namespace

Attribution attribute(const Build& build) { return Attributor(build).run(); }

}  // namespace dexlab::size
