// Adds the items of one DEX file to its graph, each the first time that it is asked for.
#pragma once

#include <array>

#include "lab/size/items/item_tables.h"

namespace dexlab::size {

class ItemReader {
 public:
  /// An item being read. Drafts nest: the last one begun is the first to be finished.
  class Draft {
   public:
    Draft(ItemReader& reader, dex::ItemType type);

    /// Makes `value` part of the item's identity.
    void mix(uint64_t value) {
      identity_ = (identity_ ^ value) * 0x9e3779b97f4a7c15;
      identity_ ^= identity_ >> 32;
    }
    void refer(ItemId target) {
      reader_.pending_.push_back(target);
      mix(~uint64_t{0});  // Only the place; finish() adds the targets.
    }
    /// Notes bytes that the shortest form of an index, offset or address would not need.
    void add_width(size_t bytes) { width_ += bytes; }
    /// No other item will count as a copy of this one.
    void make_unique() { unique_ = true; }

    ItemId finish(size_t size);

   private:
    ItemReader& reader_;
    dex::ItemType type_;
    size_t first_reference_;
    uint64_t identity_ = 0;
    size_t width_ = 0;
    bool unique_ = false;
  };

  ItemReader(ItemGraph& graph, size_t file_size) : graph_(graph), by_offset_(file_size) {}

  /// Adds all the ids of a section. The calls that follow read from that section.
  void begin_section(const dex::DexFile& section);

  ItemId id(dex::IndexKind kind, uint32_t index) const {
    static constexpr std::array<std::string_view, dex::kIndexKinds> kNames{
        "string", "type", "proto", "field", "method", "method handle", "call site"};
    const auto table = static_cast<size_t>(kind);
    return file_->checked(std::span(ids_[table]), index, kNames[table]);
  }

  /// Makes `from` refer to the item at `offset`, unless that is 0.
  void refer_at(Draft& from, dex::ItemType type, uint32_t offset);

 private:
  void add_strings();
  void add_members();
  void add_handles_and_call_sites();
  std::vector<ItemId>& ids(dex::IndexKind kind) { return ids_[static_cast<size_t>(kind)]; }

  /// These return the item's size.
  size_t read_item(Draft& item, dex::ItemType type, uint32_t offset);
  size_t read_offset_list(Draft& item, dex::ItemType element, uint32_t offset);
  size_t read_code(Draft& item, uint32_t offset);
  size_t read_instructions(Draft& item, std::span<const uint16_t> code, uint32_t offset);

  void read_handlers(Draft& item, ByteReader& reader);
  void read_debug_info(Draft& item, ByteReader& reader);
  void read_array(Draft& item, ByteReader& reader, int depth);
  void read_annotation(Draft& item, ByteReader& reader, int depth);
  void read_value(Draft& item, ByteReader& reader, int depth);
  void read_index(Draft& item, ByteReader& reader, dex::IndexKind kind);
  void read_optional_index(Draft& item, ByteReader& reader, dex::IndexKind kind);

  ItemGraph& graph_;
  const dex::DexFile* file_ = nullptr;
  std::array<std::vector<ItemId>, dex::kIndexKinds> ids_;
  ItemsByOffset by_offset_;
  std::vector<ItemId> pending_;  // The references of the open drafts.
};

/// Reads a uleb128 whose value depends on the layout of the file.
inline uint32_t read_wide_number(ItemReader::Draft& item, ByteReader& reader) {
  const size_t start = reader.offset();
  const uint32_t value = reader.uleb128();
  item.add_width(reader.offset() - start - 1);
  return value;
}

}  // namespace dexlab::size
