#include <dexlab/timing.h>

#include <algorithm>
#include <cassert>
#include <iterator>
#include <memory>
#include <utility>

#include "recorder.h"

namespace dexlab::timing {
namespace {

void move_tracks(Trace& from, Trace& into) {
  for (Track& track : from.tracks) {
    if (track.slices.empty()) continue;
    const auto same = std::ranges::find(into.tracks, track.path, &Track::path);
    if (same == into.tracks.end()) {
      into.tracks.push_back(std::move(track));
    } else {
      std::ranges::move(track.slices, std::back_inserter(same->slices));
    }
  }
}

}  // namespace

struct Merger::Loop {
  Loop(Timing& timing, unsigned threads)
      : parent(timing), depth(timing.recorder_->depth()), workers(threads) {}

  Timing& parent;
  std::size_t depth;
  std::vector<Timing> workers;
};

void Merger::start(Timing& parent, std::string_view title, unsigned threads) {
  assert(threads > 0 && "a merger needs a worker");
  auto loop = std::make_unique<Loop>(parent, std::max(threads, 1U));
  Options options = parent.recorder_->options();
  options.memory = false;  // The process's memory says nothing about one of several threads.
  unsigned index = 0;
  for (Timing& worker : loop->workers) {
    std::vector<unsigned> track = parent.recorder_->trace().tracks.front().path;
    track.push_back(index++);
    worker.recorder_ = new Recorder(options, std::move(track));
    worker.recording_ = true;
    worker.cancel_ = parent.cancel_;
  }
  parent.recorder_->open(title, /*guarded=*/true, /*merged=*/true);
  loop_ = loop.release();
}

Timing& Merger::begin_task(unsigned worker, std::string_view title) {
  Timing& timing = loop_->workers.at(worker);
  assert(timing.recorder_->depth() == 0 && "a worker runs one task at a time");
  timing.recorder_->open_root(title);
  return timing;
}

void Task::end() {
  assert((timing_.recorder_->depth() == 1 || std::uncaught_exceptions() > 0) &&
         "begin() without end()");
  timing_.recorder_->close_task();
}

void Merger::merge() {
  const std::unique_ptr<Loop> loop(std::exchange(loop_, nullptr));
  Recorder& parent = *loop->parent.recorder_;
  if (parent.depth() <= loop->depth) return;  // end_all() has closed the loop.
  Node& node = parent.open_phase(loop->depth);
  // This takes time in proportion to the tasks, so the loop is charged with it, and not its parent.
  for (const Timing& worker : loop->workers) move_tracks(worker.recorder_->trace(), parent.trace());
  loop->parent.close_guarded(loop->depth);

  node.threads = std::max(node.threads, static_cast<unsigned>(loop->workers.size()));
  for (const Timing& worker : loop->workers) {
    assert(worker.recorder_->depth() == 0 && "a task outlives its merger");
    accumulate(node, worker.recorder_->tasks());
  }
  if (!report_slowest_) node.slowest.clear();
}

}  // namespace dexlab::timing
