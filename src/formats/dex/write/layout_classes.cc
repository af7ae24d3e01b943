#include "formats/dex/model/mutf8.h"
#include "formats/dex/write/layout.h"
#include "support/error.h"

namespace dexlab::dex {
namespace {

bool goes_first(const Field& field) { return (field.access & kAccStatic) != 0; }
bool goes_first(const Method& method) { return method.is_direct(); }

/// Returns whether there is any. Each part of a class was last used long ago, maybe by another
/// processor, so the steps of the writer ask for what the next one will read.
bool prefetch_code(const Field&) { return false; }
bool prefetch_code(const Method& method) {
  if (method.code == nullptr) return false;
  __builtin_prefetch(method.code);
  __builtin_prefetch(&method.code->debug.relocations);
  return true;
}

template <typename Member>
std::span<PlacedMember<Member>> place_members(const Layout& layout, const Class& cls,
                                              std::span<const Member> members, Arena& arena) {
  using Placed = PlacedMember<Member>;
  const std::span<Placed> placed = arena.allocate<Placed>(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const uint32_t list = goes_first(members[i]) ? 0 : Placed::kSecondList;
    placed[i] = {&members[i], list + layout.index.of(members[i].id), prefetch_code(members[i]),
                 members[i].access};
    __builtin_prefetch(members[i].annotations.data());
  }
  if (!std::ranges::is_sorted(placed, {}, &Placed::order))
    std::ranges::sort(placed, {}, &Placed::order);

  const auto second = std::ranges::partition_point(placed, &Placed::in_first_list);
  auto twin = placed.begin();
  for (auto item = placed.begin(); item != placed.end(); ++item) {
    while (item >= second && twin != second && twin->index() < item->index()) ++twin;
    if ((item != placed.begin() && item[-1].key == item->key) ||
        (item >= second && twin != second && twin->index() == item->index())) {
      const Symbols& symbols = layout.symbols();
      fail("{}: class {} defines {} twice", cls.origin, symbols.describe(cls.type),
           mutf8_to_utf8(symbols[symbols[item->member->id].name]));
    }
  }
  return placed;
}

}  // namespace

void place_classes(const Layout& layout, Part& part, Arena& arena) {
  part.classes = arena.allocate<PlacedClass>(part.collected.size());
  for (const CollectedClass& collected : part.collected) __builtin_prefetch(collected.cls);
  for (const CollectedClass& collected : part.collected) {
    prefetch(raw_bytes(collected.cls->methods));
    prefetch(raw_bytes(collected.cls->fields));
  }
  for (size_t i = 0; i < part.classes.size(); ++i) {
    const Class& cls = *part.collected[i].cls;
    part.classes[i] = {&cls, place_members(layout, cls, cls.fields, arena),
                       place_members(layout, cls, cls.methods, arena)};
    part.has_hidden_api_flags |= cls.has_hidden_api_flags;
  }
}

/// By type index, but with each class after those of its supertypes that are in the file.
void order_definitions(Layout& layout, Arena& arena) {
  const FileIndex& index = layout.index;
  const std::span<uint32_t> waiting =
      arena.array<uint32_t>(index.ids(IndexKind::kType).size(), kNoIndex);
  for (uint32_t i = 0; i < layout.classes.size(); ++i)
    waiting[index.of(layout.classes[i].cls->type)] = i;

  struct Visit {
    uint32_t position;
    uint32_t next_supertype;
  };
  ArenaVector<Visit> path;
  const auto enter = [&](uint32_t type_index) {
    if (type_index == kNoIndex || waiting[type_index] == kNoIndex) return;
    path.push_back(arena, {std::exchange(waiting[type_index], kNoIndex), 0});
  };
  layout.definition_numbers = arena.allocate<uint32_t>(layout.classes.size());
  uint32_t count = 0;
  for (uint32_t root = 0; root < waiting.size(); ++root) {
    for (enter(root); !path.empty();) {
      const Class& cls = *layout.classes[path.back().position].cls;
      const std::span<const TypeId> interfaces = layout.symbols()[cls.interfaces];
      const size_t step = path.back().next_supertype++;
      if (step <= interfaces.size()) {
        enter(index.of(step == 0 ? cls.superclass : interfaces[step - 1]));
      } else {
        layout.definition_numbers[path.back().position] = count++;
        path.pop_back();
      }
    }
  }
}

}  // namespace dexlab::dex
