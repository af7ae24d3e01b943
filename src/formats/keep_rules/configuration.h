// Everything that a set of rule files says; docs/keep-rules.md describes the language. Paths are
// resolved against the file that names them.
#pragma once

#include "formats/keep_rules/filters.h"
#include "formats/keep_rules/rule.h"

namespace dexlab::keep_rules {

enum class PackageMode : uint8_t {
  /// No option was given. R8 9.4 then repackages into the root package.
  kDefault,
  /// -dontrepackage: classes stay together, though their package may be renamed.
  kKeepStructure,
  /// -repackageclasses.
  kRepackage,
  /// -flattenpackagehierarchy.
  kFlatten,
};

/// -processkotlinnullchecks. Of several, the one that is listed last here wins.
enum class KotlinNullChecks : uint8_t { kDefault, kKeep, kRemoveMessage, kRemove };

struct Configuration {
  /// Whether the attribute of this class-file name is kept. Unlike `keep_attributes` alone, it
  /// knows that compatibility mode keeps nearly all when nothing is renamed, and that it keeps
  /// InnerClasses and EnclosingMethod together.
  bool keeps_attribute(std::string_view name) const;

  /// Whether -keeppackagenames holds for the package of this class, which is written with dots.
  bool keeps_package_of(std::string_view class_name) const;

  /// --pg-compat. No rule sets it.
  bool is_compatibility_mode = false;

  /// In the order of reading. A -keep or -keepclassmembers rule without members has been given
  /// `<init>()`, as in R8. -keepkotlinmetadata is the rule that keeps kotlin.Metadata.
  std::vector<Rule> rules;

  bool shrinks = true;
  bool obfuscates = true;
  bool optimizes = true;
  bool allows_access_modification = false;
  bool keeps_parameter_names = false;
  bool ignores_warnings = false;
  bool shrinks_unused_proto_fields = false;
  KotlinNullChecks kotlin_null_checks = KotlinNullChecks::kDefault;
  /// -maximumremovedandroidloglevel without a class, or 0.
  int maximum_removed_log_level = 0;

  AttributeFilter keep_attributes;
  ClassFilter keep_package_names;
  ClassFilter dont_warn;
  ClassFilter dont_note;
  ClassFilter adapt_class_strings;
  /// These two hold only what the rules say; R8 adapts META-INF/services/* in any case.
  PathFilter adapt_resource_file_names;
  PathFilter adapt_resource_file_contents;
  PathFilter keep_directories;

  PackageMode package_mode = PackageMode::kDefault;
  /// The argument of -repackageclasses or -flattenpackagehierarchy, with dots.
  std::string package_prefix;
  /// -renamesourcefileattribute; its argument may be empty.
  std::optional<std::string> source_file_name;
  /// -obfuscationdictionary, -classobfuscationdictionary and -packageobfuscationdictionary.
  std::vector<std::string> member_dictionary;
  std::vector<std::string> class_dictionary;
  std::vector<std::string> package_dictionary;
  /// The path of -applymapping, or empty.
  std::string apply_mapping;

  std::vector<FilteredPath> in_jars;
  std::vector<FilteredPath> library_jars;

  /// Each is absent if it was not asked for, and an empty path for the standard output.
  std::optional<std::string> print_configuration;
  std::optional<std::string> print_mapping;
  std::optional<std::string> print_seeds;
  std::optional<std::string> print_usage;

  /// Every source in turn, for -printconfiguration.
  std::string text;
  /// The files that the parser itself read: rule files and dictionaries.
  std::vector<std::string> files_read;
  /// Each begins "file:line:column: ".
  std::vector<std::string> warnings;
};

}  // namespace dexlab::keep_rules
