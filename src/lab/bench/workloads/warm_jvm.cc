#include "lab/bench/workloads/warm_jvm.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <csignal>
#include <ctime>
#include <fstream>
#include <sstream>

#include "lab/bench/embedded.h"
#include "lab/bench/workloads/timing_report.h"
#include "support/bytes.h"
#include "support/files/files.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kRole = "the compiler's JVM";
constexpr double kStartTimeout = 300;

/// Open for both reading and writing, so that neither side waits for the other to open it.
int open_pipe(const fs::path& path) {
  fs::remove(path);
  const int pipe = mkfifo(path.c_str(), 0600) == 0 ? open(path.c_str(), O_RDWR | O_CLOEXEC) : -1;
  if (pipe < 0) fail_with_errno(path.string(), "create");
  return pipe;
}

/// In a process of its own: javac would leave its classes and JIT work in the measured JVM.
/// The class path is given, or javac would search the user's folder.
void compile_driver(const Process& jvm, const fs::path& folder, Launcher& launcher) {
  if (fs::exists(folder / "WarmDriver.class")) return;
  const std::string source = folder / "WarmDriver.java";
  write_file(source, warm_driver_source());
  launcher.run({.words = {jvm.words.at(0), "-XX:TieredStopAtLevel=1", "-m",
                          "jdk.compiler/com.sun.tools.javac.Main", "-cp", folder, source},
                .folder = jvm.folder,
                .environment = jvm.environment,
                .timeout_seconds = kStartTimeout},
               "compiling the driver of a warm JVM, which needs JDK 11 or later,");
}

std::string encode_request(const Words& words) {
  std::string request;
  auto add_count = [&](size_t count) {
    const uint32_t big_endian = htonl(count);
    request += as_text(raw_bytes(std::span(&big_endian, 1)));
  };
  add_count(words.size());
  for (const std::string& word : words) {
    add_count(word.size());
    request += word;
  }
  return request;
}

/// Between calls the JVM is stopped, so that its JIT and collector threads cannot slow down the
/// other toolchains, whose iterations take turns with its own.
class WarmJvm : public Compiler {
 public:
  WarmJvm(Process jvm, const fs::path& jar, const std::string& main_class, Words flags,
          const CompilerOptions& options)
      : flags_(std::move(flags)),
        phases_(options.phases),
        timeout_(options.timeout_seconds),
        requests_(open_pipe(options.scratch / "requests")),
        replies_(open_pipe(options.scratch / "replies")) {
    const fs::path classes = options.scratch / "driver";
    compile_driver(jvm, classes, launcher_);
    append(jvm.words, {"-cp", fmt::format("{}:{}", classes.string(), jar.string()), "WarmDriver",
                       main_class, options.scratch / "requests", options.scratch / "replies"});
    jvm.timeout_seconds = 0;
    launcher_.start(jvm);
    read_reply(kStartTimeout) >> pid_;
    if (pid_ <= 0 || clock_getcpuclockid(pid_, &cpu_clock_) != 0) fail("{} cannot be found", kRole);
    kill(pid_, SIGSTOP);
  }

  Compilation compile(const Words& arguments) override {
    if (launcher_.has_ended()) throw launcher_.failure(kRole, launcher_.wait(), timeout_);
    Words words = flags_;
    append(words, arguments);
    const std::string request = encode_request(words);
    launcher_.clear_output();
    std::ofstream(proc_file("clear_refs")) << "5";  // Resets the peak to the present size.
    const double cpu_before = cpu_ns();

    kill(pid_, SIGCONT);
    if (write(requests_.number(), request.data(), request.size()) != std::ssize(request)) {
      fail_with_errno(kRole, "reach");
    }
    std::istringstream reply = read_reply(timeout_);
    kill(pid_, SIGSTOP);

    Cost cost = {.cpu_ns = cpu_ns() - cpu_before, .peak_bytes = peak_bytes()};
    Collections collections;
    reply >> cost.wall_ns >> collections.young_count >> collections.young_ns >>
        collections.old_count >> collections.old_ns;
    collections.young_ns *= 1e6;
    collections.old_ns *= 1e6;
    return {cost, collections, phases_ ? parse_timing_report(launcher_.log()) : std::nullopt};
  }

 private:
  std::istringstream read_reply(double timeout) {
    std::string line;
    while (!line.ends_with('\n')) {
      if (!launcher_.wait_for(replies_.number(), timeout)) {
        const Ending ending = launcher_.has_ended() ? launcher_.wait() : Ending{.timed_out = true};
        throw launcher_.failure(kRole, ending, timeout);
      }
      std::array<char, 256> buffer{};
      const ssize_t size = read(replies_.number(), buffer.data(), buffer.size());
      if (size < 0) fail_with_errno(kRole, "hear");
      line.append(buffer.data(), size);
    }
    return std::istringstream(line);
  }

  std::string proc_file(std::string_view name) const {
    return fmt::format("/proc/{}/{}", pid_, name);
  }

  double cpu_ns() const {
    timespec time{};
    clock_gettime(cpu_clock_, &time);
    return (static_cast<double>(time.tv_sec) * 1e9) + static_cast<double>(time.tv_nsec);
  }

  double peak_bytes() const {
    std::ifstream status(proc_file("status"));
    double kibibytes = 0;
    for (std::string word; status >> word;) {
      if (word == "VmHWM:") status >> kibibytes;
    }
    return kibibytes * 1024;
  }

  Words flags_;
  bool phases_;
  double timeout_;
  FileDescriptor requests_;
  FileDescriptor replies_;
  Launcher launcher_;
  pid_t pid_ = 0;
  clockid_t cpu_clock_ = 0;
};

}  // namespace

std::unique_ptr<Compiler> start_warm_jvm(Process jvm, const fs::path& jar,
                                         const std::string& main_class, Words flags,
                                         const CompilerOptions& options) {
  return std::make_unique<WarmJvm>(std::move(jvm), jar, main_class, std::move(flags), options);
}

}  // namespace dexlab::bench
