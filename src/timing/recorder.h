// The state behind a Timing that is switched on. One thread uses it at a time.
#pragma once

#include <dexlab/timing.h>

namespace dexlab::timing {

/// Times in a trace are readings of Options::clock.
struct Slice {
  std::string title;
  std::int64_t start;
  std::int64_t end;
};

struct Track {
  /// Empty for the main thread, {2} for worker 2, {2, 0} for worker 0 of a loop inside that.
  std::vector<unsigned> path;
  std::vector<Slice> slices;
};

struct MemorySample {
  std::int64_t time;
  std::int64_t bytes;
};

struct Trace {
  /// The first is the recorder's own.
  std::vector<Track> tracks;
  std::vector<MemorySample> memory;
};

std::string to_trace_json(const Trace& trace);

/// Adds `from` and everything under it to `into`, matching children by title.
void accumulate(Node& into, const Node& from);

// Aligned so that the workers of a loop share no cache line.
class alignas(64) Recorder {
 public:
  Recorder(const Options& options, std::vector<unsigned> track);

  const Options& options() const { return options_; }
  const Node& root() const { return root_; }
  Trace& trace() { return trace_; }

  /// The number of open phases, the root included.
  std::size_t depth() const { return open_.size(); }
  bool innermost_is_guarded() const { return open_.back().guarded; }
  Node& open_phase(std::size_t depth) { return *open_[depth].node; }

  void open_root(std::string_view title);
  void open(std::string_view title, bool guarded, bool merged = false);
  /// Ends phases until `depth` are left.
  void close_to(std::size_t depth);

  /// Ends the root as one task of a worker, and adds it to tasks().
  void close_task();
  /// The worker's finished tasks, as the contents of a merged node.
  const Node& tasks() const { return tasks_; }

 private:
  struct OpenPhase {
    // Stays valid: only the innermost phase gains children, and none of those is open.
    Node* node;
    std::int64_t start;
    bool guarded;
  };

  void push(Node& node, bool guarded);
  std::int64_t sample_memory();

  Options options_;
  Node root_;
  std::vector<OpenPhase> open_;
  Node tasks_;
  Trace trace_;
};

}  // namespace dexlab::timing
