// Measuring a range of commits, and then making sure that each timing step in it is a commit's.
#pragma once

#include <chrono>

#include "lab/analysis/steps/changes.h"
#include "lab/bench/lab.h"

namespace dexlab::workflows {

struct Thinning {
  bool first_parent = false;
  size_t every = 1;  ///< Counted from the newest commit, which is always taken.
  size_t last = SIZE_MAX;
};

/// Oldest first. Throws if the range holds no commit.
std::vector<history::Commit> commits_to_sweep(const bench::Repository& repository,
                                              const std::string& range, const Thinning& thinning);

struct ConfirmOptions {
  int most_rounds = 0;
  /// After this long, two commits of a benchmark get no more rounds than the least.
  std::chrono::seconds patience = std::chrono::minutes(2);
};

/// Measures in turns the two sides of each step that a noisy series of the lab's machine and
/// benchmarks takes at one of `commits`, and its surroundings if the step is not there. Each answer
/// is stored as it comes, and only an unclear one is sought again. If anything was measured,
/// returns those series' changes at `commits`.
std::vector<analysis::Change> confirm_steps(const bench::Lab& lab, history::Store& store,
                                            std::span<const history::Commit> commits,
                                            const ConfirmOptions& options,
                                            const bench::Listener& listener);

}  // namespace dexlab::workflows
