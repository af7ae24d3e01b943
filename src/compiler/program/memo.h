// Remembers a fact about each class, for all threads.
#pragma once

#include <atomic>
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
    std::atomic<const Entry*>& recent = recent_[dex::raw(key) % recent_.size()];
    const Entry* entry = recent.load(std::memory_order_acquire);
    if (entry == nullptr || entry->key != key) {
      entry = &entry_of(key, fill);
      recent.store(entry, std::memory_order_release);
    }
    for (const dex::TypeId type : entry->lookups) LookupLog::note(type);
    return *entry->value;
  }

 private:
  struct Entry {
    dex::TypeId key;
    /// Unlike unique_ptr, shared_ptr lets the type stay private to the pass that fills it.
    std::shared_ptr<const Value> value;
    /// Whoever uses the value depends on the classes that it was made from.
    std::vector<dex::TypeId> lookups;
  };

  template <typename Fill>
  const Entry& entry_of(dex::TypeId key, Fill& fill) {
    Shard& shard = shards_[dex::raw(key) % shards_.size()];
    {
      const std::lock_guard<std::mutex> lock(shard.mutex);
      const auto found = shard.values.find(key);
      if (found != shard.values.end()) return found->second;
    }
    const auto value = std::make_shared<Value>();
    Entry entry{key, value};
    {
      std::optional<LookupLog> log;
      if (LookupLog::is_active()) log.emplace(entry.lookups);
      fill(*value);
    }
    const std::lock_guard<std::mutex> lock(shard.mutex);
    return shard.values.emplace(key, std::move(entry)).first->second;
  }

  struct Shard {
    std::mutex mutex;
    std::unordered_map<dex::TypeId, Entry> values;
  };

  std::array<Shard, 16> shards_;
  /// The same few classes are asked about again and again, and these are found without a lock.
  std::array<std::atomic<const Entry*>, 256> recent_{};
};

}  // namespace dexlab::program
