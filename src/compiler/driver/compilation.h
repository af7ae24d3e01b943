// One run of the compiler: the state that its passes share, and the passes themselves.
#pragma once

#include <dexlab/timing.h>

#include <memory>
#include <unordered_map>

#include "compiler/driver/engine.h"
#include "compiler/program/archived_class.h"
#include "compiler/program/class_path.h"
#include "compiler/program/inputs.h"
#include "formats/dex/model/references.h"
#include "support/crew.h"
#include "support/function_ref.h"

namespace dexlab {
class Mapping;
}

namespace dexlab::keep_rules {
struct Configuration;
}
namespace dexlab::shrink {
struct Outcome;
}

namespace dexlab::compiler {

struct DataResources;

/// A class file that has not been compiled yet.
struct ClassFile {
  dex::TypeId type;
  Bytes bytes;
  std::string_view origin;
  /// Its place in the order of the inputs.
  uint32_t position;
  /// If set, the file has not been read: `bytes` is empty, and `type` is what its name suggests.
  classfile::ArchivedClass* archived = nullptr;
};

/// The bytes of a class file, for as long as this lasts.
class ClassContent {
 public:
  explicit ClassContent(const ClassFile& file)
      : held_(file.archived == nullptr ? nullptr : file.archived->content()),
        bytes_(held_ ? held_->bytes() : file.bytes) {}

  Bytes bytes() const { return bytes_; }

 private:
  std::shared_ptr<const ByteBuffer> held_;
  Bytes bytes_;
};

struct ProgramClass {
  enum class Role : uint8_t {
    kOrdinary,
    /// Several inputs may define it alike; one is kept.
    kShared,
    /// As kShared, and an intermediate build writes it apart.
    kGlobal,
  };

  const dex::Class* cls = nullptr;
  /// The input class that it was made for; otherwise its own type.
  dex::TypeId owner{};
  Role role = Role::kOrdinary;
  /// True if it comes from a class file, whose names must still be checked against the rules of
  /// DEX.
  bool compiled = false;
  /// With a file for each class: this holds code that an interface gained after an earlier tool
  /// made its companion. It stays in the interface's file, and a merge joins the two.
  bool adds_to_companion = false;
  /// D8's: 32 bits, with or without a sign.
  std::optional<int64_t> checksum;
  /// Made while the class was in the processor's cache. It may be null, or of an earlier `cls`.
  const dex::CollectedClass* collected = nullptr;
  /// Whether the names in `collected` are known to be allowed.
  bool has_valid_names = false;

  bool is_helper() const { return role != Role::kOrdinary || owner != cls->type; }
};

/// Where the code of a compiled method came from.
struct MethodSource {
  dex::MethodId id;
  /// The method as its class file had it, or kNone if desugaring wrote the code.
  dex::MethodId original;
  /// Both are 0 if it has no lines.
  uint32_t first_line = 0;
  uint32_t last_line = 0;
};

/// One DEX file, or one section of a container.
struct OutputFile {
  std::string name;
  std::vector<dex::CollectedClass> classes;
  size_t startup_classes = 0;
};

/// The global classes that one output file needs.
struct GlobalsFile {
  std::string name;
  std::vector<dex::CollectedClass> classes;
};

class Compilation {
 public:
  /// Borrows `listener` and `timing` while the passes run.
  Compilation(Options validated, const Listener& listener, timing::Timing& timing);

  /// What a task of a parallel pass has to itself.
  struct Worker {
    unsigned index;
    /// Lasts for the compilation.
    Arena& arena;
    timing::Timing& timing;
  };

  /// A timed parallel loop. Each task fills a slot of its own, so threads never change the result.
  void for_each(std::string_view title, size_t count,
                FunctionRef<void(size_t, const Worker&)> task);
  /// The same for tasks that each work on so many bytes. Large ones start first, so that no worker
  /// is left with one at the end. Small neighbours, which use the same names, go to one worker.
  void for_each_by_size(std::string_view title, std::span<const uint64_t> sizes,
                        FunctionRef<void(size_t, const Worker&)> task);

  /// For the loops of a pass whose items are too small to be tasks.
  Crew crew() const { return {threads, timing}; }

  /// The arena for serial steps.
  Arena& arena() { return arenas_[0].arena; }

  /// The content of one of Options::text_inputs(). It is read only once, as it may be a pipe.
  std::string_view text_of(const Input& input);
  /// Fills `class_path`, unless that has been done.
  void open_class_path();
  /// The same, and lets it find the program's classes too.
  void fill_class_path();
  /// Lets it find `class_files`.
  void add_class_files_to_path();
  /// In `classes`, after unite_classes().
  std::optional<size_t> position_of(dex::TypeId type) const;

  /// Throws an Error if a file that was read is no longer the same.
  void check_inputs_unchanged() const;

  /// Only read_inputs() changes these, by the inputs and outputs that the rules name.
  Options options;
  const Listener& listener;
  Diagnostics diagnostics;
  timing::Timing& timing;
  const unsigned threads;
  int min_api = 1;
  /// Set if a DEX input is of version 040, whose names older versions cannot hold.
  bool needs_version_40 = false;
  /// Whether any method matched Options::dump_ir.
  bool has_dumped_ir = false;
  /// Whether the output has a checksum for each class.
  bool has_checksums = false;
  /// The hash of the mapping that is written; empty if none is.
  std::string mapping_id;

  /// The engine's, or null if it keeps nothing.
  program::IndexCache* cache = nullptr;
  dex::Symbols symbols;
  classfile::Inputs inputs;
  classfile::ClassPath class_path{symbols};
  /// Files that are read but not compiled, such as profiles. No output may replace one.
  InputFiles side_inputs;
  /// Null without --desugared-lib.
  std::shared_ptr<const desugared_library::Configuration> core_library;
  /// That of the configuration with which all the code is desugared, or empty.
  std::string core_library_identifier;
  /// Null without Options::mapping.
  std::shared_ptr<const Mapping> input_mapping;
  /// With Options::shrink, read_inputs() sets these two.
  std::shared_ptr<const keep_rules::Configuration> rules;
  std::shared_ptr<DataResources> data_resources;
  /// Null until the program has been shrunk.
  std::shared_ptr<const shrink::Outcome> shrunk;
  /// Those of the DEX inputs that the output keeps.
  std::vector<dex::StringId> markers;
  std::vector<ClassFile> class_files;
  /// What those point to.
  std::vector<classfile::ArchivedClass> archived_classes;
  /// In the inputs' order at first. After unite_classes(), unique and by package, then name;
  /// those that add to a companion come last, and have no entry in `class_numbers`.
  std::vector<ProgramClass> classes;
  /// For each compiled method with code, if a profile or a mapping is to be written.
  std::unordered_map<dex::MethodId, MethodSource> method_sources;
  /// In an intermediate build, each global class once for each class that needs it.
  std::vector<ProgramClass> global_uses;
  /// Parallel to `classes`.
  std::vector<dex::CollectedClass> collected;
  std::vector<OutputFile> files;
  std::vector<GlobalsFile> globals_files;
  /// The positions of the classes of the main-dex lists, and of the helpers that they use.
  std::vector<size_t> main_dex_classes;
  Result result;

  /// By TypeId: one more than the position in `classes`, or 0. Set by unite_classes().
  std::vector<uint32_t> class_numbers;

 private:
  struct alignas(64) WorkerArena {
    Arena arena;
  };
  std::vector<WorkerArena> arenas_;
  std::unordered_map<const Input*, std::string> texts_;
  bool is_class_path_open_ = false;
};

/// Something for each worker of a pass, made when that worker first needs it.
template <typename T>
class PerWorker {
 public:
  explicit PerWorker(const Compilation& compilation) : items_(compilation.threads) {}

  template <typename... Args>
  T& get(const Compilation::Worker& worker, Args&&... arguments) {
    std::unique_ptr<T>& item = items_[worker.index];
    if (!item) item = std::make_unique<T>(std::forward<Args>(arguments)...);
    return *item;
  }

 private:
  std::vector<std::unique_ptr<T>> items_;
};

// The passes, in the order in which the engine runs them.

/// Fills `class_files`, `classes` for DEX inputs, `markers` and `min_api`. Writes the dump.
void read_inputs(Compilation& compilation);
/// Reads the `class_files` that were known only by their names. Returns whether any name misled.
bool read_archived_classes(Compilation& compilation);
/// Desugars and compiles `class_files` into `classes`.
void compile_classes(Compilation& compilation);
/// The same for R8's work: only what the rules need is compiled, under new names. Sets `shrunk`.
void shrink_classes(Compilation& compilation);
/// Sorts `classes`, and refuses duplicates and cyclic hierarchies.
void unite_classes(Compilation& compilation);
/// For a shrunk program: shortens its line tables, names its source file, and makes the mapping.
void map_lines(Compilation& compilation);
/// Fills `collected`, and refuses names that DEX cannot hold.
void collect(Compilation& compilation);
/// Gives a checksum to each class that came neither from a class file nor with one.
void complete_checksums(Compilation& compilation);
/// Fills `files`, `globals_files` and `main_dex_classes`.
void distribute(Compilation& compilation);
/// Fills those reports that do not depend on the bytes of the output, and `mapping_id`.
void make_reports(Compilation& compilation);
/// Writes all that to its destinations. Files on disk appear only when all are complete.
void write_output(Compilation& compilation);

}  // namespace dexlab::compiler
