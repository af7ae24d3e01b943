// The parts that several data files have.
#include <algorithm>
#include <cmath>

#include "lab/server/data/data.h"

namespace dexlab::server {

Json commit_json(const history::Commit& commit) {
  return {{"hash", commit.hash}, {"title", commit.title}, {"author", commit.author},
          {"time", commit.time}, {"url", commit.url},     {"version", commit.version}};
}

Json slot_json(const history::Slot& slot, const history::Commit& commit) {
  Json json = commit_json(commit);
  json.update({{"id", slot.id},
               {"kind", name_of(slot.kind)},
               {"branch", slot.branch},
               {"index", slot.index},
               {"aside", slot.aside}});
  return json;
}

Json outcome_json(history::Status status, std::string_view message, bool nondeterministic) {
  constexpr size_t kLongestMessage = 200;
  return {{"status", name_of(status)},
          {"message", message.substr(0, std::min(message.find('\n'), kLongestMessage))},
          {"nondeterministic", nondeterministic}};
}

Json sides_json(const Catalog& catalog, const analysis::Conflict& conflict) {
  Json sides = Json::array();
  for (const auto& [value, machine, run] : conflict.sides) {
    sides.push_back({{"value", value}, {"machine", catalog.id_of_machine(machine)}, {"run", run}});
  }
  return sides;
}

void add_interval(Json& json, const analysis::Ratio& ratio) {
  if (ratio.interval && std::isfinite(ratio.interval->low) && std::isfinite(ratio.interval->high)) {
    json["interval"] = {100 * (ratio.interval->low - 1), 100 * (ratio.interval->high - 1)};
  }
}

void add_attribution(Json& json, const analysis::Attribution& attribution) {
  if (!attribution.blames_commit()) json["cause"] = name_of(attribution.cause);
  if (attribution.evidence == analysis::Evidence::kNone) return;
  Json& evidence = json["evidence"];
  evidence["kind"] = name_of(attribution.evidence);
  if (attribution.ratio && std::isfinite(attribution.ratio->value)) {
    evidence["percent"] = attribution.ratio->percent();
    add_interval(evidence, *attribution.ratio);
  }
}

}  // namespace dexlab::server
