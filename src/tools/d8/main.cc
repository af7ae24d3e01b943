#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "compiler/driver/engine.h"
#include "support/error.h"
#include "support/failure.h"
#include "support/files/files.h"
#include "support/version.h"
#include "tools/d8/command_line.h"

namespace dexlab::compiler {
namespace {

std::atomic<bool> cancelled = false;
std::atomic<int> cancelling_signal = 0;

/// SA_RESTART is left out, so that the signal interrupts a wait for a pipe.
void handle_signal(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(number, &action, nullptr);
}

void cancel(int number) {
  cancelling_signal = number;
  cancelled = true;
  // A wait for a pipe that begins just after this signal would miss it, so an alarm follows every
  // second.
  handle_signal(SIGALRM, [](int) { alarm(1); });
  alarm(1);
}

/// Dying of the signal tells a shell or a build tool to stop too.
void die_if_cancelled() {
  if (!cancelled) return;
  std::signal(cancelling_signal, SIG_DFL);
  std::raise(cancelling_signal);
}

/// The compilation unwinds when its next phase begins, which removes its temporary files.
void cancel_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction earlier {};
    sigaction(number, nullptr, &earlier);
    // A signal that the parent ignores, as nohup does, stays ignored.
    if (earlier.sa_handler != SIG_IGN) handle_signal(number, cancel);
  }
  // Past a file size limit, writing then fails with an error that can be reported.
  std::signal(SIGXFSZ, SIG_IGN);
}

void print_diagnostic(Level level, std::string_view message) {
  const char* label = level == Level::kError     ? "error"
                      : level == Level::kWarning ? "warning"
                                                 : "info";
  // Names from the input may hold anything, and a diagnostic is one line.
  std::string line(message);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' '; }, '?');
  std::fprintf(stderr, "dexlab-d8: %s: %s\n", label, line.c_str());
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail_with_errno("standard output", "write");
  }
}

void compile(const CommandLine& command) {
  const std::string& trace_file = command.options.trace_file;
  timing::Timing timing;
  if (command.print_times || !trace_file.empty()) {
    timing.start(fmt::format("dexlab-d8 {}", version()),
                 {.memory = command.print_memory, .trace = !trace_file.empty()});
  }
  timing.cancel_on(cancelled);
  cancel_on_signals();

  Engine engine(0);
  const Result result =
      engine.compile(command.options, {.diagnostic = print_diagnostic, .ir_dump = print}, timing);
  if (!trace_file.empty()) write_file(trace_file, timing.trace_json());
  if (command.print_times) print(timing.report(command.thresholds));
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  // The kernel frees the result's memory and ends the threads faster than destructors do.
  _exit(0);
#endif
}

int run_main(std::span<const std::string> arguments) {
  try {
    const CommandLine command = parse_command_line(arguments);
    if (command.help) {
      print(usage());
    } else if (command.version) {
      print(fmt::format("dexlab-d8 {}\n", version()));
    } else {
      compile(command);
    }
    return 0;
  } catch (const std::exception& error) {
    die_if_cancelled();
    print_diagnostic(Level::kError, describe_failure(error));
  }
  return 1;
}

}  // namespace
}  // namespace dexlab::compiler

int main(int argc, char** argv) {
  return dexlab::compiler::run_main(std::vector<std::string>(argv + 1, argv + argc));
}
