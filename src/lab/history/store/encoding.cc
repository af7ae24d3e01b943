#include "lab/history/store/encoding.h"

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "lab/common/json_text.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Phase& phase) {
  Json json = {{"title", phase.title}, {"samples", Json::array()}};
  for (const double sample : phase.samples) json["samples"].push_back(std::llround(sample));
  if (phase.kind != PhaseKind::kPlain) json["kind"] = name_of(phase.kind);
  if (phase.tasks != 0) json["tasks"] = phase.tasks;
  if (phase.threads != 0) json["threads"] = phase.threads;
  for (const Phase& child : phase.children) json["children"].push_back(to_json(child));
  return json;
}

Phase to_phase(const Json& json) {
  Phase phase = {.title = json.at("title"),
                 .kind = from_name<PhaseKind>(json.value("kind", "plain")),
                 .samples = json.at("samples"),
                 .tasks = json.value("tasks", 0),
                 .threads = json.value("threads", 0)};
  if (json.contains("children")) {
    for (const Json& child : json["children"]) phase.children.push_back(to_phase(child));
  }
  return phase;
}

}  // namespace

std::string encode_samples(std::span<const double> samples) {
  std::string text = "[";
  for (const double sample : samples) {
    if (std::isfinite(sample)) text += fmt::format("{}{}", text.size() > 1 ? "," : "", sample);
  }
  return text + "]";
}

// A chart reads tens of thousands of these, too many to build a JSON document for each.
std::vector<double> decode_samples(std::string_view text) {
  std::vector<double> samples;
  const char* end = text.data() + text.size();
  for (const char* separator = text.data(); end - separator > 2;) {
    auto [stop, error] = std::from_chars(separator + 1, end, samples.emplace_back());
    if (error != std::errc()) fail("the history holds damaged samples: {}", text);
    separator = stop;
  }
  return samples;
}

std::string encode_timing(const Phase& root) { return json_text(to_json(root)); }

Phase decode_timing(std::string_view text) { return to_phase(Json::parse(text)); }

}  // namespace dexlab::history
