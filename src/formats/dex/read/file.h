// Zero-copy, bounds-checked views of a DEX file. Every function throws an Error on damage, and may
// be called from several threads.
#pragma once

#include <vector>

#include "formats/dex/model/format.h"
#include "support/arena.h"
#include "support/byte_reader.h"

namespace dexlab::dex {

/// Whether the bytes begin with a DEX magic number, of any version.
bool has_dex_magic(Bytes bytes);

/// N for "classesN.dex", 1 for "classes.dex", otherwise 0.
unsigned multidex_number(std::string_view name);
std::string multidex_name(unsigned number);

/// One field or method of a class_data_item.
struct EncodedMember {
  uint32_t index;
  uint32_t access_flags;
  /// 0 for a field, or a method without code.
  uint32_t code_offset;
};

/// Reads a class_data_item: next() gives static and instance fields, then direct and virtual
/// methods, as many as the sizes say.
class ClassDataReader {
 public:
  ClassDataReader() = default;
  explicit ClassDataReader(ByteReader reader);

  uint32_t static_fields() const { return ends_[0]; }
  uint32_t fields() const { return ends_[1]; }
  uint32_t direct_methods() const { return ends_[2] - ends_[1]; }
  uint32_t methods() const { return ends_[3] - ends_[1]; }

  EncodedMember next();
  const ByteReader& reader() const { return reader_; }

 private:
  ByteReader reader_;
  std::array<uint32_t, 4> ends_{};
  uint32_t position_ = 0;
  uint32_t index_ = 0;
};

struct CodeItem {
  CodeItemHeader header;
  std::span<const uint16_t> instructions;
  std::span<const TryItem> tries;
  /// At the encoded_catch_handler_list if there are tries, otherwise at the item's end.
  ByteReader handlers;
};

/// A whole file of version 035 to 040, or one section of a 041 container.
class DexFile {
 public:
  /// The sections in `bytes`; one unless it is a container. They borrow `origin`, and `bytes` too
  /// unless those are misaligned, when a copy is made in `arena`.
  static std::vector<DexFile> open(Bytes bytes, std::string_view origin, Arena& arena);

  /// The whole container: offsets count from its start.
  Bytes bytes() const { return bytes_; }
  std::string_view origin() const { return origin_; }
  int version() const { return version_; }
  uint32_t header_offset() const { return header_offset_; }
  const Header& header() const { return header_; }
  ByteReader at(uint64_t offset) const { return ByteReader(bytes_, origin_).at(offset); }

  void verify_checksum() const;

  std::span<const MapItem> map() const { return map_; }
  /// Null if the map does not list it.
  const MapItem* find(ItemType type) const;

  /// The raw tables. The indices and offsets in them are unchecked.
  std::span<const uint32_t> string_ids() const { return string_ids_; }
  std::span<const uint32_t> type_ids() const { return type_ids_; }
  std::span<const ProtoIdItem> proto_ids() const { return proto_ids_; }
  std::span<const FieldIdItem> field_ids() const { return field_ids_; }
  std::span<const MethodIdItem> method_ids() const { return method_ids_; }
  std::span<const ClassDefItem> class_defs() const { return class_defs_; }
  std::span<const uint32_t> call_site_ids() const { return call_site_ids_; }
  std::span<const MethodHandleItem> method_handles() const { return method_handles_; }

  /// `table[index]`, or an error that names `what`.
  template <typename T>
  T& checked(std::span<T> table, uint32_t index, std::string_view what) const {
    if (index >= table.size()) fail_index(index, table.size(), what);
    return table[index];
  }

  /// In modified UTF-8, without the length before it and the zero after it.
  std::string_view string(uint32_t index) const;
  std::string_view descriptor(uint32_t type_index) const;
  /// Empty for offset 0, as are the next two.
  std::span<const uint16_t> type_list(uint32_t offset) const;
  /// An annotation_set_item or an annotation_set_ref_list.
  std::span<const uint32_t> offset_list(uint32_t offset) const;
  ClassDataReader class_data(uint32_t offset) const;
  CodeItem code(uint32_t offset) const;

  /// `count` records at an aligned offset.
  template <typename T>
  std::span<const T> array(uint64_t offset, uint32_t count) const {
    if (count == 0) return {};
    ByteReader reader = at(offset);
    if (offset % alignof(T) != 0) reader.fail("an item is not aligned to {} bytes", alignof(T));
    return {reinterpret_cast<const T*>(reader.bytes(uint64_t{count} * sizeof(T)).data()), count};
  }

 private:
  DexFile(Bytes bytes, std::string_view origin, uint32_t header_offset);
  void read_header();
  [[noreturn]] void fail_index(uint32_t index, size_t size, std::string_view what) const;

  Bytes bytes_;
  std::string_view origin_;
  uint32_t header_offset_;
  int version_ = 0;
  Header header_{};
  std::span<const MapItem> map_;
  std::span<const uint32_t> string_ids_;
  std::span<const uint32_t> type_ids_;
  std::span<const ProtoIdItem> proto_ids_;
  std::span<const FieldIdItem> field_ids_;
  std::span<const MethodIdItem> method_ids_;
  std::span<const ClassDefItem> class_defs_;
  std::span<const uint32_t> call_site_ids_;
  std::span<const MethodHandleItem> method_handles_;
};

}  // namespace dexlab::dex
