#include <numeric>

#include "compiler/codegen/emit/move_emitter.h"
#include "compiler/codegen/registers/webs.h"
#include "formats/dex/model/code_size.h"
#include "support/error.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

constexpr uint32_t kMaxRegisters = 0xffff;

Opcode range_form(Opcode call) {
  return in_range(call, Opcode::kInvokeVirtual, Opcode::kInvokeInterface)
             ? call + (Opcode::kInvokeVirtualRange - Opcode::kInvokeVirtual)
             : call + 1;
}

/// One attempt, with a given number of scratch registers. Each SSA block becomes the machine block
/// of the same number, and added blocks are numbered after those.
class Selector {
 public:
  Selector(Function& function, const Allocation& allocation, uint32_t scratch)
      : function_(function),
        arena_(function.arena),
        allocation_(allocation),
        registers_(allocation.of_value),
        scratch_(scratch),
        ins_(function.ins),
        argument_shift_(scratch + allocation.locals),
        local_shift_(scratch - function.ins),
        out_(arena_) {}

  /// If this is more than was given, the code is wrong and must be selected again.
  uint32_t scratch_needed() const { return out_.scratch_needed(); }

  MachineCode run() {
    code_.registers = scratch_ + allocation_.locals + function_.ins;
    if (code_.registers > kMaxRegisters) fail("the method needs more than 65,535 registers");
    code_.blocks = ArenaVector(arena_.array<MachineBlock>(function_.blocks.size()));
    code_.order.reserve(arena_, function_.order.size());
    for (const BlockId block : function_.order) select_block(block);
    place_pads();

    code_.scope_registers = arena_.copy(allocation_.of_scope);
    for (uint32_t& reg : code_.scope_registers) {
      if (reg != kNone) reg = in_frame(reg);
    }
    return code_;
  }

 private:
  struct Pad {
    BlockId block;
    BlockId handler;
  };

  uint32_t in_frame(uint32_t reg) const {
    return reg + (reg < ins_ ? argument_shift_ : local_shift_);
  }
  uint32_t reg_of(ValueId value) const { return in_frame(registers_[value]); }

  /// Keeps apart the move-exceptions that must not be merged.
  int64_t handler_mark(const Instruction& caught) const {
    return Target(function_).avoids_shared_move_exception() ? raw(caught.type) : 0;
  }

  MoveSource source(ValueId value) const {
    const Instruction& instruction = function_[value];
    return {instruction.kind, reg_of(value),
            instruction.op == Op::kConstant && instruction.variable == 0, instruction.literal};
  }

  /// A register below `limit` that holds the value.
  uint16_t read(ValueId value, uint32_t limit) {
    if (reg_of(value) < limit) return reg_of(value);
    const uint16_t scratch = out_.take_scratch(function_[value].kind);
    out_.move(scratch, source(value));
    return scratch;
  }

  /// Emits an instruction whose first register is its result, through scratch if need be.
  void emit_with_result(MachineInstruction instruction, ValueId value, uint32_t limit,
                        bool apart_from_operands = false) {
    const Kind kind = function_[value].kind;
    if (!apart_from_operands) out_.free_scratch();
    instruction.registers[0] = reg_of(value) < limit ? reg_of(value) : out_.take_scratch(kind);
    out_.emit(instruction);
    if (reg_of(value) >= limit) out_.move(reg_of(value), {kind, instruction.registers[0]});
  }

  /// Each goes before its handler, so that the code stays in the order of its locals' scopes.
  void place_pads() {
    if (pads_.empty()) return;
    const std::span<ArenaVector<BlockId>> before =
        arena_.array<ArenaVector<BlockId>>(code_.blocks.size());
    for (const Pad& pad : pads_) before[pad.handler].push_back(arena_, pad.block);
    for (const BlockId block : std::exchange(code_.order, {})) {
      for (const BlockId pad : before[block]) code_.order.push_back(arena_, pad);
      code_.order.push_back(arena_, block);
    }
  }

  BlockId add_block(const MachineBlock& block) {
    code_.blocks.push_back(arena_, block);
    return code_.blocks.size() - 1;
  }

  void select_block(BlockId id) {
    const Block& block = function_.blocks[id];
    MachineBlock result{.origin = function_.terminator(id).origin};
    result.code.reserve(arena_, block.code.size() + 2);
    code_.order.push_back(arena_, id);
    for (const ValueId value : block.code) {
      out_.begin(result.code, function_[value].origin);
      select(value);
    }

    const Op exit = function_.terminator(id).op;
    if (exit == Op::kGoto) {
      out_.begin(result.code, result.origin);
      result.next = block.successors[0];
      if (!function_.blocks[result.next].phis.empty())
        out_.move_all(phi_moves(id, result.next).span());
    } else if (exit != Op::kExit) {
      const std::span<BlockId> ways = through_edge_blocks(id, result.origin);
      result.next = exit == Op::kIf ? ways[1] : ways[0];
      result.targets = exit == Op::kIf ? ways.first(1) : ways.subspan(1);
    }
    result.catches = arena_.copy(block.catches);
    for (Catch& item : result.catches) item.block = through_landing_pad(id, item.block);
    code_.blocks[id] = result;
  }

  /// Where the cases of a large switch meet, a search for each would take quadratic time.
  uint32_t predecessor_index(BlockId from, BlockId to) {
    constexpr size_t kFew = 32;
    const std::span<const BlockId> predecessors = function_.blocks[to].predecessors.span();
    if (predecessors.size() <= kFew) return function_.predecessor_index(from, to);
    if (sorted_edges_.empty())
      sorted_edges_ = arena_.array<std::span<uint32_t>>(function_.blocks.size());
    const auto source_of = [&](uint32_t index) { return predecessors[index]; };
    std::span<uint32_t>& indices = sorted_edges_[to];
    if (indices.empty()) {
      indices = arena_.allocate<uint32_t>(predecessors.size());
      std::iota(indices.begin(), indices.end(), 0);
      std::ranges::stable_sort(indices, {}, source_of);
    }
    return *std::ranges::lower_bound(indices, from, {}, source_of);
  }

  ArenaVector<Move> phi_moves(BlockId from, BlockId to) {
    ArenaVector<Move> moves;
    if (function_.blocks[to].phis.empty()) return moves;
    const uint32_t index = predecessor_index(from, to);
    for (const ValueId phi : function_.blocks[to].phis) {
      const ValueId operand = function_[phi].operands[index];
      if (reg_of(operand) != reg_of(phi)) moves.push_back(arena_, {reg_of(phi), source(operand)});
    }
    return moves;
  }

  /// A branch's successors, with a new block wherever an edge needs moves.
  std::span<BlockId> through_edge_blocks(BlockId from, uint32_t origin) {
    const std::span<const BlockId> successors = function_.blocks[from].successors;
    const std::span<BlockId> ways = arena_.copy(successors);
    for (size_t i = ways.size(); i-- != 0;) {
      if (ways[i] != successors[i]) continue;
      const ArenaVector<Move> moves = phi_moves(from, ways[i]);
      if (moves.empty()) continue;
      MachineBlock edge{.next = ways[i], .origin = origin};
      out_.begin(edge.code, origin);
      out_.move_all(moves.span());
      code_.order.push_back(arena_, add_block(edge));
      std::ranges::replace(ways, successors[i], code_.order.back());
    }
    return ways;
  }

  /// An exception edge that needs moves gets its own copy of the handler's entry, since nothing may
  /// jump to a move-exception.
  BlockId through_landing_pad(BlockId from, BlockId handler) {
    ArenaVector<Move> moves = phi_moves(from, handler);
    if (moves.empty()) return handler;
    const Block& entry = function_.blocks[handler];
    MachineBlock pad{.next = entry.successors[0], .origin = function_.terminator(handler).origin};
    out_.begin(pad.code, pad.origin);
    std::span<const ValueId> rest = entry.code.span();
    if (const ValueId caught = rest[0]; function_[caught].op == Op::kCaught) {
      const bool is_in_the_way =
          reg_of(caught) >= kByteRegisters || std::ranges::any_of(moves, [&](const Move& move) {
            return registers_overlap(reg_of(caught), Kind::kReference, move.from.reg,
                                     move.from.kind) ||
                   registers_overlap(reg_of(caught), Kind::kReference, move.to, move.from.kind);
          });
      const uint16_t reg = is_in_the_way ? out_.take_scratch(Kind::kReference) : reg_of(caught);
      out_.emit({.opcode = Opcode::kMoveException,
                 .registers = {reg},
                 .operand = handler_mark(function_[caught])});
      if (is_in_the_way) moves.push_back(arena_, {reg_of(caught), {Kind::kReference, reg}});
      rest = rest.subspan(1);
    }
    out_.move_all(moves.span());
    for (const ValueId value : rest) {
      out_.begin(pad.code, pad.origin);
      select(value);
    }
    out_.move_all(phi_moves(handler, pad.next).span());
    return pads_.push_back(arena_, {add_block(pad), handler}).block;
  }

  void select(ValueId id) {
    const Instruction& in = function_[id];
    switch (in.op) {
      case Op::kParameter: out_.move(reg_of(id), {in.kind, in_frame(in.literal)}); return;
      case Op::kConstant: out_.load_constant(reg_of(id), in.kind, in.literal); return;
      case Op::kMove: out_.move(reg_of(id), source(in.operands[0])); return;
      case Op::kLine: out_.emit({.count = 1}); return;
      case Op::kCaught:
        emit_with_result({.opcode = Opcode::kMoveException, .operand = handler_mark(in)}, id,
                         kByteRegisters);
        return;
      case Op::kInvoke: select_call(id); return;
      case Op::kSwitch: {
        const std::span keys(in.keys, function_.blocks[in.block].successors.size() - 1);
        const bool packed = dex::packed_switch_size(keys) <= dex::sparse_switch_size(keys) &&
                            keys.back() - int64_t{keys.front()} < 0xffff;
        out_.emit({.opcode = packed ? Opcode::kPackedSwitch : Opcode::kSparseSwitch,
                   .registers = {read(in.operands[0], kByteRegisters)},
                   .operand = in.literal});
        return;
      }
      case Op::kGoto: return;
      default: select_plain(id);
    }
  }

  void select_plain(ValueId id) {
    const Instruction& in = function_[id];
    if (in_range(in.opcode, Opcode::kAddInt, Opcode::kRemDouble) && select_two_address(id)) return;
    const uint32_t limit =
        dex::info(in.opcode).has_narrow_registers() ? kNarrowRegisters : kByteRegisters;

    MachineInstruction result{
        .opcode = in.opcode, .hides_outcome = in.hides_outcome, .operand = in.literal};
    size_t next = in.kind == Kind::kVoid ? 0 : 1;
    for (const ValueId operand : in.operands) result.registers[next++] = read(operand, limit);
    if (in.kind != Kind::kVoid) {
      const bool apart = in.is(Opcode::kAgetWide) || in.is(Opcode::kLongToInt);
      // A limit of 0 sends the result through scratch.
      emit_with_result(result, id, half_overlaps(result, reg_of(id)) ? 0 : limit, apart);
      return;
    }
    out_.emit(result);
    if (in.operands.size() != 1 || reg_of(in.operands[0]) < limit) return;
    if (in.is(Opcode::kCheckCast))
      out_.move(reg_of(in.operands[0]), {Kind::kReference, result.registers[0]});
    if (in.is(Opcode::kMonitorEnter))
      fail("the method holds too many locks at once for ART to verify");
  }

  /// ART before API 24 writes the low half of these results before it reads the high halves.
  bool half_overlaps(const MachineInstruction& instruction, uint32_t result) const {
    const bool is_affected = in_range(instruction.opcode, Opcode::kAddLong, Opcode::kSubLong) ||
                             in_range(instruction.opcode, Opcode::kAndLong, Opcode::kXorLong);
    const auto is_beside = [&](uint32_t operand) {
      return operand + 1 == result || operand == result + 1;
    };
    return is_affected && Target(function_).avoids_overlapping_longs() &&
           (is_beside(instruction.registers[1]) || is_beside(instruction.registers[2]));
  }

  bool select_two_address(ValueId id) {
    const Instruction& in = function_[id];
    const bool multiplies = in.is(Opcode::kMulInt) || in.is(Opcode::kMulLong) ||
                            in.is(Opcode::kMulFloat) || in.is(Opcode::kMulDouble);
    if (multiplies && Target(function_).avoids_mul_2addr()) return false;
    uint16_t first = reg_of(in.operands[0]);
    uint16_t second = reg_of(in.operands[1]);
    if (second == reg_of(id) && is_commutative(in.opcode)) std::swap(first, second);
    if (first != reg_of(id) || std::max(first, second) >= kNarrowRegisters) return false;
    out_.emit({.opcode = in.opcode + (Opcode::kAddInt2addr - Opcode::kAddInt),
               .registers = {first, second}});
    return true;
  }

  void select_call(ValueId id) {
    const Instruction& in = function_[id];
    MachineInstruction call{.opcode = in.opcode, .operand = in.literal};
    uint32_t highest = 0;
    bool consecutive = true;
    for (const ValueId operand : in.operands) {
      consecutive &= reg_of(operand) == reg_of(in.operands[0]) + call.count;
      call.count += width(function_[operand].kind);
      highest = std::max(highest, reg_of(operand) + width(function_[operand].kind) - 1);
    }
    if (!in.is(Opcode::kFilledNewArray)) code_.outs = std::max<uint32_t>(code_.outs, call.count);

    if (call.count > call.registers.size() || (consecutive && highest >= kNarrowRegisters)) {
      uint32_t place = consecutive ? reg_of(in.operands[0]) : in_frame(allocation_.range_start[id]);
      call.opcode = range_form(in.opcode);
      call.registers[0] = place;
      for (const ValueId operand : in.operands) {
        out_.move(place, source(operand));
        place += width(function_[operand].kind);
      }
    } else {
      size_t next = 0;
      for (const ValueId operand : in.operands) {
        const bool wide = function_[operand].kind == Kind::kWide;
        const uint16_t reg = call.registers[next++] =
            read(operand, kNarrowRegisters - (wide ? 1 : 0));
        if (wide) call.registers[next++] = reg + 1;
      }
    }
    out_.emit(call);
    if (in.kind != Kind::kVoid)
      emit_with_result({.opcode = Opcode::kMoveResult + (dex::raw(in.kind) - 1)}, id,
                       kByteRegisters);
  }

  Function& function_;
  Arena& arena_;
  const Allocation& allocation_;
  const std::span<const uint32_t> registers_;
  const uint32_t scratch_;
  const uint32_t ins_;
  /// What takes the allocation's number of either kind to its place in the frame.
  const uint32_t argument_shift_;
  const uint32_t local_shift_;
  MoveEmitter out_;
  MachineCode code_;
  ArenaVector<Pad> pads_;
  /// By block, once needed: the indices of its predecessors, in order of those blocks' numbers.
  std::span<std::span<uint32_t>> sorted_edges_;
};

}  // namespace

MachineCode select_instructions(Function& function, const Allocation& allocation) {
  // Scratch registers push the others up, which may call for more of them.
  for (uint32_t scratch = 0;;) {
    Selector selector(function, allocation, scratch);
    const MachineCode code = selector.run();
    if (selector.scratch_needed() <= scratch) return code;
    scratch = selector.scratch_needed();
  }
}

}  // namespace dexlab::codegen
