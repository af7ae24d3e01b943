#pragma once

#include <functional>
#include <memory>

namespace dexlab::platform {

/// For any thread that runs the compiler, in place of std::thread. It has the stack that deeply
/// nested input needs, where macOS would give 512 KiB; it leaves signals to the main thread; and
/// with MinGW its thread_local objects are destroyed before their memory is freed.
class Thread {
 public:
  /// Throws std::system_error if the system allows no more threads. `body` must not throw.
  explicit Thread(std::function<void()> body);
  Thread(Thread&& other) noexcept;
  /// Waits for the body to return.
  ~Thread();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The number of processors that this process may run on.
unsigned processor_count();

}  // namespace dexlab::platform
