// A section of a DEX file in which equal items are written once, and that many threads fill.
//
// The file's classes are divided into parts, each the work of one task. An item belongs to the
// first part that has it, whichever thread came first, so the layout is the one that a single pass
// over the classes would give.
#pragma once

#include <array>
#include <bit>

#include "support/arena.h"

namespace dexlab::dex {

struct SharedItem;

/// One part's share of a section.
struct SectionPart {
  /// In order of first use. Until SharedSection::place(), some may have gone to earlier parts.
  ArenaVector<SharedItem*> items;
  size_t size = 0;
  uint32_t offset = 0;
  /// Neighbouring parts are filled by different threads.
  std::array<uint8_t, 64> apart{};
};

/// Its content follows it in memory.
struct SharedItem {
  uint32_t size;
  uint32_t hash;
  SectionPart* part;
  uint32_t offset_in_part = 0;

  Bytes content() const { return {reinterpret_cast<const uint8_t*>(this + 1), size}; }
};

/// In the file, once the item's section has its place; 0 for null.
inline uint32_t offset_of(const SharedItem* item) {
  return item == nullptr ? 0 : item->part->offset + item->offset_in_part;
}

/// A 32-bit word of a list: a number, or the offset that another item will have.
class ListWord {
 public:
  explicit ListWord(uint32_t number) : bits_(uint64_t{number} << 1 | 1) {}
  explicit ListWord(const SharedItem* item) : bits_(std::bit_cast<uint64_t>(item)) {}

  uint32_t value() const {
    return (bits_ & 1) != 0 ? bits_ >> 1 : offset_of(std::bit_cast<const SharedItem*>(bits_));
  }

 private:
  uint64_t bits_;
};

/// The functions that take a part may be called from several threads, each with its own part.
class SharedSection {
 public:
  /// An item of kLists is an array of ListWord. So it can be shared before any offset is known.
  enum class Form : uint8_t { kBytes, kLists };

  /// How many slots the table needs.
  static size_t slots_for(size_t most_items) {
    return std::bit_ceil(most_items + (most_items / 4) + 1);
  }
  /// The slots are null, and are borrowed until the last item has been added.
  SharedSection(Form form, std::span<SharedItem*> slots, size_t parts, Arena& arena)
      : form_(form), slots_(slots), parts_(arena.array<SectionPart>(parts)) {}

  /// Returns the hash of an item that will be added soon, and starts to fetch its slot.
  uint32_t expect(Bytes content) const;
  SharedItem* add(size_t part, Bytes content, uint32_t hash, Arena& arena);
  SharedItem* add(size_t part, Bytes content, Arena& arena) {
    return add(part, content, expect(content), arena);
  }
  /// For an item that is known to have no equal.
  SharedItem* add_unique(size_t part, Bytes content, Arena& arena);

  /// Lays out the part's items, when all parts have added theirs.
  void place(size_t part);
  /// Puts the parts one after another, when all are placed. Returns the section's end.
  size_t begin_at(size_t offset);
  size_t count() const { return count_; }

  void write(size_t part, uint8_t* file) const;

 private:
  size_t written_size(const SharedItem& item) const;

  Form form_;
  /// Open addressing, with room for every item.
  std::span<SharedItem*> slots_;
  std::span<SectionPart> parts_;
  size_t count_ = 0;
};

}  // namespace dexlab::dex
