// Code items and their debug info.
#include "formats/dex/write/jumbo_strings.h"
#include "formats/dex/write/layout.h"
#include "support/error.h"

namespace dexlab::dex {
namespace {

size_t size_of(const PlacedCode& placed) {
  const size_t size = sizeof(CodeItemHeader) + placed.code->instructions.size_bytes();
  return placed.try_count == 0 ? size : align_up(size, 4) + placed.tries_size;
}

void write_item(const FileIndex& index, const PlacedCode& placed, uint32_t debug_info_offset,
                uint8_t* out) {
  const Code& code = *placed.code;
  store(out, CodeItemHeader{code.registers, code.ins, code.outs, placed.try_count,
                            debug_info_offset, static_cast<uint32_t>(code.instructions.size())});
  uint8_t* const units = out + sizeof(CodeItemHeader);
  uint8_t* const end = copy_bytes(raw_bytes(code.instructions), units);
  for (const Relocation place : code.relocations) {
    const uint32_t number = index.of(place.kind, place.id);
    uint8_t* operand = units + (2 * size_t{place.position});
    if (place.jumbo != 0) {
      store(operand, number);
    } else {
      assert(number <= 0xffff);
      store(operand, static_cast<uint16_t>(number));
    }
  }
  if (placed.try_count == 0) return;
  std::copy_n(placed.tries, placed.tries_size,
              std::fill_n(end, 2 * (code.instructions.size() % 2), 0));
}

const Code* with_reachable_strings(const FileIndex& index, const Code& code, Arena& arena) {
  if (index.ids(IndexKind::kString).size() <= 0x10000) return &code;
  const auto needs_jumbo = [&](StringId id) { return index.of(id) > 0xffff; };
  const auto is_out_of_reach = [&](const Relocation& place) {
    return place.kind == IndexKind::kString && place.jumbo == 0 && needs_jumbo(StringId{place.id});
  };
  if (std::ranges::none_of(code.relocations, is_out_of_reach)) return &code;
  return arena.make(widen_string_loads(code, needs_jumbo, arena));
}

/// Calls `use(placed)` for each item of code, and gives an Error the name of its method.
template <typename Use>
void for_each_code(const Layout& layout, const Part& part, Use use) {
  PlacedCode* next = part.codes.begin();
  for (const PlacedClass& placed : part.classes) {
    for (const PlacedMember<Method>& method : placed.methods) {
      try {
        if (method.has_code != 0) use(*next++);
      } catch (const Error& error) {
        fail("{}: {}: {}", placed.cls->origin, layout.symbols().describe(method.member->id),
             error.what());
      }
    }
  }
}

void complete(Layout& layout, size_t part, PlacedCode& placed, Scratch& scratch) {
  const Code& code = *placed.code;
  if (!code.debug.program.empty()) placed.debug_info = scratch.batch.add_next(part, scratch.arena);
  if (!code.tries.empty()) {
    scratch.item.clear();
    placed.try_count = ItemEncoder(layout.index, scratch.item).tries(*placed.code);
    placed.tries = scratch.arena.copy(scratch.item.bytes()).data();
    placed.tries_size = scratch.item.size();
  }
  if (layout.shares_code && !code.has_invoke_super) {
    scratch.item.clear();
    write_item(layout.index, placed, 0, scratch.item.extend(size_of(placed)));
    scratch.item.write(ListWord(placed.debug_info));
    placed.identity = layout.code_identities.add(part, scratch.item.bytes(), scratch.arena);
  }
}

/// The most used items come last, and so lie together on few pages.
CodeExtent place_shared_code(Layout& layout, size_t start) {
  struct Distinct {
    PlacedCode* first;
    uint32_t further_users;
  };
  std::vector<Distinct> distinct;
  // An identity is never written, so its offset is free to hold its place here, plus one.
  for (const Part& part : layout.parts) {
    for (PlacedCode& placed : part.codes) {
      placed.is_repeat = placed.identity != nullptr && placed.identity->offset_in_part != 0;
      if (placed.is_repeat) {
        ++distinct[placed.identity->offset_in_part - 1].further_users;
        continue;
      }
      distinct.push_back({&placed, 0});
      if (placed.identity != nullptr) placed.identity->offset_in_part = distinct.size();
    }
  }
  std::vector<Distinct> ordered = distinct;
  const auto shared = std::ranges::stable_partition(
      ordered, [](const Distinct& item) { return item.further_users == 0; });
  std::ranges::stable_sort(shared, {}, &Distinct::further_users);
  size_t end = start;
  for (const Distinct& item : ordered) {
    item.first->offset = align_up(end, 4);
    end = align_up(end, 4) + size_of(*item.first);
  }
  for (const Part& part : layout.parts) {
    for (PlacedCode& placed : part.codes) {
      if (placed.is_repeat)
        placed.offset = distinct[placed.identity->offset_in_part - 1].first->offset;
    }
  }
  return {distinct.size(), end};
}

}  // namespace

void encode_code(Layout& layout, Part& part, Scratch& scratch) {
  part.codes.reserve(scratch.arena, part.counts.codes);
  for (const PlacedClass& placed : part.classes) {
    for (const PlacedMember<Method>& method : placed.methods) {
      if (method.has_code == 0) continue;
      const DebugInfo& debug =
          part.codes.push_back(scratch.arena, {method.member->code}).code->debug;
      __builtin_prefetch(debug.program.data());
      __builtin_prefetch(debug.relocations.data());
    }
  }
  scratch.batch.begin(layout.debug_info);
  for_each_code(layout, part, [&](PlacedCode& placed) {
    placed.code = with_reachable_strings(layout.index, *placed.code, scratch.arena);
    const DebugInfo& debug = placed.code->debug;
    if (debug.program.empty()) return;
    scratch.batch.encode(
        [&](ByteBuffer& out) { ItemEncoder(layout.index, out).debug_info(debug); });
  });
  for_each_code(layout, part, [&](PlacedCode& placed) {
    complete(layout, part.number, placed, scratch);
    placed.offset = align_up(part.code_size, 4);
    part.code_size = align_up(part.code_size, 4) + size_of(placed);
  });
}

CodeExtent place_code(Layout& layout, size_t start) {
  if (layout.shares_code) return place_shared_code(layout, start);
  CodeExtent extent{0, start};
  for (Part& part : layout.parts) {
    if (part.codes.empty()) continue;
    part.code_offset = align_up(extent.end, 4);
    extent = {extent.count + part.codes.size(), align_up(extent.end, 4) + part.code_size};
  }
  return extent;
}

void write_code(const Layout& layout, const Part& part, uint8_t* file) {
  for (const PlacedCode& placed : part.codes) {
    __builtin_prefetch(placed.code);
    __builtin_prefetch(placed.debug_info);
  }
  for (const PlacedCode& placed : part.codes) {
    __builtin_prefetch(placed.code->instructions.data());
    __builtin_prefetch(placed.code->relocations.data());
  }
  for (const PlacedCode& placed : part.codes) {
    if (placed.is_repeat) continue;
    uint8_t* const item = file + part.code_offset + placed.offset;
    // Clears the padding after the item. What follows the last item is written later.
    store(item + ((size_of(placed) - 1) & ~size_t{3}), uint32_t{0});
    write_item(layout.index, placed, offset_of(placed.debug_info), item);
  }
}

}  // namespace dexlab::dex
