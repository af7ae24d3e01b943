// Ids, lists, annotations and values. Code is in item_reader_code.cc.
#include "size/item_reader.h"

#include <cassert>

#include "size/markers.h"
#include "support/hash.h"

namespace dexlab::size {
namespace {

using dex::IndexKind;
using dex::ItemType;

constexpr int kMaxValueDepth = 256;
constexpr std::array<std::string_view, dex::kIndexKinds> kIndexNames{
    "string", "type", "proto", "field", "method", "method handle", "call site"};

/// A different number for each type and offset, spread out for a table that uses its low bits.
uint64_t place(ItemType type, uint32_t offset) {
  const uint64_t spread = (static_cast<uint64_t>(type) << 32 | offset) * 0x9e3779b97f4a7c15;
  return spread ^ (spread >> 32);
}

}  // namespace

ItemReader::Draft::Draft(ItemReader& reader, ItemType type)
    : reader_(reader), type_(type), first_reference_(reader.pending_.size()) {
  mix(static_cast<uint64_t>(type) + 1);
}

ItemId ItemReader::Draft::finish(size_t size) {
  // Besides keeping the sums exact, this bounds the time that a hostile file can take.
  reader_.bytes_read_ += size;
  if (reader_.bytes_read_ > reader_.file_->bytes().size()) {
    fail("{}: the file is damaged: its items overlap", reader_.file_->origin());
  }
  ItemGraph& graph = reader_.graph_;
  std::vector<ItemId>& pending = reader_.pending_;
  const auto begin = static_cast<uint32_t>(graph.references.size());
  for (size_t i = first_reference_; i < pending.size(); ++i) graph.references.push_back(pending[i]);
  pending.resize(first_reference_);
  graph.items.push_back({.identity = unique_ ? Item::kUnique : identity_,
                         .size = static_cast<uint32_t>(size),
                         .narrow_size = static_cast<uint32_t>(size - width_),
                         .references = {begin, static_cast<uint32_t>(graph.references.size())},
                         .is_code = type_ == ItemType::kCode});
  return graph.items.size() - 1;
}

ItemId ItemReader::id(IndexKind kind, uint32_t index) const {
  const auto table = static_cast<size_t>(kind);
  return file_->checked(std::span(ids_[table]), index, kIndexNames[table]);
}

void ItemReader::begin_section(const dex::DexFile& section) {
  const bool has_same_strings = file_ != nullptr &&
                                file_->string_ids().data() == section.string_ids().data() &&
                                file_->string_ids().size() == section.string_ids().size();
  file_ = &section;
  for (std::vector<ItemId>& table : std::span(ids_).subspan(has_same_strings ? 1 : 0)) {
    table.clear();
  }
  by_place_.reserve(by_place_.size() + (3 * section.method_ids().size()));
  if (!has_same_strings) add_strings();
  add_members();
  add_handles_and_call_sites();
}

// A string's id and its data are one item here, as neither exists without the other.
void ItemReader::add_strings() {
  const bool in_container = file_->version() >= dex::kContainerVersion;
  for (uint32_t i = 0; i < file_->string_ids().size(); ++i) {
    const uint32_t offset = file_->string_ids()[i];
    if (in_container) {
      const auto [known, is_new] =
          by_place_.try_emplace(place(ItemType::kStringData, offset), graph_.items.size());
      if (!is_new) {
        ids(IndexKind::kString).push_back(known->second);
        continue;
      }
    }
    const Bytes text = as_bytes(file_->string(i));
    const size_t end = text.data() + text.size() + 1 - file_->bytes().data();
    Draft string(*this, ItemType::kStringId);
    string.mix(hash_bytes(text));
    ids(IndexKind::kString).push_back(string.finish(sizeof offset + end - offset));
    graph_.items.back().is_marker = as_text(text).starts_with(kMarkerPrefix);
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
  if (const auto known = by_place_.find(place(type, offset)); known != by_place_.end()) {
    graph_.shares_code |= type == ItemType::kCode;
    return from.refer(known->second);
  }
  Draft draft(*this, type);
  const ItemId item = draft.finish(read_item(draft, type, offset));
  by_place_.emplace(place(type, offset), item);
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
