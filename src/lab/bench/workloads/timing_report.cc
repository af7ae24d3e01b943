#include "lab/bench/workloads/timing_report.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/error.h"
#include "support/text.h"

namespace dexlab::bench {

using history::Phase;
using history::PhaseKind;

namespace {

constexpr size_t kNotFound = std::string_view::npos;

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

int number_after(std::string_view text, std::string_view label) {
  int number = 0;
  if (const size_t start = text.find(label); start != kNotFound) {
    std::from_chars(text.data() + start + label.size(), text.data() + text.size(), number);
  }
  return number;
}

/// "Title: 12ms", with any tail. The title itself may hold a colon.
std::optional<Phase> parse_title_and_time(std::string_view text) {
  for (size_t colon = text.rfind(": "); colon != kNotFound;
       colon = colon == 0 ? kNotFound : text.rfind(": ", colon - 1)) {
    double milliseconds = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] =
        std::from_chars(text.data() + colon + 2, end, milliseconds, std::chars_format::fixed);
    const std::string_view tail(stop, end);
    if (error != std::errc() || !tail.starts_with("ms") || !std::isfinite(milliseconds)) continue;
    return Phase{.title = std::string(text.substr(0, colon)),
                 .samples = {milliseconds * 1e6},
                 .tasks = number_after(tail, "tasks: "),
                 .threads = number_after(tail, "threads: ")};
  }
  return std::nullopt;
}

/// What follows the "- " of a line.
std::optional<Phase> parse_phase(std::string_view text) {
  PhaseKind kind = PhaseKind::kPlain;
  if (take_prefix(text, "MERGE ")) {
    kind = PhaseKind::kMerge;
  } else {
    if (take_prefix(text, "SLOWEST ")) kind = PhaseKind::kSlowest;
    const size_t percent = text.find("%) ");
    if (!text.starts_with('(') || percent == kNotFound) return std::nullopt;
    text.remove_prefix(percent + 3);
  }
  std::optional<Phase> phase = parse_title_and_time(text);
  if (phase) phase->kind = kind;
  return phase;
}

void add_line(std::string_view line, Phase& root) {
  const size_t indent = line.find_first_not_of(' ');
  if (indent == kNotFound || indent < 2 || !line.substr(indent).starts_with("- ")) return;
  std::optional<Phase> phase = parse_phase(line.substr(indent + 2));
  if (!phase || phase->title == "Unaccounted") return;
  if (indent / 2 > kDeepestPhase) fail("a timing report is over {} phases deep", kDeepestPhase);
  Phase* parent = &root;
  for (size_t depth = 1; depth < indent / 2 && !parent->children.empty(); ++depth) {
    parent = &parent->children.back();
  }
  parent->children.push_back(*std::move(phase));
}

/// Where `child` belongs among `siblings`, given where the child before it went.
size_t place_of(const Phase& child, std::vector<Phase>& siblings, size_t after_previous) {
  auto matches = [&](const Phase& sibling) {
    return sibling.kind == child.kind &&
           (child.kind == PhaseKind::kSlowest || sibling.title == child.title);
  };
  if (after_previous < siblings.size() && matches(siblings[after_previous])) return after_previous;
  auto place = siblings.begin() + static_cast<ptrdiff_t>(after_previous);
  if (child.kind != PhaseKind::kSlowest) {
    place = std::ranges::find_if(siblings, matches);
    if (place != siblings.end()) return place - siblings.begin();
  }
  place = siblings.insert(place, Phase());
  return place - siblings.begin();
}

}  // namespace

std::optional<Phase> parse_timing_report(std::string_view output) {
  constexpr std::string_view kHeading = "Recorded timings:";
  const size_t start = output.find(kHeading);
  if (start == kNotFound) return std::nullopt;

  std::vector<Phase> reports;
  bool expects_root = false;
  for (const std::string_view line : split_lines(output.substr(start))) {
    if (line.ends_with(kHeading)) {
      expects_root = true;
    } else if (!expects_root) {
      if (!reports.empty()) add_line(line, reports.back());
    } else if (std::optional<Phase> root = parse_title_and_time(line)) {
      reports.push_back(*std::move(root));
      expects_root = false;
    }
  }
  if (reports.empty()) return std::nullopt;
  Phase total;
  for (const Phase& report : reports) add_timing(total, report, 0);
  return total;
}

void add_timing(Phase& total, const Phase& tree, size_t iteration) {
  if (total.samples.empty()) {
    total = {.title = tree.title, .kind = tree.kind, .tasks = tree.tasks, .threads = tree.threads};
  }
  total.samples.resize(std::max(total.samples.size(), iteration + 1));
  total.samples[iteration] += tree.samples.at(0);
  size_t next = 0;
  for (const Phase& child : tree.children) {
    next = place_of(child, total.children, next);
    add_timing(total.children[next++], child, iteration);
  }
}

void pad_timing(Phase& total, size_t count) {
  total.samples.resize(count);
  for (Phase& child : total.children) pad_timing(child, count);
}

}  // namespace dexlab::bench
