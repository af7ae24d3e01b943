#include "compiler/driver/output/stale_files.h"

#include <filesystem>
#include <map>
#include <set>

#include "compiler/driver/output/markers.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/read/class_reader.h"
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

/// Both paths are canonical.
bool is_within(const fs::path& inner, const fs::path& outer) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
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
  std::error_code error;
  const fs::path output = fs::canonical(options.output.path, error);
  // An input that is the output folder, or a part of it, is meant to be merged in place.
  if (error || is_within(fs::canonical(path, error), output)) return;
  const auto is_earlier_output = [&](const classfile::Resource& resource) {
    if (resource.kind != classfile::Resource::Kind::kDex) return false;
    const fs::path file(resource.name);
    const fs::path folder = fs::canonical(file.parent_path(), error);
    const bool is_in_its_place =
        options.is_per_class()
            ? is_within(folder, output)
            : folder == output && dex::multidex_number(file.filename().string()) != 0;
    return is_in_its_place && has_marker(file, is_own_marker);
  };
  resources.erase(std::remove_if(resources.begin() + first, resources.end(), is_earlier_output),
                  resources.end());
}

void check_companion_is_kept(const Compilation& compilation, const OutputFile& file,
                             const std::string& path) {
  std::error_code absent;
  if (!path.ends_with("$-CC.dex") || !fs::is_regular_file(path, absent) ||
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
