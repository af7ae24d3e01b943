#include "compiler/driver/output/stale_files.h"

#include <map>
#include <set>

#include "compiler/driver/output/markers.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/read/class_reader.h"
#include "support/error.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"

namespace dexlab::compiler {
namespace {

/// The names of the files in a folder that `is_wanted`, sorted.
std::set<std::string> names_in(const std::string& folder,
                               FunctionRef<bool(const std::string&)> is_wanted) {
  const auto entries = platform::list_folder(folder);
  if (!entries) fail_with_errno(folder, "list");
  std::set<std::string> names;
  for (const platform::FolderEntry& entry : *entries) {
    if (!entry.is_folder && is_wanted(entry.name)) names.insert(entry.name);
  }
  return names;
}

/// "B" for "B$-CC.dex", "B$-0.dex", "B$$ExternalSyntheticLambda0.dex" and "B-IA.dex", as
/// desugaring names a class's helpers; else nothing.
std::string owner_of_helper(std::string_view name) {
  constexpr std::string_view kNestSuffix = "-IA.dex";
  if (name.ends_with(kNestSuffix)) {
    return std::string(name.substr(0, name.size() - kNestSuffix.size()));
  }
  size_t mark = name.rfind("$$ExternalSynthetic");
  if (mark == std::string_view::npos) mark = name.rfind("$-");
  if (mark == std::string_view::npos || !name.ends_with(".dex")) return {};
  return std::string(name.substr(0, mark));
}

bool has_marker(const std::string& path, bool (*is_wanted)(std::string_view)) {
  Arena arena;
  const Bytes bytes = read_file(path, arena);
  if (!dex::has_dex_magic(bytes)) return false;
  const dex::DexFile file = dex::DexFile::open(bytes, path, arena).at(0);
  for (uint32_t i = 0; i < file.string_ids().size(); ++i) {
    if (is_wanted(file.string(i))) return true;
  }
  return false;
}

/// The real path with a final slash, so that it begins those of the folders within. Empty if the
/// folder is not there.
std::string real_folder(const std::string& path) {
  const std::optional<std::string> real = platform::real_path(path);
  return !real ? std::string() : real->ends_with('/') ? *real : *real + "/";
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
             !written.contains(group.first + name) && has_marker(folder + name, is_helper_marker);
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

void leave_out_earlier_output(const Options& options, const std::string& path,
                              std::vector<classfile::Resource>& resources, size_t first) {
  if (options.output.is_memory || !classfile::is_directory(path)) return;
  const std::string output = real_folder(options.output.path);
  // An input that is the output folder, or a part of it, is meant to be merged in place.
  if (output.empty() || real_folder(path).starts_with(output)) return;
  const auto is_earlier_output = [&](const classfile::Resource& resource) {
    if (resource.kind != classfile::Resource::Kind::kDex) return false;
    const std::string file(resource.name);
    const std::string folder = real_folder(folder_of(file));
    const bool is_in_its_place = options.is_per_class()
                                     ? folder.starts_with(output)
                                     : folder == output && dex::multidex_number(name_of(file)) != 0;
    return is_in_its_place && has_marker(file, is_own_marker);
  };
  resources.erase(std::remove_if(resources.begin() + first, resources.end(), is_earlier_output),
                  resources.end());
}

void check_companion_is_kept(const Compilation& compilation, const OutputFile& file,
                             const std::string& path) {
  if (!path.ends_with("$-CC.dex") || !platform::is_regular_file(path) ||
      !has_marker(path, is_own_marker) || has_marker(path, is_helper_marker)) {
    return;
  }
  Arena arena;
  dex::Symbols symbols;
  const dex::DexFile old = dex::DexFile::open(read_file(path, arena), path, arena).at(0);
  if (old.class_defs().empty()) return;
  const dex::LinkedFile linked(old, 0, symbols, arena);
  std::set<std::string> written;
  for (const dex::Method& method : file.classes[0].cls->methods) {
    written.insert(compilation.symbols.describe(method.id));
  }
  for (const dex::Method& method : dex::ClassReader(linked, arena).read(0).methods) {
    if (written.contains(symbols.describe(method.id))) continue;
    fail(
        "{}: {} would be lost. If a library has this class, give it as --classpath; if not, remove "
        "the file",
        path, symbols.describe(method.id));
  }
}

std::vector<std::string> stale_globals_files(const Compilation& compilation) {
  const Options& options = compilation.options;
  std::set<std::string> names;
  if (options.is_per_class()) {
    for (const OutputFile& file : compilation.files) {
      names.insert(file.name.substr(0, file.name.rfind('.')) + ".globals");
    }
  } else {
    names.insert("classes.globals");
  }
  for (const GlobalsFile& file : compilation.globals_files) names.erase(file.name);

  std::vector<std::string> stale;
  for (const std::string& name : names) {
    const std::string path = options.globals_output->path + "/" + name;
    if (platform::is_regular_file(path)) stale.push_back(path);
  }
  return stale;
}

}  // namespace dexlab::compiler
