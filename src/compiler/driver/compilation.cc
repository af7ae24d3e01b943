#include "compiler/driver/compilation.h"

#include "compiler/driver/core_library.h"
#include "formats/keep_rules/filters.h"
#include "support/crew.h"
#include "support/parallel.h"
#include "support/text.h"

namespace dexlab::compiler {

Compilation::Compilation(Options validated, const Listener& listener, timing::Timing& timing)
    : options(std::move(validated)),
      listener(listener),
      diagnostics(options.diagnostic_mappings, listener.diagnostic),
      timing(timing),
      threads(options.threads != 0 ? options.threads : default_thread_count()),
      arenas_(threads) {}

void Compilation::for_each(std::string_view title, size_t count,
                           FunctionRef<void(size_t, const Worker&)> task) {
  if (count == 0) return;
  timing::Merger merger = timing.merger(title, std::min<size_t>(threads, count));
  parallel_for(count, threads, [&](size_t index, unsigned worker) {
    const timing::Task timed = merger.task(worker);
    task(index, {worker, arenas_[worker].arena, timed.timing()});
  });
}

void Compilation::for_each_by_size(std::string_view title, std::span<const uint64_t> sizes,
                                   FunctionRef<void(size_t, const Worker&)> task) {
  constexpr uint64_t kBytesPerRun = 16 << 10;
  constexpr uint64_t kLargeRun = 3 * kBytesPerRun;
  struct Run {
    size_t begin;
    size_t end;
    uint64_t bytes;
  };
  std::vector<Run> runs;
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (runs.empty() || std::max(runs.back().bytes, sizes[i]) >= kBytesPerRun) runs.push_back({i});
    runs.back().end = i + 1;
    runs.back().bytes += sizes[i];
  }
  if (runs.empty()) return;
  const auto small =
      std::ranges::stable_partition(runs, [](const Run& run) { return run.bytes >= kLargeRun; });
  std::ranges::stable_sort(runs.begin(), small.begin(), std::greater(), &Run::bytes);

  timing::Merger merger = timing.merger(title, std::min<size_t>(threads, runs.size()));
  parallel_for(runs.size(), threads, [&](size_t run, unsigned worker) {
    for (size_t index = runs[run].begin; index < runs[run].end; ++index) {
      const timing::Task timed = merger.task(worker);
      task(index, {worker, arenas_[worker].arena, timed.timing()});
    }
  });
}

std::string_view Compilation::text_of(const Input& input) {
  if (input.content) return as_text(*input.content);
  auto found = texts_.find(&input);
  if (found == texts_.end()) found = texts_.emplace(&input, read_text_file(input.name)).first;
  return found->second;
}

void Compilation::open_class_path() {
  if (std::exchange(is_class_path_open_, true)) return;
  std::vector<classfile::ClassPath::Jar> jars;
  for (const auto* entries : {&options.class_path, &options.libraries}) {
    for (const Input& input : *entries) {
      if (!input.content) jars.push_back({input.name, input.digest});
    }
  }
  // A few are indexed before a thread would have started.
  constexpr size_t kFewJars = 8;
  if (jars.size() > kFewJars) class_path.prepare(jars, crew());

  const auto add = [&](const Input& input, classfile::Source source) {
    if (input.content) {
      class_path.add(input.name, *input.content, source, input.digest);
    } else {
      class_path.add(input.name, source, input.digest);
    }
    if (input.filter.empty()) return;
    class_path.filter_last([path = keep_rules::FilteredPath{.filter = input.filter}](
                               std::string_view file) { return path.matches(file); });
  };
  for (const Input& input : options.class_path) add(input, classfile::Source::kClassPath);
  for (const Input& input : options.libraries) add(input, classfile::Source::kLibrary);
}

void Compilation::add_class_files_to_path() {
  constexpr size_t kFilesPerTask = 256;
  crew().for_each_run("Add classes", class_files.size(), kFilesPerTask, [&](Crew::Run run) {
    for (const ClassFile& file : std::span(class_files).subspan(run.begin, run.end - run.begin)) {
      if (file.archived != nullptr) {
        class_path.add_program_class(file.type, *file.archived, file.origin, file.position);
      } else {
        class_path.add_program_class(file.type, file.bytes, file.origin, file.position);
      }
    }
  });
}

void Compilation::fill_class_path() {
  for (const ProgramClass& item : classes) class_path.add_program_class(*item.cls);
  add_class_files_to_path();
  open_class_path();
  fit_library_to_core_library(*this);
}

std::optional<size_t> Compilation::position_of(dex::TypeId type) const {
  if (raw(type) >= class_numbers.size() || class_numbers[raw(type)] == 0) return std::nullopt;
  return class_numbers[raw(type)] - 1;
}

void Compilation::check_inputs_unchanged() const {
  for (const InputFiles* files : {&inputs.files(), &class_path.files(), &side_inputs}) {
    files->check_unchanged();
  }
}

}  // namespace dexlab::compiler
