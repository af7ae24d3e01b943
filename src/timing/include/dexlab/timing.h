// Timing trees: nested named phases, merged over worker threads, reported as text, JSON or a trace.
//
// A Timing belongs to one thread at a time. One that is switched off never changes, so threads may
// share it. Parallel work goes through a Merger, which gives each worker a Timing of its own.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::timing {

/// Bytes in use when a phase first began and when it last ended.
struct Memory {
  std::int64_t start = 0;
  std::int64_t end = 0;

  bool operator==(const Memory&) const = default;
};

/// One phase of a finished tree.
struct Node {
  std::string title;
  /// For a merged node, the sum of its tasks, which can exceed the parent's time.
  std::int64_t nanoseconds = 0;
  /// How often the phase ran; for a merged node, the number of tasks.
  std::uint64_t count = 0;
  std::optional<Memory> memory;
  /// In first-seen order.
  std::vector<Node> children;

  /// Whether this is a parallel loop. The members below are for those alone.
  bool merged = false;
  /// 0 when unknown.
  unsigned threads = 0;
  /// The loop's elapsed time; 0 when unknown, and the parent's time is then used.
  std::int64_t wall_nanoseconds = 0;
  /// The slowest task with its own phases, or empty. Its time is already part of `children`.
  std::vector<Node> slowest;

  bool operator==(const Node&) const = default;
};

/// Phases below either threshold are left out of a text report, with everything under them.
struct Thresholds {
  double min_ms = 10;
  double min_percent = 0;
};

/// The tree in the layout of R8's "Recorded timings:".
std::string to_text(const Node& root, const Thresholds& thresholds = {});
/// The whole tree as one JSON object.
std::string to_json(const Node& root);

/// Nanoseconds on std::chrono::steady_clock.
std::int64_t steady_nanoseconds();
/// The process's resident set, or 0 on a system without /proc.
std::int64_t resident_bytes();

struct Options {
  /// Sample memory at the boundaries of phases, except inside a merger's tasks.
  bool memory = false;
  /// Keep every single phase for trace_json(), not only the sums.
  bool trace = false;
  std::int64_t (*clock)() = steady_nanoseconds;
  std::int64_t (*memory_probe)() = resident_bytes;
};

/// Thrown when a phase or task begins after the cancellation flag was set.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override;
};

class Merger;
class Recorder;
class Scope;

class Timing {
 public:
  /// Switched off: records nothing and allocates nothing.
  constexpr Timing() = default;
  /// Switched on; the root phase begins now.
  explicit Timing(std::string_view title, const Options& options = {}) { start(title, options); }
  ~Timing() {
    if (recorder_ != nullptr) discard();
  }
  Timing(const Timing&) = delete;
  Timing& operator=(const Timing&) = delete;

  /// Switches on, dropping any earlier recording. No phase may be open.
  void start(std::string_view title, const Options& options = {});
  bool enabled() const { return recording_; }

  /// From now on phases and tasks throw Cancelled when they begin with `flag` set, whether timing
  /// is on or off. A signal handler may set the flag. It must outlive this object.
  void cancel_on(const std::atomic<bool>& flag) { cancel_ = &flag; }
  /// For long stretches of work that begin no phase.
  void check_cancelled() const {
    if (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)) throw_cancelled();
  }

  /// A phase that lasts as long as the returned guard.
  [[nodiscard]] Scope scope(std::string_view title);

  /// Calls `function` as a phase and returns its result.
  template <typename Function>
  decltype(auto) time(std::string_view title, Function&& function);

  void begin(std::string_view title) {
    check_cancelled();
    if (recording_) open(title, false);
  }
  /// Ends the innermost phase, which must come from begin().
  void end() {
    if (recording_) close();
  }
  /// Ends every open phase but the root, as after an exception.
  void end_all();

  /// A parallel loop over `threads` workers, which lasts as long as the returned object.
  [[nodiscard]] Merger merger(std::string_view title, unsigned threads);

  /// Ends the root, switches off and returns the tree; later calls return the same. No phase may
  /// be open. The tree of a Timing that was never on is an empty Node.
  Node finish();
  /// to_text(finish()), or nothing if never on.
  std::string report(const Thresholds& thresholds = {});
  /// Finishes, and returns Chrome trace JSON. It has events only with Options::trace.
  std::string trace_json();

 private:
  friend class Merger;
  friend class Scope;
  friend class Task;

  [[noreturn]] static void throw_cancelled();
  std::size_t open(std::string_view title, bool guarded);
  void close();
  void close_guarded(std::size_t depth);
  void discard();

  bool recording_ = false;
  const std::atomic<bool>* cancel_ = nullptr;
  Recorder* recorder_ = nullptr;  // Owned; a raw pointer keeps the off state inline and constexpr.
};

class Scope {
 public:
  ~Scope() { end(); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  /// Ends the phase before the guard's lifetime does.
  void end() {
    if (timing_ != nullptr) timing_->close_guarded(depth_);
    timing_ = nullptr;
  }

 private:
  friend class Timing;
  Scope(Timing* timing, std::size_t depth) : timing_(timing), depth_(depth) {}

  Timing* timing_;
  std::size_t depth_;
};

/// One item of a parallel loop, from Merger::task() until the guard goes.
class Task {
 public:
  ~Task() {
    if (timing_.recording_) end();
  }
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  /// For the task's own phases.
  Timing& timing() const { return timing_; }

 private:
  friend class Merger;
  explicit Task(Timing& timing) : timing_(timing) {}
  void end();

  Timing& timing_;
};

/// Gathers the tasks of a parallel loop into one merged node. Workers share no state, so a task
/// takes no lock. Every task must be over before the merger ends.
class Merger {
 public:
  ~Merger() { end(); }
  Merger(const Merger&) = delete;
  Merger& operator=(const Merger&) = delete;

  /// Begins a task. `worker` is below the thread count, and runs one task at a time. The title
  /// shows only for the slowest task and in traces.
  [[nodiscard]] Task task(unsigned worker, std::string_view title = "Task") {
    off_.check_cancelled();
    return Task(loop_ == nullptr ? off_ : begin_task(worker, title));
  }

  void disable_slowest() { report_slowest_ = false; }

  /// Adds the merged node to the phase that was open when the merger began.
  void end() {
    if (loop_ != nullptr) merge();
  }

 private:
  friend class Timing;
  struct Loop;

  Merger(Timing& parent, std::string_view title, unsigned threads) {
    off_.cancel_ = parent.cancel_;
    if (parent.recording_) start(parent, title, threads);
  }
  void start(Timing& parent, std::string_view title, unsigned threads);
  Timing& begin_task(unsigned worker, std::string_view title);
  void merge();

  Timing off_;            // What every task gets when the parent is switched off.
  Loop* loop_ = nullptr;  // Owned.
  bool report_slowest_ = true;
};

inline Scope Timing::scope(std::string_view title) {
  check_cancelled();
  if (!recording_) return {nullptr, 0};
  return {this, open(title, true)};
}

template <typename Function>
decltype(auto) Timing::time(std::string_view title, Function&& function) {
  const Scope phase = scope(title);
  return static_cast<Function&&>(function)();
}

inline Merger Timing::merger(std::string_view title, unsigned threads) {
  check_cancelled();
  return {*this, title, threads};
}

}  // namespace dexlab::timing
