#include "formats/dex/model/mutf8.h"
#include "formats/dex/write/layout.h"
#include "support/error.h"

namespace dexlab::dex {
namespace {

bool goes_first(const Field& field) { return (field.access & kAccStatic) != 0; }
bool goes_first(const Method& method) { return method.is_direct(); }

template <typename Member>
std::span<PlacedMember<Member>> place_members(Layout& layout, const Class& cls,
                                              std::span<const Member> members) {
  using Placed = PlacedMember<Member>;
  const std::span<Placed> placed = layout.scratch.allocate<Placed>(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const uint32_t list = goes_first(members[i]) ? 0 : Placed::kSecondList;
    placed[i] = {&members[i], list + layout.index.of(members[i].id)};
  }
  if (!std::ranges::is_sorted(placed, {}, &Placed::key))
    std::ranges::sort(placed, {}, &Placed::key);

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

/// By type index, but with each class after those of its supertypes that are in the file.
void order_class_defs(Layout& layout) {
  std::vector<const PlacedClass*> waiting(layout.index.ids(IndexKind::kType).size());
  for (const PlacedClass& placed : layout.classes) waiting[placed.item.class_index] = &placed;

  struct Visit {
    const PlacedClass* placed;
    size_t next_supertype;
  };
  std::vector<Visit> path;
  const auto enter = [&](uint32_t type_index) {
    if (type_index == kNoIndex || waiting[type_index] == nullptr) return;
    path.push_back({std::exchange(waiting[type_index], nullptr), 0});
  };
  for (uint32_t root = 0; root < waiting.size(); ++root) {
    for (enter(root); !path.empty();) {
      const PlacedClass& placed = *path.back().placed;
      const std::span<const TypeId> interfaces = layout.symbols()[placed.cls->interfaces];
      const size_t step = path.back().next_supertype++;
      if (step <= interfaces.size()) {
        enter(step == 0 ? placed.item.superclass_index : layout.index.of(interfaces[step - 1]));
      } else {
        layout.class_defs.push_back(&placed);
        path.pop_back();
      }
    }
  }
}

}  // namespace

void place_classes(Layout& layout, std::span<const CollectedClass> classes) {
  layout.classes = layout.scratch.allocate<PlacedClass>(classes.size());
  for (size_t i = 0; i < classes.size(); ++i) {
    const Class& cls = *classes[i].cls;
    layout.classes[i] = {.cls = &cls,
                         .fields = place_members(layout, cls, cls.fields),
                         .methods = place_members(layout, cls, cls.methods),
                         .item = {.class_index = layout.index.of(cls.type),
                                  .access_flags = cls.access,
                                  .superclass_index = layout.index.of(cls.superclass),
                                  .source_file_index = layout.index.of(cls.source_file)}};
  }
  order_class_defs(layout);
}

}  // namespace dexlab::dex
