#include "compiler/driver/shrink/select_files.h"

#include <set>

#include "compiler/driver/output/resource_folder.h"
#include "compiler/driver/shrink/data_resources.h"
#include "compiler/driver/shrink/shrink_reports.h"
#include "formats/keep_rules/filters.h"
#include "support/error.h"
#include "support/platform/file_system.h"

namespace dexlab::compiler {
namespace {

using classfile::DataFile;
using classfile::Resource;

/// Tells the files that an input directory holds only because the build happens there.
class BuildFiles {
 public:
  BuildFiles(const Compilation& compilation, const std::string& directory)
      : compilation_(compilation) {
    for (const std::string& path : output_paths(compilation.options)) add(path);
    for (const std::string& path : compilation.data_resources->printed_paths) add(path);
    const std::string outer = platform::real_path(directory).value_or(directory) + "/";
    const std::string output = platform::real_path(compilation.options.output.path).value_or("");
    if (output.starts_with(outer)) output_folder_ = output.substr(outer.size()) + "/";
  }

  bool contains(const DataFile& file) const {
    if (file.name == kResourceRecord) return true;
    if (!output_folder_.empty() && file.name.starts_with(output_folder_)) return true;
    const std::optional<FileIdentity> identity = FileIdentity::of(std::string(file.path));
    return identity &&
           (outputs_.contains(*identity) || compilation_.side_inputs.find(*identity) != nullptr);
  }

 private:
  void add(const std::string& path) {
    if (const auto identity = FileIdentity::of(path)) outputs_.insert(*identity);
  }

  const Compilation& compilation_;
  std::set<FileIdentity> outputs_;
  std::string output_folder_;
};

/// macOS adds these to folders and archives.
bool is_finder_metadata(std::string_view name) {
  const std::string_view base = name.substr(name.rfind('/') + 1);
  return base.starts_with("._") || base == ".DS_Store";
}

/// As a filter sees it. A loose file that is an input by itself keeps its path.
std::string_view name_within(const Input& input, const Resource& resource) {
  if (resource.archive != nullptr || resource.name.size() <= input.name.size())
    return resource.name;
  const std::string_view name = resource.name.substr(input.name.size());
  return name.substr(name.starts_with('/') ? 1 : 0);
}

void select_data_files(Compilation& compilation, const Input& input,
                       const keep_rules::FilteredPath& filter) {
  std::vector<DataFile>& files = compilation.data_resources->files;
  size_t& first = compilation.data_resources->selected;
  if (first == files.size()) return;
  std::optional<BuildFiles> build_files;
  if (files[first].archive == nullptr) build_files.emplace(compilation, input.name);
  const auto is_left_out = [&](const DataFile& file) {
    return (!file.is_rules_of_aar && !filter.matches(file.name)) || is_finder_metadata(file.name) ||
           (build_files && build_files->contains(file));
  };
  files.erase(std::remove_if(files.begin() + first, files.end(), is_left_out), files.end());
  for (; first < files.size(); ++first) {
    if (build_files) compilation.inputs.files().watch(std::string(files[first].path));
  }
}

}  // namespace

void select_files(Compilation& compilation, const Input& input, std::vector<Resource>& code,
                  size_t first) {
  const keep_rules::FilteredPath filter{.filter = input.filter};
  select_data_files(compilation, input, filter);
  const auto is_refused = [&](const Resource& resource) {
    return !filter.matches(name_within(input, resource));
  };
  code.erase(std::remove_if(code.begin() + first, code.end(), is_refused), code.end());
  for (const Resource& resource : std::span(code).subspan(first)) {
    if (resource.kind != Resource::Kind::kDex) continue;
    fail(
        "{}: DEX input is not supported when shrinking; give the class files that it was made from",
        resource.origin());
  }
}

}  // namespace dexlab::compiler
