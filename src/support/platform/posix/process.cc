#include "support/platform/process.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace dexlab::platform {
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

}  // namespace

std::vector<std::string> begin_program(int argc, char** argv) { return {argv + 1, argv + argc}; }

bool write_text(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

const std::atomic<bool>& cancel_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction earlier {};
    sigaction(number, nullptr, &earlier);
    // A signal that the parent ignores, as nohup does, stays ignored.
    if (earlier.sa_handler != SIG_IGN) handle_signal(number, cancel);
  }
  // Past a file size limit, writing then fails with an error that can be reported.
  std::signal(SIGXFSZ, SIG_IGN);
  return cancelled;
}

void die_if_cancelled() {
  if (!cancelled) return;
  std::signal(cancelling_signal, SIG_DFL);
  std::raise(cancelling_signal);
}

void ignore_write_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

unsigned process_id() { return getpid(); }

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

}  // namespace dexlab::platform
