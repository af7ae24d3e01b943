// Arenas for code that any thread may run, and that does not know which worker it is on.
#pragma once

#include <deque>
#include <mutex>

#include "support/arena.h"

namespace dexlab {

/// It has as many arenas as were ever in use at once. Their objects last as long as the pool.
class ArenaPool {
 public:
  /// No other thread has this arena for as long as the lease lasts.
  class Lease {
   public:
    explicit Lease(ArenaPool& pool) : pool_(pool) {
      const std::lock_guard<std::mutex> lock(pool.mutex_);
      if (pool.free_.empty()) pool.free_.push_back(&pool.arenas_.emplace_back());
      arena_ = pool.free_.back();
      pool.free_.pop_back();
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() {
      const std::lock_guard<std::mutex> lock(pool_.mutex_);
      pool_.free_.push_back(arena_);
    }

    Arena& arena() const { return *arena_; }

   private:
    ArenaPool& pool_;
    Arena* arena_;
  };

 private:
  std::mutex mutex_;
  std::deque<Arena> arenas_;
  std::vector<Arena*> free_;
};

}  // namespace dexlab
