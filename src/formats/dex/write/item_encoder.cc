#include "formats/dex/write/item_encoder.h"

#include "formats/dex/model/opcodes.h"
#include "formats/dex/write/shared_items.h"
#include "support/error.h"

namespace dexlab::dex {
namespace {

unsigned unsigned_size(uint64_t bits) { return (std::bit_width(bits | 1) + 7) / 8; }

unsigned signed_size(uint64_t bits) {
  return (std::bit_width(static_cast<int64_t>(bits) < 0 ? ~bits : bits) / 8) + 1;
}

/// Where a try_item that starts at `start` must end, as it covers at most 65,535 code units.
uint32_t try_item_end(std::span<const uint16_t> units, uint32_t start, uint32_t end) {
  if (end - start <= 0xffff) return end;
  uint32_t at = start;
  while (const size_t length = instruction_length(units.subspan(at))) {
    if (at + length - start > 0xffff) break;
    at += length;
  }
  if (at == start) fail("a try range is too long and cannot be split");
  return at;
}

}  // namespace

uint16_t ItemEncoder::tries(const Code& code) {
  ByteBuffer lists;
  SharedItems distinct(lists);
  std::vector<std::pair<TryItem, uint32_t>> items;
  for (const Try& range : code.tries) {
    const uint32_t list =
        distinct.add([&] { ItemEncoder(index_, lists).handlers(range.handlers); });
    for (uint32_t start = range.start; start < range.end;) {
      const uint32_t end = try_item_end(code.instructions, start, range.end);
      items.emplace_back(TryItem{start, static_cast<uint16_t>(end - start), 0}, list);
      start = end;
    }
  }
  if (items.empty()) return 0;
  if (items.size() > 0xffff) fail("there are more than 65,535 try ranges");
  const size_t items_offset = out_.size();
  out_.extend(items.size() * sizeof(TryItem));
  const size_t lists_offset = out_.size();
  out_.uleb128(distinct.count());
  for (size_t i = 0; i < items.size(); ++i) {
    auto [item, list] = items[i];
    const size_t offset = out_.size() - lists_offset + list;
    if (offset > 0xffff) fail("the exception handlers take more than 64 KiB");
    item.handler_offset = offset;
    out_.patch(items_offset + (i * sizeof(TryItem)), item);
  }
  out_.append(lists.bytes());
  return items.size();
}

void ItemEncoder::handlers(std::span<const Handler> handlers) {
  const auto count = static_cast<int32_t>(handlers.size());
  out_.sleb128(handlers.back().type == TypeId::kNone ? 1 - count : count);
  for (const Handler& handler : handlers) {
    if (handler.type != TypeId::kNone) out_.uleb128(index_.of(handler.type));
    out_.uleb128(handler.address);
  }
}

void ItemEncoder::debug_info(const DebugInfo& debug) {
  size_t copied = 0;
  for (const Relocation& place : debug.relocations) {
    out_.append(debug.program.subspan(copied, place.position - copied));
    out_.uleb128(index_.of(place.kind, place.id) + 1);
    copied = place.position + 1;
  }
  out_.append(debug.program.subspan(copied));
}

void ItemEncoder::type_list(std::span<const TypeId> types) {
  out_.u32(types.size());
  for (const TypeId type : types) out_.u16(index_.of(type));
}

void ItemEncoder::annotation(const Annotation& annotation) {
  out_.write(annotation.visibility);
  annotation_body(annotation.type, annotation.elements);
}

void ItemEncoder::annotation_body(TypeId type, std::span<const Value> elements) {
  out_.uleb128(index_.of(type));
  out_.uleb128(elements.size());
  for (const Value& element : elements) {
    out_.uleb128(index_.of(element.name));
    value(element);
  }
}

void ItemEncoder::array(std::span<const Value> values) {
  out_.uleb128(values.size());
  for (const Value& item : values) value(item);
}

void ItemEncoder::number(ValueType type, uint64_t bits, unsigned size) {
  const size_t start = out_.size();
  uint8_t* const bytes = out_.extend(1 + sizeof bits);
  bytes[0] = raw(type) | (size - 1) << 5;
  store(bytes + 1, bits);
  out_.truncate(start + 1 + size);
}

void ItemEncoder::value(const Value& value) {
  switch (value.type) {
    case ValueType::kNull:
    case ValueType::kBoolean: out_.u8(raw(value.type) | value.bits << 5); return;
    case ValueType::kArray:
      out_.write(value.type);
      array(value.items);
      return;
    case ValueType::kAnnotation:
      out_.write(value.type);
      annotation_body(static_cast<TypeId>(value.bits), value.items);
      return;
    case ValueType::kByte:
    case ValueType::kShort:
    case ValueType::kInt:
    case ValueType::kLong: number(value.type, value.bits, signed_size(value.bits)); return;
    case ValueType::kChar: number(value.type, value.bits, unsigned_size(value.bits)); return;
    case ValueType::kFloat:
    case ValueType::kDouble: {
      // These drop the zero bytes at the low end instead.
      const unsigned width = value.type == ValueType::kFloat ? 4 : 8;
      const unsigned dropped = std::min<unsigned>(std::countr_zero(value.bits) / 8, width - 1);
      number(value.type, value.bits >> (8 * dropped), width - dropped);
      return;
    }
    default: {
      const uint32_t index = index_.of(index_kind(value.type), value.bits);
      number(value.type, index, unsigned_size(index));
    }
  }
}

}  // namespace dexlab::dex
