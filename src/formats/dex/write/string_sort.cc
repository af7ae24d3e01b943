// Multikey quicksort (Bentley and Sedgewick, 1997) on eight bytes at a time. Descriptors share long
// prefixes, which a comparison sort would read again at every step.
#include "formats/dex/write/string_sort.h"

#include <numeric>
#include <vector>

#include "formats/dex/model/mutf8.h"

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
  } else if (depth < text.size() && text.size() >= 8) {
    word = load<uint64_t>(&text[text.size() - 8]) >> (8 * (depth + 8 - text.size()));
  } else {
    for (size_t i = depth; i < text.size(); ++i) {
      word |= uint64_t{static_cast<uint8_t>(text[i])} << (8 * (i - depth));
    }
  }
  if ((word & 0x8080808080808080) == 0) return __builtin_bswap64(word);
  for (int shift = 0; shift < 64; shift += 8) {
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

void prefetch_texts(std::span<const uint32_t> ids, const Symbols& symbols) {
  for (const uint32_t id : ids) __builtin_prefetch(symbols[StringId{id}].data());
}

class Sorter {
 public:
  explicit Sorter(const Symbols& symbols) : symbols_(symbols) {}

  /// The strings agree in their first `depth` bytes.
  void sort(std::span<uint32_t> ids, size_t depth) {
    std::vector<Item> all(ids.size());
    prefetch_texts(ids, symbols_);
    for (size_t i = 0; i < ids.size(); ++i)
      all[i] = {key_at(symbols_[StringId{ids[i]}], depth), ids[i]};
    for (groups_ = {{all, depth}}; !groups_.empty();) {
      const Group group = groups_.back();
      groups_.pop_back();
      if (group.items.size() <= 6) {
        sort_by_comparing(group);
      } else {
        split(group.items, group.depth);
      }
    }
    std::ranges::transform(all, ids.begin(), &Item::id);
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

constexpr size_t kStringsPerBucket = 256;
constexpr size_t kMostBuckets = 128;

/// Sorted strings that divide all into buckets of about one size: one less than a power of two.
std::vector<std::string_view> choose_splitters(std::span<const uint32_t> ids,
                                               const Symbols& symbols) {
  constexpr size_t kSamplesPerBucket = 4;
  const size_t buckets = std::min(kMostBuckets, std::bit_floor(ids.size() / kStringsPerBucket));
  std::vector<uint32_t> samples(buckets * kSamplesPerBucket);
  for (size_t i = 0; i < samples.size(); ++i) samples[i] = ids[i * ids.size() / samples.size()];
  Sorter(symbols).sort(samples, 0);
  std::vector<std::string_view> splitters(buckets - 1);
  for (size_t i = 0; i < splitters.size(); ++i)
    splitters[i] = symbols[StringId{samples[(i + 1) * kSamplesPerBucket]}];
  return splitters;
}

/// Sample sort: threads find each string's bucket, and then sort the buckets.
void sort_in_buckets(std::span<uint32_t> ids, const Symbols& symbols, const Crew& crew) {
  const std::vector<std::string_view> splitters = choose_splitters(ids, symbols);
  const size_t buckets = splitters.size() + 1;
  std::vector<uint64_t> keys(splitters.size());
  std::ranges::transform(splitters, keys.begin(), [](auto text) { return key_at(text, 0); });
  std::vector<uint8_t> bucket_of(ids.size());
  crew.for_each_run("Divide strings", ids.size(), 2 * kStringsPerBucket, [&](Crew::Run run) {
    prefetch_texts(ids.subspan(run.begin, run.end - run.begin), symbols);
    for (size_t i = run.begin; i < run.end; ++i) {
      const std::string_view text = symbols[StringId{ids[i]}];
      const uint64_t key = key_at(text, 0);
      size_t bucket = 0;
      for (size_t step = buckets / 2; step != 0; step /= 2) {
        const size_t at = bucket + step - 1;
        const bool is_before = key != keys[at] ? key < keys[at] : mutf8_less(text, splitters[at]);
        bucket += is_before ? 0 : step;
      }
      bucket_of[i] = bucket;
    }
  });

  std::vector<uint32_t> starts(buckets + 1);
  for (const uint8_t bucket : bucket_of) ++starts[bucket];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const std::vector<uint32_t> unsorted(ids.begin(), ids.end());
  for (size_t i = 0; i < ids.size(); ++i) ids[--starts[bucket_of[i]]] = unsorted[i];

  crew.for_each("Sort strings", buckets, [&](size_t bucket, unsigned) {
    const bool is_inner = bucket != 0 && bucket + 1 != buckets;
    Sorter(symbols).sort(
        ids.subspan(starts[bucket], starts[bucket + 1] - starts[bucket]),
        is_inner ? common_prefix_length(splitters[bucket - 1], splitters[bucket]) : 0);
  });
}

}  // namespace

void sort_strings(std::span<uint32_t> ids, const Symbols& symbols, const Crew& crew) {
  if (crew.shares_work() && ids.size() >= 4 * kStringsPerBucket) {
    sort_in_buckets(ids, symbols, crew);
  } else {
    Sorter(symbols).sort(ids, 0);
  }
}

}  // namespace dexlab::dex
