// One run of the compiler: the state that its passes share, and the passes themselves.
#pragma once

#include <dexlab/timing.h>

#include <memory>

#include "compiler/driver/engine.h"
#include "compiler/program/class_path.h"
#include "compiler/program/inputs.h"
#include "formats/dex/model/references.h"
#include "support/function_ref.h"

namespace dexlab::compiler {

/// A class file that has been read, but not compiled.
struct ClassFile {
  dex::TypeId type;
  Bytes bytes;
  std::string_view origin;
  /// Its place in the order of the inputs.
  uint32_t position;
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
  /// The arena for serial steps.
  Arena& arena() { return arenas_[0].arena; }

  /// Throws an Error if a file that was read is no longer the same.
  void check_inputs_unchanged() const;

  const Options options;
  const Listener& listener;
  Diagnostics diagnostics;
  timing::Timing& timing;
  const unsigned threads;
  int min_api = 1;
  /// Set if a DEX input is of version 040, whose names older versions cannot hold.
  bool needs_version_40 = false;
  /// Whether any method matched Options::dump_ir.
  bool has_dumped_ir = false;

  dex::Symbols symbols;
  classfile::Inputs inputs;
  classfile::ClassPath class_path{symbols};
  /// Files that are read but not compiled, such as profiles. No output may replace one.
  InputFiles side_inputs;
  std::vector<dex::StringId> markers;
  std::vector<ClassFile> class_files;
  /// In the inputs' order at first. After unite_classes(), unique and by package, then name.
  std::vector<ProgramClass> classes;
  /// In an intermediate build, each global class once for each class that needs it.
  std::vector<ProgramClass> global_uses;
  /// Parallel to `classes`.
  std::vector<dex::CollectedClass> collected;
  std::vector<OutputFile> files;
  std::vector<GlobalsFile> globals_files;
  /// The finished files, for a destination that is memory.
  std::vector<MemoryFile> dex_in_memory;
  std::vector<MemoryFile> globals_in_memory;

  /// By TypeId: one more than the position in `classes`, or 0. Set by unite_classes().
  std::vector<uint32_t> class_numbers;

 private:
  struct alignas(64) WorkerArena {
    Arena arena;
  };
  std::vector<WorkerArena> arenas_;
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

/// Fills `class_files`, `classes` for DEX inputs, `markers` and `min_api`.
void read_inputs(Compilation& compilation);
/// Desugars and compiles `class_files` into `classes`.
void compile_classes(Compilation& compilation);
/// Sorts `classes`, and refuses duplicates and cyclic hierarchies.
void unite_classes(Compilation& compilation);
/// Fills `collected`, and refuses names that DEX cannot hold.
void collect(Compilation& compilation);
/// Fills `files` and `globals_files`.
void distribute(Compilation& compilation);
/// Writes those to their destinations. Files on disk appear only when all are complete.
void write_output(Compilation& compilation);

}  // namespace dexlab::compiler
