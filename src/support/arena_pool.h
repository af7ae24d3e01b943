// Arenas for code that any thread may run, and that does not know which worker it is on.
#pragma once

#include <array>
#include <forward_list>
#include <mutex>

#include "support/arena.h"
#include "support/spin_lock.h"
#include "support/thread_shelf.h"

namespace dexlab {

/// A thread gets back the arena that it had before. Objects last as long as the pool.
class ArenaPool {
  struct alignas(64) Shelf {
    SpinLock lock;
    std::forward_list<Arena> free;
  };

 public:
  /// No other thread has this arena for as long as the lease lasts.
  class Lease {
   public:
    explicit Lease(ArenaPool& pool) : shelf_(pool.shelves_[this_thread_shelf()]) {
      const std::lock_guard<SpinLock> lock(shelf_.lock);
      if (shelf_.free.empty()) shelf_.free.emplace_front();
      held_.splice_after(held_.before_begin(), shelf_.free, shelf_.free.before_begin());
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() {
      const std::lock_guard<SpinLock> lock(shelf_.lock);
      shelf_.free.splice_after(shelf_.free.before_begin(), held_, held_.before_begin());
    }

    Arena& arena() { return held_.front(); }

   private:
    Shelf& shelf_;
    std::forward_list<Arena> held_;
  };

 private:
  std::array<Shelf, kThreadShelves> shelves_;
};

}  // namespace dexlab
