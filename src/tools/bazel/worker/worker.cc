#include "tools/bazel/worker/worker.h"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <system_error>

#include "support/error.h"
#include "support/failure.h"
#include "support/parallel.h"
#include "support/platform/thread.h"

namespace dexlab::bazel {
namespace {

/// As many requests as Bazel sends a worker at once by default, so that none waits behind another.
constexpr unsigned kLeastThreadLimit = 8;

class Worker {
 public:
  Worker(std::streambuf& output, Encoding encoding, const Handler& handler)
      : output_(output), encoding_(encoding), handler_(handler) {}

  ~Worker() { finish(); }

  void accept(WorkRequest request) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (request.cancel && request.damage.empty()) {
      cancel(request.id);
      return;
    }
    const int32_t id = request.id;
    waiting_.emplace_back(id, std::move(request));
    const size_t wanted = id == 0 ? 1 : std::min(waiting_.size() + running_.size(), thread_limit_);
    if (threads_.size() < wanted) start_thread();
    changed_.notify_one();
  }

  /// Waits for all the responses.
  void finish() {
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      has_ended_ = true;
    }
    changed_.notify_all();
    threads_.clear();
  }

  bool has_lost_output() const { return has_lost_output_; }

 private:
  struct Job {
    Job(int32_t id, WorkRequest request) : id(id), request(std::move(request)) {}

    int32_t id;
    WorkRequest request;
    std::atomic<bool> cancelled = false;
  };
  using Jobs = std::list<Job>;

  void start_thread() {
    try {
      threads_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      if (threads_.empty()) throw;  // Otherwise the others do its work.
    }
  }

  /// A request that has had its response is unknown, and the protocol says to ignore that.
  void cancel(int32_t id) {
    // The latest is the one meant: requests without an id all have the same.
    for (Jobs* jobs : {&waiting_, &running_}) {
      const auto found = std::ranges::find(jobs->rbegin(), jobs->rend(), id, &Job::id);
      if (found == jobs->rend()) continue;
      found->cancelled = true;
      return;
    }
  }

  Jobs::iterator next_job() {
    if (std::ranges::find(running_, 0, &Job::id) == running_.end()) return waiting_.begin();
    return std::ranges::find_if(waiting_, &Job::id);
  }

  void work() {
    std::unique_lock<std::mutex> lock(mutex_);
    while (true) {
      const auto job = next_job();
      if (job == waiting_.end()) {
        // What still waits has no id, and the thread that runs the one before it goes on to it.
        if (has_ended_) return;
        changed_.wait(lock);
        continue;
      }
      running_.splice(running_.end(), waiting_, job);
      lock.unlock();
      WorkResponse response = perform(*job);
      response.id = job->id;
      const bool is_sent = send(response);
      lock.lock();
      running_.erase(job);
      if (is_sent) continue;
      has_lost_output_ = true;
      for (Job& other : running_) other.cancelled = true;
    }
  }

  WorkResponse perform(Job& job) const {
    if (job.cancelled || has_lost_output_) return {.was_cancelled = true};
    try {
      if (!job.request.damage.empty()) fail("the work request is damaged: {}", job.request.damage);
      return handler_(std::move(job.request), job.cancelled);
    } catch (const std::exception& failure) {
      return {.exit_code = 1, .output = fmt::format("error: {}\n", describe_failure(failure))};
    }
  }

  bool send(const WorkResponse& response) {
    const std::string message = encode(response, encoding_);
    const auto size = static_cast<std::streamsize>(message.size());
    const std::lock_guard<std::mutex> lock(output_mutex_);
    return !has_lost_output_ && output_.sputn(message.data(), size) == size &&
           output_.pubsync() == 0;
  }

  std::streambuf& output_;
  const Encoding encoding_;
  const Handler& handler_;
  const size_t thread_limit_ = std::max(kLeastThreadLimit, default_thread_count());
  /// Only the reading thread touches this list.
  std::list<platform::Thread> threads_;
  std::mutex output_mutex_;
  std::atomic<bool> has_lost_output_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  Jobs waiting_;
  Jobs running_;
  bool has_ended_ = false;
};

}  // namespace

void serve(std::streambuf& input, std::streambuf& output, const Handler& handler) {
  RequestReader reader(input);
  Worker worker(output, reader.encoding(), handler);
  while (!worker.has_lost_output()) {
    std::optional<WorkRequest> request = reader.next();
    if (!request) break;
    worker.accept(std::move(*request));
  }
  worker.finish();
  if (worker.has_lost_output()) fail("cannot write a work response");
}

}  // namespace dexlab::bazel
