#include "formats/dex/write/file_index.h"

#include <atomic>
#include <numeric>

#include "formats/dex/write/string_sort.h"

namespace dexlab::dex {

FileIndex::FileIndex(const Symbols& symbols) : symbols_(symbols) {
  size_t total = 0;
  for (size_t kind = 0; kind < kIndexKinds; ++kind) total += symbols.size(IndexKind(kind));
  memory_ = Pages(total * sizeof(uint32_t));
  auto* next = reinterpret_cast<uint32_t*>(memory_.data());
  std::fill_n(next, total, 0);
  for (size_t kind = 0; kind < kIndexKinds; next += symbols.size(IndexKind(kind++)))
    numbers_[kind] = next;
}

void FileIndex::clear() {
  for (size_t kind = 0; kind < kIndexKinds; ++kind) {
    for (const uint32_t id : members_.ids[kind]) numbers_[kind][id] = 0;
    members_.ids[kind].clear();
  }
}

[[gnu::always_inline]] inline void FileIndex::add(IndexKind kind, uint32_t id, Members& found) {
  if (std::atomic_ref(numbers_[raw(kind)][id]).load(std::memory_order_relaxed) == 0)
    add_new(kind, id, found);
}

void FileIndex::add_new(IndexKind kind, uint32_t id, Members& found) {
  if (std::atomic_ref(numbers_[raw(kind)][id]).exchange(1, std::memory_order_relaxed) != 0) return;
  found.ids[raw(kind)].push_back(id);
  for_each_part(symbols_, kind, id,
                [&](IndexKind part_kind, uint32_t part) { add(part_kind, part, found); });
}

void FileIndex::add(std::span<const CollectedClass> classes, const Crew& crew) {
  constexpr size_t kClassesPerTask = 48;
  std::vector<Members> of_helpers(crew.threads() - 1);
  crew.for_each_run("Gather symbols", classes.size(), kClassesPerTask, [&](Crew::Run run) {
    Members& found = run.worker == 0 ? members_ : of_helpers[run.worker - 1];
    for (size_t i = run.begin; i < run.end; ++i) {
      for (const Reference reference : classes[i].references)
        add(reference.kind, reference.id, found);
    }
  });
  for (const Members& found : of_helpers) {
    for (size_t kind = 0; kind < kIndexKinds; ++kind) {
      std::vector<uint32_t>& all = members_.ids[kind];
      all.insert(all.end(), found.ids[kind].begin(), found.ids[kind].end());
    }
  }
}

void FileIndex::add(std::span<const StringId> strings) {
  for (const StringId id : strings) add(IndexKind::kString, raw(id), members_);
}

void FileIndex::number(IndexKind kind) {
  uint32_t count = 0;
  for (const uint32_t id : ids(kind)) numbers_[raw(kind)][id] = ++count;
}

/// The key's top 16 bits are a type's index. A counting sort on those leaves only short runs.
template <typename Key, typename Less>
void FileIndex::sort_table(IndexKind kind, const Crew& crew, Key key, Less tie_break) {
  constexpr size_t kRowsPerTask = 1024;
  struct Row {
    uint64_t key;
    uint32_t id;
  };
  const std::span<uint32_t> ids = members_.ids[raw(kind)];
  if (ids.size() < 2) return number(kind);
  const auto keys = std::make_unique_for_overwrite<uint64_t[]>(ids.size());
  crew.for_each_run("Find keys", ids.size(), kRowsPerTask, [&](Crew::Run run) {
    for (size_t i = run.begin; i < run.end; ++i) keys[i] = key(ids[i]);
  });

  std::vector<uint32_t> starts(this->ids(IndexKind::kType).size() + 1);
  for (size_t i = 0; i < ids.size(); ++i) ++starts[keys[i] >> 48];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const auto rows = std::make_unique_for_overwrite<Row[]>(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) rows[--starts[keys[i] >> 48]] = {keys[i], ids[i]};

  // A task takes the runs that begin among its rows.
  crew.for_each_run("Sort tables", ids.size(), kRowsPerTask, [&](Crew::Run run) {
    for (auto start = std::ranges::lower_bound(starts, run.begin); *start < run.end; ++start) {
      if (start[1] - start[0] > 1) {
        std::sort(rows.get() + start[0], rows.get() + start[1], [&](const Row& a, const Row& b) {
          return a.key != b.key ? a.key < b.key : tie_break(a.id, b.id);
        });
      }
      for (uint32_t i = start[0]; i < start[1]; ++i)
        numbers_[raw(kind)][ids[i] = rows[i].id] = i + 1;
    }
  });
}

void FileIndex::sort(const Crew& crew) {
  sort_strings(members_.ids[raw(IndexKind::kString)], symbols_, crew);
  number(IndexKind::kString);
  std::ranges::copy_if(ids(IndexKind::kString), members_.ids[raw(IndexKind::kType)].begin(),
                       [&](uint32_t id) { return of(TypeId{id}) != kNoIndex; });
  number(IndexKind::kType);

  const auto type_index = [&](TypeId type) -> uint64_t { return of(type); };
  const auto no_ties = [](uint32_t, uint32_t) { return false; };
  sort_table(
      IndexKind::kProto, crew,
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
      IndexKind::kField, crew,
      [&](uint32_t id) {
        const FieldRef& field = symbols_[FieldId{id}];
        return type_index(field.holder) << 48 | uint64_t{of(field.name)} << 16 | of(field.type);
      },
      no_ties);
  sort_table(
      IndexKind::kMethod, crew,
      [&](uint32_t id) {
        const MethodRef& method = symbols_[MethodId{id}];
        return type_index(method.holder) << 48 | uint64_t{of(method.name)} << 16 | of(method.proto);
      },
      no_ties);

  // The format leaves the last two in any order; these do not depend on scheduling.
  std::ranges::sort(members_.ids[raw(IndexKind::kMethodHandle)], {}, [&](uint32_t id) {
    const MethodHandle& handle = symbols_[MethodHandleId{id}];
    return std::pair(handle.kind, of_member(handle));
  });
  number(IndexKind::kMethodHandle);
  std::ranges::sort(members_.ids[raw(IndexKind::kCallSite)], {},
                    [&](uint32_t id) { return symbols_[CallSiteId{id}].order; });
  number(IndexKind::kCallSite);
}

}  // namespace dexlab::dex
