#include "formats/dex/write/jumbo_strings.h"

#include <map>

#include "formats/dex/model/debug_info.h"
#include "formats/dex/write/assembler.h"
#include "support/byte_reader.h"

namespace dexlab::dex {
namespace {

/// Assembles the code again, with each old address as a label.
class Widener {
 public:
  Widener(const Code& code, FunctionRef<bool(StringId)> needs_jumbo, Arena& arena)
      : old_(code), units_(code.instructions), needs_jumbo_(needs_jumbo), arena_(arena) {}

  Code run() {
    find_instructions();
    assembler_.reset(units_.size() + 1);
    for (uint32_t at = 0; at < units_.size();) {
      const std::span<const uint16_t> instruction = instruction_at(at);
      if (is_payload(instruction[0])) assembler_.align();
      // An address inside an instruction, which debug info may hold, maps to its start.
      for (size_t i = 0; i < instruction.size(); ++i) assembler_.bind(at + i);
      if (is_payload(instruction[0])) {
        copy_payload(at, instruction);
      } else if (!is_padding(at)) {
        copy_instruction(at, instruction);
      }
      at += instruction.size();
    }
    assembler_.bind(units_.size());

    Code code = old_;
    assembler_.finish(code, arena_);
    code.tries = moved_tries();
    if (!old_.debug.program.empty()) code.debug = moved_debug_info();
    return code;
  }

 private:
  std::span<const uint16_t> instruction_at(uint32_t at) const {
    return units_.subspan(at, instruction_length(units_.subspan(at)));
  }

  bool is_padding(uint32_t at) const {
    return units_[at] == 0 && at + 1 < units_.size() && is_payload(units_[at + 1]);
  }

  void find_instructions() {
    starts_.resize(units_.size());
    for (uint32_t at = 0; at < units_.size(); at += instruction_at(at).size()) {
      starts_[at] = true;
      if (in_range(opcode_of(units_[at]), Opcode::kPackedSwitch, Opcode::kSparseSwitch) &&
          !switch_of_payload_.emplace(at + load<uint32_t>(&units_[at + 1]), at).second) {
        fail("two switches share one table");
      }
    }
  }

  Assembler::Label target(uint32_t from, int32_t offset) const {
    const uint32_t to = from + offset;
    if (to >= units_.size() || !starts_[to]) fail("address {} is not that of an instruction", to);
    return to;
  }

  void copy_instruction(uint32_t at, std::span<const uint16_t> units) {
    switch (info(opcode_of(units[0])).format) {
      case Format::k10t: assembler_.jump(target(at, static_cast<int8_t>(units[0] >> 8))); return;
      case Format::k20t: assembler_.jump(target(at, static_cast<int16_t>(units[1])), 2); return;
      case Format::k30t: assembler_.jump(target(at, load<int32_t>(&units[1])), 3); return;
      case Format::k21t:
      case Format::k22t:
        assembler_.branch(units[0], target(at, static_cast<int16_t>(units[1])));
        return;
      case Format::k31t:
        assembler_.unit(units[0]);
        assembler_.distance(at, target(at, load<int32_t>(&units[1])));
        return;
      default: break;
    }
    const Relocation* relocation = relocation_at(at + 1);
    if (relocation != nullptr && relocation->kind == IndexKind::kString) {
      const bool jumbo = relocation->jumbo != 0 || needs_jumbo_(StringId{relocation->id});
      assembler_.unit((units[0] & 0xff00) |
                      raw(jumbo ? Opcode::kConstStringJumbo : Opcode::kConstString));
      assembler_.index(IndexKind::kString, relocation->id, jumbo);
      return;
    }
    for (size_t i = 0; i < units.size(); ++i) {
      if (const Relocation* here = relocation_at(at + i)) {
        assembler_.index(here->kind, here->id);
      } else {
        assembler_.unit(units[i]);
      }
    }
  }

  const Relocation* relocation_at(uint32_t position) const {
    const auto found = std::ranges::lower_bound(
        old_.relocations, position, {}, [](const Relocation& r) -> uint32_t { return r.position; });
    return found != old_.relocations.end() && found->position == position ? &*found : nullptr;
  }

  void copy_payload(uint32_t at, std::span<const uint16_t> units) {
    const auto user = switch_of_payload_.find(at);
    if (units[0] == kArrayDataPayload || user == switch_of_payload_.end()) {
      assembler_.units(units);
      return;
    }
    // Both kinds of switch table end with their targets.
    const size_t targets = units.size() - (2 * size_t{units[1]});
    assembler_.units(units.first(targets));
    for (size_t i = targets; i < units.size(); i += 2) {
      assembler_.distance(user->second, target(user->second, load<int32_t>(&units[i])));
    }
  }

  uint32_t moved(uint32_t address) const {
    return assembler_.address(std::min<size_t>(address, units_.size()));
  }

  std::span<const Try> moved_tries() {
    const std::span<Try> tries = arena_.copy(old_.tries);
    for (Try& item : tries) {
      const std::span<Handler> handlers = arena_.copy(item.handlers);
      for (Handler& handler : handlers) handler.address = moved(target(handler.address, 0));
      // A range may end inside the last instruction that it covers.
      while (item.end < units_.size() && !starts_[item.end]) ++item.end;
      item = {moved(item.start), moved(item.end), handlers};
    }
    return tries;
  }

  DebugInfo moved_debug_info() {
    ByteReader reader(old_.debug.program, "debug info");
    DebugInfoBuilder builder;
    auto relocation = old_.debug.relocations.begin();
    const auto copy_operand = [&] {
      const size_t start = reader.offset();
      reader.uleb128();
      if (relocation != old_.debug.relocations.end() && relocation->position == start) {
        builder.index(relocation->kind, relocation->id);
        ++relocation;
      } else {
        builder.bytes().append(reader.since(start));
      }
    };

    copy_operand();
    const uint32_t parameters = reader.uleb128();
    builder.bytes().uleb128(parameters);
    for (uint32_t i = 0; i < parameters; ++i) copy_operand();
    for (uint32_t address = 0; !reader.at_end();) {
      const uint8_t opcode = reader.u8();
      if (opcode >= kDebugFirstSpecial) {
        const int step = opcode - kDebugFirstSpecial;
        address += step / kDebugLineRange;
        // A table that many methods share may go on past the end of this one.
        if (address > units_.size()) continue;
        builder.position(moved(address), kDebugLineBase + (step % kDebugLineRange));
      } else if (opcode == kDebugAdvancePc) {
        address += reader.uleb128();
        builder.advance_to(moved(address));
      } else {
        builder.bytes().u8(opcode);
        for (size_t i = 0; i < debug_operands(opcode).size(); ++i) copy_operand();
      }
    }
    return builder.finish(arena_);
  }

  const Code& old_;
  std::span<const uint16_t> units_;
  FunctionRef<bool(StringId)> needs_jumbo_;
  Arena& arena_;
  Assembler assembler_;
  std::vector<bool> starts_;
  std::map<uint32_t, uint32_t> switch_of_payload_;
};

}  // namespace

Code widen_string_loads(const Code& code, FunctionRef<bool(StringId)> needs_jumbo, Arena& arena) {
  return Widener(code, needs_jumbo, arena).run();
}

}  // namespace dexlab::dex
