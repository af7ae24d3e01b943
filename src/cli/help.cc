#include "cli/help.h"

#include <fmt/core.h>

#include "cli/table.h"
#include "cli/terminal.h"

namespace dexlab::cli {

namespace {

bool is_positional(const Option& option) { return !option.name.starts_with('-'); }

std::string spelling(const Option& option) {
  if (is_positional(option)) return option.name + (option.is_repeated ? "..." : "");
  return option.placeholder.empty() ? option.name : option.name + " " + option.placeholder;
}

std::string description(const Option& option) {
  std::string text = option.help;
  for (size_t i = 0; i < option.choices.size(); ++i) {
    text += (i == 0 ? ": " : ", ") + option.choices[i];
  }
  if (!option.default_value.empty()) text += fmt::format(" (default: {})", option.default_value);
  if (option.is_repeated && !is_positional(option)) text += " (repeatable)";
  return text;
}

std::string usage(const Command& command) {
  std::string text = fmt::format("dexlab {} [OPTIONS]", command.name);
  for (const Option& option : command.options) {
    if (option.is_required) {
      text += " " + spelling(option);
    } else if (is_positional(option)) {
      text += " [" + spelling(option) + "]";
    }
  }
  return text;
}

std::string heading(std::string_view title) { return "\n" + paint(title, Style::kBold) + "\n"; }

}  // namespace

std::string overview(std::span<const Command> commands) {
  Table table({{}, {}});
  for (const Command& command : commands) table.add_row({command.name, command.summary});
  return "Finds out whether a compiler got slower or its output bigger, at which commit, and "
         "where.\n" +
         heading("Usage") + "  dexlab COMMAND [OPTIONS]\n  dexlab COMMAND --help\n" +
         "  dexlab --version\n" + heading("Commands") + table.render(2) +
         "\nExit status: 0 on success, 1 when a gate or a benchmark fails, 2 on bad input.\n";
}

std::string help(const Command& command) {
  std::string text = command.summary + ".\n";
  if (!command.details.empty()) text += "\n" + command.details;
  if (!text.ends_with('\n')) text += '\n';
  text += heading("Usage") + "  " + usage(command) + "\n";

  Table options({{}, {}});
  for (const Option& option : command.options) {
    options.add_row({spelling(option), description(option)});
  }
  options.add_row({"-h, --help", "Print this help"});
  text += heading("Options") + options.render(2);

  if (!command.examples.empty()) text += heading("Examples");
  for (const Example& example : command.examples) {
    text += fmt::format("  {}\n      {}\n", example.command_line, example.purpose);
  }
  return text;
}

}  // namespace dexlab::cli
