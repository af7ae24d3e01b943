#include "compiler/driver/output/stale_files.h"

#include <filesystem>
#include <map>
#include <set>

#include "compiler/driver/output/markers.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/read/file.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

namespace fs = std::filesystem;

/// The names of the files in a folder that `is_wanted`, sorted.
std::set<std::string> names_in(const std::string& folder,
                               FunctionRef<bool(const std::string&)> is_wanted) {
  std::set<std::string> names;
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    const std::string name = next->path().filename();
    if (std::error_code unknown; is_wanted(name) && !next->is_directory(unknown)) {
      names.insert(name);
    }
  }
  if (error) fail("{}: cannot list: {}", folder, error.message());
  return names;
}

/// "B" for "B$-CC.dex", "B$-0.dex" and "B-IA.dex", as desugaring names a class's helpers; else
/// nothing.
std::string owner_of_helper(std::string_view name) {
  constexpr std::string_view kNestSuffix = "-IA.dex";
  if (name.ends_with(kNestSuffix)) {
    return std::string(name.substr(0, name.size() - kNestSuffix.size()));
  }
  const size_t mark = name.rfind("$-");
  if (mark == std::string_view::npos || !name.ends_with(".dex")) return {};
  return std::string(name.substr(0, mark));
}

bool is_marked_as_helper(const std::string& path) {
  Arena arena;
  const Bytes bytes = read_file(path, arena);
  if (!dex::has_dex_magic(bytes)) return false;
  const dex::DexFile file = dex::DexFile::open(bytes, path, arena).at(0);
  for (uint32_t i = 0; i < file.string_ids().size(); ++i) {
    if (is_helper_marker(file.string(i))) return true;
  }
  return false;
}

std::vector<std::string> stale_helpers(const Compilation& compilation) {
  std::map<std::string, std::set<std::string>> compiled_by_package;
  for (const ClassFile& file : compilation.class_files) {
    const std::string name = dex::mutf8_to_utf8(dex::internal_name(compilation.symbols[file.type]));
    const size_t split = name.rfind('/') + 1;
    compiled_by_package[name.substr(0, split)].insert(name.substr(split));
  }
  std::set<std::string_view> written;
  for (const OutputFile& file : compilation.files) written.insert(file.name);

  std::vector<std::string> stale;
  for (const auto& group : compiled_by_package) {
    const std::string folder = compilation.options.output.path + "/" + group.first;
    const auto is_stale = [&](const std::string& name) {
      return group.second.contains(owner_of_helper(name)) &&
             !written.contains(group.first + name) && is_marked_as_helper(folder + name);
    };
    for (const std::string& name : names_in(folder, is_stale)) stale.push_back(folder + name);
  }
  return stale;
}

}  // namespace

std::vector<std::string> stale_dex_files(const Compilation& compilation) {
  const Options& options = compilation.options;
  if (options.is_per_class()) return stale_helpers(compilation);
  const size_t written = options.mode == OutputMode::kContainer
                             ? std::min<size_t>(compilation.files.size(), 1)
                             : compilation.files.size();
  const auto is_stale = [&](const std::string& name) {
    return dex::multidex_number(name) > written;
  };
  std::vector<std::string> stale;
  for (const std::string& name : names_in(options.output.path, is_stale)) {
    stale.push_back(options.output.path + "/" + name);
  }
  return stale;
}

std::vector<std::string> stale_globals_files(const Compilation& compilation) {
  const Options& options = compilation.options;
  std::set<std::string> names;
  if (options.is_per_class()) {
    for (const OutputFile& file : compilation.files) {
      names.insert(fs::path(file.name).replace_extension(".globals"));
    }
  } else {
    names.insert("classes.globals");
  }
  for (const GlobalsFile& file : compilation.globals_files) names.erase(file.name);

  std::vector<std::string> stale;
  for (const std::string& name : names) {
    const std::string path = options.globals_output->path + "/" + name;
    if (std::error_code absent; fs::is_regular_file(path, absent)) stale.push_back(path);
  }
  return stale;
}

}  // namespace dexlab::compiler
