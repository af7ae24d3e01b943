// Multikey quicksort (Bentley and Sedgewick, 1997) on eight bytes at a time. Descriptors share long
// prefixes, which a comparison sort would read again at every step.
#include "formats/dex/write/string_sort.h"

#include <vector>

#include "formats/dex/model/mutf8.h"
#include "support/parallel.h"

namespace dexlab::dex {
namespace {

struct Item {
  uint64_t key;
  uint32_t id;
};

/// Eight bytes from `depth` on, as a number, padded with zeros. The C0 that begins U+0000 counts as
/// zero; the 80 after it still puts the string behind one that ends there.
uint64_t key_at(std::string_view text, size_t depth) {
  uint64_t word = 0;
  if (depth + 8 <= text.size()) {
    word = load<uint64_t>(&text[depth]);
  } else {
    for (size_t i = depth; i < text.size(); ++i) {
      word |= uint64_t{static_cast<uint8_t>(text[i])} << (8 * (i - depth));
    }
  }
  for (int shift = 0; shift < 64 && (word & 0x8080808080808080) != 0; shift += 8) {
    if ((word >> shift & 0xff) == 0xc0) word ^= uint64_t{0xc0} << shift;
  }
  return __builtin_bswap64(word);
}

/// Moves the items that pass to the front, without a branch that depends on them.
template <typename Test>
size_t partition(std::span<Item> items, Test test) {
  size_t passed = 0;
  for (Item& item : items) {
    const Item moved = item;
    item = items[passed];
    items[passed] = moved;
    passed += test(moved.key) ? 1 : 0;
  }
  return passed;
}

/// Items that agree in their first `depth` bytes, with keys for the next eight.
struct Group {
  std::span<Item> items;
  size_t depth;
};

class Sorter {
 public:
  explicit Sorter(const Symbols& symbols) : symbols_(symbols) {}

  /// Sorts the group, but for its parts of up to `leave` items, which it returns.
  std::vector<Group> sort(const Group& whole, size_t leave) {
    std::vector<Group> left;
    for (groups_ = {whole}; !groups_.empty();) {
      const Group group = groups_.back();
      groups_.pop_back();
      if (group.items.size() <= 6) {
        sort_by_comparing(group);
      } else if (group.items.size() <= leave) {
        left.push_back(group);
      } else {
        split(group.items, group.depth);
      }
    }
    return left;
  }

 private:
  std::string_view text(const Item& item) const { return symbols_[StringId{item.id}]; }

  void sort_by_comparing(const Group& group) const {
    const auto rest = [&](const Item& item) {
      return text(item).substr(std::min(group.depth, text(item).size()));
    };
    std::ranges::sort(group.items, [&](const Item& a, const Item& b) {
      return a.key != b.key ? a.key < b.key : mutf8_less(rest(a), rest(b));
    });
  }

  void split(std::span<Item> items, size_t depth) {
    random_ = (random_ * 6364136223846793005) + 1;
    const uint64_t pivot = items[((random_ >> 32) * items.size()) >> 32].key;
    const size_t less = partition(items, [&](uint64_t key) { return key < pivot; });
    const size_t same = partition(items.subspan(less), [&](uint64_t key) { return key == pivot; });
    if (less > 1) groups_.push_back({items.first(less), depth});
    if (items.size() - less - same > 1) groups_.push_back({items.subspan(less + same), depth});
    if (same > 1) {
      for (Item& item : items.subspan(less, same)) item.key = key_at(text(item), depth + 8);
      groups_.push_back({items.subspan(less, same), depth + 8});
    }
  }

  const Symbols& symbols_;
  std::vector<Group> groups_;
  uint64_t random_ = 1;
};

}  // namespace

void sort_strings(std::span<uint32_t> ids, const Symbols& symbols, unsigned threads) {
  std::vector<Item> all(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) all[i] = {key_at(symbols[StringId{ids[i]}], 0), ids[i]};
  const std::vector<Group> parts =
      Sorter(symbols).sort({all, 0}, threads > 1 ? ids.size() / (2 * threads) : 0);
  parallel_for(parts.size(), threads,
               [&](size_t i, unsigned) { Sorter(symbols).sort(parts[i], 0); });
  for (size_t i = 0; i < ids.size(); ++i) ids[i] = all[i].id;
}

}  // namespace dexlab::dex
