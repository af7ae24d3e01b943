#include "compiler/driver/class_checksums.h"
#include "compiler/driver/compilation.h"
#include "compiler/driver/output/markers.h"
#include "compiler/driver/output/output_guard.h"
#include "compiler/driver/output/resource_archive.h"
#include "compiler/driver/output/resource_folder.h"
#include "compiler/driver/output/stale_files.h"
#include "compiler/driver/reports/reports.h"
#include "compiler/program/api_levels.h"
#include "formats/archive/zip_writer.h"
#include "formats/dex/model/checksums.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/write/writer.h"
#include "support/error.h"
#include "support/files/files.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"

namespace dexlab::compiler {
namespace {

bool is_archive(const std::string& path) {
  return (has_extension(path, ".zip") || has_extension(path, ".jar")) &&
         !classfile::is_directory(path);
}

/// Takes a known number of files, from several threads, to a directory, an archive or memory.
class FileSink {
 public:
  /// `kind` is that of the files. An archive gets the `resources` after them.
  FileSink(Compilation& compilation, const Destination& destination, OutputKind kind, size_t count,
           StagedFiles& staged, std::span<const OutputResource> resources = {})
      : compilation_(compilation),
        path_(destination.path),
        kind_(kind),
        form_(form_of(destination)),
        staged_(staged),
        resources_(resources),
        held_(form_ == Form::kDirectory ? 0 : count),
        deflated_(form_ == Form::kArchive ? count : 0),
        deflaters_(compilation.threads) {
    if (form_ == Form::kArchive) {
      check_replaceable(compilation, path_,
                        kind == OutputKind::kDex ? OutputKind::kDexArchive : kind);
    } else if (form_ == Form::kDirectory && !classfile::is_directory(path_)) {
      if (platform::exists(path_) || has_extension(path_, ".dex")) {
        fail("{}: the output must be a directory, or a .zip or .jar file", path_);
      }
      staged.add_folder(path_);
    }
  }

  void add(size_t position, const std::string& name, ByteBuffer content, unsigned worker = 0) {
    if (form_ == Form::kMemory) {
      held_[position] = {name, std::move(content)};
    } else if (form_ == Form::kArchive) {
      held_[position].name = name;
      deflated_[position] = deflaters_[worker].deflate(content.bytes());
    } else {
      const std::string path = path_ + "/" + name;
      if (compilation_.options.is_per_class()) check_is_no_other_class(path);
      check_replaceable(compilation_, path, kind_);
      staged_.add(path, content.bytes());
    }
  }

  bool is_directory() const { return form_ == Form::kDirectory; }

  /// Returns the files if the destination is memory, and otherwise none.
  std::vector<MemoryFile> finish(std::vector<std::string> (*find_stale)(const Compilation&)) {
    if (form_ == Form::kMemory) return std::move(held_);
    if (form_ == Form::kArchive) {
      ZipWriter zip;
      for (size_t i = 0; i < held_.size(); ++i) zip.add_deflated(held_[i].name, deflated_[i]);
      const std::string comment = add_resources(compilation_, resources_, zip);
      staged_.add(path_, zip.finish(comment).bytes());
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

  Compilation& compilation_;
  const std::string& path_;
  const OutputKind kind_;
  const Form form_;
  StagedFiles& staged_;
  const std::span<const OutputResource> resources_;
  std::vector<MemoryFile> held_;
  std::vector<DeflatedEntry> deflated_;
  std::vector<Deflater> deflaters_;
};

dex::WriterOptions writer_options(const Compilation& compilation,
                                  std::span<const dex::StringId> markers) {
  return {.version = compilation.needs_version_40 ? 40 : dex_version_for(compilation.min_api),
          .share_code = compilation.min_api >= kSharedCodeApi,
          .markers = markers,
          .threads = compilation.threads};
}

/// Whether the file holds only a helper that this compile made.
bool is_helper_file(const Compilation& compilation, const OutputFile& file) {
  if (compilation.options.mode != OutputMode::kFilePerClass) return false;
  const dex::TypeId type = file.classes[0].cls->type;
  const ProgramClass& item = compilation.classes[*compilation.position_of(type)];
  return item.role == ProgramClass::Role::kOrdinary && item.is_helper();
}

std::vector<MemoryFile> in_memory(std::span<const OutputResource> resources) {
  std::vector<MemoryFile> files;
  for (const OutputResource& resource : resources) {
    Arena arena;
    files.emplace_back(MemoryFile{resource.name}).content.append(resource.load(arena));
  }
  return files;
}

/// A large file takes twice its size in memory to write, and can keep several threads busy. So only
/// a few are written in each round, while those of the round before are sealed and saved.
void write_in_rounds(Compilation& compilation, std::span<const dex::FileContents> contents,
                     const dex::WriterOptions& options,
                     FunctionRef<void(size_t, ByteBuffer, const Compilation::Worker&)> save) {
  const size_t width = std::max(compilation.threads / 2, 1U);
  std::vector<std::optional<dex::Writer>> writers(width);
  std::vector<ByteBuffer> unsealed(contents.size());
  for (size_t saved = 0, begun = 0; saved < contents.size();) {
    const size_t end = std::min(begun + width, contents.size());
    compilation.for_each("Write files", end - saved, [&](size_t task, const auto& worker) {
      const size_t i = saved + task;
      const timing::Scope scope = worker.timing.scope(compilation.files[i].name);
      if (i < begun) {
        worker.timing.time("Write header", [&] {
          dex::seal({unsealed[i].data(), unsealed[i].size()});
        });
        return save(i, std::move(unsealed[i]), worker);
      }
      std::optional<dex::Writer>& writer = writers[i % width];
      if (!writer) writer.emplace(compilation.symbols, options);
      unsealed[i] = writer->write_unsealed(contents[i], worker.timing);
      if (i + width >= contents.size()) writer.reset();
    });
    saved = std::exchange(begun, end);
  }
}

void write_program(Compilation& compilation, StagedFiles& staged) {
  const Options& options = compilation.options;
  const std::vector<OutputFile>& files = compilation.files;
  const bool as_container = options.mode == OutputMode::kContainer && !files.empty();
  const size_t count = as_container ? 1 : files.size();
  std::vector<dex::FileContents> contents;
  contents.reserve(files.size());
  for (const OutputFile& file : files) {
    contents.push_back(
        {file.classes, file.startup_classes, checksums_string(compilation, file.classes)});
  }

  const std::vector<OutputResource> resources = output_resources(compilation);
  FileSink sink(compilation, options.output, OutputKind::kDex, count, staged, resources);
  if (options.shrink && sink.is_directory()) stage_resources(compilation, resources, staged);
  if (options.output.is_memory) compilation.result.resource_files = in_memory(resources);
  const std::vector<dex::StringId> markers = output_markers(compilation);
  const dex::StringId marker = compilation.symbols.string(helper_marker(compilation));
  const dex::WriterOptions for_classes = writer_options(compilation, markers);
  const dex::WriterOptions for_helpers = writer_options(compilation, {&marker, 1});
  std::vector<WrittenFile> written(options.build_metadata_output ? count : 0);
  const auto save = [&](size_t i, ByteBuffer bytes, const Compilation::Worker& worker) {
    if (!written.empty()) written[i] = describe_written(files[i], bytes.bytes());
    worker.timing.time("Save", [&] { sink.add(i, files[i].name, std::move(bytes), worker.index); });
  };
  if (options.is_per_class()) {
    PerWorker<dex::Writer> class_writers(compilation);
    PerWorker<dex::Writer> helper_writers(compilation);
    compilation.for_each("Write files", count, [&](size_t i, const auto& worker) {
      const bool is_helper = is_helper_file(compilation, files[i]);
      if (is_helper && sink.is_directory()) {
        check_companion_is_kept(compilation, files[i], options.output.path + "/" + files[i].name);
      }
      dex::Writer& writer = is_helper ? helper_writers.get(worker, compilation.symbols, for_helpers)
                                      : class_writers.get(worker, compilation.symbols, for_classes);
      // They share one title, or the timing tree would get thousands of phases.
      const timing::Scope scope = worker.timing.scope("Per-class file");
      save(i, writer.write(contents[i], worker.timing), worker);
    });
  } else if (as_container) {
    compilation.for_each("Write files", 1, [&](size_t, const auto& worker) {
      const timing::Scope scope = worker.timing.scope(files[0].name);
      dex::Writer writer(compilation.symbols, for_classes);
      save(0, writer.write_container(contents, worker.timing), worker);
    });
  } else {
    write_in_rounds(compilation, contents, for_classes, save);
  }
  compilation.result.dex_files = sink.finish(stale_dex_files);
  if (options.build_metadata_output) {
    compilation.result.reports.build_metadata = build_metadata_json(compilation, written);
  }
}

/// Writes D8's layout: a DEX file for each class, and an entry that gives their kind. D8 adds its
/// version in an entry that must match if it is there, so without that every D8 can read the file.
class GlobalsWriter {
 public:
  explicit GlobalsWriter(Compilation& compilation)
      : compilation_(compilation), markers_(output_markers(compilation)) {
    for (const GlobalsFile& file : compilation.globals_files) {
      for (const dex::CollectedClass& collected : file.classes) {
        checksums_[collected.cls] = checksums_string(compilation, {&collected, 1});
      }
    }
    writer_.emplace(compilation.symbols, writer_options(compilation, markers_));
  }

  ByteBuffer archive_of(const GlobalsFile& file) {
    ZipWriter zip;
    zip.add("kind", as_bytes("DEX"));
    for (const dex::CollectedClass& collected : file.classes) {
      const std::string_view name = dex::internal_name(compilation_.symbols[collected.cls->type]);
      const dex::FileContents contents{{&collected, 1}, 0, checksums_[collected.cls]};
      zip.add(dex::mutf8_to_utf8(name) + ".global",
              writer_->write(contents, compilation_.timing).bytes());
    }
    return zip.finish();
  }

 private:
  Compilation& compilation_;
  const std::vector<dex::StringId> markers_;
  std::unordered_map<const dex::Class*, dex::StringId> checksums_;
  /// Made last, since it must know every string.
  std::optional<dex::Writer> writer_;
};

void write_globals(Compilation& compilation, const Destination& destination, StagedFiles& staged) {
  const std::string& path = destination.path;
  const std::vector<GlobalsFile>& files = compilation.globals_files;
  GlobalsWriter writer(compilation);
  if (!destination.is_memory && !compilation.options.is_per_class() &&
      !classfile::is_directory(path) && !is_archive(path)) {
    check_replaceable(compilation, path, OutputKind::kGlobals);
    // Written even if empty, since a build system will look for it.
    staged.add(path, writer.archive_of(files.empty() ? GlobalsFile() : files[0]).bytes());
    return;
  }
  FileSink sink(compilation, destination, OutputKind::kGlobals, files.size(), staged);
  for (size_t i = 0; i < files.size(); ++i) {
    sink.add(i, files[i].name, writer.archive_of(files[i]));
  }
  compilation.result.globals_files = sink.finish(stale_globals_files);
}

}  // namespace

void write_output(Compilation& compilation) {
  const Options& options = compilation.options;
  // Writing is the peak of memory, and needs none of these. A small job would only lose time.
  constexpr size_t kFewClasses = 200;
  if (compilation.classes.size() > kFewClasses) {
    compilation.inputs.files().release_pages();
    compilation.class_path.files().release_pages();
  }
  StagedFiles staged;
  write_program(compilation, staged);
  if (options.globals_output) write_globals(compilation, *options.globals_output, staged);
  stage_reports(compilation, staged);
  if (!options.trace_file.empty()) {
    check_trace_file(compilation);
    staged.reserve(options.trace_file);
  }
  const timing::Scope scope = compilation.timing.scope("Rename files");
  compilation.check_inputs_unchanged();
  staged.commit();
}

}  // namespace dexlab::compiler
