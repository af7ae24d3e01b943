#include <numeric>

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

namespace dexlab::compiler {
namespace {

using classfile::Resource;
using Role = ProgramClass::Role;

constexpr uint32_t kAccModule = 0x8000;
/// A DEX file is read in runs of this many classes, so that all workers can share a large one.
constexpr uint32_t kClassesPerTask = 512;
/// Inputs from this size on are started first, so that no worker is left with one at the end.
constexpr uint64_t kLargeInput = 256 << 10;

struct Loaded {
  std::optional<ClassFile> class_file;
  std::span<const dex::LinkedFile> sections;
  ClassChecksums checksums;
};

/// Some classes of a DEX file, and where they go in the program.
struct ClassRun {
  const dex::LinkedFile* linked;
  const ClassChecksums* checksums;
  uint32_t first;
  uint32_t count;
  size_t destination;
  bool are_globals;
  int version_needed = 0;
  /// It is ours and intermediate, and the output is final.
  bool loses_build_annotations = false;
};

Loaded load(const Resource& resource, uint32_t position, dex::Symbols& symbols, Arena& scratch,
            const Compilation::Worker& worker) {
  const Bytes bytes = worker.timing.time("Inflate", [&] { return resource.load(worker.arena); });
  const std::string_view origin = worker.arena.copy_text(resource.origin());
  const timing::Scope scope = worker.timing.scope("Intern names");
  if (resource.kind == Resource::Kind::kClass) {
    scratch.reset();
    const classfile::Class* cls =
        classfile::read_class(bytes, origin, classfile::Detail::kHeader, symbols, scratch);
    if (cls->is(kAccModule)) return {};
    return {.class_file = ClassFile{cls->type, bytes, origin, position}};
  }
  const std::vector<dex::DexFile> files = dex::DexFile::open(bytes, origin, worker.arena);
  const std::span<dex::LinkedFile> sections = worker.arena.allocate<dex::LinkedFile>(files.size());
  for (size_t i = 0; i < files.size(); ++i) {
    files[i].verify_checksum();
    new (&sections[i]) dex::LinkedFile(files[i], position, symbols, worker.arena);
  }
  // The sections of a container have the same strings.
  return {.sections = sections, .checksums = ClassChecksums(sections.back())};
}

std::vector<Loaded> load_all(Compilation& compilation, const std::vector<Resource>& resources) {
  std::vector<uint32_t> order(resources.size());
  std::iota(order.begin(), order.end(), 0);
  const auto small = std::ranges::stable_partition(
      order, [&](uint32_t i) { return resources[i].size >= kLargeInput; });
  std::stable_sort(order.begin(), small.begin(),
                   [&](uint32_t a, uint32_t b) { return resources[a].size > resources[b].size; });

  std::vector<Loaded> loaded(resources.size());
  PerWorker<Arena> scratch(compilation);
  compilation.for_each("Read files", resources.size(), [&](size_t task, const auto& worker) {
    const uint32_t i = order[task];
    loaded[i] = load(resources[i], i, compilation.symbols, scratch.get(worker), worker);
  });
  return loaded;
}

void read_classes(Compilation& compilation, ClassRun& run, Arena& arena) {
  const dex::Symbols& symbols = compilation.symbols;
  // Other DEX is kept as it is. That includes D8's tags, which finished apps have too.
  run.loses_build_annotations =
      !compilation.options.intermediate &&
      std::ranges::any_of(run.linked->markers(), [&](dex::StringId marker) {
        return is_intermediate_marker(symbols[marker]);
      });
  dex::ClassReader reader(*run.linked, arena);
  for (uint32_t i = 0; i < run.count; ++i) {
    dex::Class* cls = arena.make(reader.read(run.first + i));
    const bool is_d8_helper = std::ranges::any_of(
        cls->annotations,
        [&](const dex::Annotation& item) { return is_d8_helper_tag(item, symbols); });
    if (run.loses_build_annotations && compilation.options.main_dex_rules.empty()) {
      strip_build_annotations(*cls, symbols, arena);
    }
    const bool is_shared = is_d8_helper || desugar::is_shared_helper(symbols[cls->type]);
    const Role role = run.are_globals ? Role::kGlobal : is_shared ? Role::kShared : Role::kOrdinary;
    compilation.classes[run.destination + i] = {
        .cls = cls,
        .owner = cls->type,
        .role = role,
        .checksum = run.checksums->find(symbols[cls->type])};
  }
  run.version_needed = reader.version_needed();
}

/// Main-dex rules may name annotations of build visibility, so the class path gets each class
/// before it loses them.
void show_to_main_dex_rules(Compilation& compilation, const ClassRun& run) {
  for (ProgramClass& item : std::span(compilation.classes).subspan(run.destination, run.count)) {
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
  const std::vector<Loaded> loaded = load_all(compilation, resources);
  std::vector<ClassRun> runs;
  size_t class_count = 0;
  for (size_t i = 0; i < loaded.size(); ++i) {
    if (const std::optional<ClassFile>& file = loaded[i].class_file)
      compilation.class_files.push_back(*file);
    for (const dex::LinkedFile& linked : loaded[i].sections) {
      std::ranges::copy_if(linked.markers(), std::back_inserter(compilation.markers),
                           [&](dex::StringId marker) {
                             return !is_intermediate_marker(compilation.symbols[marker]);
                           });
      const uint32_t total = linked.file().class_defs().size();
      for (uint32_t first = 0; first < total; first += kClassesPerTask) {
        runs.push_back({&linked, &loaded[i].checksums, first,
                        std::min(kClassesPerTask, total - first), class_count + first,
                        i >= first_global});
      }
      class_count += total;
    }
  }
  compilation.classes.resize(class_count);
  compilation.for_each("Read DEX classes", runs.size(), [&](size_t i, const auto& worker) {
    read_classes(compilation, runs[i], worker.arena);
  });

  if (!compilation.options.main_dex_rules.empty()) {
    for (const ClassRun& run : runs) show_to_main_dex_rules(compilation, run);
  }
  choose_min_api(compilation, runs);
  std::vector<const dex::LinkedFile*> dex_files;
  for (const ClassRun& run : runs) {
    if (run.first == 0 && !run.are_globals) dex_files.push_back(run.linked);
  }
  choose_core_library(compilation, dex_files);
}

}  // namespace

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
