#include "classfile/inputs.h"

#include <sys/stat.h>

#include <filesystem>
#include <optional>

#include "classfile/reader.h"
#include "dex/file.h"
#include "support/files.h"

namespace dexlab::classfile {
namespace {

/// `name` is relative to the archive or directory.
std::optional<Resource::Kind> kind_by_name(std::string_view name) {
  // Android has neither modules nor multi-release jars; macOS puts its own "._" files into zips.
  const std::string_view base = name.substr(name.rfind('/') + 1);
  if (name.starts_with("META-INF/") || base == "module-info.class" || base.starts_with("._")) {
    return std::nullopt;
  }
  if (name.ends_with(".class")) return Resource::Kind::kClass;
  if (name.ends_with(".dex")) return Resource::Kind::kDex;
  return std::nullopt;
}

struct LooseFile {
  std::string path;
  std::string relative_path;
  uint64_t size;
};

/// Sorted, so that the file system's order reaches no message.
std::vector<LooseFile> list_files(const std::string& directory) {
  namespace fs = std::filesystem;
  std::vector<LooseFile> files;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
             directory, fs::directory_options::follow_directory_symlink)) {
      if (!entry.is_regular_file()) continue;
      files.push_back(
          {entry.path(), entry.path().lexically_relative(directory), entry.file_size()});
    }
  } catch (const fs::filesystem_error& error) {
    fail("{}: cannot list: {}", directory, error.code().message());
  }
  std::ranges::sort(files, {}, &LooseFile::path);
  return files;
}

/// Which entries of an archive are its code.
enum class Packaging : uint8_t { kPlain, kApk, kBundle, kAar };

bool is_jar_of_aar(const ZipEntry& entry) {
  return entry.name == "classes.jar" ||
         (entry.name.starts_with("libs/") && entry.name.ends_with(".jar"));
}

Packaging packaging_of(const ZipReader& archive) {
  if (archive.find("BundleConfig.pb") != nullptr) return Packaging::kBundle;
  const bool has_manifest = archive.find("AndroidManifest.xml") != nullptr;
  if (has_manifest && archive.find("classes.dex") != nullptr) return Packaging::kApk;
  // android.jar has a manifest too, and any jar may have another among its resources.
  const bool is_aar = (has_manifest || archive.find("classes.jar") != nullptr) &&
                      std::ranges::none_of(archive.entries(), [](const ZipEntry& entry) {
                        return kind_by_name(entry.name) && !entry.name.starts_with("assets/");
                      });
  return is_aar ? Packaging::kAar : Packaging::kPlain;
}

bool is_code(Packaging packaging, std::string_view name, Resource::Kind kind) {
  switch (packaging) {
    case Packaging::kApk: return dex::multidex_number(name) != 0;
    case Packaging::kBundle: {
      const std::string_view in_module = name.substr(name.find('/') + 1);
      return in_module.starts_with("dex/") && dex::multidex_number(in_module.substr(4)) != 0;
    }
    case Packaging::kAar: return false;
    case Packaging::kPlain: break;
  }
  return kind == Resource::Kind::kClass || !name.starts_with("assets/");
}

}  // namespace

bool is_directory(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::string Resource::origin() const {
  return archive != nullptr ? archive->origin_of(*entry) : std::string(name);
}

Bytes Resource::load(Arena& arena) const {
  if (archive != nullptr) return archive->read(*entry, arena);
  // A copy, not a mapping: a process may have fewer mappings than a program has classes.
  return arena.copy(MappedFile(std::string(name)).bytes());
}

void Inputs::scan(const std::string& path, std::vector<Resource>& into) {
  if (is_directory(path)) {
    for (const LooseFile& file : list_files(path)) {
      if (const auto kind = kind_by_name(file.relative_path)) {
        into.push_back({*kind, nullptr, nullptr, arena_.copy_text(file.path), file.size});
      }
    }
    return;
  }

  MappedFile file(path);
  const Bytes bytes = file.bytes();
  if (bytes.empty()) fail("{}: the file is empty", path);
  if (has_class_magic(bytes) || dex::has_dex_magic(bytes)) {
    if (path == "module-info.class" || path.ends_with("/module-info.class")) return;
    into.push_back({has_class_magic(bytes) ? Resource::Kind::kClass : Resource::Kind::kDex, nullptr,
                    nullptr, arena_.copy_text(path), bytes.size()});
    return;
  }
  if (!ZipReader::is_zip(bytes)) fail("{}: not a DEX file, a class file or a zip archive", path);
  files_.push_back(std::move(file));
  scan_archive(begin_archive(bytes, path), into);
}

const ZipReader& Inputs::begin_archive(Bytes bytes, const std::string& path) {
  outermost_ = &archives_.emplace_back(bytes, path);
  wanted_bytes_ = 0;
  return *outermost_;
}

void Inputs::want(const ZipEntry& entry) {
  wanted_bytes_ += std::min(entry.size, ZipReader::kMaxEntrySize);
  outermost_->check_expansion(wanted_bytes_);
}

const ZipReader& Inputs::open_archive(const std::string& path) {
  return begin_archive(files_.emplace_back(path).bytes(), path);
}

const ZipReader& Inputs::open_nested(const ZipReader& outer, const ZipEntry& entry) {
  want(entry);
  return archives_.emplace_back(outer.read(entry, arena_), outer.origin_of(entry));
}

void Inputs::scan_archive(const ZipReader& archive, std::vector<Resource>& into) {
  const auto add_entries = [&](const ZipReader& zip, Packaging packaging) {
    for (const ZipEntry& entry : zip.entries()) {
      const auto kind = kind_by_name(entry.name);
      if (kind && is_code(packaging, entry.name, *kind)) {
        want(entry);
        into.push_back({*kind, &zip, &entry, entry.name, entry.size});
      }
    }
  };
  const Packaging packaging = packaging_of(archive);
  add_entries(archive, packaging);
  if (packaging != Packaging::kAar) return;
  for (const ZipEntry& entry : archive.entries()) {
    if (is_jar_of_aar(entry)) add_entries(open_nested(archive, entry), Packaging::kPlain);
  }
}

void Inputs::scan_globals(const std::string& path, std::vector<Resource>& into) {
  if (!is_directory(path)) {
    scan_globals(open_archive(path), true, into);
    return;
  }
  for (const LooseFile& file : list_files(path)) {
    if (file.path.ends_with(".globals")) scan_globals(open_archive(file.path), false, into);
  }
}

void Inputs::scan_globals(const ZipReader& archive, bool may_nest, std::vector<Resource>& into) {
  for (const ZipEntry& entry : archive.entries()) {
    if (entry.name.ends_with(".global")) {
      want(entry);
      into.push_back({Resource::Kind::kDex, &archive, &entry, entry.name, entry.size});
    } else if (may_nest && entry.name.ends_with(".globals")) {
      scan_globals(open_nested(archive, entry), false, into);
    } else if (!entry.is_directory() && entry.name != "kind" && entry.name != "compilerinfo") {
      fail("{}: not a file of global synthetics: it has the entry {}", archive.origin(),
           entry.name);
    }
  }
}

}  // namespace dexlab::classfile
