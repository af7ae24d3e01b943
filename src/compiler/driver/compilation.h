// One run of the compiler: the state that its passes share, and the passes themselves.
#pragma once

#include <dexlab/timing.h>

#include <memory>

#include "compiler/program/class_path.h"
#include "compiler/program/inputs.h"
#include "compiler/driver/options.h"
#include "formats/dex/model/references.h"
#include "support/function_ref.h"

namespace dexlab::compiler {

/// A class file that has been read, but not compiled.
struct ClassFile {
  dex::TypeId type;
  Bytes bytes;
  std::string_view origin;
  /// Among the inputs.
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
  /// From a class file, so that its names are not yet known to be valid in DEX.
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
  /// Borrows its arguments.
  Compilation(const Options& options, Diagnostics& diagnostics, timing::Timing& timing);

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

  const Options& options;
  Diagnostics& diagnostics;
  timing::Timing& timing;
  const unsigned threads;
  int min_api = 1;
  /// Set if a DEX input is of version 040, whose names older versions cannot hold.
  bool needs_version_40 = false;

  dex::Symbols symbols;
  classfile::Inputs inputs;
  classfile::ClassPath class_path{symbols};
  /// The files that flags name, apart from --globals.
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

/// All the passes below, in order. Throws an Error, having written nothing, if it cannot finish.
void run(Compilation& compilation);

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
void write_output(Compilation& compilation);

}  // namespace dexlab::compiler
