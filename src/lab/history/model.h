// What the history holds. A run is one toolchain at one commit on one machine; it holds results,
// which hold every sample. Nothing is averaged before it is stored. Times are Unix seconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::history {

struct Commit {
  std::string hash;  ///< Git's, or whatever an imported file calls the revision.
  std::string author;
  std::string title;
  int64_t time = 0;  ///< When it was committed; 0 if unknown.
  std::vector<std::string> parents;
  /// The parents are only a guess from the order of an imported file, and git's replace them.
  bool parents_are_guessed = false;
  std::string url;
  std::string version;  ///< The release made from this commit, if any.
  /// Set by the store: unique, above that of every ancestor, and otherwise in order of time. It
  /// fits a double exactly. It can grow when an ancestor is added, so refer to commits by hash.
  int64_t position = 0;
};

enum class Line : uint8_t { kMain, kBranch, kTry };

struct Run {
  int64_t id = 0;   ///< Set by the store.
  std::string uid;  ///< Identifies the run across histories. The store makes one up if empty.
  std::string commit;
  std::string toolchain;
  std::string toolchain_version;
  std::string machine;
  std::string machine_details;  ///< Processor, cores, memory and kernel, for people.
  Line line = Line::kMain;
  std::string branch;
  bool dirty = false;  ///< The checkout had uncommitted changes.
  int64_t time = 0;
  std::string source;  ///< What collected it: "dexlab 0.1.0", "hyperfine".
  /// It measured a fresh checkout of the commit, as a sweep does, and not the user's own.
  bool in_worktree = false;
  std::string patch;  ///< Of a dirty run: a digest of the uncommitted changes, if they are known.

  bool can_be_baseline() const { return line == Line::kMain && !dirty; }
};

enum class Better : uint8_t { kLower, kHigher };

/// The samples of one metric in one result, in the order of the iterations.
struct Measurement {
  std::string metric;
  std::string unit;  ///< Times are always "ns" and sizes "bytes": see metrics.h.
  Better better = Better::kLower;
  std::vector<double> samples;
  std::vector<double> warmups;

  bool operator==(const Measurement&) const = default;
};

enum class PhaseKind : uint8_t {
  kPlain,
  kMerge,    ///< Workers' time, summed: it can exceed the parent's, and is no part of it.
  kSlowest,  ///< The slowest task of the kMerge before it, which already counts it.
};

/// A node of a timing tree. "Unaccounted" is not a node: it is the parent minus its children.
struct Phase {
  std::string title;
  PhaseKind kind = PhaseKind::kPlain;
  std::vector<double> samples;  ///< Nanoseconds in each measured iteration; 0 where it did not run.
  int tasks = 0;                ///< Of a kMerge.
  int threads = 0;              ///< Of a kMerge; 0 if unknown.
  std::vector<Phase> children;

  bool operator==(const Phase&) const = default;
};

/// A row of a size breakdown. The rows sum to the DEX bytes.
struct ClassSize {
  std::string name;  ///< Dotted, as `dexlab size --by class` prints it.
  int64_t exclusive = 0;
  int64_t shared = 0;

  int64_t bytes() const { return exclusive + shared; }
  bool operator==(const ClassSize&) const = default;
};

/// A row of a breakdown of the whole output, as `dexlab size --by LEVEL` prints it.
struct Part {
  std::string level;
  std::string name;
  int64_t bytes = 0;

  bool operator==(const Part&) const = default;
};

namespace part_level {
/// In stored bytes. The others are uncompressed.
constexpr std::string_view kEntry = "entry";
constexpr std::string_view kDependency = "dependency";
constexpr std::string_view kOwner = "owner";
constexpr std::string_view kResource = "resource";
constexpr std::string_view kConfiguration = "configuration";
constexpr std::string_view kElfSection = "elf-section";
/// These have no bytes, and are named like "androidx.core 1.9.0" and "versionCode 12".
constexpr std::string_view kVersion = "version";
constexpr std::string_view kManifest = "manifest";
/// The DEX bytes that a keep rule alone keeps, under RuleSize::name(). They sum to no total.
constexpr std::string_view kRule = "rule";
}  // namespace part_level

enum class Status : uint8_t { kOk, kFailed, kTimedOut, kUnsupported, kBuildFailed };

/// What tells a change of the machine from a change of the program. What is unknown is empty.
struct Conditions {
  /// Nanoseconds that one fixed workload took just before and after the benchmark.
  std::vector<double> control_wall;
  std::vector<double> control_cpu;
  std::string tool_digest;
  std::string input_digest;
  std::string tool;  ///< "D8" or "R8", for a benchmark that calls a compiler.

  bool operator==(const Conditions&) const = default;
};

struct Result {
  int64_t id = 0;         ///< Set by the store.
  std::string benchmark;  ///< The full name, such as "GuavaMerge". Unique in its run.
  std::string parent;     ///< For a sub-benchmark, what it is part of, such as "Guava".
  Status status = Status::kOk;
  /// The reason, with the end of the output. It may hold secrets, so it is kept outside the
  /// history's file, and is empty on another machine: see local_folder.h.
  std::string message;
  /// Only a result that is kOk adds points to series.
  std::vector<Measurement> measurements;
  std::vector<std::string> output_hashes;  ///< One for each measured iteration, or none.
  std::optional<Phase> timing;
  std::vector<ClassSize> classes;  ///< Sorted by name when read.
  Conditions conditions;
  std::vector<Part> parts;

  const Measurement* find(std::string_view metric) const;
  bool is_nondeterministic() const;
};

/// One metric of one benchmark, for one toolchain and machine.
struct Series {
  int64_t id = 0;
  std::string benchmark;
  std::string parent;
  std::string metric;
  std::string unit;
  Better better = Better::kLower;
  std::string toolchain;
  std::string machine;
};

/// One result's part in a series. A commit that was measured twice has two.
struct Point {
  std::string commit;
  int64_t position = 0;
  int64_t run_id = 0;
  int64_t result_id = 0;
  bool can_be_baseline = false;
  std::vector<double> samples;
  std::vector<double> warmups;
};

/// Two commits of a series, measured again in turns to see whether a step between them is real.
struct Confirmation {
  std::string before;  ///< The older commit.
  std::string after;
  std::vector<double> before_samples;  ///< One for each round, as in `after_samples`.
  std::vector<double> after_samples;
  int64_t time = 0;

  bool operator==(const Confirmation&) const = default;
};

/// A change that someone declared intended. Empty names stand for all.
struct Acceptance {
  std::string commit;
  std::string benchmark;
  std::string metric;
  std::string note;
  int64_t time = 0;
};

/// The names used in the database, JSON and CSV.
std::string_view name_of(Line line);       ///< main, branch, try
std::string_view name_of(Better better);   ///< lower, higher
std::string_view name_of(PhaseKind kind);  ///< plain, merge, slowest
std::string_view name_of(Status status);   ///< ok, failed, timed out, unsupported, build failed

/// The reverse of name_of, for the four enumerations above. Throws on any other text.
template <typename Enum>
Enum from_name(std::string_view name);

/// The first ten digits of a git hash; any other name of a revision whole.
std::string short_hash(std::string_view hash);

}  // namespace dexlab::history
