#include "lab/size/app/dependencies.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lab/common/package_name.h"
#include "lab/size/app/recorded_versions.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string_view::npos;

/// How many parts of a package name a library, by how the package begins. The first that fits
/// applies.
constexpr auto kLibraryDepths = std::to_array<std::pair<std::string_view, int>>({
    {"com.google.android.", 4},
    {"androidx.compose.", 3},
    {"org.apache.", 3},
    {"org.eclipse.", 3},
    {"org.jetbrains.", 3},
    {"io.github.", 3},
    {"com.", 3},
    {"net.", 3},
    {"android.arch.", 2},
    {"android.support.", 2},
    {"androidx.", 2},
    {"dev.", 2},
    {"io.", 2},
    {"javax.", 2},
    {"kotlinx.", 2},
    {"org.", 2},
});

std::string guess_library(std::string_view package) {
  if (package.starts_with('(')) return std::string(package);
  const std::string_view first = package.substr(0, package.find('.'));
  if (first == "j$") return "j$";
  const auto* known = std::ranges::find_if(
      kLibraryDepths, [&](const auto& rule) { return package.starts_with(rule.first); });
  // Two letters are a country's code if a longer name follows.
  const bool is_short = first.size() <= 2;
  const std::string_view rest = package.substr(std::min(first.size() + 1, package.size()));
  if (known == kLibraryDepths.end() && is_short && rest.substr(0, rest.find('.')).size() <= 1) {
    return "(obfuscated packages)";
  }
  int depth = is_short ? 3 : 1;
  if (known != kLibraryDepths.end()) depth = known->second;
  size_t end = 0;
  for (; depth > 0 && end != kNone; --depth) end = package.find('.', end + 1);
  return std::string(package.substr(0, end));
}

/// Whether the file lies in folders that read like a package, as the resources of a jar do.
bool is_java_resource(const AppFile& file) {
  return file.content == Content::kOther && file.entry != nullptr && file.path.find('/') != kNone &&
         std::islower(static_cast<unsigned char>(file.path[0])) != 0;
}

}  // namespace

Dependencies::Dependencies(const Build& build, std::span<const std::string> jars,
                           const std::string& own_package)
    : jars_(jars) {
  for (const JarIndex::Jar& jar : jars_.jars()) {
    if (!jar.version.empty()) versions_[jar.name].insert(jar.version);
  }
  for (const Archive& archive : build.archives()) {
    for (const Artifact& artifact : read_recorded_versions(*archive.reader)) {
      const std::vector<std::string> packages = packages_of(artifact);
      for (const std::string& package : packages) recorded_[package] = packages[0];
      versions_[packages[0]].insert(artifact.version);
    }
  }
  if (!own_package.empty()) recorded_.try_emplace(own_package, own_package);
}

const std::string& Dependencies::of_package(const std::string& package) {
  const auto [entry, is_new] = known_packages_.try_emplace(package);
  if (!is_new) return entry->second;
  for (std::string_view outer = package;; outer = outer.substr(0, outer.rfind('.'))) {
    if (const auto found = recorded_.find(outer); found != recorded_.end()) {
      return entry->second = found->second;
    }
    if (outer.find('.') == kNone) return entry->second = guess_library(package);
  }
}

std::string Dependencies::of_class(const std::string& name) {
  if (name.starts_with('(')) return "(shared overhead)";
  if (const JarIndex::Jar* jar = jars_.find_class(name)) return jar->name;
  return of_package(std::string(package_of(name)));
}

std::string Dependencies::of_resource(const std::string& name) const {
  const JarIndex::Jar* jar = jars_.find_resource(name);
  return jar != nullptr ? jar->name : "(resources)";
}

std::string Dependencies::of_file(const AppFile& file) {
  // The index has an AAR's native libraries where an APK would have them.
  const bool is_jni = file.content == Content::kNativeLibraries && file.path.starts_with("jni/");
  const std::string path = is_jni ? "lib" + file.path.substr(3) : file.path;
  if (const JarIndex::Jar* jar = jars_.find_file(path)) return jar->name;
  if (is_java_resource(file)) {
    std::string package = file.path.substr(0, file.path.rfind('/'));
    std::ranges::replace(package, '/', '.');
    return of_package(package);
  }
  switch (file.content) {
    case Content::kNativeLibraries: return file.path.substr(file.path.rfind('/') + 1);
    case Content::kAssets: return "(assets)";
    case Content::kZip: return "(zip structure)";
    default: return "(other files)";
  }
}

std::string Dependencies::version_of(const std::string& dependency) const {
  const auto found = versions_.find(dependency);
  return found == versions_.end() ? "" : fmt::format("{}", fmt::join(found->second, "/"));
}

}  // namespace dexlab::size
