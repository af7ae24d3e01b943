// The only file that includes CLI11, which is slow to compile.
#include "tools/dexlab/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "lab/common/spelling.h"
#include "support/error.h"

namespace dexlab::cli {

namespace {

void declare(CLI::App& parser, const Option& option) {
  if (option.placeholder.empty()) {
    parser.add_flag(option.name)->disable_flag_override();
    return;
  }
  CLI::Option* declared = parser.add_option(option.name)->required(option.is_required);
  if (!option.is_repeated) return;
  declared->take_all();
  // `--filter a b` must leave b to the positional arguments.
  if (!option.name.starts_with('-')) declared->expected(1, -1)->allow_extra_args();
}

void refuse_unknown_option(const Command& command, const std::string& word) {
  if (!word.starts_with('-') || word == "--") return;
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    if (option.name.starts_with('-')) names.push_back(option.name);
  }
  const std::string name = word.substr(0, word.find('='));
  fail("{} has no option '{}'; {}", command.name, name, suggest(name, names));
}

void check_choice(const Option& option, const std::string& value) {
  if (option.choices.empty() || std::ranges::count(option.choices, value) > 0) return;
  fail("{}: '{}' is not one of {}", option.name, value, CLI::detail::join(option.choices, ", "));
}

}  // namespace

std::optional<Arguments> parse_arguments(const Command& command,
                                         std::span<const std::string> words) {
  CLI::App parser;
  for (const Option& option : command.options) declare(parser, option);
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    for (const std::string& word : parser.remaining()) refuse_unknown_option(command, word);
    fail("{}; see 'dexlab {} --help'", error.what(), command.name);
  }

  std::map<std::string, Arguments::Value, std::less<>> values;
  for (const Option& option : command.options) {
    const std::vector<std::string>& given = parser.get_option(option.name)->results();
    for (const std::string& value : given) check_choice(option, value);
    values[option.name] = {.given = given, .default_value = option.default_value};
  }
  return Arguments(std::move(values));
}

}  // namespace dexlab::cli
