#include "lab/size/keep_report.h"

#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

/// Folders differ between checkouts, so only the file's own name is kept.
std::string name_in(const nlohmann::json& path) {
  const auto text = path.get<std::string>();
  return text.substr(text.find_last_of("/\\", text.find_last_not_of("/\\")) + 1);
}

RuleSize rule_of(const nlohmann::json& json) {
  const nlohmann::json& library = json.at("library");
  const std::string place = library.is_null() ? fmt::format("{}:{}", name_in(json.at("file")),
                                                            json.at("line").get<uint32_t>())
                                              : name_in(library);
  return {json.at("rule").get<std::string>(), place, json.at("bytes").get<uint32_t>()};
}

}  // namespace

std::vector<RuleSize> read_keep_report(const std::string& path) {
  const std::string text = read_text_file(path);
  try {
    const auto json = nlohmann::json::parse(text);
    std::vector<RuleSize> rules;
    for (const nlohmann::json& rule : json.at("keep_rules")) rules.push_back(rule_of(rule));
    return rules;
  } catch (const nlohmann::json::exception&) {
    fail("{}: not a report on rules in JSON, as dexlab-r8 --keep-report-output FILE.json writes it",
         path);
  }
}

}  // namespace dexlab::size
