#include "formats/dex/write/shared_section.h"

#include <atomic>

#include "support/hash.h"

namespace dexlab::dex {
namespace {

/// Gives the item to `part`, unless that or an earlier one has it.
bool take_over(SharedItem& item, SectionPart& part) {
  const std::atomic_ref owner(item.part);
  for (SectionPart* known = owner.load(std::memory_order_relaxed); known > &part;) {
    if (owner.compare_exchange_weak(known, &part, std::memory_order_relaxed)) return true;
  }
  return false;
}

SharedItem* make_item(Bytes content, uint32_t hash, SectionPart& part, Arena& arena) {
  uint8_t* const memory = arena.allocate<uint8_t>(sizeof(SharedItem) + content.size()).data();
  copy_bytes(content, memory + sizeof(SharedItem));
  return new (memory) SharedItem{static_cast<uint32_t>(content.size()), hash, &part};
}

}  // namespace

uint32_t SharedSection::expect(Bytes content) const {
  const auto hash = static_cast<uint32_t>(hash_bytes(content));
  __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  return hash;
}

SharedItem* SharedSection::add(size_t part, Bytes content, uint32_t hash, Arena& arena) {
  SectionPart& user = parts_[part];
  SharedItem* own = nullptr;
  for (size_t i = hash;; ++i) {
    const std::atomic_ref slot(slots_[i & (slots_.size() - 1)]);
    SharedItem* found = slot.load(std::memory_order_acquire);
    if (found == nullptr) {
      if (own == nullptr) own = make_item(content, hash, user, arena);
      if (slot.compare_exchange_strong(found, own)) return user.items.push_back(arena, own);
    }
    if (found->hash != hash || as_text(found->content()) != as_text(content)) continue;
    if (take_over(*found, user)) user.items.push_back(arena, found);
    return found;
  }
}

SharedItem* SharedSection::add_unique(size_t part, Bytes content, Arena& arena) {
  return parts_[part].items.push_back(arena, make_item(content, 0, parts_[part], arena));
}

size_t SharedSection::written_size(const SharedItem& item) const {
  return form_ == Form::kLists ? item.size / sizeof(ListWord) * sizeof(uint32_t) : item.size;
}

void SharedSection::place(size_t part) {
  SectionPart& own = parts_[part];
  for (const SharedItem* item : own.items) __builtin_prefetch(item);
  own.items.erase_if([&](const SharedItem* item) { return item->part != &own; });
  for (SharedItem* item : own.items) {
    item->offset_in_part = own.size;
    own.size += written_size(*item);
  }
}

size_t SharedSection::begin_at(size_t offset) {
  for (SectionPart& part : parts_) {
    part.offset = offset;
    offset += part.size;
    count_ += part.items.size();
  }
  return offset;
}

void SharedSection::write(size_t part, uint8_t* file) const {
  uint8_t* next = file + parts_[part].offset;
  for (const SharedItem* item : parts_[part].items) __builtin_prefetch(item);
  for (const SharedItem* item : parts_[part].items) {
    if (form_ == Form::kBytes) {
      next = copy_bytes(item->content(), next);
      continue;
    }
    for (const ListWord word : std::span(reinterpret_cast<const ListWord*>(item->content().data()),
                                         item->size / sizeof(ListWord))) {
      store(next, word.value());
      next += sizeof(uint32_t);
    }
  }
}

}  // namespace dexlab::dex
