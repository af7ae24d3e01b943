#include "lab/history/formats/imported.h"

#include <algorithm>
#include <cmath>

#include "support/error.h"

namespace dexlab::history {

Result& ImportedRun::result(const std::string& benchmark) {
  if (benchmark.empty()) fail("a benchmark has no name");
  const auto [entry, is_new] = index_of_.emplace(benchmark, results.size());
  return is_new ? results.emplace_back(Result{.benchmark = benchmark}) : results[entry->second];
}

void ImportedRun::add(const std::string& benchmark, std::string_view metric, const Unit& unit,
                      double value, bool is_warmup) {
  value = unit.convert(value);
  if (!std::isfinite(value)) return;
  std::vector<Measurement>& all = result(benchmark).measurements;
  auto found = std::ranges::find(all, metric, &Measurement::metric);
  if (found == all.end()) found = all.insert(found, {std::string(metric), unit.name, unit.better});
  if (found->unit != unit.name) {
    fail("{} of {} is given in both '{}' and '{}'", metric, benchmark, found->unit, unit.name);
  }
  (is_warmup ? found->warmups : found->samples).push_back(value);
}

void Imported::note_namesake(const std::string& benchmark) {
  if (!namesakes_.insert(benchmark).second) return;
  notes.push_back(fmt::format(
      "several benchmarks are called '{0}'; they are kept apart, in the file's order, as '{0}', "
      "'{0} #2' and so on",
      benchmark));
}

void Imported::append_commit(Commit commit, Line line) {
  if (commit.hash.empty()) return;
  const auto [known, is_new] = index_of_.emplace(commit.hash, commits.size());
  if (!is_new) {
    const bool is_ahead = tip_.empty() || known->second > index_of_[tip_];
    if (line == Line::kMain && is_ahead) tip_ = commit.hash;
    return;
  }
  commit.parents_are_guessed = true;
  if (commit.parents.empty() && !tip_.empty()) commit.parents = {tip_};
  if (line == Line::kMain) tip_ = commit.hash;
  commits.push_back(std::move(commit));
}

}  // namespace dexlab::history
