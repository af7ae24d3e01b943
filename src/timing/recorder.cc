#include "recorder.h"

#include <algorithm>
#include <utility>

namespace dexlab::timing {
namespace {

// A worker keeps its tree's shape from task to task, so that it stops allocating.
bool ran(const Node& node) { return node.count != 0 || node.wall_nanoseconds != 0; }

void clear_values(Node& node) {
  node.nanoseconds = node.wall_nanoseconds = 0;
  node.count = 0;
  node.slowest.clear();
  for (Node& child : node.children) {
    if (ran(child)) clear_values(child);
  }
}

bool is_slowest(const Node& task, const Node& merged) {
  return merged.slowest.empty() || task.nanoseconds > merged.slowest.front().nanoseconds;
}

/// The child that same-titled siblings share, added if it is new.
Node& child_of(Node& parent, std::string_view title, bool merged) {
  for (Node& child : parent.children) {
    if (child.title == title && child.merged == merged) return child;
  }
  return parent.children.emplace_back(Node{.title = std::string(title), .merged = merged});
}

}  // namespace

void accumulate(Node& into, const Node& from) {
  into.nanoseconds += from.nanoseconds;
  into.count += from.count;
  into.wall_nanoseconds += from.wall_nanoseconds;
  into.threads = std::max(into.threads, from.threads);
  if (!from.slowest.empty() && is_slowest(from.slowest.front(), into)) into.slowest = from.slowest;
  for (const Node& child : from.children) {
    if (ran(child)) accumulate(child_of(into, child.title, child.merged), child);
  }
}

Recorder::Recorder(const Options& options, std::vector<unsigned> track) : options_(options) {
  trace_.tracks.push_back({.path = std::move(track)});
}

void Recorder::open_root(std::string_view title) {
  root_.title = title;
  push(root_, true);
}

void Recorder::open(std::string_view title, bool guarded, bool merged) {
  push(child_of(*open_.back().node, title, merged), guarded);
}

// Memory is sampled outside the clock readings, so a phase does not pay for its own samples.
void Recorder::push(Node& node, bool guarded) {
  if (options_.memory) {
    const std::int64_t bytes = sample_memory();
    if (!node.memory) node.memory = Memory{bytes, bytes};
  }
  open_.push_back({&node, options_.clock(), guarded});
}

void Recorder::close_to(std::size_t depth) {
  while (open_.size() > depth) {
    const std::int64_t end = options_.clock();
    const OpenPhase phase = open_.back();
    open_.pop_back();
    Node& node = *phase.node;
    if (node.merged) {
      node.wall_nanoseconds += end - phase.start;
    } else {
      node.nanoseconds += end - phase.start;
      ++node.count;
    }
    if (node.memory) node.memory->end = sample_memory();
    if (options_.trace) trace_.tracks.front().slices.push_back({node.title, phase.start, end});
  }
}

void Recorder::close_task() {
  close_to(0);
  accumulate(tasks_, root_);
  if (is_slowest(root_, tasks_)) {
    tasks_.slowest = {Node{.title = root_.title}};
    accumulate(tasks_.slowest.front(), root_);
  }
  clear_values(root_);
}

std::int64_t Recorder::sample_memory() {
  const std::int64_t bytes = options_.memory_probe();
  if (options_.trace) trace_.memory.push_back({options_.clock(), bytes});
  return bytes;
}

}  // namespace dexlab::timing
