#include "compiler/ir/packed_graph.h"

#include <cstring>

namespace dexlab::ir {
namespace {

using dex::Opcode;

/// The parts of an instruction's first word. Each flag from kHasLow on announces one more word.
enum Header : uint32_t {
  kOpcodeShift = 4,
  kKindShift = 12,
  kIsFloat = 1 << 14,
  kHasLow = 1 << 15,
  kHasHigh = 1 << 16,
  kHasType = 1 << 17,
  kHasVariable = 1 << 18,
  kHasOrigin = 1 << 19,
  kCountShift = 20,
  /// This many operands or more take a word for their count.
  kMany = 0xfff,
};

class Packer {
 public:
  explicit Packer(Function& function)
      : function_(function),
        values_(function.arena.allocate<uint32_t>(function.values.size())),
        blocks_(function.arena.allocate<uint32_t>(function.blocks.size())),
        origins_(function.arena.array<uint32_t>(function.positions.size(), kNone)) {}

  std::vector<uint32_t> run() {
    uint32_t count = 0;
    function_.for_each_instruction([&](ValueId id) { values_[id] = count++; });
    for (uint32_t i = 0; i < function_.order.size(); ++i) blocks_[function_.order[i]] = i;
    for (uint32_t i = 0; function_.options.debug && i < origins_.size(); ++i) {
      origins_[i] = i;
      positions_.push_back(function_.arena, function_.positions[i]);
    }
    words_.reserve(function_.arena, (6 * count) + 32);
    add({count, function_.order.size(), function_.contents});
    for (const BlockId block : function_.order) add_block(function_.blocks[block]);
    add_list(positions_.span());
    add({static_cast<uint32_t>(function_.store_counts.size())});
    if (function_.options.debug) add_list(function_.store_counts);
    if (function_.options.debug) add_list(function_.scopes);
    return {words_.begin(), words_.end()};
  }

 private:
  void add(std::initializer_list<uint32_t> words) {
    for (const uint32_t word : words) words_.push_back(function_.arena, word);
  }

  template <typename T>
  void add_list(std::span<T> items) {
    add({static_cast<uint32_t>(items.size())});
    const size_t start = words_.size();
    for (size_t i = 0; i < items.size_bytes(); i += 4) add({0});
    if (!items.empty()) std::memcpy(&words_[start], items.data(), items.size_bytes());
  }

  void add_block(const Block& block) {
    add({block.phis.size(), block.code.size(), block.predecessors.size(),
         static_cast<uint32_t>(block.successors.size()),
         static_cast<uint32_t>(block.catches.size())});
    for (const BlockId each : block.predecessors) add({blocks_[each]});
    for (const BlockId each : block.successors) add({blocks_[each]});
    for (const Catch& each : block.catches) add({raw(each.type), blocks_[each.block]});
    for (const ValueId id : block.phis) add_instruction(function_[id], block);
    for (const ValueId id : block.code) add_instruction(function_[id], block);
  }

  /// Neighbours of one line share a position.
  uint32_t origin_of(uint32_t origin) {
    if (origins_[origin] != kNone) return origins_[origin];
    Position position = function_.positions[origin];
    if (position.caller != kNone) position.caller = origin_of(position.caller);
    if (positions_.empty() || positions_.back().line != position.line ||
        positions_.back().method != position.method ||
        positions_.back().caller != position.caller) {
      positions_.push_back(function_.arena, position);
    }
    return origins_[origin] = positions_.size() - 1;
  }

  void add_instruction(const Instruction& in, const Block& block) {
    const bool has_payload = in.op == Op::kSwitch || in.is(Opcode::kFillArrayData);
    const uint64_t literal = has_payload ? 0 : in.literal;
    const auto count = static_cast<uint32_t>(in.operands.size());
    const uint32_t origin = origin_of(in.origin);
    const size_t header = words_.size();
    add({dex::raw(in.op) | dex::raw(in.opcode) << kOpcodeShift | dex::raw(in.kind) << kKindShift |
         (in.is_float ? kIsFloat : 0U) | std::min<uint32_t>(count, kMany) << kCountShift});
    const auto add_if = [&](bool is_needed, uint32_t flag, uint32_t word) {
      if (!is_needed) return;
      words_[header] |= flag;
      add({word});
    };
    add_if(static_cast<uint32_t>(literal) != 0, kHasLow, literal);
    add_if(literal >> 32 != 0, kHasHigh, literal >> 32);
    add_if(in.type != dex::TypeId::kNone, kHasType, raw(in.type));
    add_if(in.variable != 0, kHasVariable, in.variable);
    add_if(origin != std::exchange(last_origin_, origin), kHasOrigin, origin);
    add_if(count >= kMany, 0, count);
    for (const ValueId operand : in.operands) add({values_[operand]});
    if (in.op == Op::kSwitch) add_list(std::span(in.keys, block.successors.size() - 1));
    if (in.is(Opcode::kFillArrayData)) {
      add({in.data->element_size, in.data->count});
      add_list(in.data->units);
    }
  }

  Function& function_;
  /// The new numbers, by the old.
  const std::span<uint32_t> values_;
  const std::span<uint32_t> blocks_;
  const std::span<uint32_t> origins_;
  ArenaVector<Position> positions_;
  ArenaVector<uint32_t> words_;
  uint32_t last_origin_ = 0;
};

class Unpacker {
 public:
  Unpacker(std::span<const uint32_t> words, Arena& arena)
      : value_count(words[0]),
        block_count(words[1]),
        contents(words[2]),
        rest_(words.subspan(3)),
        arena_(arena) {}

  void read_code(std::span<Instruction> values, std::span<Block> blocks) {
    const std::span<ValueId> ids = arena_.allocate<ValueId>(value_count);
    ValueId next = 0;
    for (BlockId number = 0; number < block_count; ++number) {
      const std::span<const uint32_t> counts = take(5);
      const std::span<BlockId> predecessors = arena_.copy(take(counts[2]));
      const std::span<BlockId> successors = arena_.copy(take(counts[3]));
      const std::span<Catch> catches = arena_.allocate<Catch>(counts[4]);
      for (Catch& each : catches) each = {dex::TypeId{word()}, word()};
      blocks[number] = {ArenaVector(ids.subspan(next, counts[0])),
                        ArenaVector(ids.subspan(next + counts[0], counts[1])),
                        ArenaVector(predecessors), successors, catches};
      for (const ValueId end = next + counts[0] + counts[1]; next < end; ++next) {
        ids[next] = next;
        values[next] = instruction(number);
      }
    }
  }

  uint32_t word() { return take(1)[0]; }
  bool is_at_end() const { return rest_.empty(); }

  template <typename T>
  std::span<T> list() {
    const std::span<T> items = arena_.allocate<T>(word());
    const std::span<const uint32_t> words = take((items.size_bytes() + 3) / 4);
    if (!items.empty())
      std::memcpy(static_cast<void*>(items.data()), words.data(), items.size_bytes());
    return items;
  }

  const uint32_t value_count;
  const uint32_t block_count;
  const unsigned contents;

 private:
  std::span<const uint32_t> take(size_t count) {
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  Instruction instruction(BlockId block) {
    const uint32_t header = word();
    const auto word_if = [&](uint32_t flag) { return (header & flag) != 0 ? word() : 0; };
    Instruction in{.op = static_cast<Op>(header & 0xf),
                   .opcode = static_cast<Opcode>(header >> kOpcodeShift & 0xff),
                   .kind = static_cast<Kind>(header >> kKindShift & 3),
                   .is_float = (header & kIsFloat) != 0,
                   .block = block};
    const uint64_t low = word_if(kHasLow);
    in.literal = static_cast<int64_t>(low | uint64_t{word_if(kHasHigh)} << 32);
    in.type = dex::TypeId{word_if(kHasType)};
    in.variable = word_if(kHasVariable);
    in.origin = origin_ = (header & kHasOrigin) != 0 ? word() : origin_;
    in.operands =
        arena_.copy(take(header >> kCountShift == kMany ? word() : header >> kCountShift));
    if (in.op == Op::kSwitch) in.keys = list<int32_t>().data();
    if (in.is(Opcode::kFillArrayData)) {
      in.data = arena_.make<ArrayData>({static_cast<uint16_t>(word()), word(), list<uint16_t>()});
    }
    return in;
  }

  std::span<const uint32_t> rest_;
  Arena& arena_;
  uint32_t origin_ = 0;
};

}  // namespace

std::vector<uint32_t> pack(Function& function) { return Packer(function).run(); }

FrozenGraph unpack(std::span<const uint32_t> words, Arena& arena) {
  Unpacker unpacker(words, arena);
  const std::span<Instruction> values = arena.allocate<Instruction>(unpacker.value_count);
  const std::span<Block> blocks = arena.allocate<Block>(unpacker.block_count);
  unpacker.read_code(values, blocks);
  return {values, blocks, unpacker.list<Position>(), unpacker.contents};
}

void restore(Function& function, std::span<const uint32_t> words) {
  Unpacker unpacker(words, function.arena);
  function.values.resize(unpacker.value_count);
  function.blocks.resize(unpacker.block_count);
  unpacker.read_code(function.values, function.blocks);
  function.order.reserve(function.arena, unpacker.block_count);
  for (BlockId block = 0; block < unpacker.block_count; ++block)
    function.order.push_back(function.arena, block);
  const std::span<const Position> positions = unpacker.list<Position>();
  function.positions.assign(positions.begin(), positions.end());
  function.contents = unpacker.contents;
  function.store_counts = function.arena.array<uint8_t>(unpacker.word());
  if (unpacker.is_at_end()) return;
  function.store_counts = unpacker.list<uint8_t>();
  function.scopes = unpacker.list<Scope>();
}

}  // namespace dexlab::ir
