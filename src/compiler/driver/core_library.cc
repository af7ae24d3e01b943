#include "compiler/driver/core_library.h"

#include <charconv>

#include "compiler/desugar/desugarer.h"
#include "formats/desugared_library/configuration.h"
#include "formats/dex/read/class_reader.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

/// D8's spelling.
constexpr std::string_view kField = R"("desugared-library-identifiers":[")";

/// Some of the program's code, and the configuration that it has, which is empty for none.
struct Part {
  std::string_view origin;
  std::string_view identifier;
  /// The level decides which of the configuration's rules apply. 0 if it is not known.
  int min_api = 0;
};

int min_api_in(std::string_view marker) {
  constexpr std::string_view kKey = R"("min-api":)";
  const size_t key = marker.find(kKey);
  int level = 0;
  if (key != std::string_view::npos) {
    std::from_chars(marker.data() + key + kKey.size(), marker.data() + marker.size(), level);
  }
  return level;
}

std::string_view identifier_in(std::string_view marker) {
  const size_t field = marker.find(kField);
  if (field == std::string_view::npos) return {};
  marker.remove_prefix(field + kField.size());
  return marker.substr(0, marker.find('"'));
}

/// A file without a marker says nothing. One that has an identifier may have markers without one
/// too: the runtime does, and so does a file that was merged.
void add_parts(const dex::LinkedFile& file, const dex::Symbols& symbols, std::vector<Part>& parts) {
  const size_t before = parts.size();
  for (const dex::StringId marker : file.markers()) {
    const std::string_view identifier = identifier_in(symbols[marker]);
    if (!identifier.empty()) {
      parts.push_back({file.file().origin(), identifier, min_api_in(symbols[marker])});
    }
  }
  // A merge may have raised the level, but the code is still what it was compiled for.
  const std::span<Part> added = std::span(parts).subspan(before);
  for (Part& part : added) {
    for (const Part& other : added) {
      if (other.min_api != 0 && other.min_api < part.min_api) part.min_api = other.min_api;
    }
  }
  if (parts.size() == before && !file.markers().empty()) parts.push_back({file.file().origin()});
}

std::string describe(const Part& part) {
  if (part.identifier.empty()) return "without a desugared library";
  return fmt::format("with the desugared library {}", part.identifier);
}

void check_levels(Compilation& compilation, std::span<const Part> parts) {
  const auto first = std::ranges::find_if(parts, &Part::min_api);
  if (first == parts.end()) return;
  for (const Part& part : parts) {
    if (part.min_api == 0 || part.min_api == first->min_api) continue;
    fail(
        "{} is compiled for API {}, but {} for {}; with a desugared library, every part of a "
        "program needs the same --min-api",
        first->origin, first->min_api, part.origin, part.min_api);
  }
  if (compilation.options.min_api && compilation.min_api != first->min_api) {
    compilation.diagnostics.warn(Diagnostics::kOther,
                                 fmt::format("{} is compiled for API {}, so it needs the desugared "
                                             "library of that level and not of {}",
                                             first->origin, first->min_api, compilation.min_api));
  }
}

std::shared_ptr<const desugared_library::Configuration> read_configuration(
    const Compilation& compilation, Bytes bytes, const std::string& name) {
  using desugared_library::Configuration;
  const auto parse = [&](Bytes content) {
    return std::make_shared<const Configuration>(
        desugared_library::read_configuration(content, name, compilation.min_api));
  };
  if (compilation.cache == nullptr) return parse(bytes);
  // A configuration is small enough to be its own key.
  const std::string key = fmt::format("configuration {} {} {} {}", compilation.min_api, name.size(),
                                      name, as_text(bytes));
  if (auto kept = compilation.cache->find<Configuration>(key)) return kept;
  auto parsed = parse(as_bytes(key).last(bytes.size()));
  compilation.cache->add(key, parsed, bytes.size());
  return parsed;
}

}  // namespace

void choose_core_library(Compilation& compilation, std::span<const dex::LinkedFile* const> inputs) {
  std::string_view asked;
  for (const Input& input : compilation.options.desugared_libraries) {
    const timing::Scope scope = compilation.timing.scope("Read desugared library configuration");
    const Bytes bytes = input.content ? *input.content : compilation.side_inputs.open(input.name);
    compilation.core_library = read_configuration(compilation, bytes, input.name);
    asked = compilation.core_library->identifier;
  }

  std::vector<Part> parts;
  if (!compilation.class_files.empty()) {
    parts.push_back({compilation.class_files[0].origin, asked, compilation.min_api});
  }
  for (const dex::LinkedFile* file : inputs) add_parts(*file, compilation.symbols, parts);
  if (parts.empty()) return;
  const Part& first = parts.front();
  for (const Part& part : parts) {
    if (part.identifier == first.identifier) continue;
    // The two would disagree on the types in their methods' prototypes.
    fail("{} is compiled {}, but {} {}; give every part of a program the same --desugared-lib",
         first.origin, describe(first), part.origin, describe(part));
  }
  if (!asked.empty() && !first.identifier.empty() && asked != first.identifier) {
    fail("{} is compiled {}, but --desugared-lib gives {}", first.origin, describe(first), asked);
  }
  compilation.core_library_identifier = first.identifier;
  if (!first.identifier.empty()) {
    check_levels(compilation, parts);
  } else if (!asked.empty()) {
    compilation.diagnostics.warn(
        Diagnostics::kOther,
        fmt::format("{} is compiled {}, and --desugared-lib changes only class files", first.origin,
                    describe(first)));
  }
}

void fit_library_to_core_library(Compilation& compilation) {
  if (compilation.core_library == nullptr) return;
  desugar::amend_library(*compilation.core_library, compilation.symbols, compilation.class_path);
  const std::string warning = desugar::check_library_level(
      *compilation.core_library, compilation.symbols, compilation.class_path);
  if (!warning.empty()) compilation.diagnostics.warn(Diagnostics::kOther, warning);
}

std::string core_library_field(const Compilation& compilation) {
  if (compilation.core_library_identifier.empty()) return {};
  return fmt::format(R"({}{}"],)", kField, compilation.core_library_identifier);
}

}  // namespace dexlab::compiler
