#include "lab/size/items/attribution.h"

#include <algorithm>

#include "lab/size/items/build_graph.h"
#include "support/parallel.h"

namespace dexlab::size {
namespace {

/// Shares are summed in fixed point, so that the order of the classes cannot change a result.
constexpr int kFractionBits = 24;
/// Each thread needs a table of all nodes, so many would cost more than they gain.
constexpr unsigned kMostThreads = 4;

/// That one part of a class reaches a node.
struct Use {
  NodeId node;
  /// How many parts of the class reach it.
  uint32_t parts : 31;
  /// Set on one of those uses, which stands for the class.
  uint32_t is_first : 1;
};

struct Stake {
  uint32_t bytes;
  /// How many classes of the whole build reach the node.
  uint32_t classes;
};

/// Divides the bytes among a run of classes. All runs find their uses before any divides.
class alignas(64) ClassRun {
 public:
  ClassRun(const BuildGraph& graph, std::span<const ClassParts> classes)
      : graph_(graph), classes_(classes) {}

  void find_uses() {
    visits_.resize(graph_.sizes.size());
    uses_.reserve(graph_.references.size());
    for (const ClassParts& owner : classes_) {
      const size_t start = uses_.size();
      for (const ClassPart& part : owner.parts.of(graph_.parts)) walk(part, start);
      for (Use& use : std::span(uses_).subspan(start)) {
        use.parts = uses_[visits_[use.node].last_use - 1].parts;  // The last has the full count.
      }
    }
  }

  uint32_t classes_using(NodeId node) const { return visits_[node].classes; }

  void divide(const LargeVector<Stake>& stakes, std::span<ClassShare> results) const {
    size_t next_use = 0;
    auto part_end = part_ends_.begin();
    for (size_t i = 0; i < classes_.size(); ++i) {
      const std::span<const ClassPart> parts = classes_[i].parts.of(graph_.parts);
      ClassShare& result = results[i] = {classes_[i].section, classes_[i].definition};
      result.methods.reserve(parts.size() - 1);
      Share of_class;
      for (const ClassPart& part : parts) {
        Share of_part;
        for (const size_t end = *part_end++; next_use < end; ++next_use) {
          const Use use = uses_[next_use];
          const auto [bytes, classes] = stakes[use.node];
          const int64_t share = (int64_t{bytes} << kFractionBits) / classes;
          const auto column = classes == 1 ? &Share::exclusive : &Share::shared;
          of_class.*column += use.is_first ? share : 0;
          of_part.*column += share / use.parts;
        }
        if (&part != &parts.back()) result.methods.push_back({part.method_index, rounded(of_part)});
      }
      result.share = rounded(of_class);
    }
  }

 private:
  struct Visits {
    /// One more than the node's last place in uses_, or 0.
    uint32_t last_use = 0;
    uint32_t classes = 0;
  };

  static Share rounded(const Share& sum) {
    return {sum.exclusive >> kFractionBits, sum.shared >> kFractionBits};
  }

  void walk(const ClassPart& part, size_t class_start) {
    const size_t start = uses_.size();
    const auto reach = [&](NodeId node) {
      auto& [last, classes] = visits_[node];
      if (last > start) return;
      const bool is_first = last <= class_start;
      uses_.push_back({node, is_first ? 1U : uses_[last - 1].parts + 1U, is_first});
      last = uses_.size();
      classes += is_first ? 1 : 0;
    };
    reach(part.item);
    for (const NodeId node : part.definitions.of(graph_.definitions)) reach(node);
    for (size_t next = start; next < uses_.size(); ++next) {
      // What a class defines is its own; others use it for free.
      for (const NodeId node : graph_.references_of(uses_[next].node)) {
        if (!graph_.is_defined[node]) reach(node);
      }
    }
    if (uses_.size() > kMostUses) fail("the classes share too many items to count");
    part_ends_.push_back(uses_.size());
  }

  /// Far more than any app needs; it keeps places in uses_ within 32 bits.
  static constexpr size_t kMostUses = size_t{1} << 29;

  const BuildGraph& graph_;
  std::span<const ClassParts> classes_;
  LargeVector<Use> uses_;
  std::vector<uint32_t> part_ends_;  // In uses_.
  LargeVector<Visits> visits_;       // By node.
};

std::vector<Row> list_overhead(const BuildGraph& graph, const LargeVector<Stake>& stakes,
                               const std::vector<ClassShare>& classes) {
  int64_t unused = 0;
  int64_t rounding = 0;
  for (const Stake& stake : stakes) (stake.classes == 0 ? unused : rounding) += stake.bytes;
  for (const ClassShare& owner : classes) rounding -= owner.share.exclusive + owner.share.shared;
  int64_t markers = 0;
  for (const NodeId node : graph.markers) {
    if (stakes[node].classes == 0) markers += stakes[node].bytes;
  }

  std::vector<Row> rows;
  const auto add = [&](std::string_view kind, int64_t bytes) {
    if (bytes != 0) rows.push_back({fmt::format("{}{})", kOverheadPrefix, kind), 0, bytes});
  };
  add("copies", graph.copy_bytes);
  add("headers and maps", graph.header_bytes);
  add("markers and checksums", markers);
  add("padding", graph.padding_bytes);
  add("rounding", rounding);
  add("unused items", unused - markers);
  add("wide indices", graph.width_bytes);
  return rows;
}

}  // namespace

Attribution attribute(const Build& build) {
  const BuildGraph graph = read_build_graph(build);
  const unsigned threads = std::min(default_thread_count(), kMostThreads);
  const auto run_of = [&](auto& classes, size_t run) {
    const size_t first = classes.size() * run / threads;
    return std::span(classes).subspan(first, (classes.size() * (run + 1) / threads) - first);
  };
  std::vector<ClassRun> runs;
  for (size_t run = 0; run < threads; ++run) runs.emplace_back(graph, run_of(graph.classes, run));

  parallel_for(threads, threads, [&](size_t run, unsigned) { runs[run].find_uses(); });

  LargeVector<Stake> stakes(graph.sizes.size());
  for (NodeId node = 0; node < stakes.size(); ++node) {
    stakes[node].bytes = graph.sizes[node];
    for (const ClassRun& run : runs) stakes[node].classes += run.classes_using(node);
  }

  std::vector<ClassShare> classes(graph.classes.size());

  parallel_for(threads, threads,
               [&](size_t run, unsigned) { runs[run].divide(stakes, run_of(classes, run)); });
  std::vector<Row> overhead = list_overhead(graph, stakes, classes);
  return {std::move(classes), std::move(overhead), graph.instruction_units, graph.composable_units};
}

}  // namespace dexlab::size
