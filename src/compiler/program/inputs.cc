#include "compiler/program/inputs.h"

#include <optional>

#include "formats/classfile/read/reader.h"
#include "formats/dex/read/file.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"

namespace dexlab::classfile {
namespace {

bool is_archive_name(std::string_view name) {
  return std::ranges::any_of(std::array{".jar", ".zip", ".aar", ".apk", ".aab"},
                             [&](const char* extension) { return has_extension(name, extension); });
}

struct LooseFile {
  std::string path;
  std::string relative_path;
};

/// Sorted, so that the file system's order reaches no message.
std::vector<LooseFile> list_files(const std::string& directory) {
  const std::string top = resolve_path(directory, "");
  std::vector<LooseFile> files;
  for (std::vector<std::string> open = {""}; !open.empty();) {
    const std::string folder = std::move(open.back());
    open.pop_back();
    const auto entries = platform::list_folder(top + folder);
    if (!entries) fail_with_errno(directory, "list");
    for (const platform::FolderEntry& entry : *entries) {
      const std::string name = folder + entry.name;
      if (entry.is_folder) {
        open.push_back(name + "/");
      } else {
        files.push_back({top + name, name});
      }
    }
  }
  std::ranges::sort(files, {}, &LooseFile::path);
  return files;
}

/// Which entries of an archive are its code.
enum class Packaging : uint8_t {
  kPlain,
  kApk,
  kBundle,
  kAar,
  /// It has an AAR's jars and also code of its own. Either may be what was meant, so both are read.
  kAarAndJar,
};

bool is_jar_of_aar(const ZipEntry& entry) {
  return entry.name == "classes.jar" ||
         (entry.name.starts_with("libs/") && entry.name.ends_with(".jar"));
}

/// Where an app keeps files that it reads as data, whatever their names.
bool is_data(std::string_view name) {
  return name.starts_with("assets/") || name.starts_with("res/");
}

bool is_part_of_aar(const ZipEntry& entry) {
  return is_jar_of_aar(entry) || entry.name == "proguard.txt";
}

std::string_view inside_module(std::string_view name) { return name.substr(name.find('/') + 1); }

/// A jar may have a manifest, a DEX file or another jar among its resources, so its class files
/// decide.
Packaging packaging_of(const ZipReader& archive) {
  const bool is_bundle = archive.find("BundleConfig.pb") != nullptr;
  const bool has_manifest = archive.find("AndroidManifest.xml") != nullptr;
  if (!is_bundle && !has_manifest && archive.find("classes.jar") == nullptr) {
    return Packaging::kPlain;
  }
  bool has_class = false;
  bool has_class_among_data = false;
  bool has_dex = false;
  for (const ZipEntry& entry : archive.entries()) {
    const std::string_view name = is_bundle ? inside_module(entry.name) : entry.name;
    const auto kind = kind_by_name(entry.name);
    if (!kind) continue;
    const bool is_class = kind == Resource::Kind::kClass;
    if (is_data(name) || (is_bundle && name.starts_with("root/"))) {
      has_class_among_data |= is_class;
    } else {
      (is_class ? has_class : has_dex) = true;
    }
  }
  if (is_bundle) return has_class ? Packaging::kPlain : Packaging::kBundle;
  // Only an app has compiled resources.
  const bool is_apk =
      has_manifest && archive.find("classes.dex") != nullptr &&
      (archive.find("classes.jar") == nullptr || archive.find("resources.arsc") != nullptr);
  if (is_apk) return has_class ? Packaging::kPlain : Packaging::kApk;
  if (std::ranges::any_of(archive.entries(), is_jar_of_aar)) {
    return has_class || has_dex ? Packaging::kAarAndJar : Packaging::kAar;
  }
  // With no other code, "res" and "assets" may well be the names of packages.
  return has_class || has_dex || has_class_among_data ? Packaging::kPlain : Packaging::kAar;
}

bool is_code(Packaging packaging, std::string_view name, Resource::Kind kind) {
  switch (packaging) {
    case Packaging::kApk: return dex::multidex_number(name) != 0;
    case Packaging::kBundle: {
      const std::string_view in_module = inside_module(name);
      return in_module.starts_with("dex/") && dex::multidex_number(in_module.substr(4)) != 0;
    }
    case Packaging::kAar: return false;
    case Packaging::kAarAndJar: return kind == Resource::Kind::kClass || !is_data(name);
    case Packaging::kPlain: break;
  }
  return kind == Resource::Kind::kClass || !name.starts_with("assets/");
}

}  // namespace

std::optional<Resource::Kind> kind_by_name(std::string_view name) {
  // Android has neither modules nor multi-release jars; macOS puts its own "._" files into zips.
  const auto begins_base_name = [&](size_t at) {
    return (at == 0 || name[at - 1] == '/') && name.find('/', at) == std::string_view::npos;
  };
  constexpr std::string_view kModule = "module-info.class";
  if (name.starts_with("META-INF/") ||
      (name.ends_with(kModule) && begins_base_name(name.size() - kModule.size()))) {
    return std::nullopt;
  }
  // A long class path has a million names, so this avoids searching each backwards for its last
  // slash.
  for (size_t dot = name.find("._"); dot != std::string_view::npos;
       dot = name.find("._", dot + 1)) {
    if (begins_base_name(dot)) return std::nullopt;
  }
  if (name.ends_with(".class") || has_extension(name, ".class")) return Resource::Kind::kClass;
  if (has_extension(name, ".dex")) return Resource::Kind::kDex;
  return std::nullopt;
}

bool suggests_packaging(const ZipEntry& entry) {
  return entry.name == "BundleConfig.pb" || is_jar_of_aar(entry);
}

bool is_directory(const std::string& path) { return platform::is_folder(path); }

std::string Resource::origin() const {
  return archive != nullptr ? archive->origin_of(*entry) : std::string(name);
}

Bytes Resource::load(Arena& arena) const {
  if (archive != nullptr) return archive->read(*entry, arena);
  return content.empty() ? read_file(std::string(name), arena) : stable_copy(content, arena);
}

std::string DataFile::origin() const {
  return archive != nullptr ? archive->origin_of(*entry) : std::string(path);
}

Bytes DataFile::load(Arena& arena) const {
  return archive != nullptr ? archive->read(*entry, arena) : read_file(std::string(path), arena);
}

void Inputs::add_data(const ZipReader& archive, const ZipEntry& entry, bool is_of_aar) {
  if (is_of_aar ? entry.name != "proguard.txt" : has_extension(entry.name, ".class")) return;
  want(entry);
  data_->push_back(
      {entry.name, outermost_->origin(), archive.origin(), &archive, &entry, {}, is_of_aar});
}

void Inputs::warn_of_unread(const std::string& path, std::string_view name) {
  warnings_.push_back(
      fmt::format("{}: {} is not read; give it as an input of its own if it is code", path, name));
}

void Inputs::scan_directory(const std::string& path, std::vector<Resource>& into) {
  const size_t before = into.size();
  const std::vector<LooseFile> files = list_files(path);
  const std::string_view input = arena_.copy_text(path);
  for (const LooseFile& file : files) {
    if (const auto kind = kind_by_name(file.relative_path)) {
      // A broken link is kept, so that loading it says what is wrong.
      const uint64_t size = files_.watch(file.path).value_or(0);
      into.push_back({*kind, nullptr, nullptr, arena_.copy_text(file.path), size});
    } else if (data_ != nullptr && !has_extension(file.path, ".class")) {
      data_->push_back({arena_.copy_text(file.relative_path), input, input, nullptr, nullptr,
                        arena_.copy_text(file.path)});
    }
  }
  if (into.size() != before) return;
  const auto archive = std::ranges::find_if(files, is_archive_name, &LooseFile::relative_path);
  if (archive != files.end()) warn_of_unread(path, archive->relative_path);
}

void Inputs::scan(const std::string& path, std::vector<Resource>& into, CodeEntries entries) {
  if (entries == CodeEntries::kByKind && is_directory(path)) {
    scan_directory(path, into);
    return;
  }
  scan(path, files_.open(path), into, entries);
}

void Inputs::scan(const std::string& name, Bytes bytes, std::vector<Resource>& into,
                  CodeEntries entries) {
  if (bytes.empty()) fail("{}: the file is empty", name);
  if (entries != CodeEntries::kByKind) {
    if (!ZipReader::is_zip(bytes)) fail("{}: not a zip archive", name);
    scan_entries(begin_archive(bytes, name), entries, into);
    return;
  }
  if (has_class_magic(bytes) || dex::has_dex_magic(bytes)) {
    if (name_of(name) == "module-info.class") return;
    into.push_back({has_class_magic(bytes) ? Resource::Kind::kClass : Resource::Kind::kDex, nullptr,
                    nullptr, arena_.copy_text(name), bytes.size(), bytes});
    return;
  }
  if (!ZipReader::is_zip(bytes)) fail("{}: not a DEX file, a class file or a zip archive", name);
  scan_archive(begin_archive(bytes, name), into);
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
  return begin_archive(files_.open(path), path);
}

const ZipReader& Inputs::open_nested(const ZipReader& outer, const ZipEntry& entry) {
  want(entry);
  return archives_.emplace_back(outer.read(entry, arena_), outer.origin_of(entry));
}

void Inputs::scan_entries(const ZipReader& archive, CodeEntries entries,
                          std::vector<Resource>& into) {
  for (const ZipEntry& entry : archive.entries()) {
    const auto kind = kind_by_name(entry.name);
    if (!kind || (kind == Resource::Kind::kDex && entries == CodeEntries::kClassFiles)) continue;
    want(entry);
    into.push_back({*kind, &archive, &entry, entry.name, entry.size});
  }
}

void Inputs::scan_archive(const ZipReader& archive, std::vector<Resource>& into) {
  const auto add_entries = [&](const ZipReader& zip, Packaging packaging) {
    for (const ZipEntry& entry : zip.entries()) {
      const auto kind = kind_by_name(entry.name);
      if (kind && is_code(packaging, entry.name, *kind)) {
        want(entry);
        into.push_back({*kind, &zip, &entry, entry.name, entry.size});
      } else if (data_ != nullptr) {
        add_data(zip, entry,
                 packaging == Packaging::kAar ||
                     (packaging == Packaging::kAarAndJar && is_part_of_aar(entry)));
      }
    }
  };
  const size_t before = into.size();
  const Packaging packaging = packaging_of(archive);
  add_entries(archive, packaging);
  const bool has_code = into.size() != before;
  const auto seems_to_be_code = [&](std::string_view name) {
    if (packaging == Packaging::kApk && kind_by_name(name)) {
      return !is_data(name) && dex::multidex_number(name) == 0;
    }
    return name == "classes.jar" || (!has_code && is_archive_name(name));
  };
  for (const ZipEntry& entry : archive.entries()) {
    if (packaging == Packaging::kAar || packaging == Packaging::kAarAndJar) {
      if (is_jar_of_aar(entry)) add_entries(open_nested(archive, entry), Packaging::kPlain);
    } else if (seems_to_be_code(entry.name)) {
      warn_of_unread(archive.origin(), entry.name);
      return;
    }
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

void Inputs::scan_globals(const std::string& name, Bytes bytes, std::vector<Resource>& into) {
  scan_globals(begin_archive(bytes, name), true, into);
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
