// resources.arsc: a pool of values, then packages, each with a chunk for each type and
// configuration.
#include <algorithm>
#include <map>

#include "formats/android/chunks.h"
#include "formats/android/resource_table.h"

namespace dexlab::android {
namespace {

constexpr uint8_t kSparseType = 1;
constexpr uint8_t kShortOffsetsType = 2;
constexpr uint16_t kComplexEntry = 1;
constexpr uint16_t kCompactEntry = 8;

/// Where a type's chunk lists an entry.
struct Slot {
  uint32_t index;
  uint32_t entry_offset;
  Extent extent;
};

std::vector<Slot> read_slots(ByteReader reader, uint32_t count, uint8_t flags) {
  std::vector<Slot> slots;
  for (uint32_t i = 0; i < count; ++i) {
    const size_t start = reader.offset();
    uint32_t index = i;
    uint32_t offset = 0;
    if ((flags & kSparseType) != 0) {
      index = reader.u16();
      offset = 4 * reader.u16();
    } else if ((flags & kShortOffsetsType) != 0) {
      const uint16_t quarter = reader.u16();
      offset = quarter == UINT16_MAX ? UINT32_MAX : 4 * quarter;
    } else {
      offset = reader.u32();
    }
    if (offset != UINT32_MAX) slots.push_back({index, offset, {start, reader.offset() - start}});
  }
  return slots;
}

struct Entry {
  uint32_t key = 0;
  Extent extent;
  /// Indices into the pool of values.
  std::vector<uint32_t> strings;
  bool is_complex = false;
};

Entry read_entry(ByteReader reader) {
  Entry entry{.extent = {.offset = reader.offset()}};
  const auto add_value = [&](uint8_t type) {
    const uint32_t data = reader.u32();
    if (static_cast<ValueType>(type) == ValueType::kString) entry.strings.push_back(data);
  };
  const auto read_value = [&] {
    reader.skip(3);
    add_value(reader.u8());
  };
  const uint16_t size_or_key = reader.u16();
  const uint16_t flags = reader.u16();
  if ((flags & kCompactEntry) != 0) {
    entry.key = size_or_key;
    add_value(flags >> 8);
  } else {
    if (size_or_key < 8) reader.fail("an entry is too short");
    ByteReader header = reader.part(size_or_key - 4);
    entry.key = header.u32();
    entry.is_complex = (flags & kComplexEntry) != 0;
    if (entry.is_complex) {
      header.skip(4);  // Its parent.
      for (uint32_t count = header.u32(); count > 0; --count) {
        reader.skip(4);  // The item's name.
        read_value();
      }
    } else {
      read_value();
    }
  }
  entry.extent.size = reader.offset() - entry.extent.offset;
  return entry;
}

class TableReader {
 public:
  TableReader(Bytes bytes, std::string_view origin, uint32_t wanted_id)
      : file_(bytes, origin), wanted_id_(wanted_id), strings_(origin) {}

  ResourceTable read() {
    ByteReader reader = file_;
    if (ByteReader(reader).read<ChunkType>() != ChunkType::kTable) {
      fail("{}: not a resource table", file_.origin());
    }
    for (ByteReader body = read_chunk(reader).body; !body.at_end();) {
      const Chunk chunk = read_chunk(body);
      if (chunk.type == ChunkType::kStringPool && strings_.size() == 0)
        strings_ = StringPool(chunk);
      if (chunk.type == ChunkType::kPackage) read_package(chunk);
    }
    settle_claims();
    return std::move(table_);
  }

 private:
  struct Package {
    uint32_t id = 0;
    uint32_t type_id_offset = 0;
    StringPool types;
    StringPool keys;
    /// By type id, the flags that it has for each resource.
    std::map<uint8_t, ByteReader> flags;
    /// By type id and entry index, the resource's place among the table's names.
    std::unordered_map<uint64_t, uint32_t> names;
  };
  struct Claim {
    Extent extent;
    size_t value;
  };

  void read_package(const Chunk& chunk) {
    constexpr size_t kNameSize = 256;
    ByteReader header = chunk.header;
    const auto read_pool = [&] {
      ByteReader pool = chunk.at(header.u32());
      header.skip(4);
      return StringPool(read_chunk(pool));
    };
    Package package;
    package.id = header.u32();
    header.skip(kNameSize);
    package.types = read_pool();
    package.keys = read_pool();
    if (!header.at_end()) package.type_id_offset = header.u32();
    for (ByteReader body = chunk.body; !body.at_end();) {
      Chunk inner = read_chunk(body);
      if (inner.type == ChunkType::kTypeSpec) package.flags[inner.header.u8()] = inner.body;
      if (inner.type == ChunkType::kType) read_type(inner, package);
    }
  }

  void read_type(const Chunk& chunk, Package& package) {
    ByteReader header = chunk.header;
    const uint8_t type_id = header.u8();
    const uint8_t flags = header.u8();
    header.skip(2);
    const uint32_t count = header.u32();
    const uint64_t entries_start = header.u32();
    const auto configuration = static_cast<uint32_t>(table_.configurations.size());
    table_.configurations.push_back(read_binary_configuration(header));
    const std::string type = package.types.text(type_id - 1 - package.type_id_offset) + "/";

    // Equal entries may be stored once. Each is read once, which also bounds the work.
    std::unordered_map<uint32_t, Entry> entries;
    auto unclaimed = static_cast<int64_t>(chunk.end - chunk.start);
    for (const Slot& slot : read_slots(chunk.body, count, flags)) {
      const auto [found, is_new] = entries.try_emplace(slot.entry_offset);
      Entry& entry = found->second;
      if (is_new) entry = read_entry(chunk.at(entries_start + slot.entry_offset));
      unclaimed -= static_cast<int64_t>(slot.extent.size + (is_new ? entry.extent.size : 0));
      if (unclaimed < 0) chunk.body.fail("entries overlap");

      const uint32_t name = name_of(package, type_id, slot.index, type, entry.key);
      table_.values.push_back({name, configuration, static_cast<int64_t>(slot.extent.size)});
      extents_.push_back(entry.extent);
      if (is_new || !entry.is_complex) {
        for (const uint32_t string : entry.strings) strings_.add_extents(string, extents_);
      }
      claim_for_last_value();
      if (entry.is_complex || entry.strings.empty()) continue;
      if (type != "string/") {
        table_.files.try_emplace(strings_.text(entry.strings[0]), table_.values.size() - 1);
      } else if (((package.id << 24) | (uint32_t{type_id} << 16) | slot.index) == wanted_id_ &&
                 table_.configurations.back().name.empty()) {
        table_.wanted_text = strings_.text(entry.strings[0]);
      }
    }
    table_.values.push_back({add_name(type + std::string(kTypeHeaders)), configuration, unclaimed});
  }

  uint32_t add_name(std::string name) {
    constexpr size_t kMostNameBytesPerByte = 32;
    name_bytes_ += name.size();
    if (name_bytes_ > kMostNameBytesPerByte * file_.remaining()) {
      fail("{}: its names are out of all proportion to its size", file_.origin());
    }
    table_.names.push_back(std::move(name));
    return table_.names.size() - 1;
  }

  uint32_t name_of(Package& package, uint8_t type_id, uint32_t index, const std::string& type,
                   uint32_t key) {
    const auto [found, is_new] = package.names.try_emplace((uint64_t{type_id} << 32) | index);
    if (!is_new) return found->second;
    found->second = add_name(type + package.keys.text(key));
    table_.values.push_back({found->second, ResourceTable::kEveryConfiguration});
    package.keys.add_extents(key, extents_);
    if (const ByteReader& flags = package.flags[type_id]; index < flags.remaining() / 4) {
      extents_.push_back({flags.offset() + (size_t{4} * index), 4});
    }
    claim_for_last_value();
    return found->second;
  }

  void claim_for_last_value() {
    for (const Extent& extent : extents_) claims_.push_back({extent, table_.values.size() - 1});
    extents_.clear();
  }

  /// Splits each extent evenly between the values that claim it.
  void settle_claims() {
    const auto key = [](const Claim& one) { return std::pair(one.extent.offset, one.extent.size); };
    std::ranges::sort(claims_, {}, key);
    for (size_t first = 0, end = 0; first < claims_.size(); first = end) {
      while (end < claims_.size() && key(claims_[end]) == key(claims_[first])) ++end;
      const auto share = static_cast<int64_t>(claims_[first].extent.size / (end - first));
      for (size_t i = first; i < end; ++i) table_.values[claims_[i].value].bytes += share;
    }
    table_.overhead = static_cast<int64_t>(file_.remaining());
    for (const ResourceTable::Value& value : table_.values) table_.overhead -= value.bytes;
    if (table_.overhead < 0) fail("{}: its strings overlap", file_.origin());
  }

  ByteReader file_;
  uint32_t wanted_id_;
  StringPool strings_;
  ResourceTable table_;
  size_t name_bytes_ = 0;
  std::vector<Extent> extents_;
  std::vector<Claim> claims_;
};

}  // namespace

ResourceTable read_binary_table(Bytes bytes, std::string_view origin, uint32_t wanted_id) {
  return TableReader(bytes, origin, wanted_id).read();
}

}  // namespace dexlab::android
