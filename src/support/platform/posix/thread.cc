#include "support/platform/thread.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>

namespace dexlab::platform {

struct Thread::State {
  std::function<void()> body;
  pthread_t thread{};
};

Thread::Thread(std::function<void()> body) : state_(std::make_unique<State>()) {
  state_->body = std::move(body);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
#ifndef __GLIBC__
  // glibc gives each thread as much as the main thread has, which is usually this.
  pthread_attr_setstacksize(&attributes, size_t{8} << 20);
#endif
  // The new thread inherits this mask. Signals that stop the program then go to the main thread,
  // where they can interrupt a wait for a pipe.
  sigset_t blocked;
  sigset_t earlier;
  sigemptyset(&blocked);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) sigaddset(&blocked, number);
  pthread_sigmask(SIG_BLOCK, &blocked, &earlier);
  const auto run = [](void* state) -> void* {
    static_cast<State*>(state)->body();
    return nullptr;
  };
  const int error = pthread_create(&state_->thread, &attributes, run, state_.get());
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

Thread::Thread(Thread&& other) noexcept = default;

Thread::~Thread() {
  if (state_) pthread_join(state_->thread, nullptr);
}

unsigned processor_count() {
#ifdef __linux__
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
  return std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L);
#endif
}

}  // namespace dexlab::platform
