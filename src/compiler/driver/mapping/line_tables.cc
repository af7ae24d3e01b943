#include "compiler/driver/mapping/line_tables.h"

#include <bit>

#include "support/byte_reader.h"

namespace dexlab::compiler {
namespace {

/// The first line, the number of parameters and the end of the sequence.
constexpr uint32_t kFixedBytes = 3;
/// The longest step of the address that fits into one opcode with a step to the next line.
constexpr uint32_t kLongestShortStep =
    (0xff - (dex::kDebugFirstSpecial + 1 - dex::kDebugLineBase)) / dex::kDebugLineRange;
/// Tools that read DEX expand a shared table for each of its methods, so a byte is worth spending
/// if it saves them this many rows.
constexpr uint64_t kRowsPerByte = 1000;

/// Four groups for each doubling of the length.
size_t group_of(std::span<const LineRow> rows) {
  const uint32_t address = rows.back().address;
  const unsigned shift = std::max<unsigned>(std::bit_width(address), 3) - 3;
  return (4 * shift) + (address >> shift);
}

void begin_table(uint32_t first_line, uint32_t parameters, dex::DebugInfoBuilder& builder) {
  builder.bytes().uleb128(first_line);
  builder.bytes().uleb128(parameters);
  builder.bytes().zeros(parameters);
}

dex::DebugInfo address_table(uint32_t length, uint32_t parameters, Arena& arena) {
  dex::DebugInfoBuilder builder;
  begin_table(1, parameters, builder);
  for (uint32_t address = 0; address < length; ++address) {
    builder.position(address, address == 0 ? 0 : 1);
  }
  builder.bytes().u8(dex::kDebugEndSequence);
  return builder.finish(arena);
}

}  // namespace

void read_rows(const dex::DebugInfo& info, std::vector<LineRow>& rows) {
  rows.clear();
  if (info.program.empty()) return;
  ByteReader reader(info.program, "debug info");
  LineRow row{0, reader.uleb128()};
  for (uint32_t names = reader.uleb128(); names > 0; --names) reader.uleb128();
  while (!reader.at_end()) {
    const uint8_t opcode = reader.u8();
    if (opcode >= dex::kDebugFirstSpecial) {
      const int step = opcode - dex::kDebugFirstSpecial;
      row.address += step / dex::kDebugLineRange;
      row.line += dex::kDebugLineBase + (step % dex::kDebugLineRange);
      if (!rows.empty() && rows.back().address == row.address) rows.pop_back();
      if (rows.empty() || rows.back().line != row.line) rows.push_back(row);
    } else if (opcode == dex::kDebugAdvancePc) {
      row.address += reader.uleb128();
    } else if (opcode == dex::kDebugAdvanceLine) {
      row.line += reader.sleb128();
    } else {
      for (size_t i = 0; i < dex::debug_operands(opcode).size(); ++i) reader.uleb128();
    }
  }
}

dex::DebugInfo numbered_table(std::span<const LineRow> rows, uint32_t first_line,
                              uint32_t parameters, dex::DebugInfoBuilder& builder, Arena& arena) {
  begin_table(first_line, parameters, builder);
  for (size_t i = 0; i < rows.size(); ++i) builder.position(rows[i].address, i == 0 ? 0 : 1);
  builder.bytes().u8(dex::kDebugEndSequence);
  return builder.finish(arena);
}

uint32_t numbered_size(std::span<const LineRow> rows, uint32_t parameters) {
  uint32_t size = kFixedBytes + parameters + rows.size();
  for (size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].address - rows[i - 1].address > kLongestShortStep) size += 2;
  }
  return size;
}

dex::DebugInfo shifted_table(const dex::DebugInfo& info, int64_t change, Arena& arena) {
  ByteReader reader(info.program, "debug info");
  ByteBuffer program;
  program.uleb128(static_cast<uint32_t>(reader.uleb128() + change));
  const std::span<dex::Relocation> relocations = arena.copy(info.relocations);
  for (dex::Relocation& place : relocations) {
    place.position = place.position + program.size() - reader.offset();
  }
  program.append(info.program.subspan(reader.offset()));
  return {arena.copy(program.bytes()), relocations};
}

void AddressTables::offer(uint32_t parameters, std::span<const LineRow> rows) {
  if (parameters >= groups_.size()) groups_.resize(parameters + 1);
  std::vector<Group>& groups = groups_[parameters];
  const size_t index = group_of(rows);
  if (index >= groups.size()) groups.resize(index + 1);
  Group& group = groups[index];
  group.length = std::max(group.length, rows.back().address + 1);
  ++group.methods;
  group.numbered_bytes += numbered_size(rows, parameters);
}

void AddressTables::choose(Arena& arena) {
  for (size_t parameters = 0; parameters < groups_.size(); ++parameters) {
    choose_among(groups_[parameters], parameters, arena);
  }
}

/// A table serves a run of groups, and is as long as the last of them needs.
void AddressTables::choose_among(std::span<Group> groups, uint32_t parameters, Arena& arena) {
  struct Choice {
    uint64_t cost = 0;
    /// How many groups the table that ends here serves; 0 if the last group has none.
    size_t served = 0;
  };
  // The best for the first so many groups.
  std::vector<Choice> best(groups.size() + 1);
  for (size_t end = 1; end <= groups.size(); ++end) {
    const Group& last = groups[end - 1];
    best[end] = {best[end - 1].cost + last.numbered_bytes};
    uint64_t methods = 0;
    for (size_t served = 1; served <= end && last.methods != 0; ++served) {
      methods += groups[end - served].methods;
      const uint64_t cost = best[end - served].cost + kFixedBytes + parameters + last.length +
                            (methods * last.length / kRowsPerByte);
      if (cost < best[end].cost) best[end] = {cost, served};
    }
  }
  for (size_t end = groups.size(); end > 0; end -= std::max<size_t>(best[end].served, 1)) {
    if (best[end].served == 0) continue;
    const uint32_t length = groups[end - 1].length;
    const Table table{length, address_table(length, parameters, arena)};
    for (Group& group : groups.first(end).last(best[end].served)) group.table = table;
  }
}

const AddressTables::Table* AddressTables::find(uint32_t parameters,
                                                std::span<const LineRow> rows) const {
  const Table& table = groups_[parameters][group_of(rows)].table;
  return table.length == 0 ? nullptr : &table;
}

}  // namespace dexlab::compiler
