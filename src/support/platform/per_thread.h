// An object for each thread. A thread_local one with a destructor would do the same, but glibc
// aborts if it lacks the memory to note that destructor.
#pragma once

#include <pthread.h>

#include <memory>
#include <new>

namespace dexlab::platform {

/// The result of `make`, a lambda, from this thread's first call. It lasts until the thread ends.
template <typename Make>
auto& per_thread(Make make) {
  using Object = decltype(make());
  thread_local Object* object = nullptr;
  if (object != nullptr) return *object;
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    if (pthread_key_create(&made, [](void* ended) { delete static_cast<Object*>(ended); }) != 0)
      throw std::bad_alloc();
    return made;
  }();
  std::unique_ptr<Object> fresh(new Object(make()));
  if (pthread_setspecific(key, fresh.get()) != 0) throw std::bad_alloc();
  object = fresh.release();
  return *object;
}

}  // namespace dexlab::platform
