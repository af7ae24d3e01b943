#include "formats/classfile/read/annotation_reader.h"

#include "support/sort.h"

namespace dexlab::classfile {
namespace {

using dex::Value;
using dex::ValueType;

void check_depth(const ByteReader& reader, int depth) {
  if (depth <= dex::kMaxValueDepth) return;
  throw LimitError(fmt::format("{}, offset {}: annotations are nested deeper than {}",
                               reader.origin(), reader.offset(), dex::kMaxValueDepth));
}

/// Follows the structure alone, whatever the constants are. An annotation itself has the tag '@'.
void skip_value(ByteReader& reader, char tag, int depth) {
  check_depth(reader, depth);
  if (tag != '@' && tag != '[') {
    reader.skip(tag == 'e' ? 4 : 2);
    return;
  }
  const size_t name_size = tag == '@' ? 2 : 0;
  reader.skip(name_size);
  for (uint16_t count = reader.be16(); count != 0; --count) {
    reader.skip(name_size);
    skip_value(reader, reader.read<char>(), depth + 1);
  }
}

/// The type of an annotation or an enum.
dex::TypeId read_class_descriptor(ByteReader& reader, ConstantPool& pool) {
  const uint16_t index = reader.be16();
  const dex::TypeId type = pool.descriptor(index);
  if (pool.symbols()[type][0] != 'L') reader.fail("constant {} is not a class's descriptor", index);
  return pool.writable(type);
}

Value read_annotation(ByteReader& reader, ConstantPool& pool, int depth) {
  const dex::TypeId type = read_class_descriptor(reader, pool);
  const std::span<Value> elements =
      pool.arena().allocate<Value>(reader.checked_count(reader.be16(), 5));
  for (Value& element : elements) {
    const dex::StringId name = pool.utf8(reader.be16());
    element = read_element_value(reader, pool, depth + 1).named(name);
  }
  // Of two elements with one name, the JVM's reflection keeps the last.
  std::ranges::reverse(elements);
  stable_sort_few(elements, [&](const Value& a, const Value& b) {
    return pool.symbols().less(a.name, b.name);
  });
  const size_t repeated = std::ranges::unique(elements, {}, &Value::name).size();
  return {.type = ValueType::kAnnotation,
          .bits = raw(type),
          .items = elements.first(elements.size() - repeated)};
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
  check_depth(reader, depth);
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
    case 'c': return Value::of(pool.writable(pool.descriptor(reader.be16())));
    case '@': return read_annotation(reader, pool, depth);
    case 'e': {
      const dex::TypeId type = read_class_descriptor(reader, pool);
      const dex::StringId name = pool.writable_member(pool.utf8(reader.be16()));
      const dex::FieldId constant = pool.symbols().field({type, name, type});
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
                      Leniency leniency, std::string_view prefix,
                      ArenaVector<dex::Annotation>& into) {
  for (uint16_t count = reader.be16(); count != 0; --count) {
    const ByteReader start = reader;
    const uint16_t type = ByteReader(start).be16();
    const bool is_wanted = pool.tag(type) != Tag::kUtf8 || pool.text(type).starts_with(prefix);
    const bool is_read = is_wanted && leniency.attempt("an annotation", [&] {
      const Value value = read_annotation(reader, pool, 0);
      into.push_back(pool.arena(), {static_cast<dex::TypeId>(value.bits), visibility, value.items});
    });
    if (is_read) continue;
    reader = start;
    skip_value(reader, '@', 0);
  }
}

}  // namespace dexlab::classfile
