// What one compilation has worked out about a file and the next would have to work out again.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace dexlab::program {

/// Holds constant objects up to a number of bytes, and drops those that were used longest ago. An
/// object that is dropped lasts while anything uses it. May be called from several threads.
class IndexCache {
 public:
  struct Statistics {
    size_t hits = 0;
    size_t misses = 0;
    size_t bytes = 0;
  };

  explicit IndexCache(size_t budget) : budget_(budget) {}

  /// A key must say all that the object depends on, and begin with a word for its type.
  template <typename T>
  std::shared_ptr<const T> find(const std::string& key) {
    return std::static_pointer_cast<const T>(find_any(key));
  }
  void add(const std::string& key, std::shared_ptr<const void> object, size_t bytes);

  Statistics statistics() const;

 private:
  struct Item {
    std::string key;
    std::shared_ptr<const void> object;
    size_t bytes;
  };

  std::shared_ptr<const void> find_any(const std::string& key);

  const size_t budget_;
  mutable std::mutex mutex_;
  /// The most recently used is first.
  std::list<Item> items_;
  std::unordered_map<std::string_view, std::list<Item>::iterator> by_key_;
  Statistics statistics_;
};

}  // namespace dexlab::program
