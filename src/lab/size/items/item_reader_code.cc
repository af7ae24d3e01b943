// Code and debug info. A string's index decides between const-string and const-string/jumbo, which
// moves every address after it, so addresses count neither in narrow sizes nor in identities.
#include <cstdlib>

#include "formats/dex/model/opcodes.h"
#include "lab/size/items/item_reader.h"
#include "support/hash.h"

namespace dexlab::size {
namespace {

using dex::Format;
using dex::IndexKind;
using dex::ItemType;
using dex::Opcode;

constexpr size_t kUnit = sizeof(uint16_t);

/// The data of a payload, without the branch targets that end a switch's.
Bytes payload_keys(std::span<const uint16_t> payload) {
  const size_t targets = payload[0] == dex::kArrayDataPayload ? 0 : 2 * size_t{payload[1]};
  return raw_bytes(payload.first(payload.size() - targets));
}

}  // namespace

size_t ItemReader::read_code(Draft& item, uint32_t offset) {
  dex::CodeItem code = file_->code(offset);
  item.mix(load<uint64_t>(&code.header));
  refer_at(item, ItemType::kDebugInfo, code.header.debug_info_offset);
  size_t size = sizeof code.header + code.tries.size_bytes() +
                read_instructions(item, code.instructions, offset + sizeof code.header);
  if (!code.tries.empty()) {
    const size_t start = code.handlers.offset();
    read_handlers(item, code.handlers);
    size += code.handlers.offset() - start;
  }
  return size;
}

size_t ItemReader::read_instructions(Draft& item, std::span<const uint16_t> code, uint32_t offset) {
  size_t padding = 0;
  size_t nops = 0;
  for (size_t pc = 0, length = 0; pc < code.size(); pc += length) {
    length = dex::instruction_length(code.subspan(pc));
    if (length == 0) file_->at(offset + (pc * kUnit)).fail("invalid instruction {:#06x}", code[pc]);
    const std::span<const uint16_t> units = code.subspan(pc, length);
    if (units[0] == 0) {
      ++nops;
      continue;
    }
    const size_t nops_before = std::exchange(nops, 0);
    if (dex::is_payload(units[0])) {
      padding += nops_before;
      item.mix(hash_bytes(payload_keys(units)));
      continue;
    }

    const Opcode opcode = dex::opcode_of(units[0]);
    const dex::OpcodeInfo& info = dex::info(opcode);
    const uint64_t head = (nops_before << 16) | (units[0] & 0xff00);
    switch (info.format) {
      case Format::k10t:
      case Format::k20t:
      case Format::k30t:
        item.mix(static_cast<uint64_t>(Opcode::kGoto));
        item.add_width((length - 1) * kUnit);
        break;
      case Format::k21t:
      case Format::k22t:
      case Format::k31t: item.mix(head | static_cast<uint64_t>(opcode)); break;
      case Format::k31c:
        item.mix(head | static_cast<uint64_t>(Opcode::kConstString));
        item.refer(id(IndexKind::kString, load<uint32_t>(&units[1])));
        item.add_width(kUnit);
        break;
      default:
        item.mix(head | static_cast<uint64_t>(opcode));
        for (size_t i = 1; i < length; ++i) {
          if (info.index == IndexKind::kNone || i == 2) {
            item.mix(units[i]);
          } else {
            item.refer(id(i == 1 ? info.index : IndexKind::kProto, units[i]));
          }
        }
    }
    // Its meaning depends on the class, so compilers never share such code.
    if (opcode == Opcode::kInvokeSuper || opcode == Opcode::kInvokeSuperRange) item.make_unique();
  }
  return (code.size() - padding) * kUnit;
}

void ItemReader::read_handlers(Draft& item, ByteReader& reader) {
  for (uint32_t lists = reader.uleb128(); lists > 0; --lists) {
    const int64_t count = reader.sleb128();
    item.mix(count);
    for (int64_t i = 0; i < std::abs(count); ++i) {
      read_index(item, reader, IndexKind::kType);
      read_wide_number(item, reader);
    }
    const bool has_catch_all = count <= 0;
    if (has_catch_all) read_wide_number(item, reader);
  }
}

void ItemReader::read_debug_info(Draft& item, ByteReader& reader) {
  item.mix(reader.uleb128());  // The first line.
  for (uint32_t parameters = reader.uleb128(); parameters > 0; --parameters) {
    read_optional_index(item, reader, IndexKind::kString);
  }
  for (uint8_t opcode = 0; (opcode = reader.u8()) != dex::kDebugEndSequence;) {
    if (opcode >= dex::kDebugFirstSpecial) {
      const int line_step = (opcode - dex::kDebugFirstSpecial) % dex::kDebugLineRange;
      item.mix(dex::kDebugFirstSpecial + line_step);
      continue;
    }
    if (opcode == dex::kDebugAdvancePc) {  // At its shortest, it is part of the next opcode.
      read_wide_number(item, reader);
      item.add_width(2);
      continue;
    }
    item.mix(opcode);
    switch (opcode) {
      case dex::kDebugAdvanceLine: item.mix(reader.sleb128()); break;
      case dex::kDebugStartLocal:
      case dex::kDebugStartLocalExtended:
        item.mix(reader.uleb128());
        read_optional_index(item, reader, IndexKind::kString);
        read_optional_index(item, reader, IndexKind::kType);
        if (opcode == dex::kDebugStartLocalExtended) {
          read_optional_index(item, reader, IndexKind::kString);
        }
        break;
      case dex::kDebugEndLocal:
      case dex::kDebugRestartLocal: item.mix(reader.uleb128()); break;
      case dex::kDebugSetFile: read_optional_index(item, reader, IndexKind::kString); break;
      default: break;
    }
  }
}

}  // namespace dexlab::size
