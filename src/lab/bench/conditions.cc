#include "lab/bench/conditions.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>

#include "lab/bench/workloads/class_files.h"
#include "support/files/mapped_file.h"
#include "support/hash.h"
#include "support/parallel.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

constexpr int kControlSamples = 3;
/// Work that is shorter than a scheduler's time slice would not notice other processes.
constexpr size_t kSortedNumbers = 80'000;
/// More could use up a container's quota of processor time just before the benchmark needs it.
constexpr unsigned kMostControlThreads = 4;

int compare_numbers(const void* left, const void* right) {
  return *static_cast<const int*>(left) - *static_cast<const int*>(right);
}

/// Like a compiler, sorting is all branches and memory. The C library does it, so that its speed
/// hardly depends on how dexlab was built.
void sort_numbers() {
  std::vector<int> numbers(kSortedNumbers);
  uint32_t index = 0;
  for (int& number : numbers) number = static_cast<int>(hash_words(index++, 1) >> 40);
  std::qsort(numbers.data(), numbers.size(), sizeof(int), compare_numbers);
}

double process_cpu_ns() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (static_cast<double>(time.tv_sec) * 1e9) + static_cast<double>(time.tv_nsec);
}

bool may_name_a_file(const Words& words, const Place& place) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    std::error_code no_such_name;
    return word.find_first_of("/@=") != std::string::npos ||
           fs::exists(place.folder() / word, no_such_name);
  });
}

uint64_t hash_file(const fs::path& file) { return hash_bytes(MappedFile(file).bytes()); }

/// Names count only within a folder, since each commit of a sweep lies in another worktree.
std::string describe_files(const fs::path& path) {
  // A JDK is hundreds of megabytes, and this file names its build.
  const bool is_jdk = fs::exists(path / "release") && fs::exists(path / "lib/modules");
  std::string text;
  for (const fs::path& file : files_under(is_jdk ? path / "release" : path)) {
    text += fmt::format("{} {:x}\n", file.lexically_relative(path).string(), hash_file(file));
  }
  return text;
}

std::string digest_of(std::string text, const Words& words) {
  for (const std::string& word : words) text += '\n' + word;
  return fmt::format("{:016x}", hash_text(text));
}

}  // namespace

void run_control(history::Conditions& conditions) {
  const unsigned threads = std::min(default_thread_count(), kMostControlThreads);
  for (int sample = 0; sample < kControlSamples; ++sample) {
    const auto start = std::chrono::steady_clock::now();
    const double cpu_at_start = process_cpu_ns();
    parallel_for(threads, threads, [](size_t /*index*/, unsigned /*worker*/) { sort_numbers(); });
    const std::chrono::duration<double, std::nano> wall = std::chrono::steady_clock::now() - start;
    conditions.control_wall.push_back(wall.count());
    conditions.control_cpu.push_back(process_cpu_ns() - cpu_at_start);
  }
}

std::string tool_digest(const Job& job, const Place& place) {
  if (job.spec == nullptr || job.benchmark->kind == BenchmarkSpec::Kind::kCommand) return "";
  const ToolchainSpec& spec = *job.spec;
  if (spec.kind == ToolchainSpec::Kind::kCommand) return "";
  const Place own = place_for(spec, place);
  Words settings = own.expand(spec.flags);
  append(settings, own.expand(spec.jvm_flags));
  if (spec.kind == ToolchainSpec::Kind::kJar) settings.push_back(own.expand(spec.java));
  for (const auto& [name, value] : spec.environment) append(settings, {name, place.expand(value)});

  const fs::path file =
      Toolchain(spec, place)
          .file(job.benchmark->kind == BenchmarkSpec::Kind::kShrink ? Tool::kR8 : Tool::kD8);
  // A folder of classes may stand in for a jar, and a script may start anything.
  if (may_name_a_file(settings, own) || !fs::is_regular_file(file)) return "";
  const MappedFile tool(file);
  if (as_text(tool.bytes()).starts_with("#!")) return "";
  return digest_of(fmt::format("{:x} {}", hash_bytes(tool.bytes()), spec.warm), settings);
}

std::string input_digest(const Job& job, const App& app, const Place& place) {
  const BenchmarkSpec& benchmark = *job.benchmark;
  if (job.spec == nullptr || benchmark.kind == BenchmarkSpec::Kind::kCommand) return "";
  Words settings = place_for(*job.spec, place).expand(benchmark.flags);
  if (!benchmark.app.rules.empty() || may_name_a_file(settings, place)) return "";
  append(settings, benchmark.packages);

  std::string text =
      fmt::format("{} {} {} {} {} {} {} {} {}\n", static_cast<int>(benchmark.kind), benchmark.mode,
                  app.min_api, benchmark.shards, benchmark.compat.value_or(app.compat),
                  job.processes, job.warmups, job.iterations, job.phases);
  if (!benchmark.app.dump.empty()) text += describe_files(place.path(benchmark.app.dump));
  if (!app.desugared_library.empty()) text += describe_files(app.desugared_library);
  for (const Words* paths : {&app.program, &app.classpath, &app.library}) {
    for (const std::string& path : *paths) text += describe_files(path);
    text += '\n';
  }
  return digest_of(text, settings);
}

}  // namespace dexlab::bench
