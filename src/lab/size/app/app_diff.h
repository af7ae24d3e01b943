// Choosing among the rows of an app's breakdown, and comparing those of two apps.
#pragma once

#include "lab/size/app/app_profile.h"
#include "lab/size/breakdown.h"
#include "lab/size/diff.h"

namespace dexlab::size {

/// Sorted by name. The selection's depth applies to folders.
std::vector<Part> breakdown(const AppProfile& app, AppLevel level, const Selection& selection = {});

/// `count` is as for the rows of code.
std::vector<Part> largest_first(std::vector<Part> parts, Measure measure, size_t count = 0);

struct PartChange {
  std::string name;
  Sizes before;
  Sizes after;
  /// An empty file is added or removed too. kUnchanged is for a change of something else than the
  /// bytes that were measured, such as a version.
  Status status = Status::kUnchanged;
  /// Of a dependency.
  std::string old_version;
  std::string new_version;

  int64_t growth(Measure measure) const { return after[measure] - before[measure]; }
  void add(const PartChange& other) {
    before.add(other.before);
    after.add(other.after);
  }
};

/// Only the rows that changed, sorted by name.
std::vector<PartChange> compare_parts(const AppProfile& before, const AppProfile& after,
                                      AppLevel level, Measure measure,
                                      const Selection& selection = {});

/// The APKs for other devices whose lengths changed, with those as their stored bytes.
std::vector<PartChange> compare_left_out(const AppProfile& before, const AppProfile& after);

Tally tally(const std::vector<PartChange>& changes);

/// The largest change first, in either direction.
std::vector<PartChange> largest_first(std::vector<PartChange> changes, Measure measure,
                                      size_t count = 0);

}  // namespace dexlab::size
