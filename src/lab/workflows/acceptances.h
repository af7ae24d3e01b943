// Acceptances are committed with the change that they accept, so they outlive its hash and the
// history. One counts only while the baseline lacks it: after that the baseline has the change too.
#pragma once

#include <map>

#include "lab/bench/lab.h"
#include "lab/workflows/acceptance_file.h"

namespace dexlab::workflows {

class Acceptances {
 public:
  /// Those that speak for the commit `hash`.
  Acceptances(const bench::Repository& repository, const history::Store& store, std::string hash);

  /// The allowances of the files that the commit has and `baseline` lacks, and the history's
  /// acceptances of other commits that made the very same change to the same files, at no less
  /// cost.
  const std::vector<analysis::Allowance>& since(const std::string& baseline);

 private:
  std::vector<analysis::Allowance> of_same_change(const std::string& baseline) const;

  const bench::Repository& repository_;
  const history::Store& store_;
  std::string hash_;
  std::map<std::string, std::vector<analysis::Allowance>> by_baseline_;
};

/// Writes the file into the checkout, with what an earlier one for the same commit had besides.
void write_acceptance(const bench::Repository& repository, AcceptanceFile file);

/// Copies the notes that a run on the main line brought with it into the history, for `detect` and
/// the dashboard to show. Any other run is ignored.
void record_acceptances(const bench::Lab& lab, const history::Run& run, history::Store& store,
                        const std::function<void(const std::string&)>& warn);

}  // namespace dexlab::workflows
