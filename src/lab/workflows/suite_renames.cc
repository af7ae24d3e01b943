#include "lab/workflows/suite_renames.h"

#include <algorithm>
#include <tuple>

#include "lab/analysis/gate/missing.h"

namespace dexlab::workflows {
namespace {

using history::Series;
using Names = std::map<std::string, std::string>;

auto work_of(const bench::BenchmarkSpec& spec) {
  return std::tie(spec.kind, spec.command.words, spec.app.program, spec.app.dump, spec.flags);
}

auto work_of(const bench::ToolchainSpec& spec) {
  return std::tie(spec.kind, spec.path, spec.command.words, spec.flags, spec.warm);
}

/// `name_in` gives a series' benchmark or toolchain.
template <typename Spec>
Names pair_up(const std::vector<Spec>& before, const std::vector<Spec>& after,
              std::span<const Series> known, std::span<const Series> continued,
              std::string (*name_in)(const Series&)) {
  const auto lacks = [](const std::vector<Spec>& specs, const Spec& one) {
    return std::ranges::count(specs, one.name, &Spec::name) == 0;
  };
  std::vector<Spec> gone;
  std::vector<Spec> come;
  std::ranges::copy_if(before, std::back_inserter(gone), [&](const Spec& one) {
    return lacks(after, one) && std::ranges::count(known, one.name, name_in) == 0;
  });
  std::ranges::copy_if(after, std::back_inserter(come), [&](const Spec& one) {
    return lacks(before, one) && std::ranges::count(continued, one.name, name_in) > 0;
  });
  if (gone.size() == 1 && come.size() == 1) return {{gone[0].name, come[0].name}};

  // Of several, only those that do the same work as one other can be told apart.
  Names names;
  for (const Spec& old : gone) {
    const auto is_alike = [&](const Spec& other) { return work_of(other) == work_of(old); };
    if (std::ranges::count_if(gone, is_alike) == 1 && std::ranges::count_if(come, is_alike) == 1) {
      names[old.name] = std::ranges::find_if(come, is_alike)->name;
    }
  }
  return names;
}

template <typename Spec>
Names free_names(Names names, const std::vector<Spec>& specs) {
  std::erase_if(names, [&](const auto& pair) {
    return std::ranges::count(specs, pair.second, &Spec::name) > 0;
  });
  return names;
}

void rename(std::string& name, const Names& names) {
  if (const auto found = names.find(name); found != names.end()) name = found->second;
}

}  // namespace

bench::Suite SuiteRenames::applied_to(bench::Suite suite) const {
  const Names new_benchmarks = free_names(benchmarks, suite.benchmarks);
  const Names new_toolchains = free_names(toolchains, suite.toolchains);
  for (bench::ToolchainSpec& toolchain : suite.toolchains) rename(toolchain.name, new_toolchains);
  for (bench::BenchmarkSpec& benchmark : suite.benchmarks) {
    rename(benchmark.name, new_benchmarks);
    for (std::string& name : benchmark.toolchains) rename(name, new_toolchains);
    for (const auto& [from, to] : new_toolchains) {
      const auto settings = benchmark.settings_by_toolchain.extract(from);
      if (!settings.empty()) benchmark.settings_by_toolchain[to] = settings.mapped();
    }
  }
  return suite;
}

SuiteRenames find_renames(const bench::Suite& before, const bench::Suite& after,
                          std::span<const Series> known, std::span<const Series> continued) {
  SuiteRenames renames;
  renames.benchmarks =
      pair_up(before.benchmarks, after.benchmarks, known, continued,
              [](const Series& series) { return analysis::job_name(series).first; });
  renames.toolchains = pair_up(before.toolchains, after.toolchains, known, continued,
                               [](const Series& series) { return series.toolchain; });
  return renames;
}

}  // namespace dexlab::workflows
