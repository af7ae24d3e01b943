// Ids, lists, annotations and values. Code is in item_reader_code.cc.
#include "lab/size/items/item_reader.h"

#include <cassert>

#include "lab/size/markers.h"
#include "support/hash.h"

namespace dexlab::size {
namespace {

using dex::IndexKind;
using dex::ItemType;

constexpr int kMaxValueDepth = 256;

}  // namespace

ItemReader::Draft::Draft(ItemReader& reader, ItemType type)
    : reader_(reader), type_(type), first_reference_(reader.pending_.size()) {
  mix(static_cast<uint64_t>(type) + 1);
}

ItemId ItemReader::Draft::finish(size_t size) {
  ItemGraph& graph = reader_.graph_;
  // Besides keeping the sums exact, this bounds the time that a hostile file can take.
  graph.item_bytes += static_cast<int64_t>(size);
  if (graph.item_bytes > std::ssize(reader_.file_->bytes())) {
    fail("{}: the file is damaged: its items overlap", reader_.file_->origin());
  }

  std::vector<ItemId>& pending = reader_.pending_;
  // In one tight loop, the cache misses on the targets overlap.
  for (const ItemId target : std::span(pending).subspan(first_reference_)) {
    graph.references.push_back(target);
    mix(graph.items[target].identity);
  }
  pending.resize(first_reference_);
  graph.items.push_back({.identity = unique_ ? Item::kUnique : identity_,
                         .narrow_size = static_cast<uint32_t>(size - width_),
                         .width = static_cast<uint32_t>(width_),
                         .references_end = static_cast<uint32_t>(graph.references.size()),
                         .is_code = type_ == ItemType::kCode});
  return graph.items.size() - 1;
}

void ItemReader::begin_section(const dex::DexFile& section) {
  const bool has_same_strings = file_ != nullptr &&
                                file_->string_ids().data() == section.string_ids().data() &&
                                file_->string_ids().size() == section.string_ids().size();
  file_ = &section;
  for (std::vector<ItemId>& table : std::span(ids_).subspan(has_same_strings ? 1 : 0)) {
    table.clear();
  }

  if (!has_same_strings) add_strings();
  add_members();
  add_handles_and_call_sites();
}

// A string's id and its data are one item here, as neither exists without the other.
void ItemReader::add_strings() {
  const bool in_container = file_->version() >= dex::kContainerVersion;
  for (uint32_t i = 0; i < file_->string_ids().size(); ++i) {
    const uint32_t offset = file_->string_ids()[i];
    if (const ItemId known = by_offset_.find(ItemType::kStringData, offset); known != kAbsent) {
      ids(IndexKind::kString).push_back(known);
      continue;
    }
    const Bytes text = as_bytes(file_->string(i));
    const size_t end = text.data() + text.size() + 1 - file_->bytes().data();
    Draft string(*this, ItemType::kStringId);
    string.mix(hash_bytes(text));
    ids(IndexKind::kString).push_back(string.finish(sizeof offset + end - offset));
    graph_.items.back().is_marker = as_text(text).starts_with(kMarkerPrefix);
    if (in_container) by_offset_.add(ItemType::kStringData, offset, graph_.items.size() - 1);
  }
}

void ItemReader::add_members() {
  for (const uint32_t descriptor : file_->type_ids()) {
    Draft type(*this, ItemType::kTypeId);
    type.refer(id(IndexKind::kString, descriptor));
    ids(IndexKind::kType).push_back(type.finish(sizeof descriptor));
  }
  for (const dex::ProtoIdItem& raw : file_->proto_ids()) {
    Draft proto(*this, ItemType::kProtoId);
    proto.refer(id(IndexKind::kString, raw.shorty_index));
    proto.refer(id(IndexKind::kType, raw.return_type_index));
    refer_at(proto, ItemType::kTypeList, raw.parameters_offset);
    ids(IndexKind::kProto).push_back(proto.finish(sizeof raw));
  }
  for (const dex::FieldIdItem& raw : file_->field_ids()) {
    Draft field(*this, ItemType::kFieldId);
    field.refer(id(IndexKind::kType, raw.class_index));
    field.refer(id(IndexKind::kType, raw.type_index));
    field.refer(id(IndexKind::kString, raw.name_index));
    ids(IndexKind::kField).push_back(field.finish(sizeof raw));
  }
  for (const dex::MethodIdItem& raw : file_->method_ids()) {
    Draft method(*this, ItemType::kMethodId);
    method.refer(id(IndexKind::kType, raw.class_index));
    method.refer(id(IndexKind::kProto, raw.proto_index));
    method.refer(id(IndexKind::kString, raw.name_index));
    ids(IndexKind::kMethod).push_back(method.finish(sizeof raw));
  }
}

void ItemReader::add_handles_and_call_sites() {
  for (const dex::MethodHandleItem& raw : file_->method_handles()) {
    Draft handle(*this, ItemType::kMethodHandle);
    handle.mix(static_cast<uint64_t>(raw.kind));
    const IndexKind member = is_field_accessor(raw.kind) ? IndexKind::kField : IndexKind::kMethod;
    handle.refer(id(member, raw.member_index));
    ids(IndexKind::kMethodHandle).push_back(handle.finish(sizeof raw));
  }
  for (const uint32_t offset : file_->call_site_ids()) {
    Draft call_site(*this, ItemType::kCallSiteId);
    refer_at(call_site, ItemType::kEncodedArray, offset);
    ids(IndexKind::kCallSite).push_back(call_site.finish(sizeof offset));
  }
}

void ItemReader::refer_at(Draft& from, ItemType type, uint32_t offset) {
  if (offset == 0) return from.mix(0);
  if (const ItemId known = by_offset_.find(type, offset); known != kAbsent) {
    graph_.shares_code |= type == ItemType::kCode;
    return from.refer(known);
  }
  Draft draft(*this, type);
  const ItemId item = draft.finish(read_item(draft, type, offset));
  by_offset_.add(type, offset, item);
  from.refer(item);
}

size_t ItemReader::read_item(Draft& item, ItemType type, uint32_t offset) {
  ByteReader reader = file_->at(offset);
  switch (type) {
    case ItemType::kCode: return read_code(item, offset);
    case ItemType::kAnnotationSet: return read_offset_list(item, ItemType::kAnnotation, offset);
    case ItemType::kAnnotationSetRefList:
      return read_offset_list(item, ItemType::kAnnotationSet, offset);
    case ItemType::kTypeList: {
      const std::span<const uint16_t> types = file_->type_list(offset);
      for (const uint16_t index : types) item.refer(id(IndexKind::kType, index));
      return 4 + types.size_bytes();
    }
    case ItemType::kAnnotationsDirectory:  // Only one without rows, which classes can share.
      refer_at(item, ItemType::kAnnotationSet,
               reader.read<dex::AnnotationsDirectoryHeader>().class_annotations_offset);
      break;
    case ItemType::kAnnotation:
      item.mix(reader.u8());
      read_annotation(item, reader, 0);
      break;
    case ItemType::kEncodedArray: read_array(item, reader, 0); break;
    default: assert(type == ItemType::kDebugInfo); read_debug_info(item, reader);
  }
  return reader.offset() - offset;
}

size_t ItemReader::read_offset_list(Draft& item, ItemType element, uint32_t offset) {
  const std::span<const uint32_t> offsets = file_->offset_list(offset);
  for (const uint32_t target : offsets) refer_at(item, element, target);
  return 4 + offsets.size_bytes();
}

void ItemReader::read_index(Draft& item, ByteReader& reader, IndexKind kind) {
  item.refer(id(kind, read_wide_number(item, reader)));
}

void ItemReader::read_optional_index(Draft& item, ByteReader& reader, IndexKind kind) {
  const uint32_t index_plus_one = read_wide_number(item, reader);
  if (index_plus_one == 0) return item.mix(0);
  item.refer(id(kind, index_plus_one - 1));
}

void ItemReader::read_array(Draft& item, ByteReader& reader, int depth) {
  const uint32_t count = reader.uleb128();
  item.mix(count);
  for (uint32_t i = 0; i < count; ++i) read_value(item, reader, depth);
}

void ItemReader::read_annotation(Draft& item, ByteReader& reader, int depth) {
  read_index(item, reader, IndexKind::kType);
  const uint32_t count = reader.uleb128();
  item.mix(count);
  for (uint32_t i = 0; i < count; ++i) {
    read_index(item, reader, IndexKind::kString);
    read_value(item, reader, depth);
  }
}

void ItemReader::read_value(Draft& item, ByteReader& reader, int depth) {
  using dex::ValueType;
  if (depth > kMaxValueDepth) reader.fail("values nest more than {} deep", kMaxValueDepth);
  const uint8_t head = reader.u8();
  const auto type = static_cast<ValueType>(head & 0x1f);
  const unsigned argument = head >> 5;
  const IndexKind kind = index_kind(type);
  item.mix(kind == IndexKind::kNone ? head : head & 0x1f);
  if (type == ValueType::kArray) return read_array(item, reader, depth + 1);
  if (type == ValueType::kAnnotation) return read_annotation(item, reader, depth + 1);
  if (type == ValueType::kNull || type == ValueType::kBoolean) return;

  uint64_t value = 0;
  std::memcpy(&value, reader.bytes(argument + 1).data(), argument + 1);
  if (kind == IndexKind::kNone) return item.mix(value);
  item.add_width(argument);
  item.refer(id(kind, value));
}

}  // namespace dexlab::size
