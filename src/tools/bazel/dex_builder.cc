#include <unordered_map>
#include <unordered_set>

#include "compiler/program/inputs.h"
#include "formats/archive/zip_writer.h"
#include "formats/classfile/read/reader.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/error.h"
#include "tools/bazel/action.h"
#include "tools/bazel/flags.h"
#include "tools/bazel/synthetic_contexts.h"
#include "tools/bazel/tool.h"

namespace dexlab::bazel {
namespace {

constexpr std::string_view kUsage =
    R"(Usage: dexlab-dexbuilder --input_jar JAR --output_zip ZIP [options]

Compiles each a/B.class of a jar to a/B.class.dex, as CompatDexBuilder of rules_android does, and
copies the jar's other files. An argument @FILE stands for the lines of that file.

  --min_sdk_version N         The oldest Android API level to run on (default: 23).
  --nolocals                  Compile for release. So do --positions=throwing and =important.
  --nowarnings                Print no warnings.
  --num-threads=N             Default: one for each processor. The output is the same for any N.
  --bootclasspath_entry JAR   Desugar too, with this library. May be repeated.
  --classpath_entry JAR       Desugar too, with these classes of other jars. May be repeated.
  --persistent_worker         Serve Bazel's work requests, as protocol buffers or JSON.
  --version, --help
)";

/// That of rules_android, which passes no level for the jars of an android_binary itself.
constexpr int kDefaultMinApi = 23;

struct Command {
  std::optional<compiler::Input> jar;
  std::string output;
  compiler::Options options;
};

Command parse(Action& action) {
  Command command;
  compiler::Options& options = command.options;
  options.min_api = kDefaultMinApi;
  for (Flags flags(action.arguments(split_multiline)); flags.next();) {
    if (flags.is("--input_jar")) {
      if (command.jar) fail("--input_jar is given twice");
      command.jar = action.input(flags.value());
    } else if (flags.is("--output_zip")) {
      command.output = flags.value();
    } else if (flags.is("--min_sdk_version")) {
      options.min_api = flags.number(1, compiler::kMaxApiLevel);
    } else if (flags.is("--nolocals")) {
      options.debug = false;
    } else if (flags.is("--positions")) {
      const std::string kept = flags.value();
      if (kept == "throwing" || kept == "important") options.debug = false;
    } else if (flags.is("--nowarnings")) {
      options.diagnostic_mappings = {{"", compiler::Level::kWarning, compiler::Level::kNone}};
    } else if (flags.is("--num-threads")) {
      options.threads = flags.number(1, compiler::kMaxThreads);
    } else if (flags.is("--bootclasspath_entry")) {
      options.libraries.push_back(action.class_path_entry(flags.value()));
    } else if (flags.is("--classpath_entry")) {
      options.class_path.push_back(action.class_path_entry(flags.value()));
    } else if (!flags.is("--nooptimize") && !flags.is("--no-optimize") &&
               !flags.is("--verify-dex-file") && !flags.is("--no-verify-dex-file") &&
               !flags.is("--show_flags") && !flags.is("--help")) {
      flags.refuse();
    }
  }
  if (!command.jar) fail("--input_jar is missing; see --help");
  if (command.output.empty()) fail("--output_zip is missing; see --help");
  options.mode = compiler::OutputMode::kFilePerClassFile;
  options.first_definition_wins = true;
  options.desugar = !options.libraries.empty() || !options.class_path.empty();
  // The archive has no place for global classes. The merge adds the one that records need.
  options.globals_output = compiler::Destination::memory();
  return command;
}

struct Entry {
  const ZipEntry* zip_entry;
  Bytes content;
};

/// The entries of the input that have a place in the output, in their order.
class Jar {
 public:
  Jar(Bytes bytes, const std::string& path, unsigned threads)
      : archive_(bytes, path), arenas_(threads) {
    select_entries();
    classes.resize(class_files.size());
    // For a small jar, waking a thread takes longer than the reading.
    constexpr size_t kSmallJar = 256 << 10;
    parallel_for(class_files.size() + resources.size(), bytes.size() < kSmallJar ? 1 : threads,
                 [&](size_t i, unsigned worker) { read(i, arenas_[worker]); });
  }

  std::string origin_of(const Entry& entry) const { return archive_.origin_of(*entry.zip_entry); }

  std::vector<Entry> resources;
  std::vector<Entry> class_files;
  /// Parallel to `class_files`.
  std::vector<JarClass> classes;

 private:
  struct Arenas {
    Arena contents;
    Arena scratch;
  };

  void select_entries() {
    std::unordered_set<std::string_view> seen = {kSyntheticContextsEntry};
    uint64_t size = 0;
    for (const ZipEntry& entry : archive_.entries()) {
      const bool is_class = entry.name.ends_with(".class");
      // The sharder refuses any class file, so one that is not compiled is not copied either.
      if (is_class && !classfile::kind_by_name(entry.name)) continue;
      if (!seen.insert(entry.name).second) continue;
      (is_class ? class_files : resources).push_back({&entry});
      size += std::min(entry.size, ZipReader::kMaxEntrySize);
    }
    archive_.check_expansion(size);
    std::erase_if(resources, [&](const Entry& entry) {
      const std::string_view name = entry.zip_entry->name;
      return name.ends_with(".class.dex") && seen.contains(name.substr(0, name.rfind('.')));
    });
  }

  void read(size_t i, Arenas& arenas) {
    Entry& entry = i < class_files.size() ? class_files[i] : resources[i - class_files.size()];
    entry.content = archive_.read(*entry.zip_entry, arenas.contents);
    if (i >= class_files.size()) return;
    arenas.scratch.reset();
    const std::string origin = origin_of(entry);
    const classfile::Class* cls = classfile::read_class(
        entry.content, origin, classfile::Detail::kHeader, symbols_, arenas.scratch);
    classes[i] = {dex::mutf8_to_utf8(dex::internal_name(symbols_[cls->type])),
                  cls->is(dex::kAccSynthetic) && has_d8_helper_attribute(entry.content)};
  }

  ZipReader archive_;
  std::vector<Arenas> arenas_;
  dex::Symbols symbols_;
};

/// Every entry is stored, as the sharder requires.
ByteBuffer archive_of(const Jar& jar, const std::vector<compiler::MemoryFile>& dex_files) {
  std::unordered_map<std::string_view, Bytes> by_name;
  for (const compiler::MemoryFile& file : dex_files) by_name[file.name] = file.content.bytes();

  ZipWriter zip;
  for (const Entry& entry : jar.resources) zip.add(entry.zip_entry->name, entry.content);
  for (size_t i = 0; i < jar.classes.size(); ++i) {
    const auto found = by_name.find(jar.classes[i].name + ".dex");
    if (found == by_name.end()) continue;  // It describes a module.
    zip.add(fmt::format("{}.dex", jar.class_files[i].zip_entry->name), found->second);
  }
  const std::string contexts = synthetic_contexts_map(jar.classes);
  if (!contexts.empty()) zip.add(kSyntheticContextsEntry, as_bytes(contexts));
  return zip.finish();
}

void build(Action& action) {
  Command command = parse(action);
  compiler::Options& options = command.options;
  const Bytes bytes = action.open(*command.jar);
  if (!ZipReader::is_zip(bytes)) fail("{}: not a zip archive", command.jar->name);
  const Jar jar(bytes, command.jar->name,
                options.threads != 0 ? options.threads : default_thread_count());
  for (const Entry& entry : jar.class_files) {
    options.inputs.push_back({jar.origin_of(entry), entry.content});
  }
  compiler::Result result;
  if (!options.inputs.empty()) result = action.compile(std::move(options));
  action.write(command.output, "--output_zip", archive_of(jar, result.dex_files).bytes());
}

}  // namespace

constinit const Tool kDexBuilder = {"dexlab-dexbuilder", kUsage, build};

}  // namespace dexlab::bazel
