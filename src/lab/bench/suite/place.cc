#include "lab/bench/suite/place.h"

#include "support/text.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

/// A default may hold variables itself.
size_t find_closing_brace(std::string_view text) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '{') ++depth;
    if (text[i] == '}' && depth-- == 0) return i;
  }
  return std::string_view::npos;
}

}  // namespace

Place::Place(fs::path folder, Variables variables)
    : folder_(std::move(folder)), variables_(std::move(variables)) {}

Place Place::in(fs::path folder) const { return Place(std::move(folder), variables_); }

Place Place::with(const std::string& name, std::string value) const {
  Place place = *this;
  place.variables_[name] = std::move(value);
  return place;
}

std::string Place::expand(std::string_view text) const {
  std::string result;
  std::string_view rest = text;
  for (size_t start = 0; (start = rest.find("${")) != std::string_view::npos;) {
    result += rest.substr(0, start);
    const bool is_escaped = rest.substr(0, start).ends_with('$');
    rest.remove_prefix(start + 2);
    if (is_escaped) {
      result += '{';
      continue;
    }
    const size_t end = find_closing_brace(rest);
    if (end == std::string_view::npos) fail("'{}' lacks a closing }}", text);
    const std::string_view inside = rest.substr(0, end);
    rest.remove_prefix(end + 1);

    const size_t split = inside.find(":-");
    const std::string name(inside.substr(0, split));
    auto own = variables_.find(name);
    const std::string value = own != variables_.end() ? own->second : environment_variable(name);
    if (value.empty() && split == std::string_view::npos) fail("the variable {} is not set", name);
    result += value.empty() ? expand(inside.substr(split + 2)) : value;
  }
  return result.append(rest);
}

Words Place::expand(const Words& words) const {
  Words expanded;
  for (const std::string& word : words) expanded.push_back(expand(word));
  return expanded;
}

fs::path Place::path(std::string_view text) const {
  const std::string expanded =
      text.starts_with("~/") ? expand(fmt::format("${{HOME}}{}", text.substr(1))) : expand(text);
  return folder_ / expanded;
}

Process Place::process(const CommandLine& command, double timeout_seconds,
                       bool takes_arguments) const {
  Process process = {
      .folder = folder_, .environment = variables_, .timeout_seconds = timeout_seconds};
  if (command.is_shell) {
    // -e: a script of several lines fails when any of them does.
    const std::string_view line = trim(command.words.at(0));
    process.words = {"/bin/sh", "-ec", fmt::format("{}{}", line, takes_arguments ? R"( "$@")" : ""),
                     "sh"};
  } else {
    process.words = expand(command.words);
  }
  return process;
}

}  // namespace dexlab::bench
