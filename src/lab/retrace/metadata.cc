#include "lab/retrace/metadata.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

namespace dexlab::retrace {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kPrefix = "com.android.tools.r8.";

template <typename Number>
Number number_of(std::string_view text) {
  Number number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

/// The argument of each string of the form "name(argument)". Nothing if one has another form.
std::optional<std::vector<std::string>> arguments_of(const Json& calls, const std::string& name) {
  std::vector<std::string> arguments;
  for (const Json& call : calls) {
    const std::string text = call.is_string() ? call.get<std::string>() : "";
    if (!text.starts_with(name + "(") || !text.ends_with(')')) return std::nullopt;
    arguments.push_back(text.substr(name.size() + 1, text.size() - name.size() - 2));
  }
  return arguments;
}

std::optional<FrameRemoval> removal_of(Json& json) {
  const auto conditions = arguments_of(json["conditions"], "throws");
  const auto actions = arguments_of(json["actions"], "removeInnerFrames");
  if (!conditions || !actions) return std::nullopt;
  FrameRemoval removal;
  for (std::string descriptor : *conditions) {
    if (descriptor.size() < 2) return std::nullopt;
    std::ranges::replace(descriptor, '/', '.');
    removal.exceptions.push_back(descriptor.substr(1, descriptor.size() - 2));
  }
  for (const std::string& count : *actions) removal.inner_frames += number_of<uint32_t>(count);
  return removal;
}

}  // namespace

void Metadata::read(std::string_view comment) {
  if (!comment.starts_with('{')) return;
  std::string text(comment);
  // Early versions of R8 wrote single quotes.
  if (text.find('"') == std::string::npos) std::ranges::replace(text, '\'', '"');
  Json json = Json::parse(text, nullptr, false);
  if (!json.is_object() || !json["id"].is_string()) return;
  std::string id = json["id"];
  if (id == "sourceFile" && json["fileName"].is_string()) source_file = json["fileName"];
  if (!id.starts_with(kPrefix)) return;
  id.erase(0, kPrefix.size());
  is_synthesized |= id == "synthesized";
  is_outline |= id == "outline";
  if (id == "outlineCallsite" && json["positions"].is_object()) {
    outline_lines.emplace();
    for (const auto& [line, target] : json["positions"].items()) {
      if (target.is_number_integer()) (*outline_lines)[number_of<int64_t>(line)] = target;
    }
  }
  if (id == "rewriteFrame") {
    if (std::optional<FrameRemoval> removal = removal_of(json)) removals.push_back(*removal);
  }
}

}  // namespace dexlab::retrace
