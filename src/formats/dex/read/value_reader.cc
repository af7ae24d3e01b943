#include "formats/dex/read/value_reader.h"

namespace dexlab::dex {
namespace {

/// The most bytes that the number in a value of this type can have; 0 for an unknown type.
unsigned widest(ValueType type) {
  switch (type) {
    case ValueType::kByte: return 1;
    case ValueType::kShort:
    case ValueType::kChar: return 2;
    case ValueType::kInt:
    case ValueType::kFloat: return 4;
    case ValueType::kLong:
    case ValueType::kDouble: return 8;
    default: return index_kind(type) == IndexKind::kNone ? 0 : 4;
  }
}

}  // namespace

std::span<Value> ValueReader::allocate_values(size_t count) {
  charge(count * sizeof(Value));
  return arena_.allocate<Value>(count);
}

std::span<const Value> ValueReader::read_array(ByteReader& reader, int depth) {
  const std::span<Value> items = allocate_values(reader.checked_count(reader.uleb128(), 1));
  for (Value& item : items) item = read_value(reader, depth + 1);
  return items;
}

Value ValueReader::read_annotation(ByteReader& reader, int depth) {
  const TypeId annotation_type = linked_.type(reader.uleb128());
  const std::span<Value> items = allocate_values(reader.checked_count(reader.uleb128(), 2));
  for (Value& item : items) {
    const StringId name = linked_.string(reader.uleb128());
    item = read_value(reader, depth + 1).named(name);
  }
  return {.type = ValueType::kAnnotation, .bits = raw(annotation_type), .items = items};
}

Value ValueReader::read_value(ByteReader& reader, int depth) {
  if (depth > kMaxValueDepth) reader.fail("values are nested deeper than {}", kMaxValueDepth);
  const uint8_t header = reader.u8();
  const unsigned argument = header >> 5;
  Value value{.type = static_cast<ValueType>(header & 0x1f)};
  switch (value.type) {
    case ValueType::kArray: return Value::array(read_array(reader, depth));
    case ValueType::kAnnotation: return read_annotation(reader, depth);
    case ValueType::kNull: return value;
    case ValueType::kBoolean: value.bits = argument & 1; return value;
    default: break;
  }

  const unsigned size = argument + 1;
  if (size > widest(value.type)) reader.fail("0x{:02x} does not begin an encoded value", header);
  const Bytes bytes = reader.bytes(size);
  for (unsigned i = 0; i < size; ++i) value.bits |= uint64_t{bytes[i]} << (8 * i);
  if (const IndexKind kind = index_kind(value.type); kind != IndexKind::kNone) {
    value.bits = linked_.id(kind, value.bits);
  } else if (value.type == ValueType::kFloat || value.type == ValueType::kDouble) {
    value.bits <<= 8 * (widest(value.type) - size);
  } else if (value.type != ValueType::kChar) {
    const unsigned spare_bits = 64 - (8 * size);
    value.bits = static_cast<int64_t>(value.bits << spare_bits) >> spare_bits;
  }
  return value;
}

}  // namespace dexlab::dex
