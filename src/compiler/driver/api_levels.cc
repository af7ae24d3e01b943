#include "compiler/driver/api_levels.h"

#include "formats/desugared_library/configuration.h"

namespace dexlab::compiler {

std::optional<Input> find_api_database(const Options& options) {
  // Code that ships with Android runs on no other release.
  if (!options.uses_api_levels || options.platform_build) return std::nullopt;
  if (options.api_database) return options.api_database;
  for (const Input& library : options.libraries) {
    if (library.content) continue;
    std::string path = program::api_database_beside(library.name);
    if (!path.empty()) return Input{std::move(path)};
  }
  return std::nullopt;
}

ApiLevels::ApiLevels(Compilation& compilation) {
  const std::optional<Input> input = find_api_database(compilation.options);
  if (!input) return;
  const timing::Scope scope = compilation.timing.scope("Open API levels");
  if (input->content) {
    database_.emplace(input->name, *input->content, program::api_cache_folder());
  } else {
    database_.emplace(input->name, compilation.side_inputs, program::api_cache_folder());
  }
  forget_classes(compilation);
}

void ApiLevels::forget_classes(Compilation& compilation) {
  if (!database_) return;
  std::span<const std::string> supplied;
  if (compilation.core_library != nullptr) supplied = compilation.core_library->maintained;
  platform_ = std::make_unique<program::Platform>(database_->index(), compilation.symbols,
                                                  compilation.class_path, supplied);
}

}  // namespace dexlab::compiler
