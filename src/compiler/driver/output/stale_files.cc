#include "compiler/driver/output/stale_files.h"

#include <cctype>
#include <filesystem>
#include <map>
#include <set>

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

/// "B" for "B$-CC.dex" and "B$-0.dex", as desugaring names a class's helpers; else nothing.
std::string owner_of_helper(std::string_view name) {
  const size_t mark = name.rfind("$-");
  if (mark == std::string_view::npos || !name.ends_with(".dex")) return {};
  const std::string_view suffix = name.substr(mark + 2, name.rfind('.') - mark - 2);
  const bool is_helper =
      std::ranges::all_of(suffix, [](uint8_t c) { return std::isalnum(c) != 0; });
  return std::string(is_helper ? name.substr(0, mark) : "");
}

/// Kotlin allows a class of the program to have a name like a helper's.
bool holds_synthetic_class(const std::string& path) {
  Arena arena;
  const Bytes bytes = read_file(path, arena);
  if (!dex::has_dex_magic(bytes)) return false;
  const dex::DexFile file = dex::DexFile::open(bytes, path, arena).at(0);
  return file.class_defs().size() == 1 &&
         (file.class_defs()[0].access_flags & dex::kAccSynthetic) != 0;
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
             !written.contains(group.first + name) && holds_synthetic_class(folder + name);
    };
    for (const std::string& name : names_in(folder, is_stale)) stale.push_back(folder + name);
  }
  return stale;
}

}  // namespace

std::vector<std::string> stale_dex_files(const Compilation& compilation) {
  const Options& options = compilation.options;
  if (options.mode == OutputMode::kFilePerClass) return stale_helpers(compilation);
  if (options.is_per_class()) return {};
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
