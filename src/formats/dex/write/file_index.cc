#include "formats/dex/write/file_index.h"

#include <numeric>

#include "formats/dex/write/string_sort.h"

namespace dexlab::dex {

void FileIndex::add(std::span<const CollectedClass> classes) {
  for (const CollectedClass& collected : classes) {
    for (const Reference reference : collected.references) {
      set_.add_with_parts(reference.kind, reference.id);
    }
  }
  set_.add_names();
}

void FileIndex::add(std::span<const StringId> strings) {
  for (const StringId id : strings) set_.add(IndexKind::kString, raw(id));
}

/// A counting sort on the key's top 16 bits, which are below `buckets`, leaves only short runs.
template <typename Key, typename Less>
void FileIndex::sort_table(IndexKind kind, size_t buckets, Key key, Less tie_break) {
  set_.renumber(kind, [&](std::span<uint32_t> ids) {
    if (ids.size() < 2) return;
    struct Item {
      uint64_t key;
      uint32_t id;
    };
    std::vector<uint64_t> keys(ids.size());
    std::vector<uint32_t> starts(buckets + 1);
    for (size_t i = 0; i < ids.size(); ++i) ++starts[(keys[i] = key(ids[i])) >> 48];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Item> items(ids.size());
    for (size_t i = 0; i < ids.size(); ++i) items[--starts[keys[i] >> 48]] = {keys[i], ids[i]};
    for (size_t bucket = 0; bucket < buckets; ++bucket) {
      std::sort(items.begin() + starts[bucket], items.begin() + starts[bucket + 1],
                [&](const Item& a, const Item& b) {
                  return a.key != b.key ? a.key < b.key : tie_break(a.id, b.id);
                });
    }
    for (size_t i = 0; i < ids.size(); ++i) ids[i] = items[i].id;
  });
}

void FileIndex::sort(unsigned threads) {
  set_.renumber(IndexKind::kString,
                [&](std::span<uint32_t> ids) { sort_strings(ids, symbols_, threads); });
  set_.renumber(IndexKind::kType, [&](std::span<uint32_t> types) {
    std::ranges::copy_if(ids(IndexKind::kString), types.begin(),
                         [&](uint32_t id) { return set_.contains(IndexKind::kType, id); });
  });

  const size_t types = ids(IndexKind::kType).size();
  const auto type_index = [&](TypeId type) -> uint64_t { return of(type); };
  const auto no_ties = [](uint32_t, uint32_t) { return false; };
  sort_table(
      IndexKind::kProto, types,
      [&](uint32_t id) {
        const std::span<const TypeId> parameters = symbols_.parameters(ProtoId{id});
        uint64_t key = type_index(symbols_[ProtoId{id}].return_type);
        for (size_t i = 0; i < 3; ++i) {
          key = key << 16 | (i < parameters.size() ? type_index(parameters[i]) + 1 : 0);
        }
        return key;
      },
      [&](uint32_t a, uint32_t b) {
        return std::ranges::lexicographical_compare(symbols_.parameters(ProtoId{a}),
                                                    symbols_.parameters(ProtoId{b}), {}, type_index,
                                                    type_index);
      });
  sort_table(
      IndexKind::kField, types,
      [&](uint32_t id) {
        const FieldRef& field = symbols_[FieldId{id}];
        return type_index(field.holder) << 48 | uint64_t{of(field.name)} << 16 | of(field.type);
      },
      no_ties);
  sort_table(
      IndexKind::kMethod, types,
      [&](uint32_t id) {
        const MethodRef& method = symbols_[MethodId{id}];
        return type_index(method.holder) << 48 | uint64_t{of(method.name)} << 16 | of(method.proto);
      },
      no_ties);

  // The format leaves the last two in any order; these do not depend on scheduling.
  set_.renumber(IndexKind::kMethodHandle, [&](std::span<uint32_t> handles) {
    std::ranges::sort(handles, {}, [&](uint32_t id) {
      const MethodHandle& handle = symbols_[MethodHandleId{id}];
      return std::pair(handle.kind, of_member(handle));
    });
  });
  set_.renumber(IndexKind::kCallSite, [&](std::span<uint32_t> sites) {
    std::ranges::sort(sites, {}, [&](uint32_t id) { return symbols_[CallSiteId{id}].order; });
  });
}

}  // namespace dexlab::dex
