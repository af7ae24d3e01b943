#include "support/platform/thread.h"

#include <process.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

#include "support/platform/windows/win32.h"

namespace dexlab::platform {

struct Thread::State {
  std::function<void()> body;
  HANDLE thread = nullptr;
};

Thread::Thread(std::function<void()> body) : state_(std::make_unique<State>()) {
  state_->body = std::move(body);
  const auto run = [](void* state) -> unsigned {
    static_cast<State*>(state)->body();
    return 0;
  };
  // The size of the stack is the program's, which the linker sets.
  state_->thread =
      reinterpret_cast<HANDLE>(_beginthreadex(nullptr, 0, run, state_.get(), 0, nullptr));
  if (state_->thread == nullptr) throw std::system_error(EAGAIN, std::generic_category());
}

Thread::Thread(Thread&& other) noexcept = default;

Thread::~Thread() {
  if (!state_) return;
  WaitForSingleObject(state_->thread, INFINITE);
  CloseHandle(state_->thread);
}

unsigned processor_count() { return std::max(std::thread::hardware_concurrency(), 1U); }

}  // namespace dexlab::platform
