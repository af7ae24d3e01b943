#include "compiler/driver/shrink/read_rules.h"

#include <charconv>

#include "compiler/driver/shrink/data_resources.h"
#include "formats/keep_rules/parser.h"
#include "support/error.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"

namespace dexlab::compiler {
namespace {

using classfile::DataFile;
using keep_rules::Configuration;
using Version = std::array<unsigned, 3>;

/// The release of R8 that we stand for where a library has rules for several.
constexpr Version kR8Version = {9, 4, 17};
constexpr std::string_view kGeneralRules = "META-INF/proguard/";
constexpr std::string_view kTargetedRules = "META-INF/com.android.tools/";

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Takes "1.6.0" from the start of `text`.
std::optional<Version> take_version(std::string_view& text) {
  Version version{};
  for (size_t i = 0; i < version.size(); ++i) {
    if (i != 0 && !take(text, ".")) return std::nullopt;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), version[i]);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.begin());
  }
  return version;
}

/// The folder is r8, r8-from-X, r8-upto-Y or r8-from-X-upto-Y, where Y itself is left out.
bool is_targeted_at_us(std::string_view name) {
  if (!take(name, kTargetedRules) || !take(name, "r8")) return false;
  if (take(name, "-from-")) {
    const std::optional<Version> from = take_version(name);
    if (!from || *from > kR8Version) return false;
  }
  if (take(name, "-upto-")) {
    const std::optional<Version> upto = take_version(name);
    if (!upto || *upto <= kR8Version) return false;
    // A preview, as in "9.5.0-dev", counts as its release.
    if (name.starts_with('-')) name.remove_prefix(std::min(name.find('/'), name.size()));
  }
  return name.starts_with('/');
}

/// `files` are those of one jar or directory. Rules for R8 take the place of the general ones.
void parse_embedded_rules(std::span<const DataFile> files, Configuration& rules) {
  const bool has_targeted = std::ranges::any_of(files, [](const DataFile& file) {
    return !file.is_directory() && is_targeted_at_us(file.name);
  });
  Arena arena;
  for (const DataFile& file : files) {
    const bool is_wanted =
        file.is_rules_of_aar ||
        (has_targeted ? is_targeted_at_us(file.name) : file.name.starts_with(kGeneralRules));
    if (!is_wanted || file.is_directory()) continue;
    keep_rules::parse(
        {.text = as_text(file.load(arena)), .origin = file.origin(), .is_consumer_rules = true},
        rules);
  }
}

/// Rules name a JDK's classes as <java.home>/lib/rt.jar or <java.home>/jmods/java.base.jmod. Since
/// Java 9 the first is gone, and the second is optional; the JDK's image has the classes of both.
std::string library_at(const std::string& path) {
  const std::string name = name_of(path);
  if (name != "rt.jar" && name != "jmods" && !has_extension(name, ".jmod")) return path;
  std::string home = folder_of(path);
  if (name != "jmods" && !home.empty()) home = folder_of(home.substr(0, home.size() - 1));
  return !home.empty() && platform::is_regular_file(home + "lib/modules") ? home : path;
}

void add_named_inputs(const Configuration& rules, Options& options) {
  for (const keep_rules::FilteredPath& jar : rules.in_jars) {
    options.inputs.push_back({.name = jar.path, .filter = jar.filter});
  }
  for (const keep_rules::FilteredPath& jar : rules.library_jars) {
    Input library{.name = library_at(jar.path), .filter = jar.filter};
    const bool is_known = std::ranges::any_of(options.libraries, [&](const Input& other) {
      return other.name == library.name && other.filter == library.filter;
    });
    if (!is_known) options.libraries.push_back(std::move(library));
  }
  if (options.inputs.empty()) fail("there is no input, and the rules have no -injars; see --help");
}

}  // namespace

bool is_rule_file(std::string_view name) {
  return name.starts_with(kGeneralRules) ||
         (take(name, kTargetedRules) && (name.starts_with("r8") || name.starts_with("proguard")));
}

std::shared_ptr<Configuration> read_rule_files(Compilation& compilation) {
  const timing::Scope scope = compilation.timing.scope("Read rules");
  const ShrinkOptions& flags = compilation.options.shrink.value();
  auto rules = std::make_shared<Configuration>();
  rules->is_compatibility_mode = flags.is_compat;
  for (const Input& file : flags.rule_files) {
    if (file.content) {
      keep_rules::parse({.text = as_text(*file.content), .origin = file.name}, *rules);
    } else {
      keep_rules::parse_file(file.name, *rules);
    }
  }
  for (const std::string& path : rules->files_read) compilation.side_inputs.watch(path);
  if (!rules->apply_mapping.empty()) compilation.side_inputs.watch(rules->apply_mapping);
  add_named_inputs(*rules, compilation.options);
  compilation.data_resources = std::make_shared<DataResources>();
  for (const auto* path : {&rules->print_configuration, &rules->print_mapping, &rules->print_seeds,
                           &rules->print_usage}) {
    if (*path) compilation.data_resources->printed_paths.push_back(**path);
  }
  compilation.inputs.collect_data_in(compilation.data_resources->files);
  return rules;
}

void complete_rules(Compilation& compilation, std::shared_ptr<Configuration> rules) {
  const timing::Scope scope = compilation.timing.scope("Read rules");
  std::span<const DataFile> files = compilation.data_resources->files;
  while (!files.empty()) {
    const auto end = std::ranges::find_if(
        files, [&](const DataFile& file) { return file.container != files[0].container; });
    parse_embedded_rules({files.begin(), end}, *rules);
    files = {end, files.end()};
  }

  Options& options = compilation.options;
  const ShrinkOptions& flags = options.shrink.value();
  rules->shrinks &= flags.shrinks;
  rules->obfuscates &= flags.renames && !options.debug;
  rules->optimizes &= !options.debug;
  for (const std::string& warning : rules->warnings) {
    compilation.diagnostics.warn(Diagnostics::kOther, warning);
  }
  keep_rules::check_consistency(*rules);
  if (rules->print_mapping && !options.mapping_output) {
    options.mapping_output = Destination::memory();
  }
  compilation.rules = std::move(rules);
}

}  // namespace dexlab::compiler
