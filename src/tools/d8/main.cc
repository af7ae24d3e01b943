#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "compiler/driver/engine.h"
#include "support/error.h"
#include "support/failure.h"
#include "support/files/files.h"
#include "support/platform/process.h"
#include "support/version.h"
#include "tools/d8/program.h"

namespace dexlab::compiler {
namespace {

void print_diagnostic(Level level, std::string_view message) {
  const char* label = level == Level::kError     ? "error"
                      : level == Level::kWarning ? "warning"
                                                 : "info";
  // Names from the input may hold anything, and a diagnostic is one line.
  std::string line(message);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' '; }, '?');
  platform::write_text(stderr, fmt::format("{}: {}: {}\n", kProgram.name, label, line));
}

void print(std::string_view text) {
  if (!platform::write_text(stdout, text)) fail_with_errno("standard output", "write");
}

void compile(const CommandLine& command) {
  const std::string& trace_file = command.options.trace_file;
  timing::Timing timing;
  if (command.print_times || !trace_file.empty()) {
    timing.start(fmt::format("{} {}", kProgram.name, version()),
                 {.memory = command.print_memory, .trace = !trace_file.empty()});
  }
  // The compilation unwinds when its next phase begins, which removes its temporary files.
  timing.cancel_on(platform::cancel_on_signals());

  for (const std::string& warning : command.warnings) print_diagnostic(Level::kWarning, warning);
  Engine engine(0);
  const Result result = engine.compile(
      command.options, {.diagnostic = print_diagnostic, .ir_dump = print, .print = print}, timing);
  if (!trace_file.empty()) write_file(trace_file, timing.trace_json());
  if (command.print_times) print(timing.report(command.thresholds));
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  // The kernel frees the result's memory and ends the threads faster than destructors do.
  std::_Exit(0);
#endif
}

int run_main(std::span<const std::string> arguments) {
  try {
    const CommandLine command = kProgram.parse(arguments);
    if (command.help) {
      print(kProgram.usage());
    } else if (command.version) {
      print(fmt::format("{} {}\n", kProgram.name, version()));
    } else {
      compile(command);
    }
    return 0;
  } catch (const std::exception& error) {
    platform::die_if_cancelled();
    print_diagnostic(Level::kError, describe_failure(error));
  }
  return 1;
}

}  // namespace
}  // namespace dexlab::compiler

int main(int argc, char** argv) {
  return dexlab::compiler::run_main(dexlab::platform::begin_program(argc, argv));
}
