#pragma once

#include <atomic>

namespace dexlab {

/// How many sets of scratch data a shared structure keeps, so that threads seldom meet at one.
constexpr unsigned kThreadShelves = 32;

/// Below kThreadShelves, and the same for the life of a thread. Several threads may have one
/// number.
inline unsigned this_thread_shelf() {
  static std::atomic<unsigned> threads = 0;
  thread_local unsigned shelf = kThreadShelves;
  if (shelf == kThreadShelves) [[unlikely]]
    shelf = threads++ % kThreadShelves;
  return shelf;
}

}  // namespace dexlab
