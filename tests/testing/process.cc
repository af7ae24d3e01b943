#include "testing/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ostream>
#include <thread>

#include "support/error.h"

namespace dexlab::testing {
namespace {

// Files rather than pipes: a child never blocks on them, however much it prints.
int memory_file(std::string_view content = {}) {
  const int file = memfd_create("dexlab-test", MFD_CLOEXEC);
  if (file < 0 || pwrite(file, content.data(), content.size(), 0) != std::ssize(content)) {
    fail_with_errno("memory file", "create");
  }
  return file;
}

std::string content_of(int file) {
  std::string content;
  std::array<char, 65536> block{};
  for (ssize_t n = 0; (n = pread(file, block.data(), block.size(), std::ssize(content))) > 0;) {
    content.append(block.data(), n);
  }
  return content;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
  std::vector<std::string> environment = settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
    const auto replaces = [&](const std::string& setting) { return setting.starts_with(name); };
    if (std::ranges::none_of(settings, replaces)) environment.emplace_back(inherited);
  }
  return environment;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const RunResult& result) {
  return stream << "status " << result.status << "\n" << result.out << result.err;
}

Process::Process(const std::vector<std::string>& command, const RunOptions& options)
    : name_(command.at(0)),
      deadline_(std::chrono::steady_clock::now() + options.timeout),
      in_(memory_file(options.input)),
      out_(memory_file()),
      err_(memory_file()) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in_, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out_, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_, STDERR_FILENO);
  if (!options.directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.directory.c_str());
  }
  // A shell's background jobs ignore SIGINT, and their children would inherit that.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  const std::vector<std::string> environment = environment_with(options.environment);
  const int error = posix_spawnp(&pid_, name_.c_str(), &actions, &attributes,
                                 pointers_to(command).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    for (const int file : {in_, out_, err_}) close(file);
    errno = error;
    fail_with_errno(name_, "start");
  }
}

Process::~Process() {
  send_signal(SIGKILL);
  if (pid_ != 0) waitpid(pid_, nullptr, 0);
  for (const int file : {in_, out_, err_}) close(file);
}

void Process::send_signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

std::string Process::out() const { return content_of(out_); }

std::string Process::err() const { return content_of(err_); }

RunResult Process::wait() {
  if (pid_ == 0) fail("{}: waited for twice", name_);
  int status = 0;
  std::chrono::microseconds pause{200};
  while (waitpid(pid_, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline_) fail("{}: timed out\n{}", name_, err());
    std::this_thread::sleep_for(pause);
    pause = std::min<std::chrono::microseconds>(pause * 5 / 4, std::chrono::milliseconds(20));
  }
  pid_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

RunResult run(const std::vector<std::string>& command, const RunOptions& options) {
  return Process(command, options).wait();
}

std::string output_of(const std::vector<std::string>& command, const RunOptions& options) {
  const RunResult result = run(command, options);
  if (result.status != 0) {
    fail("{}: status {}\n{}{}", command.at(0), result.status, result.out, result.err);
  }
  return result.out;
}

}  // namespace dexlab::testing
