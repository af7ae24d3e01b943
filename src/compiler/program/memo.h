// Remembers a fact about each class, for all threads.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "formats/dex/model/symbols.h"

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
      if (found != shard.values.end()) return *found->second;
    }
    const auto value = std::make_shared<Value>();
    fill(*value);
    const std::lock_guard<std::mutex> lock(shard.mutex);
    return *shard.values.emplace(key, value).first->second;
  }

 private:
  struct Shard {
    std::mutex mutex;
    /// Unlike unique_ptr, shared_ptr lets the type stay private to the pass that fills it.
    std::unordered_map<dex::TypeId, std::shared_ptr<const Value>> values;
  };

  std::array<Shard, 16> shards_;
};

}  // namespace dexlab::program
