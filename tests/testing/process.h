// Runs programs for tests, without a shell, and captures what they print.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace dexlab::testing {

struct RunOptions {
  /// The working directory; the test's own when empty.
  std::filesystem::path directory;
  /// "NAME=value" settings on top of the test's own environment.
  std::vector<std::string> environment;
  std::string input;
  /// Only there to end a hang: a loaded machine can be many times slower than an idle one.
  std::chrono::seconds timeout{900};
};

struct RunResult {
  /// The exit status, or 128 plus the number of the fatal signal.
  int status = 0;
  std::string out;
  std::string err;
};

/// For `EXPECT_EQ(result.status, 0) << result`.
std::ostream& operator<<(std::ostream& stream, const RunResult& result);

/// A program running beside the test. It is killed if still running on destruction.
class Process {
 public:
  /// Looks `command[0]` up on PATH. Throws if it cannot be started.
  explicit Process(const std::vector<std::string>& command, const RunOptions& options = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void send_signal(int number) const;
  /// What it has printed so far.
  std::string out() const;
  std::string err() const;
  /// Throws when the timeout passes.
  RunResult wait();

 private:
  std::string name_;
  std::chrono::steady_clock::time_point deadline_;
  int in_;
  int out_;
  int err_;
  pid_t pid_ = 0;
};

RunResult run(const std::vector<std::string>& command, const RunOptions& options = {});

/// The standard output of a program that must succeed; throws with all its output otherwise.
std::string output_of(const std::vector<std::string>& command, const RunOptions& options = {});

}  // namespace dexlab::testing
