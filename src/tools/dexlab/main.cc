#include <algorithm>
#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "lab/bench/process/interrupt.h"
#include "lab/common/spelling.h"
#include "support/error.h"
#include "support/failure.h"
#include "support/version.h"
#include "tools/dexlab/command_line.h"
#include "tools/dexlab/help.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
  auto found = std::ranges::find(commands, name, &Command::name);
  if (found != commands.end()) return *found;
  std::vector<std::string> names;
  for (const Command& command : commands) names.push_back(command.name);
  fail("there is no command '{}'; {}", name, suggest(name, names));
}

/// The commands whose name is `word` and one more: "history list" and so on.
std::vector<Command> group_of(std::vector<Command> commands, const std::string& word) {
  std::erase_if(commands, [&](const Command& one) { return !one.name.starts_with(word + ' '); });
  return commands;
}

bool asks_for_help(const std::string& word) {
  return word == "--help" || word == "-h" || word == "help";
}

Exit dispatch(std::span<const std::string> words) {
  if (!words.empty() && words[0] == "--version") {
    print(fmt::format("dexlab {}\n", version()));
    return Exit::kSuccess;
  }
  std::vector<Command> commands = all_commands();
  std::string name;
  bool wants_help = false;
  for (; !words.empty(); words = words.subspan(1)) {
    if (asks_for_help(words[0])) {
      wants_help = true;
      continue;
    }
    name += words[0];
    if (std::vector<Command> group = group_of(commands, name); !group.empty()) {
      commands = std::move(group);
      name += ' ';
      continue;
    }
    const Command& command = find_command(commands, name);
    const auto arguments = wants_help ? std::nullopt : parse_arguments(command, words.subspan(1));
    if (arguments) return command.run(*arguments);
    print(help(command));
    return Exit::kSuccess;
  }
  if (wants_help) {
    print(overview(commands));
    return Exit::kSuccess;
  }
  std::fputs(overview(commands).c_str(), stderr);
  return Exit::kBadInput;
}

}  // namespace
}  // namespace dexlab::cli

int main(int argc, char** argv) {
  using dexlab::cli::Exit;
  try {
    const Exit status = dexlab::cli::dispatch(std::vector<std::string>(argv + 1, argv + argc));
    if (std::fflush(stdout) != 0) dexlab::fail_with_errno("standard output", "write");
    return static_cast<int>(status);
  } catch (const dexlab::bench::Interrupted& interrupted) {
    dexlab::cli::print_error("interrupted");
    // Dying of the signal tells a calling shell to stop as well.
    std::signal(interrupted.signal(), SIG_DFL);
    std::raise(interrupted.signal());
  } catch (const std::exception& error) {
    dexlab::cli::print_error(dexlab::describe_failure(error));
    return static_cast<int>(Exit::kBadInput);
  }
}
