#include "lab/analysis/loop_times.h"

#include <algorithm>

namespace dexlab::analysis {
namespace {

using history::Phase;
using history::PhaseKind;

/// The root of their reports is the tool and its version: "R8 9.4.17", "D8 main", "L8 desugaring".
bool is_from_r8(std::string_view title) {
  return title.starts_with("D8 ") || title.starts_with("R8 ") || title.starts_with("L8 ");
}

double sample_of(const Phase& phase, size_t iteration) {
  return iteration < phase.samples.size() ? phase.samples[iteration] : 0;
}

double plain_children_time(const Phase& phase, size_t iteration) {
  double sum = 0;
  for (const Phase& child : phase.children) {
    if (child.kind == PhaseKind::kPlain) sum += sample_of(child, iteration);
  }
  return sum;
}

/// The report does not give the elapsed time. It is at most what the parent's other phases leave,
/// and the tasks took at least as long as their phases and as the slowest of them.
void correct_loops_in(Phase& parent, size_t iteration) {
  struct Loop {
    Phase* phase;
    double least;  ///< Of the tasks' time.
  };
  std::vector<Loop> loops;
  for (Phase& child : parent.children) {
    if (iteration >= child.samples.size()) continue;
    if (child.kind == PhaseKind::kMerge) {
      loops.push_back({&child, plain_children_time(child, iteration)});
    } else if (child.kind == PhaseKind::kSlowest && !loops.empty()) {
      loops.back().least = std::max(loops.back().least, child.samples[iteration]);
    }
  }
  double excess = 0;
  for (Loop& loop : loops) {
    loop.least = std::min(loop.least, loop.phase->samples[iteration]);
    excess += loop.phase->samples[iteration] - loop.least;
  }
  if (excess == 0) return;
  const double room = sample_of(parent, iteration) - plain_children_time(parent, iteration);
  const double elapsed_share = std::clamp(room / excess, 0.0, 1.0);

  for (const auto [phase, least] : loops) {
    double& time = phase->samples[iteration];
    const int workers = phase->tasks > 0 ? std::min(phase->threads, phase->tasks) : phase->threads;
    const double most = workers > 0 ? time * workers / (workers + 1) : time;
    time = std::max(least, std::min(time - (elapsed_share * (time - least)), most));
  }
}

void correct(Phase& phase) {
  for (size_t i = 0; i < phase.samples.size(); ++i) correct_loops_in(phase, i);
  for (Phase& child : phase.children) correct(child);
}

}  // namespace

Phase with_true_loop_times(Phase root) {
  if (is_from_r8(root.title)) correct(root);
  return root;
}

}  // namespace dexlab::analysis
