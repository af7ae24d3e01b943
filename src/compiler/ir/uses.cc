#include "compiler/ir/uses.h"

#include <numeric>

namespace dexlab::ir {

Uses::Uses(Graph& graph) : starts_(graph.arena.array<uint32_t>(graph.values.size() + 1)) {
  graph.for_each_instruction([&](ValueId user) {
    for (const ValueId operand : graph[user].operands) ++starts_[graph.resolve(operand)];
  });
  // Each list is filled from its end, which leaves its start behind.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  users_ = graph.arena.allocate<ValueId>(starts_.back());
  graph.for_each_instruction([&](ValueId user) {
    for (const ValueId operand : graph[user].operands)
      users_[--starts_[graph.resolve(operand)]] = user;
  });
}

}  // namespace dexlab::ir
