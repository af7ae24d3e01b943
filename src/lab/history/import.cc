#include "lab/history/import.h"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>

#include "lab/history/date_order.h"
#include "lab/history/directions.h"
#include "lab/history/formats/readers.h"
#include "lab/history/store/encoding.h"
#include "lab/history/store/sql.h"
#include "lab/history/unversioned.h"
#include "support/error.h"
#include "support/files/mapped_file.h"
#include "support/hash.h"

namespace dexlab::history {

namespace fs = std::filesystem;

namespace {

bool is_sqlite(const fs::path& path) {
  return fs::is_regular_file(path) &&
         as_text(MappedFile(path).bytes()).starts_with(std::string_view("SQLite format 3\0", 16));
}

void apply_options(const ImportOptions& options, Run& run) {
  if (!options.toolchain.empty()) run.toolchain = options.toolchain;
  if (!options.machine.empty()) run.machine = options.machine;
  if (options.line) {
    run.line = *options.line;
    run.branch = options.branch;
  }
}

void count(const Result& result, bool is_new, ImportSummary& summary) {
  ++(is_new ? summary.new_results : summary.known_results);
  if (!is_new) return;
  for (const Measurement& measurement : result.measurements) {
    summary.new_samples += measurement.samples.size();
  }
}

/// Damage met halfway through would be reported as that of the history being written.
void require_intact(const Store& source) {
  try {
    Query check(source.database(), "PRAGMA quick_check(1)");
    if (check.next() && check.text(0) == "ok") return;
  } catch (const SQLite::Exception&) {
  }
  fail("{}: the history is damaged or cut short", source.path().string());
}

ImportSummary import_history(Store& store, const Store& source, const ImportOptions& options) {
  require_intact(source);
  ImportSummary summary = {.format = "a dexlab history"};
  // Runs are read first: their commits are then in the later read, even while the file grows.
  std::vector<Run> runs = source.runs();
  store.add_commits(source.commits());
  std::set<std::string> commits;
  for (Run& run : runs) {
    apply_options(options, run);
    commits.insert(run.commit);
    const int64_t run_id = store.add_run(run);
    for (Result& result : source.results(run.id)) {
      result.timing = source.timing(result.id);
      result.classes = source.classes(result.id);
      result.parts = source.parts(result.id);
      const bool is_new = store.add_result(run_id, result);
      count(result, is_new, summary);
      if (options.better) {
        set_directions(store, store.run(run_id), result, *options.better);
      } else if (is_new && run.source.starts_with("dexlab")) {
        // What the other history imported may have only a guessed direction.
        for (const Measurement& m : result.measurements)
          adopt_direction(store, run, result.benchmark, m);
      }
    }
  }
  summary.commits = commits.size();

  for (Series series : source.series()) {
    if (!options.toolchain.empty()) series.toolchain = options.toolchain;
    if (!options.machine.empty()) series.machine = options.machine;
    for (const Confirmation& one : source.confirmations(series.id))
      store.add_confirmation(series, one);
  }

  // Both lists are oldest first, so the later note for a change wins.
  std::vector<Acceptance> acceptances;
  std::ranges::merge(source.acceptances(), store.acceptances(), std::back_inserter(acceptances), {},
                     &Acceptance::time, &Acceptance::time);
  for (const Acceptance& acceptance : acceptances) store.accept(acceptance);
  return summary;
}

std::string content_of(const Result& result) {
  std::set<std::string> lines;
  for (const Measurement& m : result.measurements) {
    lines.insert(fmt::format("\n{}\t{}\t{}", m.metric, m.unit, encode_samples(m.samples)));
  }
  std::string text = fmt::format("{}\t{}", result.benchmark, name_of(result.status));
  for (const std::string& line : lines) text += line;
  return text;
}

std::string identity_of(const Run& run) {
  return fmt::format("{}\t{}\t{}\t", run.commit, run.toolchain, run.machine);
}

/// The results that a history had before the import. Each can stand for one imported result, so a
/// file that really has the same numbers twice keeps both.
class KnownResults {
 public:
  explicit KnownResults(const Store& store) : store_(store) {}

  /// Must come before anything is added at the commit.
  void load(const std::string& commit) {
    if (!loaded_.insert(commit).second) return;
    for (const Run& run : store_.runs_at(commit)) {
      uids_.insert(run.uid);
      for (const Result& result : store_.results(run.id)) {
        times_.emplace(identity_of(run) + content_of(result), run.time);
        measurements_.emplace(identity_of(run) + result.benchmark,
                              std::pair(run.time, result.measurements));
      }
    }
  }

  bool claim(const Run& run, const Result& result) {
    auto [first, last] = times_.equal_range(identity_of(run) + content_of(result));
    auto found = std::find_if(
        first, last, [&](const auto& known) { return run.time == 0 || known.second == run.time; });
    if (found == last) return false;
    times_.erase(found);
    return true;
  }

  /// Leaves only the new metrics of a result that is stored with fewer, as it is if an earlier
  /// release, which read less of the format, imported the same file.
  void drop_known_metrics(const Run& run, Result& result) const {
    const auto [first, last] = measurements_.equal_range(identity_of(run) + result.benchmark);
    for (auto known = first; known != last; ++known) {
      const auto& [time, stored] = known->second;
      const auto is_repeated = [&](const Measurement& old) {
        const Measurement* now = result.find(old.metric);
        return now != nullptr && now->unit == old.unit && now->samples == old.samples;
      };
      if ((run.time != 0 && run.time != time) || stored.empty() ||
          stored.size() >= result.measurements.size() ||
          !std::ranges::all_of(stored, is_repeated)) {
        continue;
      }
      for (const Measurement& old : stored) {
        std::erase_if(result.measurements,
                      [&](const Measurement& m) { return m.metric == old.metric; });
      }
      return;
    }
  }

  /// From the content, so that two histories which imported one file merge without doubles.
  std::string new_uid(const ImportedRun& imported) {
    std::string content = fmt::format("{}{}", identity_of(imported.run), imported.run.time);
    for (const Result& result : imported.results) content += content_of(result);
    for (;; content += '+') {
      std::string uid = fmt::format("{:016x}{:016x}", hash_text(content), hash_text(content + '#'));
      if (uids_.insert(uid).second) return uid;
    }
  }

 private:
  const Store& store_;
  std::set<std::string> loaded_;
  std::set<std::string> uids_;
  std::multimap<std::string, int64_t> times_;
  std::multimap<std::string, std::pair<int64_t, std::vector<Measurement>>> measurements_;
};

Run default_run(Store& store, const Imported& imported, const fs::path& path,
                const ImportOptions& options) {
  Run run = options.default_run ? options.default_run() : Run();
  if (!run.commit.empty()) return run;
  std::string content;
  for (const ImportedRun& part : imported.runs) {
    content += std::to_string(part.run.time);
    for (const Result& result : part.results) content += content_of(result);
  }
  const Commit commit = unversioned_commit(&store, static_cast<uint32_t>(hash_text(content)),
                                           "Imported from " + path.filename().string());
  store.add_commits({&commit, 1});
  return {.commit = commit.hash};
}

std::optional<Run> fill_in_commit(Store& store, Imported& imported, const fs::path& path,
                                  const ImportOptions& options) {
  std::optional<Run> standard;
  for (ImportedRun& part : imported.runs) {
    if (!part.run.commit.empty()) continue;
    if (!standard) standard = default_run(store, imported, path, options);
    part.run.commit = standard->commit;
    part.run.line = standard->line;
    part.run.branch = standard->branch;
    part.run.dirty = standard->dirty;
  }
  return standard;
}

/// Replaces abbreviated hashes by whole ones, and stores git's account of a commit before the
/// file's, which then only fills gaps.
void add_commits(Store& store, Imported& imported, const ImportOptions& options) {
  constexpr size_t kShortestHash = 7;
  std::map<std::string, std::string> whole_hashes;
  for (auto commit = imported.commits.rbegin(); commit != imported.commits.rend(); ++commit) {
    const std::string& name = commit->hash;
    if (name.size() < kShortestHash || store.has_commit(name) ||
        name.find_first_not_of("0123456789abcdef") != std::string::npos) {
      continue;
    }
    std::optional<Commit> known = store.find_commit(name);
    if (!known && options.describe_commit) known = options.describe_commit(name);
    if (!known) continue;
    store.add_commits({&*known, 1});
    whole_hashes[name] = known->hash;
  }

  auto complete = [&](std::string& name) {
    if (auto found = whole_hashes.find(name); found != whole_hashes.end()) name = found->second;
  };
  for (Commit& commit : imported.commits) {
    complete(commit.hash);
    std::ranges::for_each(commit.parents, complete);
  }
  for (ImportedRun& part : imported.runs) complete(part.run.commit);
  store.add_commits(imported.commits);
}

void add_run(Store& store, ImportedRun& part, KnownResults& known, ImportSummary& summary) {
  Run& run = part.run;
  known.load(run.commit);
  if (run.uid.empty()) {
    const auto is_known = [&](const Result& result) { return known.claim(run, result); };
    summary.known_results += std::erase_if(part.results, is_known);
    for (Result& result : part.results) known.drop_known_metrics(run, result);
    summary.known_results += std::erase_if(part.results, is_known);
    if (part.results.empty()) return;
    run.uid = known.new_uid(part);
  }
  if (run.time == 0) run.time = std::time(nullptr);
  const int64_t run_id = store.add_run(run);
  for (const Result& result : part.results)
    count(result, store.add_result(run_id, result), summary);
}

/// Of the series that exist too, so that importing again can correct a wrong guess.
void apply_directions(Store& store, ImportedRun& part, std::optional<Better> chosen) {
  for (Result& result : part.results) {
    if (chosen) set_directions(store, part.run, result, *chosen);
    for (Measurement& m : result.measurements) {
      if (chosen) {
        m.better = *chosen;
      } else if (part.stated_directions.contains({result.benchmark, m.metric})) {
        adopt_direction(store, part.run, result.benchmark, m);
      }
    }
  }
}

/// Google Benchmark names the host, which a history that gets published must not. A history that
/// has a machine of that name already keeps it, so that its series go on.
void disguise_hosts(const Store& store, Imported& imported) {
  if (!imported.format.starts_with("Google Benchmark")) return;
  Query known(store.database(), "SELECT 1 FROM runs WHERE machine = ?");
  for (ImportedRun& part : imported.runs) {
    Run& run = part.run;
    if (run.machine == "unknown") continue;
    // Four digits keep hosts apart, and are too few to give a name back.
    const std::string disguise = fmt::format("machine-{:04x}", hash_text(run.machine) >> 48);
    if (known.with(run.machine).first_integer()) {
      imported.notes.push_back(
          fmt::format("the history names a machine after its host; to hide that, run: dexlab "
                      "history rename machine '{}' {}",
                      run.machine, disguise));
    } else {
      run.machine = disguise;
      run.machine_details = "Named after a hash of its host";
    }
  }
}

bool has_unplaced_commit(const Store& store, const Imported& imported) {
  return imported.lacks_order && std::ranges::any_of(imported.commits, [&](const Commit& commit) {
           const std::optional<Commit> stored = store.find_commit(commit.hash);
           return stored && stored->time <= 0 && stored->parents.empty();
         });
}

ImportSummary import_other(Store& store, const fs::path& path, const ImportOptions& options) {
  Imported imported = read_results(path);
  std::erase_if(imported.runs, [](const ImportedRun& part) { return part.results.empty(); });
  // R8's layout has an aggregate for every page, whether or not that has results.
  if (imported.runs.empty() && !is_r8_aggregate(path)) {
    fail("{}: is {}, but holds no results", path.string(), imported.format);
  }
  add_commits(store, imported, options);
  if (options.machine.empty()) disguise_hosts(store, imported);

  ImportSummary summary = {.format = imported.format,
                           .notes = imported.notes,
                           .default_run = fill_in_commit(store, imported, path, options)};
  if (!options.better && !imported.unit_without_direction.empty()) {
    summary.notes.push_back(fmt::format(
        "{}: values in '{}' are taken as better when lower; if not, pass --better higher",
        path.string(), imported.unit_without_direction));
  }
  if (has_unplaced_commit(store, imported)) {
    summary.notes.emplace_back(
        "R8's result files have no dates, so the order of their commits is arbitrary; import them "
        "inside their git repository, or with their *_benchmark_data.json");
  }
  KnownResults known(store);
  std::set<std::string> commits;
  for (ImportedRun& part : imported.runs) {
    apply_options(options, part.run);
    // This tells an exported site that the name is the user's choice, and not a host's.
    if (!options.machine.empty() && part.run.machine_details.empty()) {
      part.run.machine_details = "Named on import";
    }
    part.run.source = imported.format;
    apply_directions(store, part, options.better);
    commits.insert(part.run.commit);
    add_run(store, part, known, summary);
  }
  if (imported.follows_dates) link_by_date(store, imported.format);
  summary.commits = commits.size();
  return summary;
}

}  // namespace

ImportSummary import_results(Store& store, const fs::path& path, const ImportOptions& options) {
  ImportSummary summary;
  store.transaction([&] {
    summary = is_sqlite(path) ? import_history(store, Store::open_read_only(path), options)
                              : import_other(store, path, options);
  });
  return summary;
}

}  // namespace dexlab::history
