#include "formats/dex/read/file.h"

#include <charconv>

#include "formats/dex/model/checksums.h"

namespace dexlab::dex {

bool has_dex_magic(Bytes bytes) { return as_text(bytes).starts_with("dex\n"); }

unsigned multidex_number(std::string_view name) {
  if (!name.starts_with("classes") || !name.ends_with(".dex")) return 0;
  unsigned number = 1;
  std::from_chars(name.data() + std::string_view("classes").size(), name.end(), number);
  return number != 0 && name == multidex_name(number) ? number : 0;
}

std::string multidex_name(unsigned number) {
  return number == 1 ? "classes.dex" : fmt::format("classes{}.dex", number);
}

ClassDataReader::ClassDataReader(ByteReader reader) : reader_(reader) {
  uint32_t total = 0;
  for (uint32_t& end : ends_) end = total += reader_.checked_count(reader_.uleb128(), 2);
  reader_.checked_count(total, 2);
}

EncodedMember ClassDataReader::next() {
  // Each of the four lists counts its index differences from zero.
  if (position_ == ends_[0] || position_ == ends_[1] || position_ == ends_[2]) index_ = 0;
  index_ += reader_.uleb128();
  const uint32_t access_flags = reader_.uleb128();
  return {index_, access_flags, position_++ < fields() ? 0 : reader_.uleb128()};
}

std::vector<DexFile> DexFile::open(Bytes bytes, std::string_view origin, Arena& arena) {
  if (bytes.empty()) fail("{}: the file is empty", origin);
  if (reinterpret_cast<uintptr_t>(bytes.data()) % 4 != 0) bytes = arena.copy(bytes);
  std::vector<DexFile> sections;
  uint32_t offset = 0;
  do {
    // Each section may read the whole container.
    constexpr size_t kMaxSections = 256;
    if (sections.size() == kMaxSections) {
      fail("{}: a container has over {} sections", origin, kMaxSections);
    }
    sections.push_back(DexFile(bytes, origin, offset));
    bytes = sections.back().bytes();
    offset += sections.back().header().file_size;
  } while (offset < bytes.size());
  return sections;
}

DexFile::DexFile(Bytes bytes, std::string_view origin, uint32_t header_offset)
    : bytes_(bytes), origin_(origin), header_offset_(header_offset) {
  read_header();
  string_ids_ = array<uint32_t>(header_.string_ids.offset, header_.string_ids.size);
  type_ids_ = array<uint32_t>(header_.type_ids.offset, header_.type_ids.size);
  proto_ids_ = array<ProtoIdItem>(header_.proto_ids.offset, header_.proto_ids.size);
  field_ids_ = array<FieldIdItem>(header_.field_ids.offset, header_.field_ids.size);
  method_ids_ = array<MethodIdItem>(header_.method_ids.offset, header_.method_ids.size);
  class_defs_ = array<ClassDefItem>(header_.class_defs.offset, header_.class_defs.size);
  if (header_.map_offset == 0) fail("{}: the header has no map", origin_);
  map_ = array<MapItem>(uint64_t{header_.map_offset} + 4, at(header_.map_offset).u32());
  if (const MapItem* item = find(ItemType::kCallSiteId)) {
    call_site_ids_ = array<uint32_t>(item->offset, item->size);
  }
  if (const MapItem* item = find(ItemType::kMethodHandle)) {
    method_handles_ = array<MethodHandleItem>(item->offset, item->size);
  }
}

void DexFile::read_header() {
  if (!has_dex_magic(bytes_.subspan(header_offset_))) {
    if (header_offset_ == 0) fail("{}: not a DEX file", origin_);
    at(header_offset_).fail("no DEX header begins here, inside the container");
  }
  ByteReader reader = at(header_offset_);
  if (reader.remaining() < sizeof(Header)) fail("{}: cut short inside the DEX header", origin_);
  header_ = reader.read<Header>();
  const char* digits = &header_.magic[4];
  if (std::from_chars(digits, digits + 3, version_).ptr != digits + 3 || digits[3] != 0) {
    fail("{}: not a DEX file", origin_);
  }
  if (version_ < 35 || version_ > kContainerVersion) {
    fail("{}: DEX version {:03} is not supported, only 035 to 041", origin_, version_);
  }
  if (header_.endian_tag != kEndianTag) fail("{}: only little-endian DEX is supported", origin_);

  uint32_t whole_size = header_.file_size;
  if (version_ == kContainerVersion) {
    const auto container = reader.read<ContainerHeader>();
    if (container.header_offset != header_offset_) reader.fail("the header misstates its offset");
    whole_size = container.container_size;
  }
  if (whole_size > bytes_.size()) {
    fail("{}: cut short: the header says {} bytes, but there are {}", origin_, whole_size,
         bytes_.size());
  }
  if (uint64_t{header_offset_} + header_.file_size > whole_size ||
      header_.file_size < reader.offset() - header_offset_) {
    reader.fail("the header's file size of {} is impossible", header_.file_size);
  }
  bytes_ = bytes_.first(whole_size);
}

void DexFile::verify_checksum() const {
  if (checksum_of(bytes_.subspan(header_offset_, header_.file_size)) != header_.checksum) {
    fail("{}: the file is damaged: its checksum does not match", origin_);
  }
}

const MapItem* DexFile::find(ItemType type) const {
  const auto found = std::ranges::find(map_, type, &MapItem::type);
  return found == map_.end() ? nullptr : &*found;
}

void DexFile::fail_index(uint32_t index, size_t size, std::string_view what) const {
  fail("{}: {} index {} is out of range: there are {}", origin_, what, index, size);
}

std::string_view DexFile::string(uint32_t index) const {
  ByteReader reader = at(checked(string_ids_, index, "string"));
  reader.uleb128();
  const std::string_view rest = as_text(ByteReader(reader).bytes(reader.remaining()));
  const size_t length = rest.find('\0');
  if (length == std::string_view::npos) reader.fail("string {} has no end", index);
  return rest.substr(0, length);
}

std::string_view DexFile::descriptor(uint32_t type_index) const {
  return string(checked(type_ids_, type_index, "type"));
}

std::span<const uint16_t> DexFile::type_list(uint32_t offset) const {
  return offset == 0 ? std::span<const uint16_t>()
                     : array<uint16_t>(uint64_t{offset} + 4, at(offset).u32());
}

std::span<const uint32_t> DexFile::offset_list(uint32_t offset) const {
  return offset == 0 ? std::span<const uint32_t>()
                     : array<uint32_t>(uint64_t{offset} + 4, at(offset).u32());
}

ClassDataReader DexFile::class_data(uint32_t offset) const {
  return offset == 0 ? ClassDataReader() : ClassDataReader(at(offset));
}

CodeItem DexFile::code(uint32_t offset) const {
  CodeItem item{.header = array<CodeItemHeader>(offset, 1)[0]};
  size_t next = offset + sizeof(CodeItemHeader);
  item.instructions = array<uint16_t>(next, item.header.insns_size);
  next += item.instructions.size_bytes();
  if (item.header.tries_size != 0) {
    next = align_up(next, 4);
    item.tries = array<TryItem>(next, item.header.tries_size);
  }
  item.handlers = at(next + item.tries.size_bytes());
  return item;
}

}  // namespace dexlab::dex
