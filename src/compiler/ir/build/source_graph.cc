#include "compiler/ir/build/source_graph.h"

#include "formats/classfile/control_flow.h"

namespace dexlab::ir {
namespace {

using Jvm = classfile::Op;

/// Whether the DEX code for it can throw, in the eyes of ART's verifier.
constexpr bool can_throw(Jvm op) {
  return in_range(op, Jvm::kGetstatic, Jvm::kMultianewarray) ||
         in_range(op, Jvm::kIaload, Jvm::kSaload) || in_range(op, Jvm::kIastore, Jvm::kSastore) ||
         in_range(op, Jvm::kConstString, Jvm::kConstDynamic) || op == Jvm::kIdiv ||
         op == Jvm::kLdiv || op == Jvm::kIrem || op == Jvm::kLrem;
}

/// Looked up in a table, since a chain of tests would be mispredicted at most instructions.
enum Trait : uint8_t {
  kThrows = 1,
  kLoads = 2,
  kStores = 4,
  kReturns = 8,
  kHasTargets = 16,
  kEndsBlock = 32,
  kIsLabel = 64,
};

constexpr std::array<uint8_t, 256> kTraits = [] {
  std::array<uint8_t, 256> traits{};
  for (size_t i = 0; i < traits.size(); ++i) {
    const auto op = static_cast<Jvm>(i);
    if (can_throw(op)) traits[i] |= kThrows;
    if (in_range(op, Jvm::kIload, Jvm::kAload) || op == Jvm::kIinc) traits[i] |= kLoads;
    if (in_range(op, Jvm::kIstore, Jvm::kAstore) || op == Jvm::kIinc) traits[i] |= kStores;
    if (is_return(op)) traits[i] |= kReturns;
    if (is_conditional(op) || op == Jvm::kGoto || op == Jvm::kSwitch) traits[i] |= kHasTargets;
    if (is_conditional(op) || !falls_through(op)) traits[i] |= kEndsBlock;
    if (op == Jvm::kLabel) traits[i] |= kIsLabel;
  }
  return traits;
}();

bool has(const classfile::Instruction& instruction, unsigned any_of_traits) {
  return (kTraits[dex::raw(instruction.op)] & any_of_traits) != 0;
}

class GraphBuilder {
 public:
  GraphBuilder(SourceGraph& graph, Function& function, uint32_t lock_slot)
      : graph_(graph),
        function_(function),
        body_(graph.body),
        arena_(function.arena),
        blocks_(graph.blocks),
        lock_slot_(lock_slot) {}

  void build() {
    if (!scan()) {
      blocks_ = ArenaVector(arena_.list<SourceBlock>({{.end = body_.code.size()}}));
      graph_.reverse_postorder = arena_.list<uint32_t>({0});
      return;
    }
    split();
    link();
    add_handlers();
    order();
    find_live_locals();
  }

 private:
  static constexpr uint32_t kIsTarget = kNone - 1;

  /// Returns whether there is any control flow.
  bool scan() {
    graph_.label_positions = arena_.array<uint32_t>(body_.label_count, body_.code.size());
    graph_.label_blocks = arena_.array<uint32_t>(body_.label_count, kNone);
    graph_.store_counts = arena_.array<uint8_t>(body_.max_locals);
    function_.positions.assign(body_.code.size() + 2, {kNone, function_.method});
    bool has_flow = false;
    const auto mark = [&](classfile::Label label) {
      graph_.label_blocks[label] = kIsTarget;
      has_flow = true;
    };
    const std::span<Position> positions = function_.positions;
    const std::span<const classfile::Instruction> code = body_.code.span();
    uint32_t line = kNone;
    for (uint32_t i = 0; i < code.size(); ++i) {
      const classfile::Instruction& instruction = code[i];
      const uint32_t number = instruction.number;
      positions[i + 1].line = line = instruction.op == Jvm::kLine ? number : line;
      if (!has(instruction, kIsLabel | kStores | kHasTargets)) continue;
      if (instruction.op == Jvm::kLabel) {
        graph_.label_positions[instruction.label] = i;
      } else if (has(instruction, kStores)) {
        uint8_t& count = graph_.store_counts[instruction.slot];
        count = std::min(count + 1, 2);
        has_stores_ = true;
      } else {
        for_each_target(instruction, mark);
      }
    }
    for (const classfile::ExceptionRange& range : body_.exception_ranges) {
      for (const classfile::Label label : {range.start, range.end, range.handler}) mark(label);
    }
    return has_flow;
  }

  /// The last block is empty, and stands for falling off the end.
  void split() {
    blocks_.reserve(arena_, (2 * body_.label_count) + 2);
    bool has_code = false;
    const auto begin_block = [&](uint32_t position) {
      if (!blocks_.empty()) {
        blocks_.back().end = position;
        blocks_.back().next_in_code = blocks_.size();
      }
      blocks_.push_back(arena_, {.first = position, .end = body_.code.size()});
      has_code = false;
    };
    begin_block(0);
    for (uint32_t i = 0; i < body_.code.size(); ++i) {
      const classfile::Instruction& instruction = body_.code[i];
      if (instruction.op != Jvm::kLabel) {
        has_code = true;
        if (has(instruction, kEndsBlock)) begin_block(i + 1);
      } else if (graph_.label_blocks[instruction.label] == kIsTarget) {
        if (has_code) begin_block(i);
        graph_.label_blocks[instruction.label] = blocks_.size() - 1;
      }
    }
    if (has_code) begin_block(body_.code.size());
  }

  void link() {
    for (uint32_t index = 0; index + 1 < blocks_.size(); ++index) {
      SourceBlock& block = blocks_[index];
      const classfile::Instruction& last = body_.code[block.end - 1];
      block.successors.reserve(arena_, 2);
      for_each_target(last, [&](classfile::Label label) {
        block.successors.push_back(arena_, graph_.label_blocks[label]);
      });
      if (falls_through(last.op)) block.successors.push_back(arena_, index + 1);
    }
  }

  void add_handlers() {
    if (body_.exception_ranges.empty()) return;
    const uint32_t code_blocks = blocks_.size();
    const std::span<bool> wants_handler = arena_.allocate<bool>(code_blocks);
    for (uint32_t i = 0; i < code_blocks; ++i) {
      wants_handler[i] =
          std::any_of(body_.code.begin() + blocks_[i].first, body_.code.begin() + blocks_[i].end,
                      [](const classfile::Instruction& item) { return has(item, kThrows); });
    }
    for (const classfile::ExceptionRange& range : body_.exception_ranges) {
      const dex::TypeId type =
          range.type == function_.symbols.common().throwable ? dex::TypeId::kNone : range.type;
      uint32_t entry = kNone;
      for (uint32_t i = graph_.label_blocks[range.start]; i < graph_.label_blocks[range.end]; ++i) {
        if (!wants_handler[i] || std::ranges::count(blocks_[i].catches, type, &Catch::type) != 0)
          continue;
        if (entry == kNone) entry = handler_entry(graph_.label_blocks[range.handler], type);
        blocks_[i].catches.push_back(arena_, {type, entry});
        wants_handler[i] = type != dex::TypeId::kNone;
      }
    }
  }

  uint32_t handler_entry(uint32_t target, dex::TypeId type) {
    // In code order the entries lie between the target and the block before it.
    const uint32_t before = target == 0 ? 0 : target - 1;
    for (uint32_t i = blocks_[before].next_in_code; blocks_[i].is_handler;
         i = blocks_[i].next_in_code) {
      if (blocks_[i].successors[0] == target && blocks_[i].caught_type == type) return i;
    }
    blocks_.push_back(arena_, {.first = blocks_[target].first,
                               .end = blocks_[target].first,
                               .is_handler = true,
                               .caught_type = type,
                               .successors = ArenaVector(arena_.list({target})),
                               .next_in_code = blocks_[before].next_in_code});
    return blocks_[before].next_in_code = blocks_.size() - 1;
  }

  void order() {
    enum State : uint8_t { kUnseen, kOnPath, kDone };
    struct Visit {
      uint32_t block;
      uint32_t next_edge;
    };
    const std::span<State> states = arena_.array<State>(blocks_.size());
    const std::span<uint32_t> result = arena_.allocate<uint32_t>(blocks_.size());
    const std::span<Visit> path = arena_.allocate<Visit>(blocks_.size());
    size_t free = result.size();
    size_t depth = 0;
    path[depth++] = {0, 0};
    states[0] = kOnPath;
    while (depth != 0) {
      const uint32_t index = path[depth - 1].block;
      const SourceBlock& block = blocks_[index];
      const uint32_t edge = path[depth - 1].next_edge++;
      if (edge == block.catches.size() + block.successors.size()) {
        states[index] = kDone;
        result[--free] = index;
        --depth;
        continue;
      }
      const uint32_t next = edge < block.catches.size()
                                ? block.catches[edge].block
                                : block.successors[edge - block.catches.size()];
      if (states[next] == kOnPath) blocks_[next].is_loop_header = has_loop_ = true;
      if (states[next] != kUnseen) continue;
      states[next] = kOnPath;
      path[depth++] = {next, 0};
    }
    graph_.reverse_postorder = result.subspan(free);
  }

  void find_live_locals() {
    const uint32_t slots = std::max(body_.max_locals, 1U);
    const BitRows live = graph_.live_in = BitRows(blocks_.size(), slots, arena_);
    // If no local is ever written, none can differ where ways meet.
    if (!has_stores_) return;
    // A block that writes nothing keeps an empty row, and leaves the clear one to the next.
    const std::span<BitRow> written = arena_.array<BitRow>(blocks_.size());
    BitRow writes;
    for (const uint32_t index : graph_.reverse_postorder) {
      const BitRow reads = live[index];
      if (writes.empty()) writes = BitRows(1, slots, arena_)[0];
      bool stores = false;
      for (uint32_t i = blocks_[index].first, end = blocks_[index].end; i < end; ++i) {
        const classfile::Instruction& instruction = body_.code[i];
        const uint32_t slot = has(instruction, kLoads | kStores) ? instruction.slot : 0;
        const size_t word = slot / 64;
        reads[word] |= uint64_t{has(instruction, kLoads)} << (slot % 64) & ~writes[word];
        writes[word] |= uint64_t{has(instruction, kStores)} << (slot % 64);
        stores |= has(instruction, kStores);
      }

      if (lock_slot_ != kNone && blocks_[index].first != blocks_[index].end &&
          has(body_.code[blocks_[index].end - 1], kReturns) && !has_bit(writes, lock_slot_)) {
        set_bit(reads, lock_slot_);
      }
      if (stores) written[index] = std::exchange(writes, {});
    }
    for (bool grew = true; grew; grew &= has_loop_) {
      grew = false;
      for (size_t i = graph_.reverse_postorder.size(); i-- != 0;) {
        const uint32_t index = graph_.reverse_postorder[i];
        for (const uint32_t next : blocks_[index].successors)
          grew |= add_bits(live[index], live[next], written[index]);
        // An exception may come before any of the block's stores.
        for (const Catch& item : blocks_[index].catches)
          grew |= add_bits(live[index], live[item.block]);
      }
    }
  }

  SourceGraph& graph_;
  Function& function_;
  const classfile::Body& body_;
  Arena& arena_;
  ArenaVector<SourceBlock>& blocks_;
  const uint32_t lock_slot_;
  bool has_loop_ = false;
  bool has_stores_ = false;
};

}  // namespace

SourceGraph::SourceGraph(Function& function, const classfile::Body& body, uint32_t lock_slot)
    : body(body) {
  GraphBuilder(*this, function, lock_slot).build();
}

}  // namespace dexlab::ir
