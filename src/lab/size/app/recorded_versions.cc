#include "lab/size/app/recorded_versions.h"

#include <algorithm>
#include <array>

#include "formats/android/protobuf.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kBundleDependencies =
    "BUNDLE-METADATA/com.android.tools.build.libraries/dependencies.pb";
constexpr std::string_view kPlayServices = "com.google.android.gms";

/// The common groups that are not named after their package.
constexpr auto kPackagesOfGroups = std::to_array<std::pair<std::string_view, const char*>>({
    {"com.android.support", "android.support"},
    {"com.github.bumptech.glide", "com.bumptech.glide"},
    {"com.google.code.gson", "com.google.gson"},
    {"com.google.dagger", "dagger"},
    {"com.google.guava", "com.google.common"},
    {"com.jakewharton.timber", "timber"},
    {"com.squareup.okhttp3", "okhttp3"},
    {"com.squareup.okio", "okio"},
    {"com.squareup.retrofit2", "retrofit2"},
    {"io.coil-kt", "coil"},
    {"org.jetbrains.kotlin", "kotlin"},
});

std::string property(std::string_view text, std::string_view key) {
  for (const std::string_view line : split_lines(text)) {
    const size_t equals = line.find('=');
    if (equals != kNone && trim(line.substr(0, equals)) == key) {
      return std::string(trim(line.substr(equals + 1)));
    }
  }
  return "";
}

/// Of "androidx.core_core", or of "kotlinx_coroutines_core", which has no group.
Artifact from_version_file(std::string_view stem, std::string_view text) {
  const std::string version(trim(text));
  if (stem.starts_with("kotlinx_")) {
    std::string name(stem);
    std::ranges::replace(name, '_', '-');
    return {"org.jetbrains.kotlinx", name, version};
  }
  const size_t bar = std::min(stem.find('_'), stem.size());
  return {std::string(stem.substr(0, bar)),
          std::string(stem.substr(std::min(bar + 1, stem.size()))), version};
}

/// Google's libraries each leave a file such as play-services-base.properties.
Artifact from_client_file(std::string_view text) {
  const std::string client = property(text, "client");
  std::string group;
  if (client.starts_with("play-services-")) group = kPlayServices;
  if (client.starts_with("firebase-")) group = "com.google.firebase";
  if (client.starts_with("transport-")) group = "com.google.android.datatransport";
  if (client.starts_with("billing")) group = "com.android.billingclient";
  return {group, client, property(text, "version")};
}

/// The field numbers are those of bundletool's app_dependencies.proto.
void add_bundle_dependencies(std::string_view message, std::vector<Artifact>& artifacts) {
  constexpr uint32_t kLibrary = 1;
  constexpr uint32_t kMavenLibrary = 1;
  constexpr uint32_t kGroup = 1;
  constexpr uint32_t kArtifact = 2;
  constexpr uint32_t kVersion = 5;
  android::for_each_field(message, "", [&](const android::ProtoField& library) {
    if (library.number != kLibrary) return;
    Artifact artifact;
    for (const auto& [number, text] : {std::pair(kGroup, &artifact.group),
                                       {kArtifact, &artifact.name},
                                       {kVersion, &artifact.version}}) {
      *text = android::field_at(library.bytes, "", {kMavenLibrary, number}).bytes;
    }
    artifacts.push_back(std::move(artifact));
  });
}

/// Some libraries have published the name of a Gradle task in place of their version.
bool is_version(std::string_view text) {
  constexpr size_t kLongest = 64;
  return !text.empty() && text.size() <= kLongest && text.find_first_of(" \t\r\n") == kNone;
}

}  // namespace

std::vector<Artifact> read_recorded_versions(const ZipReader& archive) {
  constexpr uint64_t kLargestRecord = 4096;
  constexpr std::string_view kMetaInf = "META-INF/";
  constexpr std::string_view kVersionFile = ".version";
  std::vector<Artifact> artifacts;
  Arena arena;
  for (const ZipEntry& entry : archive.entries()) {
    std::string_view path = entry.name;
    if (entry.size > kLargestRecord && path != kBundleDependencies) continue;
    if (const size_t root = path.find("/root/"); root != kNone && root == path.find('/')) {
      path.remove_prefix(path.find('/', root + 1) + 1);
    }
    const auto text = [&] { return as_text(archive.read(entry, arena)); };
    try {
      if (path == kBundleDependencies) {
        add_bundle_dependencies(text(), artifacts);
      } else if (path.starts_with(kMetaInf) && path.ends_with(kVersionFile)) {
        path.remove_prefix(path.rfind('/') + 1);
        path.remove_suffix(kVersionFile.size());
        artifacts.push_back(from_version_file(path, text()));
      } else if (path.starts_with(kMetaInf) && path.ends_with("/pom.properties")) {
        const std::string_view pom = text();
        artifacts.push_back(
            {property(pom, "groupId"), property(pom, "artifactId"), property(pom, "version")});
      } else if (path.ends_with(".properties") && path.find('/') == kNone) {
        artifacts.push_back(from_client_file(text()));
      }
    } catch (const Error&) {
      // The library's bytes are still found by its package; only its version is lost.
    }
  }
  std::erase_if(artifacts, [](const Artifact& artifact) {
    return artifact.group.empty() || !is_version(artifact.version);
  });
  return artifacts;
}

std::vector<std::string> packages_of(const Artifact& artifact) {
  const std::string& group = artifact.group;
  // The word after `prefix`: "coroutines" of "kotlinx-coroutines-core".
  const auto word_after = [&](std::string_view prefix) {
    const std::string rest =
        artifact.name.starts_with(prefix) ? artifact.name.substr(prefix.size()) : artifact.name;
    return rest.substr(0, rest.find('-'));
  };
  for (const auto& [known, package] : kPackagesOfGroups) {
    if (group == known) return {package};
  }
  if (group == "org.jetbrains") return {group + "." + word_after("")};
  if (group == "org.jetbrains.kotlinx") return {"kotlinx." + word_after("kotlinx-")};
  if (group == "com.google.firebase") {
    const std::string word = word_after("firebase-");
    return {word == "common" ? group : group + "." + word};
  }
  if (group == kPlayServices) {
    const std::string word = word_after("play-services-");
    if (word == "base" || word == "basement") return {group};
    return {group + "." + word, group + ".internal." + word};
  }
  return {group};
}

}  // namespace dexlab::size
