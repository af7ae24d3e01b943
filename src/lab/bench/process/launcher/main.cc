// Starts and measures programs for dexlab, one at a time.
//
// Linux reports as a child's peak memory at least that of the process which started it, so
// measurements have to come from a process this small. It also outlives dexlab just long enough to
// end the running program's process group, even after `kill -9`.
#include <fcntl.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <vector>

#include "lab/bench/process/launcher/protocol.h"

namespace dexlab::bench::launcher {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

int64_t now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (time.tv_sec * kSecond) + time.tv_nsec;
}

int64_t nanoseconds(const timeval& time) { return (time.tv_sec * kSecond) + (time.tv_usec * 1000); }

/// Counts the user-space instructions of the next program and its descendants, from its exec on.
/// Returns -1 where the kernel or the processor does not allow it.
int open_instruction_counter() {
  perf_event_attr event{};
  event.type = PERF_TYPE_HARDWARE;
  event.size = sizeof event;
  event.config = PERF_COUNT_HW_INSTRUCTIONS;
  event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  event.disabled = event.inherit = event.enable_on_exec = 1;
  event.exclude_kernel = event.exclude_hv = 1;
  return static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

int64_t close_instruction_counter(int counter) {
  if (counter < 0) return 0;
  struct {
    int64_t count, time_enabled, time_running;
  } reading{};
  // A counter that had to share the hardware with others saw only part of the run.
  const bool is_whole = read(counter, &reading, sizeof reading) == sizeof reading &&
                        reading.time_running == reading.time_enabled;
  close(counter);
  return is_whole ? reading.count : 0;
}

struct Program {
  const char* folder;
  const char* path;
  std::vector<char*> arguments;
  std::vector<char*> environment;
};

Program unpack(const Request& request, char* text) {
  auto next = [&] {
    char* string = text;
    text += std::strlen(text) + 1;
    return string;
  };
  Program program = {.folder = next(), .path = next()};
  for (uint32_t i = 0; i < request.argument_count; ++i) program.arguments.push_back(next());
  for (uint32_t i = 0; i < request.environment_count; ++i) program.environment.push_back(next());
  program.arguments.push_back(nullptr);
  program.environment.push_back(nullptr);
  return program;
}

/// vfork, since posix_spawn spends a system call on every signal inside the measured time.
// NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork,bugprone-unsafe-functions)
[[gnu::noinline]] pid_t start(const Program& program, int stdout_descriptor, volatile int& error) {
  const sigset_t no_signals{};
  const pid_t child = vfork();
  if (child == 0) {
    setpgid(0, 0);
    sigprocmask(SIG_SETMASK, &no_signals, nullptr);
    dup2(stdout_descriptor, STDOUT_FILENO);
    dup2(kLog, STDERR_FILENO);
    execve(program.path, program.arguments.data(), program.environment.data());
    error = errno;
    _exit(127);
  }
  if (child < 0) error = errno;
  return child;
}
// NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork,bugprone-unsafe-functions)

/// Waits for the child. Its group is killed at the deadline, or when dexlab closes the socket.
void await(pid_t child, int child_signals, int64_t deadline, Reply& reply, rusage& usage) {
  while (true) {
    std::array<pollfd, 2> events = {{{child_signals, POLLIN, 0}, {kSocket, POLLIN, 0}}};
    const int64_t left = deadline - now();
    const timespec patience = {left / kSecond, left % kSecond};
    const int ready = left > 0 ? ppoll(events.data(), events.size(), &patience, nullptr) : 0;
    if (wait4(child, &reply.wait_status, WNOHANG, &usage) == child) return;
    if (ready == 0 || events[1].revents != 0) {
      reply.timed_out = ready == 0 ? 1 : 0;
      kill(-child, SIGKILL);
      wait4(child, &reply.wait_status, 0, &usage);
      return;
    }
    signalfd_siginfo ignored{};
    [[maybe_unused]] const ssize_t size = read(child_signals, &ignored, sizeof ignored);
  }
}

Reply measure(const Request& request, const Program& program, int child_signals) {
  if (chdir(program.folder) != 0) return {.start_error = errno};
  signalfd_siginfo stale{};
  [[maybe_unused]] const ssize_t size = read(child_signals, &stale, sizeof stale);

  Reply reply{};
  rusage usage{};
  volatile int error = 0;
  const int counter = open_instruction_counter();
  const int64_t begin = now();
  const pid_t child = start(program, request.stdout_descriptor, error);
  const int64_t deadline = request.timeout_ns > 0 ? begin + request.timeout_ns : INT64_MAX;
  if (child > 0) await(child, child_signals, deadline, reply, usage);
  reply.wall_ns = now() - begin;

  reply.start_error = error;
  reply.cpu_ns = nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
  reply.peak_bytes = usage.ru_maxrss * 1024;
  reply.instructions = close_instruction_counter(counter);
  return reply;
}

bool receive(void* into, size_t size) {
  return recv(kSocket, into, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

void serve() {
  for (const int descriptor : {kSocket, kLog, kData}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  sigset_t signals{};
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  const int child_signals = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);

  for (Request request{}; receive(&request, sizeof request);) {
    std::vector<char> text(request.text_size);
    if (!receive(text.data(), text.size())) return;
    const Reply reply = measure(request, unpack(request, text.data()), child_signals);
    send(kSocket, &reply, sizeof reply, MSG_NOSIGNAL);
  }
}

}  // namespace
}  // namespace dexlab::bench::launcher

int main() { dexlab::bench::launcher::serve(); }
