// How a `dexlab` command is declared. Each lives in <name>_command.cc, defines
// `Command <name>_command()`, and has one line in commands.def:
//
//   Command size_command() {
//     return {.name = "size",
//             .summary = "Show where the DEX bytes go",
//             .options = {argument("FILE", "A DEX file, APK or bundle"),
//                         option("--top", "N", "Rows to show").by_default("20"), json_flag()},
//             .examples = {{"dexlab size app.apk --top 5", "The five largest packages"}},
//             .run = print_sizes};
//   }
//
// Throwing an Error from `run` prints its message and exits with Exit::kBadInput.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::cli {

enum class Exit : uint8_t {
  kSuccess = 0,
  kFailure = 1,   ///< A gate or a benchmark failed.
  kBadInput = 2,  ///< Bad usage or input.
};

struct Option {
  std::string name;         ///< "--db", or "FILE" for a positional argument.
  std::string placeholder;  ///< What the help calls the value. Empty for a flag.
  std::string help;
  std::string default_value;
  std::vector<std::string> choices;
  bool is_required = false;
  bool is_repeated = false;

  Option by_default(std::string_view value) const;
  Option one_of(std::vector<std::string> values) const;
  Option required() const;
  Option optional() const;
  Option repeated() const;
};

Option flag(std::string_view name, std::string_view help);
Option option(std::string_view name, std::string_view placeholder, std::string_view help);
/// A positional argument, required unless it is made optional() or given a default.
Option argument(std::string_view name, std::string_view help);

Option json_flag();  ///< --json
Option db_option();  ///< --db FILE, by default .dexlab/history.db

/// What the user typed, looked up by Option::name. An undeclared name is a bug, and throws.
class Arguments {
 public:
  struct Value {
    std::vector<std::string> given;
    std::string default_value;
  };

  explicit Arguments(std::map<std::string, Value, std::less<>> values);

  /// Whether it was on the command line. A default does not count.
  bool has(std::string_view name) const;
  /// The value, or else the default, or else "".
  const std::string& text(std::string_view name) const;
  /// Every value of a repeated option.
  const std::vector<std::string>& list(std::string_view name) const;
  int64_t integer(std::string_view name, int64_t min = 0, int64_t max = INT32_MAX) const;
  double number(std::string_view name) const;

 private:
  const Value& find(std::string_view name) const;

  std::map<std::string, Value, std::less<>> values_;
};

struct Example {
  std::string command_line;
  std::string purpose;
};

struct Command {
  std::string name;
  std::string summary;  ///< One short line, without a full stop.
  std::string details;  ///< For `dexlab NAME --help`, which fills its paragraphs.
  std::vector<Option> options;
  std::vector<Example> examples;
  Exit (*run)(const Arguments&) = nullptr;
};

/// Every command, in the order of the help.
std::vector<Command> all_commands();

}  // namespace dexlab::cli
