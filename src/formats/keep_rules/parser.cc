#include "formats/keep_rules/parser.h"

#include <algorithm>

#include "formats/keep_rules/dictionary.h"
#include "formats/keep_rules/ignored_options.h"
#include "formats/keep_rules/rule_options.h"
#include "formats/keep_rules/specifications.h"
#include "support/error.h"
#include "support/files/file_identity.h"
#include "support/files/paths.h"
#include "support/platform/conventions.h"
#include "support/platform/process.h"
#include "support/split.h"
#include "support/text.h"

namespace dexlab::keep_rules {
namespace {

/// Files that each include the next one twice would otherwise take for ever.
constexpr size_t kMaxIncludes = 1000;

/// What the files that one source includes, at any depth, have in common.
struct Includes {
  std::vector<FileIdentity> open;
  size_t count = 0;
};

/// The options that only set one member of the configuration.
template <typename Value>
struct Setting {
  std::string_view option;
  Value Configuration::*member;
};

template <typename Value, size_t kCount>
Value* find_setting(const Setting<Value> (&settings)[kCount], std::string_view option,
                    Configuration& configuration) {
  const auto* found = std::ranges::find(settings, option, &Setting<Value>::option);
  return found == std::end(settings) ? nullptr : &(configuration.*found->member);
}

constexpr Setting<bool> kSwitches[] = {
    {"dontshrink", &Configuration::shrinks},
    {"dontobfuscate", &Configuration::obfuscates},
    {"dontoptimize", &Configuration::optimizes},
    {"allowaccessmodification", &Configuration::allows_access_modification},
    {"keepparameternames", &Configuration::keeps_parameter_names},
    {"ignorewarnings", &Configuration::ignores_warnings},
    {"shrinkunusedprotofields", &Configuration::shrinks_unused_proto_fields}};
constexpr Setting<ClassFilter> kClassFilters[] = {
    {"dontwarn", &Configuration::dont_warn},
    {"dontnote", &Configuration::dont_note},
    {"keeppackagenames", &Configuration::keep_package_names},
    {"adaptclassstrings", &Configuration::adapt_class_strings}};
constexpr Setting<PathFilter> kPathFilters[] = {
    {"adaptresourcefilenames", &Configuration::adapt_resource_file_names},
    {"adaptresourcefilecontents", &Configuration::adapt_resource_file_contents},
    {"keepdirectories", &Configuration::keep_directories}};
constexpr Setting<std::vector<std::string>> kDictionaries[] = {
    {"obfuscationdictionary", &Configuration::member_dictionary},
    {"classobfuscationdictionary", &Configuration::class_dictionary},
    {"packageobfuscationdictionary", &Configuration::package_dictionary}};
constexpr Setting<std::vector<FilteredPath>> kClassPaths[] = {
    {"injars", &Configuration::in_jars}, {"libraryjars", &Configuration::library_jars}};
constexpr Setting<std::optional<std::string>> kOutputs[] = {
    {"printconfiguration", &Configuration::print_configuration},
    {"printmapping", &Configuration::print_mapping},
    {"printseeds", &Configuration::print_seeds},
    {"printusage", &Configuration::print_usage}};

/// There is no JVM to ask, so only the properties that rule files commonly use have a value.
std::optional<std::string> system_property(std::string_view name) {
  if (name == "java.home") return platform::environment_variable("JAVA_HOME");
  if (name == "user.home") return platform::environment_variable(platform::kHomeVariable);
  if (name == "file.separator") return "/";
  return std::nullopt;
}

Source source_of_file(const std::string& path, std::string_view text) {
  return {text, path, folder_of(path)};
}

class Parser {
 public:
  /// Borrows all three. The source's text has no byte-order mark.
  Parser(const Source& source, Configuration& configuration, Includes& includes)
      : source_(source),
        configuration_(configuration),
        includes_(includes),
        scanner_(source.text, source.origin),
        base_directory_(source.base_directory) {}

  void run() {
    reserve_rules();
    while (!scanner_.at_end()) read_option();
    record_text();
    // As in R8, a file's own options come before those that it includes.
    for (const Include& include : pending_) follow(include);
  }

 private:
  struct Include {
    std::string path;
    size_t start;
    size_t end;
  };

  /// Rules are large, and a generated file has thousands, which would be moved again and again.
  void reserve_rules() {
    std::vector<Rule>& rules = configuration_.rules;
    size_t wanted = rules.size();
    for (size_t at = 0; (at = source_.text.find("-keep", at)) != std::string_view::npos; ++at) {
      ++wanted;
    }
    if (wanted > rules.capacity()) rules.reserve(2 * wanted);
  }

  void read_option() {
    start_ = scanner_.start();
    if (scanner_.accept("@")) {
      option_ = "include";
    } else {
      if (!scanner_.accept("-")) scanner_.fail_expected("an option, which begins with '-'");
      const bool is_adjacent = scanner_.start() == start_ + 1;
      option_ = is_adjacent ? read_option_name(scanner_) : "";
      if (option_.empty()) {
        scanner_.rewind(start_);
        scanner_.fail_expected("an option");
      }
    }
    if (std::optional<Rule> rule = read_rule(option_, scanner_, start_)) {
      add(std::move(*rule));
    } else if (!read_setting() && !read_other_option()) {
      const Ignored ignored = skip_ignored_option(option_, scanner_);
      if (ignored == Ignored::kNo) refuse(fmt::format("unknown option -{}", option_));
      if (ignored == Ignored::kWithWarning) warn(fmt::format("-{} is ignored", option_));
    }
  }

  bool read_setting() {
    if (bool* value = find_setting(kSwitches, option_, configuration_)) {
      *value = !option_.starts_with("dont");
    } else if (ClassFilter* classes = find_setting(kClassFilters, option_, configuration_)) {
      classes->add(scanner_.has_argument()
                       ? read_class_names(scanner_)
                       : PatternList{{Pattern::of("**", Pattern::Subject::kClass)}});
    } else if (PathFilter* paths = find_setting(kPathFilters, option_, configuration_)) {
      paths->add(scanner_.has_argument() ? read_path_patterns(",") : std::vector<std::string>{});
    } else if (auto* names = find_setting(kDictionaries, option_, configuration_)) {
      const std::string path = read_input_path();
      *names = parse_dictionary(read(path, start_), path, configuration_.warnings);
    } else if (auto* class_path = find_setting(kClassPaths, option_, configuration_)) {
      read_class_path(*class_path);
    } else if (auto* output = find_setting(kOutputs, option_, configuration_)) {
      read_output(*output);
    } else {
      return false;
    }
    return true;
  }

  bool read_other_option() {
    if (option_ == "include") {
      std::string path = read_input_path();
      pending_.push_back({std::move(path), start_, scanner_.end()});
    } else if (option_ == "basedirectory") {
      base_directory_ = read_input_path();
    } else if (option_ == "applymapping") {
      configuration_.apply_mapping = read_input_path();
    } else if (option_ == "keepattributes") {
      read_attributes();
    } else if (option_ == "keepkotlinmetadata") {
      keep_kotlin_metadata();
    } else if (option_ == "renamesourcefileattribute") {
      configuration_.source_file_name = read_optional_word();
    } else if (option_ == "repackageclasses") {
      read_package_mode(PackageMode::kRepackage);
    } else if (option_ == "flattenpackagehierarchy") {
      read_package_mode(PackageMode::kFlatten);
    } else if (option_ == "dontrepackage") {
      configuration_.package_mode = PackageMode::kKeepStructure;
    } else if (option_ == "processkotlinnullchecks") {
      read_kotlin_null_checks();
    } else if (option_ == "maximumremovedandroidloglevel") {
      read_log_level();
    } else if (option_ == "skipnonpubliclibraryclasses") {
      refuse("-skipnonpubliclibraryclasses is not supported");
    } else {
      return false;
    }
    return true;
  }

  void add(Rule rule) {
    const Scanner::Location location = scanner_.locate(start_);
    rule.origin = source_.origin;
    rule.line = location.line;
    rule.column = location.column;
    rule.text = scanner_.since(start_);
    bool has_back_reference = false;
    for_each_pattern(rule.target, [&](const Pattern& pattern) {
      has_back_reference |= pattern.has_back_reference;
    });
    if (has_back_reference && !rule.condition) {
      warn("a back-reference matches nothing in a rule without -if");
    }
    configuration_.rules.push_back(std::move(rule));
  }

  void keep_kotlin_metadata() {
    Rule rule;
    rule.target.names.patterns = {Pattern::of("kotlin.Metadata", Pattern::Subject::kClass)};
    rule.target.members.emplace_back();
    add(std::move(rule));
    configuration_.keep_attributes.add("RuntimeVisibleAnnotations");
  }

  void read_attributes() {
    do {
      if (!scanner_.has_argument()) scanner_.fail_expected("the name of an attribute");
      const bool is_negated = scanner_.accept("!");
      const std::string_view name = scanner_.take_maybe_quoted([](char byte) {
        return is_name_byte(byte) || byte == '*' || byte == '?' || byte == '.';
      });
      if (name.empty()) scanner_.fail_expected("the name of an attribute");
      configuration_.keep_attributes.add((is_negated ? "!" : "") + std::string(name));
    } while (scanner_.accept(","));
  }

  std::string read_optional_word() {
    if (!scanner_.has_argument()) return {};
    return std::string(scanner_.take_maybe_quoted([](char byte) { return byte != '#'; }));
  }

  void read_package_mode(PackageMode mode) {
    const size_t offset = scanner_.start();
    std::string name = read_optional_word();
    if (name.ends_with('.')) name.pop_back();
    if (name.ends_with('.') || !std::ranges::all_of(split(name, '.'), is_simple_name)) {
      scanner_.fail_at(offset, "expected the name of a package, written with dots");
    }
    const PackageMode earlier = configuration_.package_mode;
    if (earlier != mode &&
        (earlier == PackageMode::kRepackage || earlier == PackageMode::kFlatten)) {
      warn("-repackageclasses overrides -flattenpackagehierarchy");
      if (earlier == PackageMode::kRepackage) return;
    }
    configuration_.package_mode = mode;
    configuration_.package_prefix = std::move(name);
  }

  void read_kotlin_null_checks() {
    const size_t before = scanner_.end();
    const std::string word = read_optional_word();
    KotlinNullChecks value = KotlinNullChecks::kRemoveMessage;
    if (word == "keep") {
      value = KotlinNullChecks::kKeep;
    } else if (word == "remove") {
      value = KotlinNullChecks::kRemove;
    } else if (!word.empty() && word != "remove_message") {
      scanner_.rewind(before);
      scanner_.fail_expected("keep, remove_message or remove");
    }
    configuration_.kotlin_null_checks = std::max(configuration_.kotlin_null_checks, value);
  }

  void read_log_level() {
    constexpr std::string_view kNames[] = {"NONE", "VERBOSE", "DEBUG", "INFO",
                                           "WARN", "ERROR",   "ASSERT"};
    const size_t before = scanner_.end();
    const auto* name = std::ranges::find_if(
        kNames, [&](std::string_view word) { return scanner_.accept_word(word); });
    const int64_t level =
        name != std::end(kNames) ? name - kNames + 1 : scanner_.take_integer().value_or(0);
    if (level < 1 || level > INT32_MAX) {
      scanner_.rewind(before);
      scanner_.fail_expected("a log level: a number from 1 on, or a name such as DEBUG");
    }
    int& global = configuration_.maximum_removed_log_level;
    if (scanner_.at_end() || scanner_.peek() == '-') {
      global = global == 0 ? level : std::min<int>(global, level);
      return;
    }
    Rule rule;
    rule.kind = RuleKind::kMaximumRemovedLogLevel;
    rule.log_level = level;
    rule.target = read_class_specification(scanner_);
    add(std::move(rule));
  }

  /// Each pattern ends at white space, or at one of `ends`.
  std::vector<std::string> read_path_patterns(std::string_view ends) {
    std::vector<std::string> patterns;
    do {
      const bool is_negated = scanner_.accept("!");
      const std::string_view pattern = scanner_.take_maybe_quoted(
          [&](char byte) { return ends.find(byte) == std::string_view::npos; });
      if (pattern.empty()) scanner_.fail_expected("a file name, which may have wildcards");
      patterns.push_back((is_negated ? "!" : "") + std::string(pattern));
    } while (scanner_.accept(","));
    return patterns;
  }

  void read_class_path(std::vector<FilteredPath>& class_path) {
    const std::string separator(1, platform::kPathListSeparator);
    do {
      FilteredPath entry{read_input_path("(" + separator), {}};
      if (scanner_.accept("(")) {
        entry.filter = read_path_patterns(",;)");
        if (scanner_.peek() == ';') {
          scanner_.fail_at(scanner_.start(), "filters for nested archives are not supported");
        }
        scanner_.expect(")");
      }
      class_path.push_back(std::move(entry));
    } while (scanner_.accept(separator));
  }

  void read_output(std::optional<std::string>& output) {
    if (!scanner_.has_argument()) {
      output.emplace();
    } else if (source_.is_consumer_rules) {
      read_optional_word();
      warn(fmt::format("-{} is ignored: a library's rules cannot name a file", option_));
    } else {
      output = read_path("(");
    }
  }

  std::string read_input_path(std::string_view ends = "(") {
    if (source_.is_consumer_rules) {
      refuse(fmt::format("a library's rules cannot name a file, as -{} does", option_));
    }
    return read_path(ends);
  }

  std::string read_path(std::string_view ends) {
    if (scanner_.peek() == '-') scanner_.fail_expected("a file name");
    const size_t offset = scanner_.start();
    std::string_view rest = scanner_.take_maybe_quoted(
        [&](char byte) { return ends.find(byte) == std::string_view::npos; });
    if (rest.empty()) scanner_.fail_expected("a file name");
    std::string path;
    for (size_t open = 0, close = 0;
         (close = rest.find('>', open = rest.find('<'))) != std::string_view::npos;) {
      const std::string_view property = rest.substr(open + 1, close - open - 1);
      const std::optional<std::string> value = system_property(property);
      if (!value) {
        scanner_.fail_at(offset, fmt::format("<{}> has no value; only <java.home>, from JAVA_HOME, "
                                             "and <user.home>, from HOME, can have one",
                                             property));
      }
      path.append(rest.substr(0, open)).append(*value);
      rest.remove_prefix(close + 1);
    }
    return resolve_path(base_directory_, path.append(rest));
  }

  /// A file that the option at `offset` names.
  std::string read(const std::string& path, size_t offset) {
    try {
      std::string text = read_text_file(path);
      configuration_.files_read.push_back(path);
      return text;
    } catch (const Error& error) {
      scanner_.fail_at(offset, error.what());
    }
  }

  void follow(const Include& include) {
    if (++includes_.count > kMaxIncludes) {
      scanner_.fail_at(include.start, fmt::format("more than {} files are included", kMaxIncludes));
    }
    const FileIdentity identity = FileIdentity::of(include.path).value_or(FileIdentity{});
    const std::string text = read(include.path, include.start);
    if (std::ranges::count(includes_.open, identity) != 0) {
      scanner_.fail_at(include.start, fmt::format("{} includes itself", include.path));
    }
    includes_.open.push_back(identity);
    const Source source = source_of_file(include.path, text);
    Parser(source, configuration_, includes_).run();
    includes_.open.pop_back();
  }

  /// Build tools look for these comments, so they are worded as R8's are.
  void record_text() {
    std::string& text = configuration_.text;
    std::string origin = source_.origin;
    // A line break in an archive's entry name would turn the rest of the name into rules.
    std::ranges::replace_if(
        origin, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    text += "# The proguard configuration file for the following section is " + origin + "\n";
    size_t copied = 0;
    for (const Include& include : pending_) {
      text += source_.text.substr(copied, include.start - copied);
      copied = include.end;
    }
    text += source_.text.substr(copied);
    text += "\n# End of content from " + origin + "\n";
  }

  void warn(std::string_view text) {
    configuration_.warnings.push_back(scanner_.message(start_, text));
  }
  [[noreturn]] void refuse(std::string_view text) { scanner_.fail_at(start_, text); }

  const Source& source_;
  Configuration& configuration_;
  Includes& includes_;
  Scanner scanner_;
  std::string base_directory_;
  std::vector<Include> pending_;
  /// The option that is being read, and its offset.
  std::string_view option_;
  size_t start_ = 0;
};

}  // namespace

void parse(const Source& source, Configuration& configuration) {
  const std::string text = checked_text(std::string(source.text), source.origin);
  Source checked = source;
  checked.text = text;
  Includes includes;
  if (!source.is_consumer_rules) {
    if (const auto identity = FileIdentity::of(source.origin)) includes.open.push_back(*identity);
  }
  Parser(checked, configuration, includes).run();
}

void parse_file(const std::string& path, Configuration& configuration) {
  const std::string text = read_text_file(path);
  configuration.files_read.push_back(path);
  parse(source_of_file(path, text), configuration);
}

void check_consistency(const Configuration& configuration) {
  const bool keeps_inner = configuration.keeps_attribute("InnerClasses");
  if (configuration.shrinks && keeps_inner != configuration.keeps_attribute("EnclosingMethod")) {
    fail("-keepattributes keeps only half of what says how classes nest; add -keepattributes {}",
         keeps_inner ? "EnclosingMethod" : "InnerClasses");
  }
}

}  // namespace dexlab::keep_rules
