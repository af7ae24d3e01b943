// The program inside dexlab.jar. It answers requests on its standard input, several at a time, and
// ends when that input does, as happens however the parent dies.
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <list>
#include <mutex>

#include "support/error.h"
#include "support/failure.h"
#include "support/pages.h"
#include "support/platform/process.h"
#include "support/platform/thread.h"
#include "tools/jvm/request.h"

namespace dexlab::jvm {
namespace {

/// A compilation notices a cancellation within milliseconds, unless it waits for a pipe.
constexpr std::chrono::seconds kLongestUnwinding{5};
/// Within a build, the next request reuses the memory of the last.
constexpr std::chrono::seconds kPauseBetweenBuilds{10};

class Server {
 public:
  void take(Frame frame) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (frame.fields.size() == 1 && frame.fields[0].tag == Tag::kCancel) {
      for (Job& job : jobs_) {
        if (job.request == frame.request) job.cancelled = true;
      }
      return;
    }
    jobs_.remove_if([](const Job& job) { return job.has_ended; });
    Job& job = jobs_.emplace_back(std::move(frame));
    job.thread.emplace([this, &job] { run(job); });
    ++running_;
    ++taken_;
    changed_.notify_all();
  }

  /// Compilations remove their temporary files as they unwind.
  void cancel_all() {
    std::unique_lock<std::mutex> lock(mutex_);
    for (Job& job : jobs_) job.cancelled = true;
    changed_.wait_for(lock, kLongestUnwinding, [&] { return running_ == 0; });
  }

 private:
  struct Job {
    explicit Job(Frame received) : request(received.request), frame(std::move(received)) {}

    uint32_t request;
    std::optional<Frame> frame;
    std::atomic<bool> cancelled = false;
    bool has_ended = false;
    std::optional<platform::Thread> thread;
  };

  void run(Job& job) {
    answer(*job.frame, engine_, job.cancelled, stdout);
    job.frame.reset();
    std::unique_lock<std::mutex> lock(mutex_);
    if (--running_ == 0) {
      changed_.notify_all();
      const uint64_t seen = taken_;
      if (!changed_.wait_for(lock, kPauseBetweenBuilds, [&] { return taken_ != seen; })) {
        release_free_memory();
      }
    }
    job.has_ended = true;
  }

  compiler::Engine engine_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Job> jobs_;
  size_t running_ = 0;
  uint64_t taken_ = 0;
};

[[noreturn]] void serve() {
  // A signal then ends the wait for a request, as the end of the input does.
  const std::atomic<bool>& is_stopped = platform::cancel_on_signals();
  Server server;
  int status = 0;
  try {
    while (!is_stopped) {
      std::optional<Frame> frame = read_frame(stdin);
      if (!frame) break;
      server.take(std::move(*frame));
    }
  } catch (const std::exception& error) {
    platform::write_text(stderr, fmt::format("dexlab-child: error: {}\n", describe_failure(error)));
    status = 1;
  }
  server.cancel_all();
  platform::die_if_cancelled();
  // No destructor may run, since a request that would not unwind still uses the server.
  std::_Exit(status);
}

}  // namespace
}  // namespace dexlab::jvm

int main(int argc, char** argv) {
  dexlab::platform::begin_program(argc, argv);
  dexlab::jvm::serve();
}
