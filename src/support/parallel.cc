#include "support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <system_error>
#include <utility>

#include "support/platform/thread.h"

namespace dexlab {
namespace {

/// What an outermost loop shares with the loops inside it.
struct Team {
  ThreadPool::Threads& pool;
  const unsigned size;
  /// Threads at work, besides the outermost caller. Guarded by the pool's mutex.
  unsigned helpers = 0;
};

thread_local Team* current_team = nullptr;
/// Set during ThreadPool::run().
thread_local ThreadPool::Threads* current_pool = nullptr;

class Loop {
 public:
  Loop(size_t count, unsigned threads, FunctionRef<void(size_t, unsigned)> work, Team& team)
      : team(team), seats(std::min<size_t>(threads, count)), count_(count), work_(work) {}

  /// The caller takes the first item, so a loop of one item needs no other thread.
  void lead() { work_from(0, 0); }
  void help(unsigned worker) { work_from(next_++, worker); }
  bool has_room() const { return seats_taken < seats && next_ < count_; }
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  Team& team;
  const unsigned seats;
  /// These two are guarded by the pool's mutex.
  unsigned seats_taken = 1;
  unsigned helpers = 0;

 private:
  void work_from(size_t index, unsigned worker) {
    Team* const outer = std::exchange(current_team, &team);
    for (; index < count_; index = next_++) {
      try {
        work_(index, worker);
      } catch (...) {
        next_ = count_;
        const std::lock_guard<std::mutex> lock(failure_mutex_);
        if (!failure_ || index < failed_index_) {
          failed_index_ = index;
          failure_ = std::current_exception();
        }
      }
    }
    current_team = outer;
  }

  const size_t count_;
  const FunctionRef<void(size_t, unsigned)> work_;
  std::atomic<size_t> next_ = 1;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  size_t failed_index_ = 0;
};

}  // namespace

class ThreadPool::Threads {
 public:
  Threads() = default;
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads() {
    std::unique_lock<std::mutex> lock(mutex_);
    is_closing_ = true;
    ++changes_;
    lock.unlock();
    changed_.notify_all();
    threads_.clear();
  }

  /// It is never destroyed, because a thread may call exit() while another is in a loop.
  static Threads& of_process() {
    static Threads& pool = *new Threads;
    return pool;
  }

  void run(Loop& loop, bool is_outermost) {
    std::unique_lock<std::mutex> lock(mutex_);
    while (threads_.size() + 1 < loop.team.size && threads_.size() - busy_ + 1 < loop.seats) {
      if (!start_thread()) break;
    }
    const auto place = open_.insert(open_.end(), &loop);
    ++changes_;
    lock.unlock();
    changed_.notify_all();
    loop.lead();
    lock.lock();
    open_.erase(place);
    while (loop.helpers != 0) {
      // A caller inside an item must not begin another: they would share its thread's scratch data.
      Loop* inner = is_outermost ? find([&](Loop& it) { return &it.team == &loop.team; }) : nullptr;
      if (inner != nullptr) {
        help(*inner, lock);
      } else {
        wait_for_change(lock);
      }
    }
  }

 private:
  /// Returns false if the system allows no more threads.
  bool start_thread() {
    try {
      threads_.emplace_back([this] { serve(); });
      return true;
    } catch (const std::system_error&) {
      return false;
    }
  }

  void serve() {
    std::unique_lock<std::mutex> lock(mutex_);
    while (!is_closing_) {
      Loop* loop = find([](Loop& it) { return it.team.helpers + 1 < it.team.size; });
      if (loop == nullptr) {
        wait_for_change(lock);
        continue;
      }
      Team& team = loop->team;
      ++busy_;
      ++team.helpers;
      help(*loop, lock);
      --team.helpers;
      --busy_;
    }
  }

  Loop* find(FunctionRef<bool(Loop&)> is_wanted) const {
    const auto found = std::ranges::find_if(
        open_, [&](Loop* loop) { return loop->has_room() && is_wanted(*loop); });
    return found == open_.end() ? nullptr : *found;
  }

  void help(Loop& loop, std::unique_lock<std::mutex>& lock) {
    const unsigned worker = loop.seats_taken++;
    ++loop.helpers;
    lock.unlock();
    loop.help(worker);
    lock.lock();
    if (--loop.helpers != 0) return;
    ++changes_;
    changed_.notify_all();
  }

  /// Short loops often follow each other, and waking a thread can take longer than one of them.
  void wait_for_change(std::unique_lock<std::mutex>& lock) {
    constexpr int kTriesBeforeSleep = 400;
    const uint64_t seen = changes_;
    lock.unlock();
    for (int tries = 0; tries < kTriesBeforeSleep && changes_ == seen; ++tries) sched_yield();
    lock.lock();
    if (changes_ == seen) changed_.wait(lock);
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  /// Rises, under the mutex, whenever `changed_` is notified.
  std::atomic<uint64_t> changes_ = 0;
  std::list<Loop*> open_;
  std::list<platform::Thread> threads_;
  unsigned busy_ = 0;
  bool is_closing_ = false;
};

ThreadPool::ThreadPool() : threads_(std::make_unique<Threads>()) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(FunctionRef<void()> job) {
  // The job does not join a loop that its caller may be in, since that could be another pool's.
  struct Restore {
    Threads* pool;
    Team* team;
    ~Restore() {
      current_pool = pool;
      current_team = team;
    }
  };
  const Restore restore{std::exchange(current_pool, threads_.get()),
                        std::exchange(current_team, nullptr)};
  job();
}

unsigned default_thread_count() { return platform::processor_count(); }

void parallel_for(size_t count, unsigned threads, FunctionRef<void(size_t, unsigned)> work) {
  Team own_team{current_pool != nullptr ? *current_pool : ThreadPool::Threads::of_process(),
                threads};
  Loop loop(count, threads, work, current_team != nullptr ? *current_team : own_team);
  if (loop.seats > 1 && loop.team.size > 1) {
    loop.team.pool.run(loop, current_team == nullptr);
  } else {
    loop.lead();
  }
  loop.rethrow_failure();
}

}  // namespace dexlab
