// Running and measuring other programs.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/history/model.h"
#include "support/error.h"
#include "support/files/file_descriptor.h"

namespace dexlab::bench {

using Words = std::vector<std::string>;
using Variables = std::map<std::string, std::string, std::less<>>;

inline void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

enum class Stdout : uint8_t {
  kLog,      ///< Together with standard error.
  kData,     ///< Apart from it.
  kDiscard,  ///< To /dev/null.
};

struct Process {
  Words words;  ///< The first is a path from `folder` if it has a slash, or else a name in PATH.
  std::filesystem::path folder = ".";
  Variables environment;  ///< Added to this process's.
  double timeout_seconds = 0;
  Stdout stdout_to = Stdout::kLog;
};

/// What a program, and the descendants that it waited for, cost.
struct Cost {
  double wall_ns = 0;
  double cpu_ns = 0;
  double peak_bytes = 0;
  double instructions = 0;  ///< 0 where they cannot be counted.
};

struct Ending {
  int exit_code = 0;  ///< -1 after a signal.
  int signal = 0;
  bool timed_out = false;
  Cost cost;

  bool succeeded() const { return exit_code == 0; }
};

/// Why a benchmark has no numbers. Any other Error stands for Status::kFailed.
class Failure : public Error {
 public:
  Failure(history::Status status, const std::string& message) : Error(message), status_(status) {}
  history::Status status() const { return status_; }

 private:
  history::Status status_;
};

/// Runs one program at a time, in a process group of its own, from the small process of
/// launcher/main.cc. Destruction kills the group of a program that is still running.
class Launcher {
 public:
  Launcher();
  ~Launcher();
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;

  /// Throws a Failure unless the program succeeds, and Interrupted on Ctrl-C. `role` begins the
  /// message: "the build".
  Cost run(const Process& process, std::string_view role);
  /// For short programs that have to finish even after Ctrl-C.
  Ending run_to_end(const Process& process);

  void start(const Process& process);
  Ending wait();
  /// Whether `descriptor` became readable before the program ended or the time ran out.
  bool wait_for(int descriptor, double timeout_seconds);
  bool has_ended() const;

  /// What the program has written since it started, or since clear_output(). Of a huge log, the
  /// end.
  std::string log() const;
  std::string data() const;
  void clear_output();

  /// "`role` exited with status 3", then the end of the log.
  Failure failure(std::string_view role, const Ending& ending, double timeout_seconds) const;

 private:
  Ending receive();

  FileDescriptor log_;
  FileDescriptor data_;
  std::optional<FileDescriptor> socket_;
  pid_t launcher_ = 0;
  std::string program_;
};

/// The file that the process would run, by the PATH of its own environment if that has one.
std::optional<std::filesystem::path> find_program(const Process& process);
/// The file that would run as `name`.
std::optional<std::filesystem::path> find_program(const std::string& name);

/// The variable's value, or "" if it is not set.
std::string environment_variable(const std::string& name);

}  // namespace dexlab::bench
