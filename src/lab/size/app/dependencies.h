// Which dependency each class, file and resource belongs to: by the input jars where they are
// given, else by the libraries that the build records, else by its package.
#pragma once

#include <map>
#include <set>

#include "lab/size/app/app_files.h"
#include "lab/size/app/jar_index.h"

namespace dexlab::size {

class Dependencies {
 public:
  /// `own_package` is the manifest's.
  Dependencies(const Build& build, std::span<const std::string> jars,
               const std::string& own_package);

  std::string of_class(const std::string& name);
  std::string of_resource(const std::string& name) const;
  std::string of_file(const AppFile& file);

  /// Empty if unknown. Several, as of the artifacts of one group, are joined by '/'.
  std::string version_of(const std::string& dependency) const;

 private:
  const std::string& of_package(const std::string& package);

  JarIndex jars_;
  /// From a package, with all inside it, to its dependency.
  std::map<std::string, std::string, std::less<>> recorded_;
  std::map<std::string, std::set<std::string>> versions_;
  std::unordered_map<std::string, std::string> known_packages_;
};

}  // namespace dexlab::size
