// Which of the jars and AARs that went into a build holds each class, file and resource.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/archive/zip_reader.h"

namespace dexlab::size {

class JarIndex {
 public:
  struct Jar {
    /// Without its version: "androidx.core:core", or "guava" if the group is unknown.
    std::string name;
    std::string version;
  };

  /// `paths` are jars, AARs, and folders of them or of classes. The first to hold a name has it.
  explicit JarIndex(std::span<const std::string> paths);

  const std::vector<Jar>& jars() const { return jars_; }
  /// Each returns null if no jar has it. A class that a compiler made goes with its source.
  const Jar* find_class(const std::string& name) const;
  /// By its path in an APK.
  const Jar* find_file(const std::string& path) const;
  /// Such as "string/app_name".
  const Jar* find_resource(const std::string& name) const;

 private:
  using Index = std::unordered_map<std::string, size_t>;

  void add_folder(const std::string& path);
  void add_archive(const std::string& path);
  void add_aar_entry(const ZipReader& aar, const ZipEntry& entry);
  void add_java_entry(std::string_view path);
  const Jar* find(const Index& index, const std::string& key) const;

  std::vector<Jar> jars_;
  Index classes_;
  Index files_;
  Index resources_;
};

/// The name and the configuration that a path such as "res/drawable-hdpi/icon.9.png" stands for.
std::pair<std::string, std::string> resource_of_path(std::string_view path);

}  // namespace dexlab::size
