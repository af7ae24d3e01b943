// Measures a suite in the user's checkout or at any commit, and stores what it finds.
#pragma once

#include "lab/bench/git/checkout_watch.h"
#include "lab/bench/git/git.h"
#include "lab/bench/process/interrupt.h"
#include "lab/bench/process/machine.h"
#include "lab/bench/process/scratch_folder.h"
#include "lab/bench/progress.h"
#include "lab/bench/suite/place.h"

namespace dexlab::bench {

/// Which jobs to leave out when the history has them for the commit and machine.
enum class Skip : uint8_t { kNothing, kSucceeded, kAllStored };

struct LabOptions {
  Selection selection;
  Settings overrides;
  Skip skip = Skip::kNothing;
  bool build = true;
  std::string machine;               ///< By default this_machine().
  std::optional<Standing> standing;  ///< By default from git.
  /// A folder of the repository. By default the suite's, or else the working folder.
  std::filesystem::path repository;
};

struct Measured {
  std::string toolchain;
  history::Result result;
  size_t ordinal = 0;  ///< Of its job.
};

/// Any of these may be empty.
struct Listener {
  std::function<void(const Activity&)> on_activity;
  std::function<void(const Measured&)> on_result;  ///< It is stored by then.
  std::function<void(const std::string&)> on_warning;
};

struct Outcome {
  history::Commit commit;
  history::Run run;               ///< What its runs, one for each toolchain, have in common.
  std::vector<Measured> results;  ///< In the suite's order.
  size_t skipped = 0;
  std::string build_failure;

  /// Whether a benchmark failed or timed out. An unsupported one or a failed build is neither.
  bool has_failures() const;
};

/// While a Lab exists, Ctrl-C makes its calls throw Interrupted. Finished jobs are stored by then.
class Lab {
 public:
  /// Without a store nothing is kept. Throws if the selection names what the suite lacks.
  Lab(Suite suite, LabOptions options, history::Store* store, Listener listener = {});

  const Suite& suite() const { return suite_; }
  const Settings& overrides() const { return options_.overrides; }
  /// The name that its runs are stored under.
  const std::string& machine_name() const { return machine_.name; }
  /// Those that the options select.
  const std::vector<Trial>& selected_trials() const { return trials_; }
  bool has_repository() const { return repository_.has_value(); }
  /// Throws if there is none.
  const Repository& repository() const;

  /// Builds and measures the files as they are, in or out of a repository.
  Outcome measure_checkout();
  /// Builds and measures a commit in a worktree of its own.
  Outcome measure_commit(const std::string& revision);

  /// Where the suite's paths and commands point, for the user's checkout or a worktree.
  Place place_in(const std::filesystem::path& checkout) const;

  /// Whether measure_commit would skip everything.
  bool is_measured(const std::string& hash) const;
  /// For the estimate of the time left.
  void expect_commits(size_t count) { progress_.expect_commits(count); }
  /// What the last call had measured when it was interrupted.
  const Outcome& partial_outcome() const { return outcome_; }

 private:
  std::filesystem::path own_checkout() const;

  Standing standing_of(const std::string& hash) const;
  bool is_absent_here(const Job& job) const;
  void drop_absent_toolchains(std::vector<Trial>& trials, const Place& place);
  std::vector<Trial> pending_trials(const std::string& hash, bool dirty) const;
  std::vector<Trial> begin_outcome(const history::Commit& commit, bool dirty);
  void measure(std::vector<Trial> trials, const std::filesystem::path& checkout);
  void build(const Place& place);
  void read_versions(const std::vector<Trial>& trials, const Place& place);
  void notice_changed_checkout();
  void store(const std::string& toolchain, const std::vector<history::Result>& results);
  void finish(const Job& job, std::vector<history::Result> results);
  void warn(const std::string& message) const;
  void warn_once(const std::string& message);

  InterruptScope interrupts_;
  Suite suite_;
  LabOptions options_;
  history::Store* store_;
  Listener listener_;
  Progress progress_;
  Machine machine_;
  std::optional<Repository> repository_;
  std::vector<Trial> trials_;
  ScratchFolder scratch_;
  Words warned_;

  // Of the commit being measured.
  Outcome outcome_;
  std::optional<CheckoutWatch> watch_;  ///< Only of the user's own checkout.
  std::map<std::string, std::string> versions_;
  std::map<std::string, int64_t> run_ids_;
};

}  // namespace dexlab::bench
