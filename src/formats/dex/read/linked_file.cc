#include "formats/dex/read/linked_file.h"

#include "formats/dex/model/descriptors.h"

namespace dexlab::dex {
namespace {

/// How many times its own size a file may grow when its shared items are unshared.
constexpr int64_t kMaxExpansion = 64;
constexpr int64_t kLeastBudget = 16 << 20;

bool is_marker(std::string_view text) {
  if (!text.starts_with("~~") || !text.ends_with('}')) return false;
  const std::string_view tool = text.substr(2, text.find('{') - 2);
  return tool == "D8" || tool == "R8" || tool == "L8" || tool == "dexlab";
}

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

template <typename Intern>
void LinkedFile::link(IndexKind kind, size_t count, Arena& arena, Intern intern) {
  const std::span<uint32_t> ids = arena.allocate<uint32_t>(count);
  for (uint32_t index = 0; index < count; ++index) ids[index] = raw(intern(index));
  ids_[raw(kind)] = ids;
}

LinkedFile::LinkedFile(const DexFile& file, uint32_t position, Symbols& symbols, Arena& arena)
    : file_(file), symbols_(&symbols), budget_(arena.allocate<std::atomic<int64_t>>(1).data()) {
  std::construct_at(budget_, kLeastBudget + (kMaxExpansion * std::ssize(file.bytes())));
  if (file.header().link.size != 0) fail("{}: DEX link data is not supported", file.origin());
  link(IndexKind::kString, file.string_ids().size(), arena, [&](uint32_t i) {
    const std::string_view text = file.string(i);
    if (text.size() > kMaxExpansion) charge(text.size());
    const StringId id = symbols.borrow_string(text);
    if (id == StringId::kNone) {
      file.at(file.string_ids()[i]).fail("string {} is not valid modified UTF-8", i);
    }
    if (is_marker(text)) markers_.push_back(arena, id);
    return id;
  });
  link(IndexKind::kType, file.type_ids().size(), arena, [&](uint32_t i) {
    const StringId descriptor = string(file.type_ids()[i]);
    if (symbols[descriptor].size() > 4 * kMaxExpansion) charge(symbols[descriptor].size());
    if (!is_descriptor(symbols[descriptor])) {
      fail("{}: type {} has a malformed descriptor", file.origin(), i);
    }
    return descriptor;
  });
  link(IndexKind::kProto, file.proto_ids().size(), arena, [&](uint32_t i) {
    const ProtoIdItem& item = file.proto_ids()[i];
    return symbols.proto(type(item.return_type_index), type_list(item.parameters_offset));
  });
  link(IndexKind::kField, file.field_ids().size(), arena, [&](uint32_t i) {
    const FieldIdItem& item = file.field_ids()[i];
    return symbols.field({type(item.class_index), string(item.name_index), type(item.type_index)});
  });
  link(IndexKind::kMethod, file.method_ids().size(), arena, [&](uint32_t i) {
    const MethodIdItem& item = file.method_ids()[i];
    return symbols.method({type(item.class_index), string(item.name_index),
                           ProtoId{id(IndexKind::kProto, item.proto_index)}});
  });
  link(IndexKind::kMethodHandle, file.method_handles().size(), arena, [&](uint32_t i) {
    const MethodHandleItem& item = file.method_handles()[i];
    if (item.kind > MethodHandleKind::kInvokeInterface) {
      fail("{}: method handle {} is of an unknown kind", file.origin(), i);
    }
    const IndexKind kind = is_field_accessor(item.kind) ? IndexKind::kField : IndexKind::kMethod;
    return symbols.method_handle({item.kind, id(kind, item.member_index)});
  });
  link(IndexKind::kCallSite, file.call_site_ids().size(), arena, [&](uint32_t i) {
    ByteReader reader = file.at(file.call_site_ids()[i]);
    const std::span<const Value> values = read_array(reader, arena);
    // Within a container, each section's position in the file tells its call sites apart.
    const uint64_t order = uint64_t{position} << 32 | (file.header_offset() + i);
    return symbols.call_site({order, values.data(), static_cast<uint32_t>(values.size())});
  });
}

void LinkedFile::charge(size_t bytes) const {
  if (budget_->fetch_sub(static_cast<int64_t>(bytes), std::memory_order_relaxed) < int64_t(bytes)) {
    fail("{}: shared items are used so often that they would fill over {} times the file",
         file_.origin(), kMaxExpansion);
  }
}

void LinkedFile::fail_index(IndexKind kind, uint32_t index) const {
  constexpr std::array<std::string_view, kIndexKinds> kNames = {
      "string", "type", "proto", "field", "method", "method handle", "call site"};
  fail("{}: {} index {} is out of range: there are {}", file_.origin(), kNames[raw(kind)], index,
       ids_[raw(kind)].size());
}

TypeId LinkedFile::class_type(uint32_t index) const {
  const TypeId id = type(index);
  if ((*symbols_)[id][0] != 'L')
    fail("{}: {} is not a class", file_.origin(), symbols_->describe(id));
  return id;
}

TypeListId LinkedFile::type_list(uint32_t offset) const {
  const std::span<const uint16_t> indices = file_.type_list(offset);
  TypeId short_list[16];
  std::vector<TypeId> long_list(indices.size() > std::size(short_list) ? indices.size() : 0);
  if (!long_list.empty()) charge(indices.size_bytes());
  TypeId* types = long_list.empty() ? short_list : long_list.data();
  for (size_t i = 0; i < indices.size(); ++i) types[i] = type(indices[i]);
  return symbols_->type_list({types, indices.size()});
}

std::span<Value> LinkedFile::allocate_values(size_t count, Arena& arena) const {
  if (count != 0) charge(count * sizeof(Value));
  return arena.allocate<Value>(count);
}

std::span<const Value> LinkedFile::read_array(ByteReader& reader, Arena& arena, int depth) const {
  const std::span<Value> items = allocate_values(reader.checked_count(reader.uleb128(), 1), arena);
  for (Value& item : items) item = read_value(reader, arena, depth + 1);
  return items;
}

Value LinkedFile::read_annotation(ByteReader& reader, Arena& arena, int depth) const {
  const TypeId annotation_type = type(reader.uleb128());
  const std::span<Value> items = allocate_values(reader.checked_count(reader.uleb128(), 2), arena);
  for (Value& item : items) {
    const StringId name = string(reader.uleb128());
    item = read_value(reader, arena, depth + 1).named(name);
  }
  return {.type = ValueType::kAnnotation, .bits = raw(annotation_type), .items = items};
}

Value LinkedFile::read_value(ByteReader& reader, Arena& arena, int depth) const {
  if (depth > kMaxValueDepth) reader.fail("values are nested deeper than {}", kMaxValueDepth);
  const uint8_t header = reader.u8();
  const unsigned argument = header >> 5;
  Value value{.type = static_cast<ValueType>(header & 0x1f)};
  switch (value.type) {
    case ValueType::kArray: return Value::array(read_array(reader, arena, depth));
    case ValueType::kAnnotation: return read_annotation(reader, arena, depth);
    case ValueType::kNull: return value;
    case ValueType::kBoolean: value.bits = argument & 1; return value;
    default: break;
  }

  const unsigned size = argument + 1;
  if (size > widest(value.type)) reader.fail("0x{:02x} does not begin an encoded value", header);
  const Bytes bytes = reader.bytes(size);
  for (unsigned i = 0; i < size; ++i) value.bits |= uint64_t{bytes[i]} << (8 * i);
  if (const IndexKind kind = index_kind(value.type); kind != IndexKind::kNone) {
    value.bits = id(kind, value.bits);
  } else if (value.type == ValueType::kFloat || value.type == ValueType::kDouble) {
    value.bits <<= 8 * (widest(value.type) - size);
  } else if (value.type != ValueType::kChar) {
    const unsigned spare_bits = 64 - (8 * size);
    value.bits = static_cast<int64_t>(value.bits << spare_bits) >> spare_bits;
  }
  return value;
}

}  // namespace dexlab::dex
