#include "lab/bench/workloads/class_files.h"

#include <algorithm>

#include "formats/archive/zip_reader.h"
#include "formats/archive/zip_writer.h"
#include "support/files/files.h"
#include "support/files/mapped_file.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

bool is_selected(std::string_view entry, const Words& packages) {
  if (!entry.ends_with(".class") || entry.starts_with("META-INF/") ||
      entry.ends_with("module-info.class")) {
    return false;
  }
  return packages.empty() || std::ranges::any_of(packages, [&](std::string folder) {
           std::ranges::replace(folder, '.', '/');
           return entry.starts_with(folder.ends_with('/') ? folder : folder + '/');
         });
}

}  // namespace

std::vector<ClassFile> extract_classes(const Words& archives, const Words& packages,
                                       const fs::path& folder) {
  std::vector<ClassFile> classes;
  for (const std::string& archive : archives) {
    const MappedFile file(archive);
    if (!ZipReader::is_zip(file.bytes())) {
      fail("{}: an incremental benchmark needs jars or class folders", archive);
    }
    const ZipReader zip(file.bytes(), archive);
    Arena arena;
    for (const ZipEntry& entry : zip.entries()) {
      if (!is_selected(entry.name, packages)) continue;
      // An entry's own name could lead out of the folder, or be too long for a file's.
      const fs::path path = folder / fmt::format("{}.class", classes.size());
      write_file(path, as_text(zip.read(entry, arena)));
      classes.push_back({std::string(entry.name), path});
      arena.reset();
    }
  }
  std::ranges::stable_sort(classes, {}, &ClassFile::name);
  return classes;
}

int shard_of(std::string_view class_name, int shards) {
  const size_t slash = class_name.rfind('/');
  uint32_t hash = 0;
  for (const unsigned char c : class_name.substr(0, slash == std::string_view::npos ? 0 : slash)) {
    hash = (31 * hash) + c;
  }
  return std::abs(static_cast<int32_t>(hash) % shards);
}

bool has_entry(const Words& archives, std::string_view name) {
  return std::ranges::any_of(archives, [&](const std::string& archive) {
    const MappedFile file(archive);
    return ZipReader::is_zip(file.bytes()) &&
           ZipReader(file.bytes(), archive).find(name) != nullptr;
  });
}

void pack_folder(const fs::path& folder, const fs::path& jar) {
  ZipWriter zip;
  bool is_empty = true;
  for (const fs::path& file : files_under(folder)) {
    if (file.extension() != ".class" && file.extension() != ".dex") continue;
    zip.add(file.lexically_relative(folder).native(), MappedFile(file).bytes());
    is_empty = false;
  }
  if (is_empty) fail("{}: there are no class or DEX files in this folder", folder.string());
  write_file(jar, as_text(zip.finish().bytes()));
}

std::vector<fs::path> files_under(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace dexlab::bench
