#include <strings.h>
#include <unistd.h>

#include <unordered_set>

#include "compiler/driver/compilation.h"
#include "compiler/driver/output/markers.h"
#include "compiler/driver/output/output_guard.h"
#include "compiler/driver/output/stale_files.h"
#include "compiler/program/api_levels.h"
#include "formats/archive/zip_writer.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/write/writer.h"
#include "support/error.h"
#include "support/files/files.h"
#include "support/version.h"

namespace dexlab::compiler {
namespace {

bool has_extension(const std::string& path, std::string_view extension) {
  return path.size() >= extension.size() &&
         strcasecmp(path.c_str() + path.size() - extension.size(), extension.data()) == 0;
}

bool is_archive(const std::string& path) {
  return (has_extension(path, ".zip") || has_extension(path, ".jar")) &&
         !classfile::is_directory(path);
}

/// Takes a known number of files, from several threads, to a directory, an archive or memory.
class FileSink {
 public:
  /// `kind` is that of the files.
  FileSink(const Compilation& compilation, const Destination& destination, OutputKind kind,
           size_t count, StagedFiles& staged)
      : compilation_(compilation),
        path_(destination.path),
        kind_(kind),
        form_(form_of(destination)),
        staged_(staged),
        held_(form_ == Form::kDirectory ? 0 : count) {
    if (form_ == Form::kArchive) {
      check_replaceable(compilation, path_,
                        kind == OutputKind::kDex ? OutputKind::kDexArchive : kind);
    } else if (form_ == Form::kDirectory && !classfile::is_directory(path_)) {
      if (access(path_.c_str(), F_OK) == 0 || has_extension(path_, ".dex")) {
        fail("{}: the output must be a directory, or a .zip or .jar file", path_);
      }
      staged.add_folder(path_);
    }
  }

  void add(size_t position, const std::string& name, ByteBuffer content) {
    if (form_ != Form::kDirectory) {
      held_[position] = {name, std::move(content)};
      return;
    }
    const std::string path = path_ + "/" + name;
    check_replaceable(compilation_, path, kind_);
    staged_.add(path, content.bytes());
  }

  /// Returns the files if the destination is memory, and otherwise none.
  std::vector<MemoryFile> finish(std::vector<std::string> (*find_stale)(const Compilation&)) {
    if (form_ == Form::kMemory) return std::move(held_);
    if (form_ == Form::kArchive) {
      ZipWriter zip;
      // Each file is freed as soon as the archive has it, so the output is not held twice.
      for (auto& [name, content] : held_) zip.add(name, ByteBuffer(std::move(content)).bytes());
      staged_.add(path_, zip.finish().bytes());
      return {};
    }
    for (const std::string& path : find_stale(compilation_)) {
      check_replaceable(compilation_, path, kind_);
      staged_.remove(path);
    }
    return {};
  }

 private:
  enum class Form : uint8_t { kDirectory, kArchive, kMemory };

  static Form form_of(const Destination& destination) {
    if (destination.is_memory) return Form::kMemory;
    const std::string& path = destination.path;
    if (classfile::is_directory(path)) return Form::kDirectory;
    return is_archive(path) || is_stream(path) ? Form::kArchive : Form::kDirectory;
  }

  const Compilation& compilation_;
  const std::string& path_;
  const OutputKind kind_;
  const Form form_;
  StagedFiles& staged_;
  std::vector<MemoryFile> held_;
};

dex::WriterOptions writer_options(const Compilation& compilation) {
  return {.version = compilation.needs_version_40 ? 40 : dex_version_for(compilation.min_api),
          .share_code = compilation.min_api >= kSharedCodeApi,
          .markers = compilation.markers,
          .threads = compilation.threads};
}

/// Parallel to `compilation.files`: whether the file holds only a helper that this compile made.
std::vector<bool> find_helper_files(const Compilation& compilation) {
  std::vector<bool> is_helper(compilation.files.size());
  if (compilation.options.mode != OutputMode::kFilePerClass) return is_helper;
  // A companion from a class file may have been joined with one that was made now.
  std::unordered_set<dex::TypeId> given;
  for (const ClassFile& file : compilation.class_files) given.insert(file.type);
  for (size_t i = 0; i < is_helper.size(); ++i) {
    const dex::TypeId type = compilation.files[i].classes[0].cls->type;
    const ProgramClass& item = compilation.classes[compilation.class_numbers[raw(type)] - 1];
    is_helper[i] =
        item.role == ProgramClass::Role::kOrdinary && item.owner != type && !given.contains(type);
  }
  return is_helper;
}

void write_program(Compilation& compilation, StagedFiles& staged) {
  const Options& options = compilation.options;
  const std::vector<OutputFile>& files = compilation.files;
  const bool as_container = options.mode == OutputMode::kContainer && !files.empty();
  const size_t count = as_container ? 1 : files.size();
  std::vector<dex::FileContents> contents;
  contents.reserve(files.size());
  for (const OutputFile& file : files) contents.push_back({file.classes, file.startup_classes});

  FileSink sink(compilation, options.output, OutputKind::kDex, count, staged);
  const std::vector<bool> is_helper = find_helper_files(compilation);
  const dex::WriterOptions for_classes = writer_options(compilation);
  const dex::StringId marker = compilation.symbols.string(helper_marker(compilation));
  dex::WriterOptions for_helpers = for_classes;
  for_helpers.markers = {&marker, 1};
  PerWorker<dex::Writer> class_writers(compilation);
  PerWorker<dex::Writer> helper_writers(compilation);
  compilation.for_each("Write files", count, [&](size_t i, const auto& worker) {
    dex::Writer& writer = is_helper[i]
                              ? helper_writers.get(worker, compilation.symbols, for_helpers)
                              : class_writers.get(worker, compilation.symbols, for_classes);
    // Per-class files share one title, or the timing tree would get thousands of phases.
    const timing::Scope scope =
        worker.timing.scope(options.is_per_class() ? "Per-class file" : files[i].name);
    ByteBuffer bytes = as_container ? writer.write_container(contents, worker.timing)
                                    : writer.write(contents[i], worker.timing);
    worker.timing.time("Save", [&] { sink.add(i, files[i].name, std::move(bytes)); });
  });
  compilation.dex_in_memory = sink.finish(stale_dex_files);
}

/// D8's layout: a DEX file for each class, and two entries that describe them.
ByteBuffer globals_archive(const GlobalsFile& file, dex::Writer& writer, Compilation& compilation) {
  ZipWriter zip;
  zip.add("kind", as_bytes("DEX"));
  zip.add("compilerinfo", as_bytes(fmt::format("dexlab-d8 {}", version())));
  for (const dex::CollectedClass& collected : file.classes) {
    const std::string_view name = dex::internal_name(compilation.symbols[collected.cls->type]);
    zip.add(dex::mutf8_to_utf8(name) + ".global",
            writer.write({{&collected, 1}}, compilation.timing).bytes());
  }
  return zip.finish();
}

void write_globals(Compilation& compilation, const Destination& destination, StagedFiles& staged) {
  const std::string& path = destination.path;
  const std::vector<GlobalsFile>& files = compilation.globals_files;
  dex::Writer writer(compilation.symbols, writer_options(compilation));
  if (!destination.is_memory && !compilation.options.is_per_class() &&
      !classfile::is_directory(path) && !is_archive(path)) {
    check_replaceable(compilation, path, OutputKind::kGlobals);
    // Written even if empty, since a build system will look for it.
    staged.add(
        path,
        globals_archive(files.empty() ? GlobalsFile() : files[0], writer, compilation).bytes());
    return;
  }
  FileSink sink(compilation, destination, OutputKind::kGlobals, files.size(), staged);
  for (size_t i = 0; i < files.size(); ++i) {
    sink.add(i, files[i].name, globals_archive(files[i], writer, compilation));
  }
  compilation.globals_in_memory = sink.finish(stale_globals_files);
}

}  // namespace

void write_output(Compilation& compilation) {
  const Options& options = compilation.options;
  StagedFiles staged;
  write_program(compilation, staged);
  if (options.globals_output) write_globals(compilation, *options.globals_output, staged);
  if (!options.trace_file.empty()) {
    check_trace_file(compilation);
    staged.reserve(options.trace_file);
  }
  const timing::Scope scope = compilation.timing.scope("Rename files");
  compilation.check_inputs_unchanged();
  staged.commit();
}

}  // namespace dexlab::compiler
