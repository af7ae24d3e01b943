// A size belongs to a commit, whichever machine measured it and however often. Every command asks
// here which run stands for a commit, so that they agree.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/analysis/metrics.h"
#include "lab/history/store/store.h"

namespace dexlab::analysis {

/// Those of `all` that differ from a size in their machine at most. Any other series is alone.
std::vector<history::Series> on_all_machines(std::span<const history::Series> all,
                                             const history::Series& series);

/// The selected series, with those of one size together and every other one alone.
std::vector<std::vector<history::Series>> group_sizes(std::span<const history::Series> all,
                                                      const Selection& selection);

/// The points of a group as those of one series, ancestors first.
std::vector<history::Point> points_of(const history::Store& store,
                                      std::span<const history::Series> group,
                                      const history::Window& window);

/// The first series of a group that has a point on the main line at a position, or else the first.
const history::Series& series_measured_at(const history::Store& store,
                                          std::span<const history::Series> group, int64_t position);

/// Of a size, leaves one point for each commit: the smallest of those that can be a baseline or,
/// without any, of the others. A stray file can only add bytes, and too large a baseline would hide
/// growth. Any other series keeps all its points.
std::vector<history::Point> standing_points(const history::Series& series,
                                            std::vector<history::Point> points);

/// Runs of one commit that disagree on a size.
struct Conflict {
  struct Side {
    double value = 0;
    std::string machine;
    int64_t run_id = 0;  ///< The latest that gave the value.
  };

  history::Series series;
  std::string commit;
  std::vector<Side> sides;  ///< One for each value. The first is the one that stands.
};

/// `points` are of one size, ancestors first.
std::vector<Conflict> conflicts_among(const history::Store& store, const history::Series& series,
                                      std::span<const history::Point> points);

/// The conflicts on the main line, in the latest measured commits of each selected size.
std::vector<Conflict> find_conflicts(const history::Store& store, const Selection& selection,
                                     size_t latest_commits = SIZE_MAX);

}  // namespace dexlab::analysis
