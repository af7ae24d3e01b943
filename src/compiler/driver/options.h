// What a compilation is asked to do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/desugar/options.h"
#include "compiler/driver/diagnostics.h"
#include "compiler/program/code_entries.h"
#include "support/bytes.h"

namespace dexlab::compiler {

constexpr unsigned kMaxThreads = 1024;
constexpr int kMaxApiLevel = 10000;

/// A file or a directory, or a file's content in memory.
struct Input {
  /// The path or, with `content`, what messages call the input.
  std::string name;
  /// Borrowed until the compilation ends.
  std::optional<Bytes> content;
  /// As in "-injars a.jar(!b/**,**.class)": the patterns that choose among an archive's entries.
  std::vector<std::string> filter;
  /// Any bytes that differ for each content, or empty. With them, an engine knows a jar of the
  /// class path or the library again, even in memory or as a copy.
  std::string digest;
  /// Of an archive among Options::inputs. With any other value, the input must be an archive.
  classfile::CodeEntries entries = classfile::CodeEntries::kByKind;
};

struct Destination {
  /// What would be written is returned to the caller.
  static Destination memory() { return {.is_memory = true}; }

  /// A directory, or a .zip or .jar file. For a report, the file itself.
  std::string path;
  bool is_memory = false;
};

/// A profile of the inputs, and where the same for the output goes.
struct ProfileRewrite {
  Input input;
  Destination output;
};

enum class OutputMode : uint8_t {
  /// classes.dex, classes2.dex and so on.
  kIndexed,
  /// One classes.dex of version 041.
  kContainer,
  kFilePerClass,
  /// As kFilePerClass, but helpers stay with the class that they were made for.
  kFilePerClassFile,
};

/// What only R8 has flags for. The rules can ask for more; see Compilation::rules.
struct ShrinkOptions {
  std::vector<Input> rule_files;
  /// ProGuard's assumptions hold, in place of those of R8's full mode.
  bool is_compat = false;
  bool shrinks = true;
  bool renames = true;
  /// Whether the inputs' files that are not code go to the output.
  bool writes_data_resources = true;
  /// Optimisations that are left out, each as NAME or NAME=TEXT; see docs/optimiser.md.
  std::vector<std::string> disabled_passes;
  /// May name %MAP_ID and %MAP_HASH.
  std::optional<std::string> source_file_template;
  /// May name %MAP_HASH.
  std::optional<std::string> map_id_template;

  /// All the rules, as one text.
  std::optional<Destination> configuration_output;
  /// What each rule keeps: JSON, unless the path ends in ".txt".
  std::optional<Destination> keep_report_output;
};

struct Options {
  std::vector<Input> inputs;
  std::vector<Input> libraries;
  std::vector<Input> class_path;
  std::vector<Input> globals;
  /// At most one configuration for core library desugaring.
  std::vector<Input> desugared_libraries;
  /// If absent, the api-versions.xml beside an android.jar among the libraries.
  std::optional<Input> api_database;
  std::vector<Input> main_dex_lists;
  std::vector<Input> main_dex_rules;
  std::vector<Input> startup_profiles;
  std::vector<ProfileRewrite> art_profiles;
  /// The mapping from the original names to those of the inputs.
  std::optional<Input> mapping;
  /// The caller has read these. They are listed so that no output can replace one.
  std::vector<std::string> argument_files;

  Destination output{"."};
  std::optional<Destination> globals_output;
  std::optional<Destination> main_dex_list_output;
  std::optional<Destination> mapping_output;
  std::optional<Destination> partition_map_output;
  std::optional<Destination> build_metadata_output;
  std::optional<Destination> desugar_graph_output;
  /// An archive of all the inputs. It is written first, and stays if the compilation fails.
  std::optional<Destination> dump_output;
  /// The dump's path is a directory, in which it gets a name of its own.
  bool dumps_to_directory = false;
  /// The caller writes this file afterwards. It is named here so that the compilation can fail,
  /// before it replaces any output, if the file cannot be written.
  std::string trace_file;
  OutputMode mode = OutputMode::kIndexed;

  /// If absent, the lowest level that can load the DEX inputs.
  std::optional<int> min_api;
  bool debug = true;
  /// The modes with a file for each class imply this.
  bool intermediate = false;
  bool desugar = true;
  bool uses_api_levels = true;
  /// The output is part of Android itself, and so has every method that it was compiled against.
  bool platform_build = false;
  bool verbose_synthetic_names = false;
  /// Each class gets a checksum. A debug merge keeps those of its inputs even without this.
  bool checksums = false;
  bool optimize_for_linear_alloc = false;
  /// Of two classes with one name, the later is left out and is no error. That holds if both come
  /// from class files, or both from DEX.
  bool first_definition_wins = false;
  /// Whether the program may take several DEX files. If absent, the API level decides.
  std::optional<bool> multidex;
  std::vector<desugar::AssertionRule> assertions;
  std::vector<DiagnosticMapping> diagnostic_mappings;
  /// 0 for one thread a processor.
  unsigned threads = 0;
  /// If not empty, the code of each method whose name contains this is dumped after each pass.
  std::string dump_ir;
  /// Set to do R8's work, and not D8's.
  std::optional<ShrinkOptions> shrink;

  bool is_per_class() const { return mode >= OutputMode::kFilePerClass; }
  bool writes_mapping() const { return mapping_output || partition_map_output; }
  /// The lists, profiles and other text files among the options above.
  std::vector<const Input*> text_inputs() const;
};

/// Throws an Error for options that are out of range or contradict each other. Its message names
/// the flags of the command line, since those are what the manual describes.
void validate(const Options& options);

/// The part of that for one rule. Its messages quote `flag`, which has several spellings.
void validate(const desugar::AssertionRule& rule, std::string_view flag);

}  // namespace dexlab::compiler
