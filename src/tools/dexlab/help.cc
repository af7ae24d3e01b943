#include "tools/dexlab/help.h"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "tools/dexlab/render/table.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {

namespace {

constexpr size_t kWidth = 80;

/// Fills lines of `width` with the words of `text`.
std::vector<std::string> wrap(const std::string& text, size_t width) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.push_back(word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

/// Each paragraph after an empty line.
std::string paragraphs(const std::string& details) {
  std::string text;
  for (size_t start = 0, end = 0; start < details.size(); start = end + 2) {
    end = std::min(details.find("\n\n", start), details.size());
    text += '\n';
    for (const std::string& line : wrap(details.substr(start, end - start), kWidth)) {
      text += line + '\n';
    }
  }
  return text;
}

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

std::string options_table(std::vector<Option> options) {
  constexpr size_t kIndent = 2;
  options.push_back(flag("-h, --help", "Print this help"));
  size_t widest = 0;
  for (const Option& option : options) widest = std::max(widest, spelling(option).size());
  Table table({{}, {}});
  for (const Option& option : options) {
    std::string left = spelling(option);
    for (const std::string& line : wrap(description(option), kWidth - widest - (2 * kIndent))) {
      table.add_row({std::exchange(left, ""), line});
    }
  }
  return table.render(kIndent);
}

std::string heading(std::string_view title) { return "\n" + paint(title, Style::kBold) + "\n"; }

}  // namespace

std::string overview(std::span<const Command> commands) {
  Table table({{}, {}});
  for (const Command& command : commands) table.add_row({command.name, command.summary});
  return "Finds the commit, phase and classes that made a compiler slower or its "
         "output\nbigger.\n" +
         heading("Usage") + "  dexlab COMMAND [OPTIONS]\n  dexlab COMMAND --help\n" +
         "  dexlab --version\n" + heading("Commands") + table.render(2) +
         "\nExit status: 0 on success, 1 when a gate or a benchmark fails, 2 on bad input.\n";
}

std::string help(const Command& command) {
  std::string text = command.summary + ".\n";
  text += paragraphs(command.details);
  text += heading("Usage") + "  " + usage(command) + "\n";

  text += heading("Options") + options_table(command.options);
  if (!command.examples.empty()) text += heading("Examples");
  for (const Example& example : command.examples) {
    text += fmt::format("  {}\n      {}\n", example.command_line, example.purpose);
  }
  return text;
}

}  // namespace dexlab::cli
