#include "classfile/annotation_reader.h"

namespace dexlab::classfile {
namespace {

using dex::Value;
using dex::ValueType;

Value read_annotation(ByteReader& reader, ConstantPool& pool, int depth) {
  const dex::TypeId type = pool.descriptor(reader.be16());
  const std::span<Value> elements =
      pool.arena().allocate<Value>(reader.checked_count(reader.be16(), 5));
  for (Value& element : elements) {
    const dex::StringId name = pool.utf8(reader.be16());
    element = read_element_value(reader, pool, depth + 1).named(name);
  }
  std::ranges::sort(elements, [&](const Value& a, const Value& b) {
    return pool.symbols().less(a.name, b.name);
  });
  if (std::ranges::adjacent_find(elements, {}, &Value::name) != elements.end()) {
    reader.fail("an annotation of type {} has an element twice", pool.symbols().describe(type));
  }
  return {.type = ValueType::kAnnotation, .bits = raw(type), .items = elements};
}

}  // namespace

Value narrowed_value(char type, uint64_t bits) {
  switch (type) {
    case 'B':
      return {.type = ValueType::kByte, .bits = static_cast<uint64_t>(static_cast<int8_t>(bits))};
    case 'S':
      return {.type = ValueType::kShort, .bits = static_cast<uint64_t>(static_cast<int16_t>(bits))};
    case 'C': return {.type = ValueType::kChar, .bits = bits & 0xffff};
    case 'Z': return {.type = ValueType::kBoolean, .bits = bits != 0 ? 1U : 0U};
    default: return {.type = ValueType::kInt, .bits = bits};
  }
}

Value read_element_value(ByteReader& reader, ConstantPool& pool, int depth) {
  if (depth > dex::kMaxValueDepth)
    reader.fail("annotations are nested deeper than {}", dex::kMaxValueDepth);
  const char tag = reader.read<char>();
  switch (tag) {
    case 'B':
    case 'C':
    case 'I':
    case 'S':
    case 'Z': return narrowed_value(tag, pool.number(reader.be16(), Tag::kInteger));
    case 'J': return {.type = ValueType::kLong, .bits = pool.number(reader.be16(), Tag::kLong)};
    case 'F': return {.type = ValueType::kFloat, .bits = pool.number(reader.be16(), Tag::kFloat)};
    case 'D': return {.type = ValueType::kDouble, .bits = pool.number(reader.be16(), Tag::kDouble)};
    case 's': return Value::of(pool.utf8(reader.be16()));
    case 'c': return Value::of(pool.descriptor(reader.be16()));
    case '@': return read_annotation(reader, pool, depth);
    case 'e': {
      const dex::TypeId type = pool.descriptor(reader.be16());
      const dex::FieldId constant = pool.symbols().field({type, pool.utf8(reader.be16()), type});
      return {.type = ValueType::kEnum, .bits = raw(constant)};
    }
    case '[': {
      const std::span<Value> items =
          pool.arena().allocate<Value>(reader.checked_count(reader.be16(), 3));
      for (Value& item : items) item = read_element_value(reader, pool, depth + 1);
      return Value::array(items);
    }
    default: reader.fail("an annotation's value has the unknown tag {}", static_cast<uint8_t>(tag));
  }
}

void read_annotations(ByteReader& reader, ConstantPool& pool, dex::Visibility visibility,
                      ArenaVector<dex::Annotation>& into) {
  for (uint16_t count = reader.be16(); count != 0; --count) {
    const Value value = read_annotation(reader, pool, 0);
    into.push_back(pool.arena(), {static_cast<dex::TypeId>(value.bits), visibility, value.items});
  }
}

}  // namespace dexlab::classfile
