#include "compiler/codegen/emit/debug_events.h"

namespace dexlab::codegen {
namespace {

using dex::Format;
using dex::Opcode;
using Label = dex::Assembler::Label;

/// Each block's number is its label.
class Encoder {
 public:
  Encoder(Function& function, const MachineCode& code, EncoderBuffers& buffers, Arena& arena)
      : function_(function),
        code_(code),
        buffers_(buffers),
        out_(buffers.assembler),
        arena_(arena) {}

  dex::Code run() {
    out_.reset(code_.blocks.size());
    for (uint32_t i = 0; i < code_.order.size(); ++i) {
      write_block(code_.order[i], i + 1 < code_.order.size() ? code_.order[i + 1] : kNone);
    }
    for (const Payload& payload : payloads_) write_payload(payload);

    result_.registers = code_.registers;
    result_.ins = function_.ins;
    result_.outs = code_.outs;
    out_.finish(result_, arena_);
    result_.tries = finished_tries();
    result_.debug = write_debug_info(function_, code_, marks_.span(), buffers_, arena_);
    return result_;
  }

 private:
  struct Payload {
    const MachineInstruction* user;
    const MachineBlock* block;
    Label user_label;
    Label label;
  };

  struct Covered {
    Label start;
    Label end;
    std::span<const Catch> catches;
  };

  void write_block(BlockId id, BlockId following) {
    const MachineBlock& block = code_.blocks[id];
    BlockId next = block.next;
    if (line_without_code_ != kNone && is_jump_target(id)) write_waiting_line(kNone);
    out_.bind(id);
    for (const MachineInstruction& instruction : block.code) {
      if (instruction.is_line_marker()) {
        write_waiting_line(instruction.origin);
        line_without_code_ = instruction.origin;
        continue;
      }
      note_origin(instruction.origin, instruction.can_throw());
      if (in_range(instruction.opcode, Opcode::kIfEq, Opcode::kIfLez)) {
        const bool invert = block.targets[0] == following;
        const uint16_t registers = instruction.registers[0] << 8 | instruction.registers[1] << 12;
        out_.branch(
            registers | dex::raw(invert ? dex::negated(instruction.opcode) : instruction.opcode),
            invert ? next : block.targets[0]);
        if (invert) next = following;
      } else if (instruction.can_throw()) {
        write_covered(instruction, block);
      } else {
        write(instruction, block);
      }
    }
    if (next != kNone && next != following) write_jump(next, block.origin);
  }

  /// A jump to a lone return is replaced by that return, which takes no more space.
  void write_jump(BlockId target, uint32_t origin) {
    note_origin(origin, false);
    const MachineBlock& block = code_.blocks[target];
    if (block.code.size() == 1 &&
        in_range(block.code[0].opcode, Opcode::kReturnVoid, Opcode::kReturnObject) &&
        !function_.options.debug) {
      write(block.code[0], block);
    } else {
      out_.jump(target);
    }
  }

  bool is_jump_target(BlockId id) const {
    return id >= function_.blocks.size() || function_.blocks[id].predecessors.size() != 1;
  }

  /// A debugger needs an instruction on each line, to stop there.
  void write_waiting_line(uint32_t next_origin) {
    const uint32_t origin = std::exchange(line_without_code_, kNone);
    if (origin == kNone ||
        (next_origin != kNone && function_.line_of(next_origin) == function_.line_of(origin)))
      return;
    if (!marks_.empty() && function_.line_of(marks_.back().origin) == function_.line_of(origin))
      return;
    marks_.push_back(function_.arena, {out_.here(), origin});
    out_.unit(dex::raw(Opcode::kNop));
  }

  /// A release build has lines only where a stack trace can show them.
  void note_origin(uint32_t origin, bool can_throw) {
    if (function_.options.debug) {
      write_waiting_line(origin);
      if (!marks_.empty() && marks_.back().origin == origin) return;
    } else if (!can_throw || (!marks_.empty() && function_.line_of(marks_.back().origin) ==
                                                     function_.line_of(origin))) {
      return;
    }
    marks_.push_back(function_.arena, {out_.here(), origin});
  }

  /// A try range runs on over instructions that cannot throw.
  void write_covered(const MachineInstruction& instruction, const MachineBlock& block) {
    const bool extends = try_is_open_ && std::ranges::equal(covered_.back().catches, block.catches);
    try_is_open_ = !block.catches.empty();
    if (try_is_open_ && !extends)
      covered_.push_back(function_.arena, {out_.here(), out_.new_label(), block.catches});
    write(instruction, block);
    if (try_is_open_) out_.bind(covered_.back().end);
  }

  void write(const MachineInstruction& in, const MachineBlock& block) {
    const dex::OpcodeInfo& info = dex::info(in.opcode);
    const auto [a, b, c, d, e] = in.registers;
    const auto first = [&](uint32_t high_byte) { out_.unit(dex::raw(in.opcode) | high_byte << 8); };
    const auto index = [&] { out_.index(info.index, static_cast<uint32_t>(in.operand)); };
    // clang-format off
    switch (info.format) {
      case Format::k10x: first(0); break;
      case Format::k11x: first(a); break;
      case Format::k11n: first(a | (in.operand & 0xf) << 4); break;
      case Format::k12x: first(a | b << 4); break;
      case Format::k21c: first(a); index(); break;
      case Format::k21h: first(a); out_.unit(in.operand >> (in.opcode == Opcode::kConstHigh16 ? 16 : 48)); break;
      case Format::k21s: first(a); out_.unit(in.operand); break;
      case Format::k22b: first(a); out_.unit(b | (in.operand & 0xff) << 8); break;
      case Format::k22c: first(a | b << 4); index(); break;
      case Format::k22s: first(a | b << 4); out_.unit(in.operand); break;
      case Format::k22x: first(a); out_.unit(b); break;
      case Format::k23x: first(a); out_.unit(b | c << 8); break;
      case Format::k31i: first(a); out_.u32(in.operand); break;
      case Format::k32x: first(0); out_.unit(a); out_.unit(b); break;
      case Format::k51l: first(a); out_.u32(in.operand); out_.u32(in.operand >> 32); break;
      case Format::k35c:
      case Format::k45cc: first(in.count << 4 | e); index(); out_.unit(a | b << 4 | c << 8 | d << 12); break;
      case Format::k3rc:
      case Format::k4rcc: first(in.count); index(); out_.unit(a); break;
      default: write_payload_user(in, block);
    }
    // clang-format on
    if (info.length == 4) out_.index(dex::IndexKind::kProto, in.operand >> 32);
    result_.has_invoke_super |=
        in.opcode == Opcode::kInvokeSuper || in.opcode == Opcode::kInvokeSuperRange;
  }

  void write_payload_user(const MachineInstruction& instruction, const MachineBlock& block) {
    assert(dex::info(instruction.opcode).format == Format::k31t);
    const Payload& payload =
        payloads_.push_back(function_.arena, {&instruction, &block, out_.here(), out_.new_label()});
    out_.unit(dex::raw(instruction.opcode) | instruction.registers[0] << 8);
    out_.distance(payload.user_label, payload.label);
  }

  void write_payload(const Payload& payload) {
    out_.align();
    out_.bind(payload.label);
    if (payload.user->opcode == Opcode::kFillArrayData) {
      const auto* data = std::bit_cast<const ArrayData*>(payload.user->operand);
      out_.unit(dex::kArrayDataPayload);
      out_.unit(data->element_size);
      out_.u32(data->count);
      out_.units(data->units);
      return;
    }
    const std::span<const BlockId> targets = payload.block->targets;
    const std::span keys(std::bit_cast<const int32_t*>(payload.user->operand), targets.size());
    if (payload.user->opcode == Opcode::kSparseSwitch) {
      out_.unit(dex::kSparseSwitchPayload);
      out_.unit(keys.size());
      for (const int32_t key : keys) out_.u32(key);
      for (const BlockId target : targets) out_.distance(payload.user_label, target);
      return;
    }
    out_.unit(dex::kPackedSwitchPayload);
    out_.unit(keys.back() - keys.front() + 1);
    out_.u32(keys.front());
    size_t next = 0;
    for (int64_t key = keys.front(); key <= keys.back(); ++key) {
      out_.distance(payload.user_label, keys[next] == key ? targets[next++] : payload.block->next);
    }
  }

  std::span<const dex::Try> finished_tries() {
    const std::span<dex::Try> tries = arena_.allocate<dex::Try>(covered_.size());
    std::ranges::transform(covered_, tries.begin(), [&](const Covered& range) {
      const std::span<dex::Handler> handlers = arena_.allocate<dex::Handler>(range.catches.size());
      std::ranges::transform(range.catches, handlers.begin(), [&](const Catch& item) {
        return dex::Handler{item.type, out_.address(item.block)};
      });
      return dex::Try{out_.address(range.start), out_.address(range.end), handlers};
    });
    return tries;
  }

  Function& function_;
  const MachineCode& code_;
  EncoderBuffers& buffers_;
  dex::Assembler& out_;
  Arena& arena_;
  dex::Code result_;
  ArenaVector<Payload> payloads_;
  ArenaVector<Covered> covered_;
  bool try_is_open_ = false;
  ArenaVector<OriginMark> marks_;
  /// The origin of a line that has begun and has had no instruction yet.
  uint32_t line_without_code_ = kNone;
};

}  // namespace

dex::Code encode(Function& function, const MachineCode& code, EncoderBuffers& buffers,
                 Arena& arena) {
  return Encoder(function, code, buffers, arena).run();
}

}  // namespace dexlab::codegen
