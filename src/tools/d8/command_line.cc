#include "tools/d8/command_line.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "formats/flags/unsupported_flags.h"
#include "support/error.h"
#include "support/text.h"
#include "tools/d8/soong_flags.h"

namespace dexlab::compiler {
namespace {

using Action = desugar::AssertionRule::Action;

struct AssertionFlag {
  std::string_view name;
  std::string_view short_name;
  Action action;
};

constexpr std::array<AssertionFlag, 4> kAssertionFlags = {{
    {"--force-enable-assertions", "--force-ea", Action::kEnable},
    {"--force-disable-assertions", "--force-da", Action::kDisable},
    {"--force-passthrough-assertions", "--force-pa", Action::kPassThrough},
    {"--force-assertions-handler", "--force-ah", Action::kHandler},
}};

/// The flags that only set an option.
constexpr auto kSwitches = std::to_array<std::pair<std::string_view, bool Options::*>>({
    {"--android-platform-build", &Options::platform_build},
    {"--checksums", &Options::checksums},
    {"--intermediate", &Options::intermediate},
    {"--optimize-multidex-for-linearalloc", &Options::optimize_for_linear_alloc},
    {"--verbose-synthetic-names", &Options::verbose_synthetic_names},
});

/// The flags that ask for a further output.
constexpr auto kOutputs =
    std::to_array<std::pair<std::string_view, std::optional<Destination> Options::*>>({
        {"--build-metadata-output", &Options::build_metadata_output},
        {"--desugar-graph-output", &Options::desugar_graph_output},
        {"--globals-output", &Options::globals_output},
        {"--main-dex-list-output", &Options::main_dex_list_output},
        {"--partition-map-output", &Options::partition_map_output},
        {"--pg-map-output", &Options::mapping_output},
    });

std::vector<std::string> expand_argument_files(std::span<const std::string> arguments) {
  std::vector<std::string> expanded;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with('@')) {
      expanded.push_back(argument);
      continue;
    }
    const std::string text = read_text_file(argument.substr(1));
    for (std::string_view line : split_lines(text)) {
      line = trim(line);
      if (line.starts_with('@'))
        fail("{}: argument files cannot name others: {}", argument.substr(1), line);
      if (!line.empty()) expanded.emplace_back(line);
    }
  }
  return expanded;
}

template <typename Integer>
bool parse_whole(std::string_view text, Integer& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end();
}

/// macOS has no std::from_chars() for fractions before its version 26.
bool parse_whole(std::string_view text, double& number) {
  const std::string terminated(text);
  char* end = nullptr;
  number = std::strtod(terminated.c_str(), &end);
  return !text.empty() && *end == '\0';
}

/// "a:b:c" gives "a" and "b:c".
std::pair<std::string_view, std::string_view> split_at_colon(std::string_view text) {
  const size_t colon = std::min(text.find(':'), text.size());
  return {text.substr(0, colon), text.substr(std::min(colon + 1, text.size()))};
}

class Parser final : FlagValues {
 public:
  Parser(std::vector<std::string> arguments, const Dialect& dialect)
      : arguments_(std::move(arguments)), dialect_(dialect), result_{dialect.defaults} {}

  CommandLine parse() {
    while (next_ < arguments_.size()) {
      flag_ = arguments_[next_++];
      if (flag_.empty()) continue;
      if (!flag_.starts_with('-')) {
        options_.inputs.push_back({std::string(flag_)});
      } else if (!parse_in_dialect() && !parse_switch() && !parse_soong_flag() &&
                 !parse_flag_with_value() && !parse_flag_with_suffix()) {
        refuse_flag();
      }
    }
    // Soong's wrapper turns API modelling off, and its rules do not declare a database as an input.
    if (is_for_soong_ && !options_.api_database) options_.uses_api_levels = false;
    result_.warnings = apply_jvm_flags(jvm_flags_, options_);
    return std::move(result_);
  }

 private:
  bool parse_in_dialect() {
    return dialect_.parse_flag != nullptr && dialect_.parse_flag(flag_, *this, options_);
  }

  bool parse_switch() {
    for (const auto& [name, option] : kSwitches) {
      if (flag_ != name) continue;
      options_.*option = true;
      return true;
    }
    if (flag_ == "--debug" || flag_ == "--release") {
      choose(mode_flag_);
      options_.debug = flag_ == "--debug";
    } else if (flag_ == "--file-per-class" || flag_ == "--file-per-class-file") {
      // As in D8, the last of these two counts.
      if (options_.is_per_class()) layout_flag_ = {};
      choose(layout_flag_);
      options_.mode =
          flag_ == "--file-per-class" ? OutputMode::kFilePerClass : OutputMode::kFilePerClassFile;
    } else if (flag_ == "--container") {
      choose(layout_flag_);
      options_.mode = OutputMode::kContainer;
    } else if (flag_ == "--no-desugaring") {
      options_.desugar = false;
    } else if (flag_ == "--no-api-levels") {
      options_.uses_api_levels = false;
    } else if (flag_ == "--print-times" || flag_ == "--print-memory") {
      result_.print_times = true;
      result_.print_memory |= flag_ == "--print-memory";
    } else if (flag_ == "--help" || flag_ == "-h") {
      result_.help = true;
    } else if (flag_ == "--version") {
      result_.version = true;
    } else {
      return false;
    }
    return true;
  }

  bool parse_flag_with_value() {
    for (const auto& [name, option] : kOutputs) {
      if (flag_ != name) continue;
      options_.*option = Destination{only_value()};
      return true;
    }
    if (flag_ == "--output") {
      options_.output = {only_value()};
    } else if (flag_ == "--dumpinputtofile" || flag_ == "--dumpinputtodirectory") {
      choose(dump_flag_);
      options_.dump_output = Destination{only_value()};
      options_.dumps_to_directory = flag_ == "--dumpinputtodirectory";
    } else if (flag_ == "--trace") {
      options_.trace_file = only_value();
    } else if (flag_ == "--dump-ir") {
      options_.dump_ir = only_value();
    } else if (flag_ == "--lib") {
      options_.libraries.push_back({value()});
    } else if (flag_ == "--api-database") {
      options_.api_database = Input{only_value()};
    } else if (flag_ == "--classpath") {
      options_.class_path.push_back({value()});
    } else if (flag_ == "--desugared-lib") {
      options_.desugared_libraries.push_back({value()});
    } else if (flag_ == "--globals") {
      options_.globals.push_back({value()});
    } else if (flag_ == "--main-dex-list") {
      options_.main_dex_lists.push_back({value()});
    } else if (flag_ == "--main-dex-rules") {
      options_.main_dex_rules.push_back({value()});
    } else if (flag_ == "--startup-profile") {
      options_.startup_profiles.push_back({value()});
    } else if (flag_ == "--art-profile") {
      options_.art_profiles.push_back({{value()}, {value()}});
    } else if (flag_ == "--pg-map") {
      options_.mapping = Input{only_value()};
    } else if (flag_ == "--min-api") {
      options_.min_api = api_level(only_value());
    } else if (flag_ == "--thread-count") {
      options_.threads = number<unsigned>(value(), 1, kMaxThreads);
    } else if (flag_ == "--min-ms") {
      result_.thresholds.min_ms = number<double>(only_value(), 0, 1e9);
    } else if (flag_ == "--min-percent") {
      result_.thresholds.min_percent = number<double>(only_value(), 0, 100);
    } else {
      return false;
    }
    return true;
  }

  bool parse_soong_flag() {
    if (flag_.starts_with("-J")) {
      jvm_flags_.push_back(flag_);
    } else if (flag_ == "--no-dex-input-jar") {
      options_.inputs.push_back({.name = value(), .entries = classfile::CodeEntries::kClassFiles});
      is_for_soong_ = true;
    } else if (flag_ == "--packages" || flag_ == "--mod-packages" || flag_ == "--package-output") {
      // To compile everything instead would leave stale files, which Soong would later trust.
      fail(
          "{} is for Soong's partial compiles, which dexlab-d8 does not support; "
          "set SOONG_PARTIAL_COMPILE=false",
          flag_);
    } else {
      return flag_ == "--info";  // Such messages are printed anyway.
    }
    return true;
  }

  bool parse_flag_with_suffix() {
    const auto [name, suffix] = split_at_colon(flag_);
    if (name == "--map-diagnostics") {
      options_.diagnostic_mappings.push_back({std::string(suffix), level(value()), level(value())});
      return true;
    }
    for (const AssertionFlag& candidate : kAssertionFlags) {
      if (name != candidate.name && name != candidate.short_name) continue;
      const auto [handler, scope] = candidate.action == Action::kHandler
                                        ? split_at_colon(suffix)
                                        : std::pair(std::string_view(), suffix);
      options_.assertions.push_back({candidate.action, std::string(scope), std::string(handler)});
      // The engine would refuse a bad rule too, but could not quote the flag as it was typed.
      validate(options_.assertions.back(), flag_);
      return true;
    }
    return false;
  }

  [[noreturn]] void refuse_flag() const {
    if (flags::find_unsupported_flag(flag_) != nullptr) {
      fail("{} is a flag of D8 that dexlab-d8 does not support", flag_);
    }
    if (flag_.find_first_of(" \t=") != std::string_view::npos) {
      fail(
          "unknown flag '{}': a value is an argument of its own, and has its own line in an "
          "@argfile",
          flag_);
    }
    fail("unknown flag {}; see --help", flag_);
  }

  /// Records the current flag in `chosen`, and refuses it if a rival is there already.
  void choose(std::string_view& chosen) const {
    if (!chosen.empty() && chosen != flag_)
      fail("{} and {} cannot be used together", chosen, flag_);
    chosen = flag_;
  }

  const std::string& value() override {
    // An unset shell variable must not turn the next argument, an input perhaps, into the output.
    if (next_ == arguments_.size() || arguments_[next_].empty() ||
        arguments_[next_].starts_with("--")) {
      fail("{} needs a value", flag_);
    }
    return arguments_[next_++];
  }

  const std::string& only_value() override {
    if (std::ranges::find(seen_, flag_) != seen_.end()) fail("{} is given twice", flag_);
    seen_.push_back(flag_);
    return value();
  }

  template <typename Number>
  Number number(std::string_view text, Number least, Number most) const {
    Number parsed{};
    if (!parse_whole(text, parsed) || !(parsed >= least && parsed <= most)) {
      fail("{} takes a number from {} to {}, not '{}'", flag_, least, most, text);
    }
    return parsed;
  }

  /// A minor level, as in "36.1", changes nothing that a compiler does.
  int api_level(std::string_view text) const {
    const size_t dot = text.find('.');
    if (dot != std::string_view::npos) number<int>(text.substr(dot + 1), 0, 10000);
    return number<int>(text.substr(0, dot), 1, kMaxApiLevel);
  }

  Level level(std::string_view text) const {
    constexpr std::array<std::string_view, 4> kNames = {"none", "info", "warning", "error"};
    const auto* found = std::ranges::find(kNames, text);
    if (found == kNames.end()) fail("{} takes none, info, warning or error, not '{}'", flag_, text);
    return static_cast<Level>(found - kNames.begin());
  }

  std::vector<std::string> arguments_;
  const Dialect& dialect_;
  size_t next_ = 0;
  std::string_view flag_;
  std::string_view mode_flag_;
  std::string_view layout_flag_;
  std::string_view dump_flag_;
  std::vector<std::string_view> seen_;
  std::vector<std::string_view> jvm_flags_;
  bool is_for_soong_ = false;
  CommandLine result_;
  Options& options_ = result_.options;
};

}  // namespace

CommandLine parse_command_line(std::span<const std::string> arguments) {
  return parse_dialect(arguments, {});
}

CommandLine parse_dialect(std::span<const std::string> arguments, const Dialect& dialect) {
  CommandLine command = Parser(expand_argument_files(arguments), dialect).parse();
  for (const std::string& argument : arguments) {
    if (argument.starts_with('@')) command.options.argument_files.push_back(argument.substr(1));
  }
  return command;
}

}  // namespace dexlab::compiler
