#include "tools/dexlab/render/detect_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "support/text.h"
#include "tools/dexlab/render/table.h"

namespace dexlab::cli {
namespace {

using analysis::Cause;
using analysis::Change;
using analysis::Direction;
using Changes = std::span<const Change>;

bool is_blamed(const Change& change) { return change.attribution.blames_commit(); }

std::string hash_of(const std::string& hash) { return printable(history::short_hash(hash)); }

std::string remark_on(const Change& change) {
  std::string evidence = format_attribution(change.attribution);
  if (!is_blamed(change)) return evidence;
  std::string remark(name_of(change.direction));
  if (!change.confirmed) remark += ", unconfirmed";
  if (!evidence.empty()) remark += ", " + evidence;
  if (change.accepted) remark += ", accepted: " + *change.accepted;
  return remark;
}

/// One table for all the changes keeps the columns aligned across the headings.
std::string rows_of(Changes changes, const BenchmarkNames& names) {
  constexpr Align kRight = Align::kRight;
  Table table({{""}, {""}, {"", kRight}, {""}, {"", kRight}, {"", kRight}, {""}, {""}});
  for (const Change& change : changes) {
    const std::string& unit = change.series.unit;
    const analysis::Ratio& ratio = change.ratio;
    Style style = change.accepted ? Style::kPlain : style_of(change.direction);
    if (!is_blamed(change)) style = Style::kDim;
    table.add_row({names.of(change.series),
                   change.series.metric,
                   format_value(ratio.before, unit),
                   "->",
                   format_value(ratio.after, unit),
                   {format_ratio(ratio), style},
                   {format_precision(ratio, change.exact, unit), Style::kDim},
                   {remark_on(change), style}});
  }
  return table.render(2);
}

std::string doubt_about(const Change& change) {
  if (change.suspects.size() < 2 || !is_blamed(change)) return "";
  return fmt::format(
      "or another of the {} commits from {} to {}{}", change.suspects.size(),
      hash_of(change.suspects.front()), hash_of(change.suspects.back()),
      change.unmeasured > 0 ? fmt::format(", {} of them unmeasured", change.unmeasured) : "");
}

/// `changes` are of one commit, the blamed ones first. A doubt that those share is said once.
std::string group_text(Changes changes, std::span<const std::string_view> rows) {
  const Change& first = changes.front();
  const std::string heading =
      is_blamed(first) ? paint(format_commit(first.commit), Style::kBold)
                       : paint("Not blamed on a commit: from " + hash_of(first.commit.hash) + " on",
                               Style::kDim);
  const bool is_shared = std::ranges::all_of(changes, [&](const Change& change) {
    return !is_blamed(change) || change.suspects == first.suspects;
  });
  const auto doubt_line = [](const Change& change, const std::string& indent) {
    const std::string doubt = doubt_about(change);
    return doubt.empty() ? "" : indent + paint(doubt, Style::kYellow) + "\n";
  };
  std::string text = heading + "\n" + (is_shared ? doubt_line(first, "  ") : "");
  for (size_t i = 0; i < changes.size(); ++i) {
    text.append(rows[i]).append("\n");
    if (!is_shared) text += doubt_line(changes[i], "    ");
  }
  return text + "\n";
}

std::string totals(Changes changes, size_t searched_series) {
  size_t regressions = 0;
  size_t improvements = 0;
  size_t machines = 0;
  size_t unclear = 0;
  for (const Change& change : changes) {
    size_t& blamed = change.direction == Direction::kRegression ? regressions : improvements;
    size_t& unblamed = change.attribution.cause == Cause::kMachine ? machines : unclear;
    ++(is_blamed(change) ? blamed : unblamed);
  }
  std::string text =
      fmt::format("{} and {} in {} series.", format_quantity(regressions, "regression"),
                  format_quantity(improvements, "improvement"), searched_series);
  const auto add = [&](size_t count, std::string_view what) {
    if (count == 0) return;
    text +=
        fmt::format(" {} {} {}.", format_quantity(count, "step"), count == 1 ? "is" : "are", what);
  };
  add(machines, "the machine's");
  add(unclear, "unclear");
  return text + "\n";
}

std::string next_steps(Changes changes) {
  const Change* regression = nullptr;
  const Change* unsettled = nullptr;
  for (const Change& change : changes) {
    if (change.direction != Direction::kRegression || change.accepted) continue;
    if (is_blamed(change)) regression = &change;
    if (change.attribution.cause == Cause::kUnclear ||
        change.attribution.evidence == analysis::Evidence::kControl) {
      unsettled = &change;
    }
  }
  const auto range_of = [](const Change& change) {
    return hash_of(change.previous.hash) + ".." + hash_of(change.commit.hash);
  };
  std::string text;
  if (regression != nullptr) {
    text += fmt::format("To see where the latest regression is: dexlab explain {}\n",
                        hash_of(regression->commit.hash));
    if (regression->unmeasured > 0) {
      text += fmt::format("To narrow it to one commit: dexlab bisect {}\n", range_of(*regression));
    }
  }
  if (unsettled != nullptr) {
    text += fmt::format("To measure the latest doubtful step in turns: dexlab sweep {}\n",
                        range_of(*unsettled));
  }
  return text;
}

}  // namespace

std::string changes_text(std::vector<Change> changes, const BenchmarkNames& names,
                         size_t searched_series) {
  std::ranges::stable_sort(changes, {}, [](const Change& change) {
    const bool is_size = analysis::kind_of(change.series) == analysis::SeriesKind::kExact;
    return std::tuple(change.commit.position, !is_blamed(change), !is_size, !change.exact);
  });
  const std::string table = rows_of(changes, names);
  const std::vector<std::string_view> rows = split_lines(table);
  std::string blamed;
  std::string unblamed;
  for (size_t begin = 0, end = 0; begin < changes.size(); begin = end) {
    while (end < changes.size() && changes[end].commit.hash == changes[begin].commit.hash) ++end;
    (is_blamed(changes[begin]) ? blamed : unblamed) +=
        group_text(Changes(changes).subspan(begin, end - begin), std::span(rows).subspan(begin));
  }
  return blamed + unblamed + totals(changes, searched_series) + next_steps(changes);
}

}  // namespace dexlab::cli
