#include "formats/classfile/read/constant_pool.h"

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/model/names.h"

namespace dexlab::classfile {
namespace {

using dex::raw;

/// The bytes after each tag, apart from a Utf8's text; 0 for a tag that does not exist.
constexpr std::array<uint8_t, 256> kEntrySizes = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                                  4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

std::string_view describe(Tag tag) {
  switch (tag) {
    case Tag::kUtf8: return "text";
    case Tag::kClass: return "a class";
    case Tag::kFieldref: return "a field";
    case Tag::kMethodref: return "a method";
    case Tag::kNameAndType: return "a name and type";
    case Tag::kMethodHandle: return "a method handle";
    case Tag::kInvokeDynamic: return "a call site";
    default: return "a number of the right type";
  }
}

}  // namespace

ConstantPool::ConstantPool(ByteReader& reader, dex::Symbols& symbols, Arena& arena)
    : file_(reader), bytes_(reader.since(0).data()), symbols_(symbols), arena_(arena) {
  const uint16_t count = reader.be16();
  // One spare entry takes the second half of a final long or double.
  entries_ = arena.allocate<Entry>(count + 1);
  entries_[0] = {};
  Entry* const entries = entries_.data();
  const uint8_t* const bytes = bytes_;
  const size_t end = reader.offset() + reader.remaining();
  size_t at = reader.offset();
  // Tags come in no order that a processor could predict, so this loop does not branch on them.
  for (uint32_t index = 1; index < count; ++index) {
    // No entry is shorter, and the file goes on after the pool.
    if (at + 3 > end) reader.at(std::min(at, end)).skip(3);
    const uint8_t tag = bytes[at];
    const size_t size = kEntrySizes[tag];
    if (size == 0) reader.at(at + 1).fail("constant {} has the unknown tag {}", index, tag);
    entries[index] = {static_cast<uint32_t>(at + 1), Tag{tag}};
    const size_t text_size = __builtin_bswap16(load<uint16_t>(bytes + at + 1));
    at += 1 + size + (text_size & -size_t{Tag{tag} == Tag::kUtf8});
    if (size == 8) entries[++index] = {};
  }
  entries_ = entries_.first(count);
  reader.skip(at - reader.offset());
}

void ConstantPool::set_bootstrap_methods(ByteReader attribute) {
  bootstrap_offsets_ = arena_.allocate<uint32_t>(attribute.be16());
  for (uint32_t& offset : bootstrap_offsets_) {
    offset = attribute.offset();
    attribute.skip(2);
    attribute.skip(2 * size_t{attribute.be16()});
  }
}

void ConstantPool::fail_tag(uint16_t index, Tag wanted) const {
  fail_entry(index, describe(wanted));
}

void ConstantPool::fail_entry(uint16_t index, std::string_view wanted) const {
  if (tag(index) == Tag::kUnusable) fail("{}: there is no constant {}", file_.origin(), index);
  file_.at(entries_[index].offset - 1).fail("constant {} is not {}", index, wanted);
}

dex::StringId ConstantPool::intern_utf8(uint16_t index) {
  Entry& item = entries_[index];
  item.id = raw(symbols_.checked_string(text(index)));
  if (item.id == 0) fail_entry(index, "valid modified UTF-8");
  return dex::StringId{item.id};
}

dex::TypeId ConstantPool::descriptor(uint16_t index) {
  if (!dex::is_descriptor(text(index))) fail_entry(index, "a type descriptor");
  return dex::TypeId{raw(utf8(index))};
}

dex::ProtoId ConstantPool::proto(uint16_t index) {
  Entry& item = entry(index, Tag::kUtf8);
  if (item.proto == dex::ProtoId::kNone) item.proto = symbols_.proto(text(index));
  if (item.proto == dex::ProtoId::kNone) fail_entry(index, "a method descriptor");
  return item.proto;
}

dex::TypeId ConstantPool::type(uint16_t index) {
  Entry& item = entry(index, Tag::kClass);
  if (item.id != 0) return dex::TypeId{item.id};
  const std::string_view name = text(operand(item, 0));
  item.id = raw(name.starts_with('[') ? descriptor(operand(item, 0)) : symbols_.class_type(name));
  if (item.id == 0) fail_entry(index, "a well-formed class name");
  return dex::TypeId{item.id};
}

dex::TypeId ConstantPool::class_type(uint16_t index) {
  const dex::TypeId id = type(index);
  if (symbols_[id][0] != 'L') fail_entry(index, "a class, but an array");
  return id;
}

dex::FieldId ConstantPool::field(uint16_t index) {
  Entry& item = entry(index, Tag::kFieldref);
  if (item.id == 0) {
    const Entry& member = entry(operand(item, 2), Tag::kNameAndType);
    if (text(operand(member, 2)) == "V") fail_entry(index, "a field: its type is void");
    item.id = raw(symbols_.field(
        {class_type(operand(item, 0)), utf8(operand(member, 0)), descriptor(operand(member, 2))}));
  }
  return dex::FieldId{item.id};
}

dex::MethodId ConstantPool::method(uint16_t index) {
  Entry& item =
      tag(index) == Tag::kInterfaceMethodref ? entries_[index] : entry(index, Tag::kMethodref);
  if (item.id == 0) item.id = raw(method(type(operand(item, 0)), operand(item, 2)));
  return dex::MethodId{item.id};
}

dex::MethodId ConstantPool::method(dex::TypeId holder, uint16_t name_and_type) {
  const Entry& member = entry(name_and_type, Tag::kNameAndType);
  return symbols_.method({holder, utf8(operand(member, 0)), proto(operand(member, 2))});
}

dex::TypeId ConstantPool::writable(dex::TypeId type) {
  dex::TypeId& known = writable_types_[raw(type) % writable_types_.size()];
  if (known == type) return type;
  if (!dex::has_valid_class_name(symbols_[type])) {
    fail("{}: the type '{}' cannot be written in DEX", file_.origin(),
         dex::mutf8_to_utf8(symbols_[type]));
  }
  return known = type;
}

dex::StringId ConstantPool::writable_member(dex::StringId name) const {
  if (!dex::is_member_name(symbols_[name])) {
    fail("{}: the name '{}' cannot be written in DEX", file_.origin(),
         dex::mutf8_to_utf8(symbols_[name]));
  }
  return name;
}

uint64_t ConstantPool::number(uint16_t index, Tag tag) const {
  ByteReader reader = file_.at(entry(index, tag).offset);
  if (tag == Tag::kInteger) return static_cast<int32_t>(reader.be32());
  return tag == Tag::kFloat ? reader.be32() : reader.be64();
}

Constant ConstantPool::constant(uint16_t index, int depth) {
  const auto numeric = [&](dex::ValueType type) -> Constant {
    return {{.type = type, .bits = number(index, tag(index))}};
  };
  switch (tag(index)) {
    case Tag::kInteger: return numeric(dex::ValueType::kInt);
    case Tag::kFloat: return numeric(dex::ValueType::kFloat);
    case Tag::kLong: return numeric(dex::ValueType::kLong);
    case Tag::kDouble: return numeric(dex::ValueType::kDouble);
    case Tag::kString: return {dex::Value::of(utf8(operand(entries_[index], 0)))};
    case Tag::kClass: return {dex::Value::of(type(index))};
    case Tag::kMethodType: return {dex::Value::of(proto(operand(entries_[index], 0)))};
    case Tag::kMethodHandle: return method_handle(index);
    case Tag::kDynamic: return {.dynamic = dynamic(index, Tag::kDynamic, depth)};
    default: fail_entry(index, "loadable");
  }
}

Constant ConstantPool::method_handle(uint16_t index) {
  using enum dex::MethodHandleKind;
  // By the JVM's reference kind, from 1.
  constexpr std::array kKinds = {kInstanceGet,  kStaticGet,         kInstancePut,
                                 kStaticPut,    kInvokeInstance,    kInvokeStatic,
                                 kInvokeDirect, kInvokeConstructor, kInvokeInterface};
  const Entry& item = entry(index, Tag::kMethodHandle);
  const size_t kind = bytes_[item.offset] - size_t{1};
  if (kind >= kKinds.size()) fail_entry(index, "a method handle of a known kind");
  const uint16_t member = operand(item, 1);
  const uint32_t id =
      dex::is_field_accessor(kKinds[kind]) ? raw(field(member)) : raw(method(member));
  return {.value = {.type = dex::ValueType::kMethodHandle,
                    .bits = raw(symbols_.method_handle({kKinds[kind], id}))},
          .is_interface = tag(member) == Tag::kInterfaceMethodref};
}

const Dynamic* ConstantPool::dynamic(uint16_t index, Tag tag, int depth) {
  Entry& item = entry(index, tag);
  if (item.id != 0) return dynamics_[item.id - 1];
  if (depth > dex::kMaxValueDepth) fail_entry(index, "loadable: it is defined by itself");
  if (operand(item, 0) >= bootstrap_offsets_.size())
    fail_entry(index, "linked to a bootstrap method");

  const Entry& member = entry(operand(item, 2), Tag::kNameAndType);
  Dynamic result{.name = utf8(operand(member, 0))};
  if (tag == Tag::kDynamic) {
    result.type = descriptor(operand(member, 2));
  } else {
    result.proto = proto(operand(member, 2));
  }
  ByteReader reader = file_.at(bootstrap_offsets_[operand(item, 0)]);
  result.bootstrap = method_handle(reader.be16());
  const std::span<Constant> arguments = arena_.allocate<Constant>(reader.be16());
  for (Constant& argument : arguments) argument = constant(reader.be16(), depth + 1);
  result.arguments = arguments;

  dynamics_.push_back(arena_, arena_.make(result));
  item.id = dynamics_.size();
  return dynamics_.back();
}

}  // namespace dexlab::classfile
