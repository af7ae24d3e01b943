#include "compiler/codegen/registers/block_liveness.h"

namespace dexlab::codegen {

BlockLiveness::BlockLiveness(Function& function, std::span<const Use> uses)
    : function_(function), numbers_(function.arena.array<uint32_t>(function.values.size(), kNone)) {
  if (uses.empty()) return;
  Arena& arena = function.arena;
  places_ = arena.allocate<uint32_t>(function.blocks.size());
  for (uint32_t i = 0; i < function.order.size(); ++i) places_[function.order[i]] = i;
  const std::span<ValueId> crossing = arena.allocate<ValueId>(uses.size());
  uint32_t count = 0;
  const auto give_number = [&](ValueId value) {
    if (numbers_[value] != kNone) return;
    crossing[count] = value;
    numbers_[value] = count++;
  };
  // One value that lives long would stretch the band of 63 that do not, so such values go together.
  constexpr uint32_t kFar = 256;
  for (const Use& use : uses.first(function.order.size() > kFar ? uses.size() : 0)) {
    if (places_[use.block] - places_[function[use.value].block] > kFar) give_number(use.value);
  }
  for (const Use& use : uses) give_number(use.value);
  live_ = arena.array<uint64_t>(2 * function.order.size());
  defined_ = live_.subspan(function.order.size());

  groups_ = arena.allocate<Group>((count + 63) / 64);
  if (groups_.size() == 1) {
    groups_[0] = solve(crossing.first(count), uses);
    return;
  }
  const std::span<ArenaVector<Use>> by_group = arena.array<ArenaVector<Use>>(groups_.size());
  for (const Use& use : uses) by_group[numbers_[use.value] / 64].push_back(arena, use);
  for (size_t i = 0; i < groups_.size(); ++i) {
    Group& group = groups_[i] =
        solve(crossing.subspan(64 * i, std::min<size_t>(64, count - (64 * i))), by_group[i].span());
    group.live_in = arena.copy(group.live_in);
    std::fill_n(&live_[group.first], group.live_in.size(), 0);
    std::fill_n(&defined_[group.first], group.live_in.size(), 0);
  }
}

BlockLiveness::Group BlockLiveness::solve(std::span<const ValueId> values,
                                          std::span<const Use> uses) {
  uint32_t first = kNone;
  uint32_t last = 0;
  const auto mark = [&](std::span<uint64_t> words, uint32_t place, uint64_t bits) {
    words[place] |= bits;
    first = std::min(first, place);
    last = std::max(last, place);
  };
  for (size_t bit = 0; bit < values.size(); ++bit)
    mark(defined_, places_[function_[values[bit]].block], uint64_t{1} << bit);
  for (const Use& use : uses)
    mark(live_, places_[use.block], uint64_t{1} << (numbers_[use.value] % 64));

  // One round is enough if all edges lead forwards.
  for (bool leads_back = true; std::exchange(leads_back, false);) {
    for (uint32_t place = last + 1; place-- > first;) {
      const uint64_t live = live_[place];
      if (live == 0) continue;
      for (const BlockId from : function_.blocks[function_.order[place]].predecessors) {
        const uint32_t before = places_[from];
        const uint64_t added = live & ~defined_[before] & ~live_[before];
        if (added == 0) continue;
        mark(live_, before, added);
        leads_back |= before > place;
      }
    }
  }
  return {values.data(), first, live_.subspan(first, last + 1 - first)};
}

}  // namespace dexlab::codegen
