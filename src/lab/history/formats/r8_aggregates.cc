#include "lab/history/formats/r8_aggregates.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "lab/history/formats/json_readers.h"

namespace dexlab::history {

Json merge_aggregates(const Json& existing, Json exported, const std::set<std::string>& abandoned) {
  std::map<std::string, Json*> ours;
  for (Json& entry : exported) ours[text_at(entry, "hash")] = &entry;

  // Each commit that only the file has goes before the next commit that both have.
  std::map<std::string, std::vector<Json>> before_commit;
  std::vector<Json> waiting;
  std::vector<Json> releases;
  for (const Json& entry : existing) {
    const std::string hash = text_at(entry, "hash");
    if (const auto found = ours.find(hash); found != ours.end()) {
      Json benchmarks = entry.at("benchmarks");
      benchmarks.update((*found->second)["benchmarks"]);
      (*found->second)["benchmarks"] = std::move(benchmarks);
      if (!found->second->contains("version")) before_commit[hash] = std::exchange(waiting, {});
    } else if (!abandoned.contains(hash)) {
      (entry.contains("version") ? releases : waiting).push_back(entry);
    }
  }

  Json merged = Json::array();
  std::vector<Json> only_ours;
  const auto add_by_date = [&](const std::vector<Json>& theirs) {
    // Not std::merge: dates need not be in order, and each list must keep its own.
    auto next = only_ours.begin();
    for (const Json& entry : theirs) {
      while (next != only_ours.end() &&
             date_at(*next, "submitted") >= date_at(entry, "submitted")) {
        merged.push_back(std::move(*next++));
      }
      merged.push_back(entry);
    }
    std::move(next, only_ours.end(), std::back_inserter(merged));
    only_ours.clear();
  };
  for (Json& entry : exported) {
    const auto shared = before_commit.find(text_at(entry, "hash"));
    if (shared == before_commit.end()) {
      (entry.contains("version") ? releases : only_ours).push_back(std::move(entry));
      continue;
    }
    add_by_date(shared->second);
    merged.push_back(std::move(entry));
  }
  add_by_date(waiting);

  std::ranges::stable_sort(releases, [](const Json& a, const Json& b) {
    return strverscmp(text_at(a, "version").c_str(), text_at(b, "version").c_str()) > 0;
  });
  std::ranges::move(releases, std::back_inserter(merged));
  return merged;
}

}  // namespace dexlab::history
