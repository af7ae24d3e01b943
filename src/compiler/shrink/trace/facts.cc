#include "compiler/shrink/trace/facts.h"

namespace dexlab::shrink {

void Facts::derive_when(Fact fact, const Cause& cause) {
  if (holds(cause.condition)) return derive(fact, cause);
  bits_[cause.condition.item] |= kHasWaiters;
  waiters_[cause.condition.key()].push_back({fact, cause});
}

Fact Facts::take_news() {
  const Fact fact = queue_.front();
  queue_.pop_front();
  if (fact.is_about_item() && (bits_.get(fact.item) & kHasWaiters) != 0) {
    if (const auto waiting = waiters_.extract(fact.key())) {
      for (const Derivation& each : waiting.mapped()) derive(each.fact, each.cause);
    }
  }
  return fact;
}

}  // namespace dexlab::shrink
