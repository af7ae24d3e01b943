#include "lab/size/app/jar_index.h"

#include <algorithm>
#include <filesystem>

#include "formats/android/resource_table.h"
#include "lab/size/app/recorded_versions.h"
#include "lab/size/archive_layout.h"
#include "lab/size/names.h"
#include "support/files/input_files.h"

namespace dexlab::size {
namespace {

namespace fs = std::filesystem;

constexpr size_t kNone = std::string_view::npos;

/// Splits "guava-33.0.0-android" at the first dash that a digit follows.
JarIndex::Jar split_version(std::string stem) {
  constexpr std::string_view kJetified = "jetified-";
  if (stem.starts_with(kJetified)) stem.erase(0, kJetified.size());
  for (size_t dash = 0; (dash = stem.find('-', dash + 1)) != kNone;) {
    if (std::isdigit(static_cast<unsigned char>(stem[dash + 1])) != 0) {
      return {stem.substr(0, dash), stem.substr(dash + 1)};
    }
  }
  return {stem};
}

JarIndex::Jar identify(const fs::path& path, const ZipReader& archive) {
  std::vector<std::string> folders;  // The nearest first.
  for (const fs::path& part : fs::absolute(path).lexically_normal().parent_path()) {
    folders.insert(folders.begin(), part);
  }
  folders.resize(std::max<size_t>(folders.size(), 5));
  // Gradle's cache has files-2.1/GROUP/NAME/VERSION/HASH/FILE.
  if (folders[4] == "files-2.1") return {folders[3] + ":" + folders[2], folders[1]};

  std::string stem = path.stem();
  if (stem == "classes") {
    // A module's own jar is in MODULE/build/..., and an unpacked AAR's in NAME-VERSION/jars.
    const auto build = std::ranges::find(folders, "build");
    stem = folders[0] == "jars" ? folders[1] : folders[0];
    if (folders[0] != "jars" && build < folders.end() - 1) stem = build[1];
  }
  JarIndex::Jar jar = split_version(stem);
  for (const Artifact& artifact : read_recorded_versions(archive)) {
    // A jar may also carry the records of what was shaded into it.
    if (artifact.name != jar.name) continue;
    return {artifact.group + ":" + artifact.name,
            jar.version.empty() ? artifact.version : jar.version};
  }
  return jar;
}

}  // namespace

JarIndex::JarIndex(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    std::error_code reported_on_opening;
    if (fs::is_directory(path, reported_on_opening)) {
      add_folder(path);
    } else {
      add_archive(path);
    }
  }
}

void JarIndex::add_folder(const std::string& path) {
  std::vector<std::string> archives;
  std::vector<std::string> classes;
  std::error_code error;
  for (fs::recursive_directory_iterator next(path, error), end; !error && next != end;
       next.increment(error)) {
    const std::string& file = next->path().native();
    if (file.ends_with(".class")) classes.push_back(next->path().lexically_relative(path));
    if ((has_extension(file, ".jar") || has_extension(file, ".aar")) && next->is_regular_file()) {
      archives.push_back(file);
    }
  }
  if (error) fail("{}: cannot list: {}", path, error.message());
  if (!classes.empty()) jars_.push_back({fs::canonical(path).filename()});
  for (const std::string& file : classes) add_java_entry(file);
  std::ranges::sort(archives);
  for (const std::string& file : archives) add_archive(file);
}

void JarIndex::add_archive(const std::string& path) {
  InputFiles input;
  const Bytes bytes = input.open(path);
  if (!ZipReader::is_zip(bytes)) fail("{}: not a jar or an AAR", path);
  const ZipReader archive(bytes, path);
  jars_.push_back(identify(path, archive));
  const bool is_aar = ArchiveLayout(archive).is_aar();
  for (const ZipEntry& entry : archive.entries()) {
    if (entry.is_directory()) continue;
    if (is_aar) {
      add_aar_entry(archive, entry);
    } else {
      add_java_entry(entry.name);
    }
  }
}

void JarIndex::add_aar_entry(const ZipReader& aar, const ZipEntry& entry) {
  const std::string_view path = entry.name;
  const size_t jar = jars_.size() - 1;
  Arena arena;
  if (is_aar_code(path)) {
    const ZipReader inner(aar.read(entry, arena), aar.origin_of(entry));
    for (const ZipEntry& file : inner.entries()) add_java_entry(file.name);
  } else if (path.starts_with("res/values") && path.ends_with(".xml")) {
    android::ResourceTable values =
        android::read_values_xml(aar.read(entry, arena), aar.origin_of(entry), "");
    for (std::string& name : values.names) resources_.try_emplace(std::move(name), jar);
  } else if (path.starts_with("res/")) {
    resources_.try_emplace(resource_of_path(path).first, jar);
  } else if (path.starts_with("jni/")) {
    files_.try_emplace("lib" + std::string(path.substr(3)), jar);
  } else if (path.starts_with("assets/")) {
    files_.try_emplace(std::string(path), jar);
  }
}

void JarIndex::add_java_entry(std::string_view path) {
  constexpr std::string_view kClass = ".class";
  if (!path.ends_with(kClass)) {
    // Each jar has one, but an APK's is its own.
    if (path != "META-INF/MANIFEST.MF") files_.try_emplace(std::string(path), jars_.size() - 1);
    return;
  }
  std::string name(path.substr(0, path.size() - kClass.size()));
  std::ranges::replace(name, '/', '.');
  classes_.try_emplace(std::move(name), jars_.size() - 1);
}

const JarIndex::Jar* JarIndex::find(const Index& index, const std::string& key) const {
  const auto found = index.find(key);
  return found == index.end() ? nullptr : &jars_[found->second];
}

const JarIndex::Jar* JarIndex::find_class(const std::string& name) const {
  if (classes_.empty()) return nullptr;
  for (std::string source = name; !source.empty(); source = origin_by_name(source)) {
    if (const Jar* jar = find(classes_, source)) return jar;
  }
  return nullptr;
}

const JarIndex::Jar* JarIndex::find_file(const std::string& path) const {
  return find(files_, path);
}

const JarIndex::Jar* JarIndex::find_resource(const std::string& name) const {
  return find(resources_, name);
}

std::pair<std::string, std::string> resource_of_path(std::string_view path) {
  path.remove_prefix(path.find('/') + 1);
  const size_t slash = path.find('/');
  if (slash == kNone) return {"(not in the table)/" + std::string(path), ""};
  const std::string_view folder = path.substr(0, slash);
  const std::string_view file = path.substr(slash, path.find('.', slash) - slash);
  const size_t dash = folder.find('-');
  return {std::string(folder.substr(0, dash)).append(file),
          dash == kNone ? "" : std::string(folder.substr(dash + 1))};
}

}  // namespace dexlab::size
