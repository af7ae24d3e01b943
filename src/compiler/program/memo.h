// Remembers a fact about each class, for all threads.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "compiler/program/lookup_log.h"

namespace dexlab::program {

template <typename Value>
class Memo {
 public:
  /// `fill(Value&)` runs without a lock, so it may use the memo too. Two threads may both run it,
  /// and one result is dropped: it must depend on the key alone.
  template <typename Fill>
  const Value& get(dex::TypeId key, Fill fill) {
    Shard& shard = shards_[dex::raw(key) % shards_.size()];
    {
      const std::lock_guard<std::mutex> lock(shard.mutex);
      const auto found = shard.values.find(key);
      if (found != shard.values.end()) return use(found->second);
    }
    const auto value = std::make_shared<Value>();
    Entry entry{value};
    {
      std::optional<LookupLog> log;
      if (LookupLog::is_active()) log.emplace(entry.lookups);
      fill(*value);
    }
    const std::lock_guard<std::mutex> lock(shard.mutex);
    return use(shard.values.emplace(key, std::move(entry)).first->second);
  }

 private:
  struct Entry {
    /// Unlike unique_ptr, shared_ptr lets the type stay private to the pass that fills it.
    std::shared_ptr<const Value> value;
    /// Whoever uses the value depends on the classes that it was made from.
    std::vector<dex::TypeId> lookups;
  };

  static const Value& use(const Entry& entry) {
    for (const dex::TypeId type : entry.lookups) LookupLog::note(type);
    return *entry.value;
  }

  struct Shard {
    std::mutex mutex;
    std::unordered_map<dex::TypeId, Entry> values;
  };

  std::array<Shard, 16> shards_;
};

}  // namespace dexlab::program
