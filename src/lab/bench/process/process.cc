#include "lab/bench/process/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <cstring>

#include "lab/bench/embedded.h"
#include "lab/bench/process/interrupt.h"
#include "lab/bench/process/launcher/protocol.h"
#include "support/bytes.h"
#include "support/split.h"
#include "support/text.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

constexpr size_t kLogLimit = size_t{64} << 20;
constexpr size_t kFailureLogLimit = 4000;
constexpr size_t kFailureLogLines = 30;
/// A signal can slip in between a check and a wait, so no wait is longer than this.
constexpr int kInterruptCheckMs = 100;

/// Moves a descriptor above those that the launcher's are copied to.
int out_of_the_way(int descriptor, std::string_view what) {
  if (descriptor < 0) fail_with_errno(what, "create");
  const FileDescriptor original(descriptor);
  return fcntl(descriptor, F_DUPFD_CLOEXEC, launcher::kData + 1);
}

int open_nameless_file() {
  std::string path = fs::temp_directory_path() / "dexlab-log-XXXXXX";
  const int descriptor = out_of_the_way(mkostemp(path.data(), O_APPEND | O_CLOEXEC), path);
  unlink(path.c_str());
  return descriptor;
}

size_t size_of(const FileDescriptor& file) {
  struct stat status {};
  fstat(file.number(), &status);
  return status.st_size;
}

std::string read_end(const FileDescriptor& file, size_t limit) {
  const size_t size = size_of(file);
  std::string text(std::min(size, limit), '\0');
  if (text.empty()) return text;
  const ssize_t read =
      pread(file.number(), text.data(), text.size(), static_cast<off_t>(size - text.size()));
  text.resize(std::max<ssize_t>(read, 0));
  return text;
}

pid_t spawn_launcher(int socket, int log, int data) {
  const FileDescriptor image(
      out_of_the_way(memfd_create("dexlab-launcher", MFD_CLOEXEC), "the launcher"));
  const std::string_view bytes = launcher_image();
  if (write(image.number(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
    fail_with_errno("the launcher", "write");
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i <= STDERR_FILENO; ++i) {
    posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_adddup2(&actions, socket, launcher::kSocket);
  posix_spawn_file_actions_adddup2(&actions, log, launcher::kLog);
  posix_spawn_file_actions_adddup2(&actions, data, launcher::kData);

  // A session of its own keeps the terminal's signals away from it and from what it measures.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  std::string name = "dexlab-launcher";
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, fmt::format("/proc/self/fd/{}", image.number()).c_str(),
                                &actions, &attributes, arguments.data(), &arguments[1]);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  errno = error;
  if (error != 0) fail_with_errno("the launcher", "start");
  return pid;
}

std::string encode_request(const Process& process, const fs::path& program) {
  std::string text;
  auto add = [&](std::string_view string) {
    if (string.find('\0') != std::string_view::npos) fail("a command cannot hold a zero byte");
    text.append(string).push_back('\0');
  };
  add(fs::absolute(process.folder).native());
  add(program.native());
  for (const std::string& word : process.words) add(word);

  uint32_t environment_count = process.environment.size();
  for (const auto& [name, value] : process.environment) add(fmt::format("{}={}", name, value));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    if (process.environment.contains(inherited.substr(0, inherited.find('=')))) continue;
    add(inherited);
    ++environment_count;
  }

  constexpr std::array kStdout = {launcher::kLog, launcher::kData, launcher::kNull};
  const launcher::Request request = {
      .text_size = static_cast<uint32_t>(text.size()),
      .argument_count = static_cast<uint32_t>(process.words.size()),
      .environment_count = environment_count,
      .stdout_descriptor = kStdout.at(static_cast<size_t>(process.stdout_to)),
      .timeout_ns = static_cast<int64_t>(process.timeout_seconds * 1e9)};
  return std::string(as_text(raw_bytes(std::span(&request, 1)))) + text;
}

std::string last_lines(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(trim(text));
  std::string kept;
  for (size_t i = lines.size() - std::min(lines.size(), kFailureLogLines); i < lines.size(); ++i) {
    kept.append("\n").append(lines[i]);
  }
  return kept;
}

}  // namespace

Launcher::Launcher() : log_(open_nameless_file()), data_(open_nameless_file()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_with_errno("the launcher's socket", "create");
  }
  socket_.emplace(ends[0]);
  const FileDescriptor far_end(out_of_the_way(ends[1], "the launcher's socket"));
  launcher_ = spawn_launcher(far_end.number(), log_.number(), data_.number());
}

Launcher::~Launcher() {
  socket_.reset();
  waitpid(launcher_, nullptr, 0);
}

void Launcher::start(const Process& process) {
  program_ = process.words.at(0);
  if (!fs::is_directory(process.folder))
    fail("{}: there is no such folder", process.folder.string());
  const std::optional<fs::path> program = find_program(process);
  if (!program && program_.find('/') == std::string::npos) {
    fail("{}: there is no such program in PATH", program_);
  }
  clear_output();
  const std::string request =
      encode_request(process, program.value_or(fs::absolute(process.folder / program_)));
  if (send(socket_->number(), request.data(), request.size(), MSG_NOSIGNAL) !=
      std::ssize(request)) {
    fail_with_errno("the launcher", "reach");
  }
}

Ending Launcher::receive() {
  launcher::Reply reply{};
  if (recv(socket_->number(), &reply, sizeof reply, MSG_WAITALL) != sizeof reply) {
    fail("{}: the process that measures it was killed", program_);
  }
  errno = reply.start_error;
  if (reply.start_error != 0) fail_with_errno(program_, "start");
  const bool exited = WIFEXITED(reply.wait_status) && reply.timed_out == 0;
  return {.exit_code = exited ? WEXITSTATUS(reply.wait_status) : -1,
          .signal = WIFSIGNALED(reply.wait_status) ? WTERMSIG(reply.wait_status) : 0,
          .timed_out = reply.timed_out != 0,
          .cost = {.wall_ns = static_cast<double>(reply.wall_ns),
                   .cpu_ns = static_cast<double>(reply.cpu_ns),
                   .peak_bytes = static_cast<double>(reply.peak_bytes),
                   .instructions = static_cast<double>(reply.instructions)}};
}

bool Launcher::wait_for(int descriptor, double timeout_seconds) {
  const auto begin = std::chrono::steady_clock::now();
  while (true) {
    std::array<pollfd, 2> events = {{{descriptor, POLLIN, 0}, {socket_->number(), POLLIN, 0}}};
    const int ready = poll(events.data(), events.size(), kInterruptCheckMs);
    check_interrupt();
    if (ready > 0) return events[0].revents != 0;
    const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - begin;
    if (timeout_seconds > 0 && waited.count() > timeout_seconds) return false;
  }
}

bool Launcher::has_ended() const {
  pollfd event = {socket_->number(), POLLIN, 0};
  return poll(&event, 1, 0) > 0;
}

Ending Launcher::wait() {
  wait_for(socket_->number(), 0);
  return receive();
}

Cost Launcher::run(const Process& process, std::string_view role) {
  check_interrupt();
  start(process);
  const Ending ending = wait();
  if (!ending.succeeded()) throw failure(role, ending, process.timeout_seconds);
  return ending.cost;
}

Ending Launcher::run_to_end(const Process& process) {
  start(process);
  return receive();
}

std::string Launcher::log() const { return read_end(log_, kLogLimit); }

std::string Launcher::data() const { return read_end(data_, SIZE_MAX); }

void Launcher::clear_output() {
  for (const FileDescriptor* file : {&log_, &data_}) {
    if (size_of(*file) > 0 && ftruncate(file->number(), 0) != 0) fail_with_errno("a log", "clear");
  }
}

Failure Launcher::failure(std::string_view role, const Ending& ending,
                          double timeout_seconds) const {
  const std::string log = last_lines(read_end(log_, kFailureLogLimit));
  if (ending.timed_out) {
    return {history::Status::kTimedOut,
            fmt::format("{} was stopped after {} s{}", role, timeout_seconds, log)};
  }
  const std::string cause =
      ending.signal != 0
          ? fmt::format("was killed by signal {} ({})", ending.signal, strsignal(ending.signal))
          : fmt::format("exited with status {}", ending.exit_code);
  return {history::Status::kFailed, fmt::format("{} {}{}", role, cause, log)};
}

std::optional<fs::path> find_program(const Process& process) {
  const std::string& name = process.words.at(0);
  const auto own = process.environment.find("PATH");
  const std::string search_path =
      own == process.environment.end() ? environment_variable("PATH") : own->second;
  for (const std::string& entry :
       split(name.find('/') == std::string::npos ? search_path : ".", ':')) {
    const fs::path file = process.folder / entry / name;
    if (access(file.c_str(), X_OK) == 0 && !fs::is_directory(file)) return fs::absolute(file);
  }
  return std::nullopt;
}

std::optional<fs::path> find_program(const std::string& name) {
  return find_program(Process{.words = {name}});
}

std::string environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

}  // namespace dexlab::bench
