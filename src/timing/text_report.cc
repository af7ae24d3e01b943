// The text report, in the layout of R8's so that one parser reads both.
#include <dexlab/timing.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace dexlab::timing {
namespace {

constexpr std::int64_t kMillisecond = 1'000'000;

/// "61500ms (1m1s)", or with decimals "61500.025ms (1m1s)".
std::string duration_text(std::int64_t nanoseconds, bool with_decimals) {
  const std::int64_t milliseconds = nanoseconds / kMillisecond;
  const std::int64_t seconds = milliseconds / 1000;
  std::string text = std::to_string(milliseconds);
  if (with_decimals) text += "." + std::to_string(1000 + (nanoseconds / 1000 % 1000)).substr(1);
  text += "ms";
  if (seconds == 0) return text;
  text += " (";
  if (seconds >= 3600) text += std::to_string(seconds / 3600) + "h";
  if (seconds >= 60) text += std::to_string(seconds / 60 % 60) + "m";
  return text + std::to_string(seconds % 60) + "s)";
}

/// "1.024k" for 1 MiB.
std::string kibibytes_text(std::int64_t bytes) {
  const std::int64_t kibibytes = bytes / 1024;
  std::string digits = std::to_string(std::abs(kibibytes));
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ".");
  return (kibibytes < 0 ? "-" : "") + digits + "k";
}

double percent(std::int64_t part, std::int64_t whole) {
  return whole <= 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

std::string percent_text(std::int64_t part, std::int64_t whole) {
  return std::to_string(static_cast<std::int64_t>(percent(part, whole))) + "%";
}

/// The part of its parent's time that a node takes up.
std::int64_t elapsed(const Node& node, const Node& parent) {
  if (!node.merged) return node.nanoseconds;
  return node.wall_nanoseconds > 0 ? node.wall_nanoseconds : parent.nanoseconds;
}

class TextReport {
 public:
  explicit TextReport(const Thresholds& thresholds) : thresholds_(thresholds) {}

  std::string write(const Node& root) && {
    add_line(0, "", root);
    add_unaccounted(1, root, root.nanoseconds);
    add_children(1, root, root.nanoseconds);
    return std::move(text_);
  }

 private:
  void add_children(std::size_t depth, const Node& parent, std::int64_t whole) {
    for (const Node& child : parent.children) {
      if (child.merged) {
        add_merged(depth, child, elapsed(child, parent));
      } else {
        add_phase(depth, child, whole);
      }
    }
  }

  void add_phase(std::size_t depth, const Node& phase, std::int64_t whole) {
    if (static_cast<double>(phase.nanoseconds) < thresholds_.min_ms * kMillisecond) return;
    if (percent(phase.nanoseconds, whole) < thresholds_.min_percent) return;
    add_line(depth, "(" + percent_text(phase.nanoseconds, whole) + ") ", phase);
    add_unaccounted(depth + 1, phase, whole);
    add_children(depth + 1, phase, whole);
  }

  void add_unaccounted(std::size_t depth, const Node& parent, std::int64_t whole) {
    std::int64_t rest = parent.nanoseconds;
    for (const Node& child : parent.children) rest -= elapsed(child, parent);
    if (parent.children.empty() || rest <= 0) return;
    add_phase(depth, {.title = "Unaccounted", .nanoseconds = rest}, whole);
  }

  void add_merged(std::size_t depth, const Node& loop, std::int64_t wall) {
    const std::int64_t sum = loop.nanoseconds;
    std::string tail = " (unknown thread count)";
    if (loop.threads > 0) {
      tail = ", tasks: " + std::to_string(loop.count) +
             ", threads: " + std::to_string(loop.threads) +
             ", utilization: " + percent_text(sum, wall * loop.threads);
    }
    add_line(depth, "MERGE ", loop, tail);
    add_children(depth + 1, loop, sum);
    for (const Node& task : loop.slowest) {
      add_line(depth, "SLOWEST (" + percent_text(task.nanoseconds, sum) + ") ", task);
      add_children(depth + 1, task, sum);
    }
  }

  void add_line(std::size_t depth, const std::string& head, const Node& node,
                const std::string& tail = {}) {
    std::string title = node.title;  // A title may hold a user's name; it must stay on its line.
    std::ranges::replace_if(
        title, [](unsigned char c) { return c < ' '; }, ' ');
    text_.append(2 * depth, ' ');
    if (depth > 0) text_ += "- ";
    const bool with_decimals = thresholds_.min_ms > 0 && thresholds_.min_ms < 1;
    text_ += head + title + ": " + duration_text(node.nanoseconds, with_decimals) + tail + "\n";
    if (!node.memory) return;
    const auto [start, end] = *node.memory;
    text_.append(2 * (depth + 1), ' ');
    text_ += "Memory start: " + kibibytes_text(start) + ", end: " + kibibytes_text(end) +
             ", delta: " + kibibytes_text(end - start) + "\n";
  }

  Thresholds thresholds_;
  std::string text_ = "Recorded timings:\n";
};

}  // namespace

std::string to_text(const Node& root, const Thresholds& thresholds) {
  return TextReport(thresholds).write(root);
}

}  // namespace dexlab::timing
