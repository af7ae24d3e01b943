#include "compiler/program/index_cache.h"

namespace dexlab::program {

std::shared_ptr<const void> IndexCache::find_any(const std::string& key) {
  const std::lock_guard<std::mutex> lock(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) {
    ++statistics_.misses;
    return nullptr;
  }
  ++statistics_.hits;
  items_.splice(items_.begin(), items_, found->second);
  return found->second->object;
}

void IndexCache::add(const std::string& key, std::shared_ptr<const void> object, size_t bytes) {
  // About what the list and the map take, so that tiny objects are bounded too.
  constexpr size_t kOverhead = 256;
  bytes += key.size() + kOverhead;
  const std::lock_guard<std::mutex> lock(mutex_);
  if (bytes > budget_ || by_key_.contains(key)) return;
  // The map comes before the list, since only the map can run out of memory.
  std::list<Item> added{{key, std::move(object), bytes}};
  by_key_.emplace(added.front().key, added.begin());
  items_.splice(items_.begin(), added);
  for (statistics_.bytes += bytes; statistics_.bytes > budget_; items_.pop_back()) {
    statistics_.bytes -= items_.back().bytes;
    by_key_.erase(items_.back().key);
  }
}

IndexCache::Statistics IndexCache::statistics() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  return statistics_;
}

}  // namespace dexlab::program
