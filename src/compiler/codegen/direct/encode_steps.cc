#include "compiler/codegen/direct/direct.h"
#include "compiler/codegen/registers/small_frame.h"

namespace dexlab::codegen {
namespace {

using dex::Format;
using dex::Opcode;

struct Frame {
  /// By step, with the arguments numbered first.
  std::array<uint8_t, kMostSteps> registers;
  uint32_t locals;
};

/// Each value gets the lowest register that is free, as from allocate_registers().
bool allocate(const Function& function, std::span<const Step> steps, Frame& frame) {
  const uint32_t ins = function.ins;
  uint32_t taken = 0;
  uint32_t ever_taken = (1U << ins) - 1;
  for (size_t id = 0; id < steps.size(); ++id) {
    const Step& step = steps[id];
    for (const uint8_t operand : std::span(step.operands).first(step.operand_count)) {
      taken &=
          ~(steps[operand].last_user == id ? bits_of(frame.registers[operand], steps[operand].kind)
                                           : 0);
    }
    if (step.kind == Kind::kVoid) continue;
    uint32_t reg = step.opcode == Opcode::kNop ? step.operand : first_free(taken, step.kind, ins);
    if (step.opcode == Opcode::kCheckCast) {
      const Step& original = steps[step.operands[0]];
      if (original.last_user == id) {
        reg = frame.registers[step.operands[0]];
      } else if (!function.options.debug) {
        return false;  // The passes may find that the copy is not needed.
      }
    }
    frame.registers[id] = reg;
    ever_taken |= bits_of(reg, step.kind);
    if (ever_taken >> kNarrowRegisters != 0) return false;
    if (step.last_user != id) taken |= bits_of(reg, step.kind);
  }
  frame.locals = std::bit_width(ever_taken) - ins;
  return true;
}

class StepEncoder {
 public:
  StepEncoder(const Function& function, std::span<const Step> steps, const Frame& frame,
              dex::DebugInfoBuilder& lines)
      : function_(function),
        steps_(steps),
        parameters_(steps.begin(),
                    std::ranges::find_if(
                        steps, [](const Step& step) { return step.opcode != Opcode::kNop; })),
        frame_(frame),
        lines_(lines) {}

  dex::Code run(Arena& arena) {
    if (std::ranges::any_of(parameters_, &Step::local)) write_named_start();
    for (size_t id = parameters_.size(); id < steps_.size(); ++id) write(id);
    code_.registers = frame_.locals + function_.ins;
    code_.ins = function_.ins;
    code_.instructions = arena.copy(std::span(units_).first(size_));
    code_.relocations = arena.copy(std::span(relocations_).first(relocation_count_));
    if (has_header_) {
      lines_.bytes().u8(dex::kDebugEndSequence);
      code_.debug = lines_.finish(arena);
    }
    return code_;
  }

 private:
  uint32_t reg_of(size_t id) const {
    const uint32_t reg = frame_.registers[id];
    return reg < function_.ins ? frame_.locals + reg : reg - function_.ins;
  }

  void unit(uint32_t value) { units_[size_++] = value; }

  void index(dex::IndexKind kind, uint32_t id) {
    relocations_[relocation_count_++] = dex::Relocation{size_, 0, kind, id};
    unit(0);
  }

  /// It has a name for each parameter but the receiver, and no room for a generic type.
  void write_header(uint32_t line) {
    has_header_ = true;
    lines_.bytes().uleb128(line);
    const std::span<const Step> listed = parameters_.subspan(function_.has_receiver ? 1 : 0);
    lines_.bytes().uleb128(listed.size());
    for (const Step& parameter : listed) {
      const bool is_plain =
          parameter.local != nullptr && parameter.local->signature == dex::StringId::kNone;
      lines_.index(dex::IndexKind::kString, is_plain ? raw(parameter.local->name) : 0);
    }
  }

  void write_named_start() {
    note_line(steps_[parameters_.size()].line);
    for (size_t id = 0; id < parameters_.size(); ++id) {
      const classfile::LocalVariable* local = parameters_[id].local;
      if (local == nullptr || local->signature == dex::StringId::kNone) continue;
      lines_.bytes().u8(dex::kDebugStartLocalExtended);
      lines_.bytes().uleb128(reg_of(id));
      lines_.index(dex::IndexKind::kString, raw(local->name));
      lines_.index(dex::IndexKind::kType, raw(local->type));
      lines_.index(dex::IndexKind::kString, raw(local->signature));
    }
  }

  void note_line(uint32_t line) {
    const bool is_first_mark = !std::exchange(has_mark_, true);
    if (line == line_ || line == kNone) return;
    if (!has_header_) write_header(line);
    lines_.position(is_first_mark && !function_.options.debug ? 0 : size_,
                    line_ == kNone ? 0 : static_cast<int32_t>(line - line_));
    line_ = line;
  }

  void write(size_t id) {
    const Step& step = steps_[id];
    const dex::OpcodeInfo& info = dex::info(step.opcode);
    if (info.can_throw() || function_.options.debug) note_line(step.line);
    if (step.opcode == Opcode::kCheckCast && reg_of(id) != reg_of(step.operands[0]))
      unit(dex::raw(Opcode::kMoveObject) | reg_of(id) << 8 | reg_of(step.operands[0]) << 12);
    if (info.format == Format::k35c) return write_call(id);
    const bool has_result = step.kind != Kind::kVoid;
    const uint32_t a = has_result                ? reg_of(id)
                       : step.operand_count != 0 ? reg_of(step.operands[0])
                                                 : 0;
    const uint32_t first = dex::raw(step.opcode) | a << 8;
    if (info.format == Format::k22c) {
      unit(first | reg_of(step.operands[has_result ? 0 : 1]) << 12);
    } else {
      unit(info.format == Format::k11n ? first | (step.operand & 0xf) << 12 : first);
    }
    if (info.index != dex::IndexKind::kNone) return index(info.index, step.operand);
    const int high_shift = step.kind == Kind::kWide ? 48 : 16;
    const uint64_t bits = step.operand >> (info.format == Format::k21h ? high_shift : 0);
    for (int i = 1; i < info.length; ++i) unit(bits >> (16 * (i - 1)));
  }

  void write_call(size_t id) {
    const Step& call = steps_[id];
    uint32_t nibbles = 0;
    uint16_t words = 0;
    for (const uint8_t operand : std::span(call.operands).first(call.operand_count)) {
      nibbles |= reg_of(operand) << (4 * words++);
      if (steps_[operand].kind == Kind::kWide) nibbles |= (reg_of(operand) + 1) << (4 * words++);
    }
    unit(dex::raw(call.opcode) | nibbles >> 16 << 8 | words << 12);
    index(dex::IndexKind::kMethod, call.operand);
    unit(nibbles);
    if (call.kind != Kind::kVoid)
      unit(dex::raw(Opcode::kMoveResult + (dex::raw(call.kind) - 1)) | reg_of(id) << 8);
    code_.outs = std::max(code_.outs, words);
    code_.has_invoke_super |= call.opcode == Opcode::kInvokeSuper;
  }

  const Function& function_;
  const std::span<const Step> steps_;
  const std::span<const Step> parameters_;
  const Frame& frame_;
  dex::DebugInfoBuilder& lines_;
  dex::Code code_;
  bool has_header_ = false;
  bool has_mark_ = false;
  uint32_t line_ = kNone;
  uint32_t size_ = 0;
  size_t relocation_count_ = 0;
  /// No step is longer than const-wide.
  std::array<uint16_t, dex::info(Opcode::kConstWide).length * kMostSteps> units_;
  std::array<dex::Relocation, kMostSteps> relocations_;
};

}  // namespace

std::optional<dex::Code> encode_steps(const Function& function, std::span<const Step> steps,
                                      EncoderBuffers& buffers, Arena& arena) {
  Frame frame;
  if (!allocate(function, steps, frame)) return std::nullopt;
  return StepEncoder(function, steps, frame, buffers.debug_info).run(arena);
}

}  // namespace dexlab::codegen
