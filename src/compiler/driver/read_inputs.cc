#include "compiler/desugar/desugarer.h"
#include "compiler/driver/build_annotations.h"
#include "compiler/driver/class_checksums.h"
#include "compiler/driver/compilation.h"
#include "compiler/driver/core_library.h"
#include "compiler/driver/output/markers.h"
#include "compiler/driver/output/stale_files.h"
#include "compiler/driver/reports/compiler_dump.h"
#include "compiler/driver/shrink/read_rules.h"
#include "compiler/driver/shrink/select_files.h"
#include "compiler/program/api_levels.h"
#include "formats/classfile/read/reader.h"
#include "formats/dex/read/class_reader.h"
#include "formats/mapping/mapping.h"
#include "support/crew.h"

namespace dexlab::compiler {
namespace {

using classfile::Resource;
using Role = ProgramClass::Role;

/// A large DEX file is read in runs of this many classes, so that all workers can share it.
constexpr uint32_t kClassesPerTask = 128;
/// From this size on, the workers share a DEX file.
constexpr uint64_t kLargeDex = 256 << 10;

/// Some classes of a DEX file.
struct ClassRun {
  const dex::LinkedFile* linked;
  const ClassChecksums* checksums;
  uint32_t first;
  std::span<ProgramClass> classes;
  bool are_globals;
  /// 0 until the classes have been read.
  int version_needed = 0;
  /// It is ours and intermediate, and the output is final.
  bool loses_build_annotations = false;
};

struct Loaded {
  std::optional<ClassFile> class_file;
  std::span<const dex::LinkedFile> sections;
  ClassChecksums checksums;
  ArenaVector<ClassRun> runs;
  /// Holds a large DEX file until its runs have been read.
  std::unique_ptr<Arena> own_memory;
};

void read_classes(Compilation& compilation, ClassRun& run, dex::SymbolSet& scratch, Arena& arena) {
  const dex::Symbols& symbols = compilation.symbols;
  // Other DEX is kept as it is. That includes D8's tags, which finished apps have too.
  run.loses_build_annotations =
      !compilation.options.intermediate &&
      std::ranges::any_of(run.linked->markers(), [&](dex::StringId marker) {
        return is_intermediate_marker(symbols[marker]);
      });
  dex::ClassReader reader(*run.linked, arena);
  for (uint32_t i = 0; i < run.classes.size(); ++i) {
    dex::Class* cls = arena.make(reader.read(run.first + i));
    const bool is_d8_helper = std::ranges::any_of(
        cls->annotations,
        [&](const dex::Annotation& item) { return is_d8_helper_tag(item, symbols); });
    if (run.loses_build_annotations && compilation.options.main_dex_rules.empty()) {
      strip_build_annotations(*cls, symbols, arena);
    }
    const bool is_shared = is_d8_helper || desugar::is_shared_helper(symbols[cls->type]);
    const Role role = run.are_globals ? Role::kGlobal : is_shared ? Role::kShared : Role::kOrdinary;
    run.classes[i] = {.cls = cls,
                      .owner = cls->type,
                      .role = role,
                      .checksum = run.checksums->find(symbols[cls->type]),
                      .collected = arena.make(collect_references(*cls, symbols, scratch, arena))};
  }
  run.version_needed = reader.version_needed();
}

/// Nothing for a module's declaration.
std::optional<ClassFile> with_header_read(ClassFile file, dex::Symbols& symbols, Arena& scratch) {
  scratch.reset();
  const classfile::Class* cls =
      classfile::read_class(file.bytes, file.origin, classfile::Detail::kHeader, symbols, scratch);
  file.type = cls->type;
  return cls->is(classfile::kAccModule) ? std::nullopt : std::optional(file);
}

class Loader {
 public:
  Loader(Compilation& compilation, const std::vector<Resource>& resources, size_t first_global)
      : compilation_(compilation),
        resources_(resources),
        first_global_(first_global),
        scratch_(compilation),
        references_(compilation) {}

  std::vector<Loaded> run() {
    // About as long as this many bytes take, a class that waits takes to be named.
    constexpr uint64_t kSizeOfName = 128;
    std::vector<uint64_t> sizes(resources_.size());
    bool any_waits = false;
    for (size_t i = 0; i < sizes.size(); ++i) {
      const bool waits = may_wait(resources_[i]);
      sizes[i] = waits ? kSizeOfName : resources_[i].size;
      any_waits |= waits;
    }
    compilation_.symbols.reserve(expected_symbols());
    if (any_waits)
      compilation_.archived_classes = std::vector<classfile::ArchivedClass>(sizes.size());
    std::vector<Loaded> loaded(sizes.size());
    compilation_.for_each_by_size(
        "Read files", sizes, [&](size_t i, const auto& worker) { load(i, worker, loaded[i]); });
    return loaded;
  }

 private:
  /// A guess, from the bytes for each distinct method or string in real programs.
  size_t expected_symbols() const {
    constexpr uint64_t kMost = 1 << 20;
    uint64_t count = 0;
    for (const Resource& resource : resources_) {
      const bool is_large_dex = resource.kind == Resource::Kind::kDex && resource.size >= kLargeDex;
      count += resource.size / (is_large_dex ? 160 : 400);
    }
    return std::min(count, kMost);
  }

  /// Whether it can stay in its archive for now. The shrinker's rules look at every class before
  /// any is compiled.
  bool may_wait(const Resource& resource) const {
    return !compilation_.options.shrink && resource.kind == Resource::Kind::kClass &&
           resource.archive != nullptr;
  }

  void load(uint32_t position, const Compilation::Worker& worker, Loaded& loaded) {
    const Resource& resource = resources_[position];
    dex::Symbols& symbols = compilation_.symbols;
    const std::string_view origin = worker.arena.copy_text(resource.origin());
    const std::string_view stem = resource.name.substr(0, resource.name.rfind('.'));
    if (const dex::TypeId type = may_wait(resource) ? symbols.class_type(stem) : dex::TypeId::kNone;
        type != dex::TypeId::kNone) {
      classfile::ArchivedClass& archived = compilation_.archived_classes[position];
      archived.open(*resource.archive, *resource.entry);
      loaded.class_file = {type, {}, origin, position, &archived};
      return;
    }
    Arena& scratch = scratch_.get(worker);
    scratch.reset();
    const bool is_class = resource.kind == Resource::Kind::kClass;
    if (!is_class && resource.size >= kLargeDex) loaded.own_memory = std::make_unique<Arena>();
    Arena& memory = is_class ? worker.arena : loaded.own_memory ? *loaded.own_memory : scratch;
    const Bytes bytes = worker.timing.time("Inflate", [&] { return resource.load(memory); });
    worker.timing.time("Intern names", [&] {
      if (!is_class) return link(bytes, origin, position, worker, memory, loaded);
      loaded.class_file = with_header_read({{}, bytes, origin, position}, symbols, scratch);
    });
    if (is_class || loaded.own_memory) return;
    // A small file is still in the processor's cache.
    const timing::Scope scope = worker.timing.scope("Read classes");
    for (ClassRun& run : loaded.runs)
      read_classes(compilation_, run, references_.get(worker, symbols), worker.arena);
  }

  void link(Bytes bytes, std::string_view origin, uint32_t position,
            const Compilation::Worker& worker, Arena& passing, Loaded& loaded) const {
    Arena& arena = worker.arena;
    const Crew crew = loaded.own_memory ? Crew(compilation_.threads, worker.timing) : Crew();
    const std::vector<dex::DexFile> files = dex::DexFile::open(bytes, origin, passing);
    const std::span<dex::LinkedFile> sections = arena.allocate<dex::LinkedFile>(files.size());
    for (size_t i = 0; i < files.size(); ++i) {
      files[i].verify_checksum();
      new (&sections[i])
          dex::LinkedFile(files[i], position, compilation_.symbols, arena, passing, crew);
      const uint32_t total = files[i].class_defs().size();
      loaded.runs.reserve(arena, (total + kClassesPerTask - 1) / kClassesPerTask);
      for (uint32_t first = 0; first < total; first += kClassesPerTask) {
        loaded.runs.push_back(arena,
                              {&sections[i], &loaded.checksums, first,
                               arena.array<ProgramClass>(std::min(kClassesPerTask, total - first)),
                               position >= first_global_});
      }
    }
    loaded.sections = sections;
    // The sections of a container have the same strings.
    loaded.checksums = ClassChecksums(sections.back());
  }

  Compilation& compilation_;
  const std::vector<Resource>& resources_;
  const size_t first_global_;
  PerWorker<Arena> scratch_;
  PerWorker<dex::SymbolSet> references_;
};

/// Main-dex rules may name annotations of build visibility, so the class path gets each class
/// before it loses them.
void show_to_main_dex_rules(Compilation& compilation, const ClassRun& run) {
  for (ProgramClass& item : run.classes) {
    compilation.class_path.add_program_class(*item.cls);
    if (!run.loses_build_annotations) continue;
    dex::Class* stripped = compilation.arena().make(dex::Class(*item.cls));
    strip_build_annotations(*stripped, compilation.symbols, compilation.arena());
    item.cls = stripped;
  }
}

void choose_min_api(Compilation& compilation, const std::vector<ClassRun>& runs) {
  const Options& options = compilation.options;
  if (options.mode == OutputMode::kContainer && compilation.min_api < kContainerApi) {
    fail("--container needs --min-api {}: older devices cannot load one", kContainerApi);
  }
  for (const ClassRun& run : runs) {
    const dex::DexFile& file = run.linked->file();
    // Version 041 is only a layout: what matters is the code inside.
    const bool is_container = file.version() == dex::kContainerVersion;
    const int version = is_container ? run.version_needed : file.version();
    const int api = std::max(first_api_with(version), is_container ? kNativeMultidexApi : 1);
    if (options.min_api && api > *options.min_api) {
      fail("{}: DEX version {:03} needs --min-api {} or more, not {}", file.origin(),
           file.version(), api, *options.min_api);
    }
    compilation.min_api = std::max(compilation.min_api, api);
    compilation.needs_version_40 |= version == 40;
  }
}

/// Notes the files that are not compiled, so that no output replaces one even if it is never
/// opened.
void watch_side_inputs(const Options& options, InputFiles& files) {
  const auto watch = [&](const std::string& path) {
    if (files.watch(path)) return;
    // The path may be a directory of DEX files, which is what an output directory holds too.
    for (unsigned number = 1; files.watch(path + "/" + dex::multidex_name(number));) ++number;
  };
  for (const auto* inputs : {&options.libraries, &options.class_path}) {
    for (const Input& input : *inputs) {
      if (!input.content) watch(input.name);
    }
  }
  for (const Input* input : options.text_inputs()) {
    if (!input->content) watch(input->name);
  }
  std::ranges::for_each(options.argument_files, watch);
}

/// Returns the position of the first resource that comes from --globals.
size_t list_inputs(Compilation& compilation, std::vector<Resource>& resources) {
  const Options& options = compilation.options;
  watch_side_inputs(options, compilation.side_inputs);
  for (const Input& input : options.inputs) {
    const size_t first = resources.size();
    if (input.content) {
      compilation.inputs.scan(input.name, *input.content, resources, input.entries);
    } else {
      compilation.inputs.scan(input.name, resources, input.entries);
      leave_out_earlier_output(options, input.name, resources, first);
    }
    if (options.shrink) select_files(compilation, input, resources, first);
  }
  const size_t first_global = resources.size();
  for (const Input& input : options.globals) {
    if (input.content) {
      compilation.inputs.scan_globals(input.name, *input.content, resources);
    } else {
      compilation.inputs.scan_globals(input.name, resources);
    }
  }
  return first_global;
}

void read_resources(Compilation& compilation, const std::vector<Resource>& resources,
                    size_t first_global) {
  const std::vector<Loaded> loaded = Loader(compilation, resources, first_global).run();
  std::vector<ClassRun> runs;
  std::vector<size_t> unread;
  std::span<const dex::StringId> last_markers;
  for (const Loaded& item : loaded) {
    if (item.class_file) compilation.class_files.push_back(*item.class_file);
    for (const dex::LinkedFile& linked : item.sections) {
      // The thousands of files of an incremental build all have the same.
      if (std::ranges::equal(std::exchange(last_markers, linked.markers()), linked.markers()))
        continue;
      std::ranges::copy_if(linked.markers(), std::back_inserter(compilation.markers),
                           [&](dex::StringId marker) {
                             return !is_intermediate_marker(compilation.symbols[marker]);
                           });
    }
    for (const ClassRun& run : item.runs) {
      if (run.version_needed == 0) unread.push_back(runs.size());
      runs.push_back(run);
    }
  }
  PerWorker<dex::SymbolSet> references(compilation);
  compilation.for_each("Read DEX classes", unread.size(), [&](size_t i, const auto& worker) {
    read_classes(compilation, runs[unread[i]], references.get(worker, compilation.symbols),
                 worker.arena);
  });
  for (const ClassRun& run : runs) {
    if (!compilation.options.main_dex_rules.empty()) show_to_main_dex_rules(compilation, run);
    compilation.classes.insert(compilation.classes.end(), run.classes.begin(), run.classes.end());
  }
  choose_min_api(compilation, runs);
  std::vector<const dex::LinkedFile*> dex_files;
  for (const ClassRun& run : runs) {
    if (run.first != 0 || run.are_globals) continue;
    // Only the markers matter, and a message names the first file that has them.
    if (dex_files.empty() ||
        !std::ranges::equal(dex_files.back()->markers(), run.linked->markers()))
      dex_files.push_back(run.linked);
  }
  choose_core_library(compilation, dex_files);
}

}  // namespace

bool read_archived_classes(Compilation& compilation) {
  std::vector<ClassFile>& files = compilation.class_files;
  std::vector<std::optional<ClassFile>> read(files.begin(), files.end());
  PerWorker<Arena> scratch(compilation);
  compilation.for_each("Read files", files.size(), [&](size_t i, const auto& worker) {
    if (files[i].archived == nullptr) return;
    files[i].archived->release();
    const Bytes bytes = worker.arena.copy(ClassContent(files[i]).bytes());
    read[i] = with_header_read({{}, bytes, files[i].origin, files[i].position}, compilation.symbols,
                               scratch.get(worker));
  });
  const bool is_as_named = std::ranges::equal(
      read, files,
      [](const auto& found, const ClassFile& named) { return found && found->type == named.type; });
  files.clear();
  for (const std::optional<ClassFile>& file : read) {
    if (file) files.push_back(*file);
  }
  return !is_as_named;
}

void read_inputs(Compilation& compilation) {
  const Options& options = compilation.options;
  auto rules = options.shrink ? read_rule_files(compilation) : nullptr;
  std::vector<Resource> resources;
  const size_t first_global =
      compilation.timing.time("List inputs", [&] { return list_inputs(compilation, resources); });
  for (const std::string& warning : compilation.inputs.warnings()) {
    compilation.diagnostics.warn(Diagnostics::kOther, warning);
  }
  if (rules) complete_rules(compilation, std::move(rules));

  compilation.min_api =
      options.min_api.value_or(options.mode == OutputMode::kContainer ? kContainerApi : 1);
  try {
    read_resources(compilation, resources, first_global);
  } catch (const Error&) {
    // Inputs that are refused are the ones whose dump is most wanted.
    if (options.dump_output) write_dump(compilation, resources, first_global);
    throw;
  }
  if (options.dump_output) write_dump(compilation, resources, first_global);

  compilation.has_checksums = can_have_checksums(compilation);
  if (options.mapping) {
    compilation.input_mapping = std::make_shared<Mapping>(
        std::string(compilation.text_of(*options.mapping)), options.mapping->name);
  }
}

}  // namespace dexlab::compiler
