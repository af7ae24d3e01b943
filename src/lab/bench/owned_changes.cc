#include "lab/bench/owned_changes.h"

#include <algorithm>

#include "lab/bench/suite/place.h"
#include "lab/history/metrics.h"
#include "lab/size/app/owners.h"
#include "support/text.h"

namespace dexlab::bench {
namespace {

using analysis::SizeChange;

/// As owners files write it: without its archive, and without its module in a bundle.
std::string path_of(const std::string& entry, bool is_in_bundle) {
  std::string path = entry.substr(entry.find('!') + 1);
  if (!is_in_bundle) return path;
  path.erase(0, path.find('/') + 1);
  return path.starts_with("root/") ? path.substr(path.find('/') + 1) : path;
}

/// Such an entry has no owner as a whole: its classes or resources do.
bool is_divided(const std::string& path) {
  return path.ends_with(".dex") || path == "resources.arsc" || path == "resources.pb";
}

}  // namespace

std::vector<SizeChange> owned_changes(const Suite& suite, const history::Series& series,
                                      const analysis::Explanation& explanation,
                                      std::span<const history::Part> parts) {
  const auto benchmark =
      std::ranges::find(suite.benchmarks, series.parent.empty() ? series.benchmark : series.parent,
                        &BenchmarkSpec::name);
  if (benchmark == suite.benchmarks.end() || benchmark->owners.empty()) return {};
  const std::string file = Place(suite.file.parent_path()).path(benchmark->owners);
  size::Owners owners(read_text_file(file), file);
  const std::string owner = series.metric.substr(history::metric::kOwnerPrefix.size());

  std::vector<SizeChange> owned;
  const auto offer = [&](const SizeChange& change, const size::Belongings& belongings) {
    if (owners.owner_of(belongings) == owner) owned.push_back(change);
  };
  const bool is_bundle = std::ranges::any_of(
      parts, [](const history::Part& part) { return part.name.ends_with("BundleConfig.pb"); });
  for (const SizeChange& one : explanation.parts.dependencies)
    offer(one, {.dependency = &one.name});
  for (const SizeChange& one : explanation.parts.entries) {
    const std::string path = path_of(one.name, is_bundle);
    if (!is_divided(path)) offer(one, {.entry = &one.name, .path = &path});
  }
  for (const SizeChange& one : explanation.parts.resources) offer(one, {.resource = &one.name});
  for (const SizeChange& one : explanation.classes) offer(one, {.class_name = &one.name});
  std::ranges::stable_sort(owned, std::greater(), &SizeChange::growth);
  return owned;
}

}  // namespace dexlab::bench
