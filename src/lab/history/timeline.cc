#include "lab/history/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <unordered_map>

#include "lab/history/store/encoding.h"
#include "lab/history/store/sql.h"
#include "support/hash.h"

namespace dexlab::history {
namespace {

struct RunRow {
  int64_t id;
  int64_t position;
  int64_t time;
  SlotKind kind;
  bool is_release;
  std::string branch;
  std::string toolchain;
  bool is_borrowed = false;

  auto recency() const { return std::tuple(time, position, id); }
};

SlotKind slot_kind(Line line, bool dirty) {
  if (dirty) return SlotKind::kDirty;
  if (line == Line::kMain) return SlotKind::kMain;
  return line == Line::kBranch ? SlotKind::kBranch : SlotKind::kTry;
}

using RunsByMachine = std::map<std::string, std::vector<RunRow>>;

/// In the order of the commits and then of time.
RunsByMachine read_runs_by_machine(SQLite::Database& database) {
  Query query(database,
              "SELECT machine, id, position, runs.time, line, dirty, version != '', branch, "
              "toolchain FROM runs JOIN commits ON hash = commit_hash "
              "ORDER BY position, runs.time, id");
  RunsByMachine runs;
  while (query.next()) {
    const SlotKind kind = slot_kind(from_name<Line>(query.text(4)), query.integer(5) != 0);
    runs[query.text(0)].push_back({query.integer(1), query.integer(2), query.integer(3), kind,
                                   query.integer(6) != 0,
                                   kind == SlotKind::kBranch ? query.text(7) : "", query.text(8)});
  }
  return runs;
}

/// At each commit the machine's own runs come first, so that one of them names the slot.
std::vector<RunRow> with_borrowed(const RunsByMachine& all, const std::string& machine,
                                  const Loans& loans) {
  std::vector<RunRow> runs = all.at(machine);
  const auto lenders = loans.find(machine);
  if (lenders == loans.end()) return runs;
  for (const auto& [lender, toolchain] : lenders->second) {
    const auto theirs = all.find(lender);
    if (theirs == all.end()) continue;
    for (const RunRow& run : theirs->second) {
      if (run.kind != SlotKind::kMain || run.toolchain != toolchain) continue;
      runs.emplace_back(run).is_borrowed = true;
    }
  }
  std::ranges::stable_sort(runs, {}, &RunRow::position);
  return runs;
}

/// The positions of each child and parent, ancestors first.
using Edges = std::vector<std::pair<int64_t, int64_t>>;

Edges read_edges(SQLite::Database& database) {
  Query query(database,
              "SELECT young.position, old.position FROM parents "
              "JOIN commits AS young ON young.hash = child "
              "JOIN commits AS old ON old.hash = parent ORDER BY young.position");
  Edges edges;
  while (query.next()) edges.emplace_back(query.integer(0), query.integer(1));
  return edges;
}

/// `runs` are of one commit.
void add_slots(std::span<const RunRow> runs, std::vector<Slot>& slots) {
  std::map<std::pair<SlotKind, std::string_view>, size_t> open_slots;
  std::set<std::string_view> dirty_toolchains;
  for (const RunRow& run : runs) {
    // Runs that were started together have different toolchains; a repeat begins a new measuring.
    if (run.kind == SlotKind::kDirty && !dirty_toolchains.insert(run.toolchain).second) {
      open_slots.erase({SlotKind::kDirty, ""});
      dirty_toolchains = {run.toolchain};
    }
    const auto [open, is_new] = open_slots.try_emplace({run.kind, run.branch}, slots.size());
    if (is_new) slots.push_back({run.id, run.kind, run.branch, run.position});
    Slot& slot = slots[open->second];
    (run.is_borrowed ? slot.borrowed : slot.runs).push_back(run.id);
  }
}

void add_release(std::span<const Slot> of_commit, std::vector<Slot>& releases) {
  const Slot& cleanest = *std::ranges::min_element(of_commit, {}, &Slot::kind);
  if (cleanest.kind == SlotKind::kDirty) return;
  releases.push_back(cleanest);
  releases.back().index = releases.size() - 1;
}

/// Numbers the slots, which come in the order of their commits. Tells whether any is aside.
bool number_slots(std::vector<Slot>& slots) {
  const bool has_main = std::ranges::find(slots, SlotKind::kMain, &Slot::kind) != slots.end();
  size_t count = 0;
  for (Slot& slot : slots) {
    slot.aside = has_main && slot.kind != SlotKind::kMain;
    count += slot.aside ? 0 : 1;
    slot.index = std::max<size_t>(count, 1) - 1;
  }
  return count < slots.size();
}

/// Moves each slot that is aside to its nearest measured ancestor, where one is known.
void follow_ancestors(std::vector<Slot>& slots, const Edges& edges) {
  std::unordered_map<int64_t, size_t> nearest;
  for (const Slot& slot : slots) {
    if (!slot.aside) nearest[slot.position] = slot.index;
  }
  for (const auto& [child, parent] : edges) {
    const auto inherited = nearest.find(parent);
    if (inherited == nearest.end()) continue;
    const size_t index = inherited->second;
    nearest[child] = std::max(nearest[child], index);
  }
  for (Slot& slot : slots) {
    if (const auto found = nearest.find(slot.position); found != nearest.end()) {
      slot.index = found->second;
    }
  }
  std::ranges::stable_sort(slots, {},
                           [](const Slot& slot) { return std::pair(slot.index, slot.aside); });
}

void append(std::vector<double>& samples, std::string_view encoded) {
  const std::vector<double> more = decode_samples(encoded);
  samples.insert(samples.end(), more.begin(), more.end());
}

}  // namespace

std::string_view name_of(SlotKind kind) {
  constexpr std::array<std::string_view, 4> kNames = {"main", "branch", "try", "dirty"};
  return kNames.at(static_cast<size_t>(kind));
}

std::vector<Timeline> read_timelines(const Store& store, const Loans& loans) {
  std::optional<Edges> edges;
  std::map<std::tuple<int64_t, int64_t, int64_t>, Timeline, std::greater<>> by_recency;
  const RunsByMachine all = read_runs_by_machine(store.database());
  for (const auto& [machine, own] : all) {
    const RunRow& newest = *std::ranges::max_element(own, {}, &RunRow::recency);
    Timeline& timeline = by_recency[newest.recency()];
    timeline.id = std::ranges::min_element(own, {}, &RunRow::id)->id;
    timeline.machine = machine;
    timeline.machine_details = store.run(newest.id).machine_details;

    const std::vector<RunRow> runs = with_borrowed(all, machine, loans);
    std::vector<Slot>& slots = timeline.slots;
    for (auto first = runs.begin(); first != runs.end();) {
      const auto end = std::ranges::upper_bound(runs, first->position, {}, &RunRow::position);
      const size_t known = slots.size();
      add_slots({first, end}, slots);
      if (first->is_release) add_release(std::span(slots).subspan(known), timeline.releases);
      first = end;
    }
    if (number_slots(slots)) {
      if (!edges) edges = read_edges(store.database());
      follow_ancestors(slots, *edges);
    }
    const auto holds_newest = [&](const Slot& slot) {
      return !slot.runs.empty() && slot.runs.back() == newest.id;
    };
    timeline.newest = std::ranges::find_if(slots, holds_newest) - slots.begin();
  }
  std::vector<Timeline> timelines;
  for (auto& [recency, timeline] : by_recency) timelines.push_back(std::move(timeline));
  return timelines;
}

std::string read_revision(const Store& store) {
  // The uid tells a history from another that has taken its place. Positions only ever grow.
  Query query(store.database(),
              "SELECT (SELECT id || '-' || uid FROM runs ORDER BY id DESC LIMIT 1), "
              "(SELECT max(id) FROM results), (SELECT sum(position % 1000003) FROM commits), "
              "(SELECT count(*) || '-' || max(time) FROM acceptances), "
              "(SELECT group_concat(id) FROM series WHERE better = 'higher'), "
              "(SELECT count FROM edits)");
  query.next();
  return fmt::format("{}-{}-{}-{}-{:x}-{}", query.text(0), query.text(1), query.text(2),
                     query.text(3), hash_text(query.text(4)), query.text(5));
}

std::vector<SlotValues> read_values(const Store& store, std::span<const Slot> slots,
                                    std::string_view benchmark, std::string_view toolchain) {
  Query result(
      store.database(),
      "SELECT results.id, status, nondeterministic FROM results "
      "JOIN runs ON runs.id = run_id WHERE run_id = ? AND benchmark = ? AND toolchain = ?");
  Query points(store.database(),
               "SELECT series_id, samples, warmups FROM points WHERE result_id = ?");
  std::vector<SlotValues> all;
  for (const Slot& slot : slots) {
    for (size_t i = slot.runs.size(); i-- > 0;) {
      if (!result.with(slot.runs[i], benchmark, toolchain).next()) continue;
      if (all.empty() || all.back().slot_id != slot.id) {
        const auto status = from_name<Status>(result.text(1));
        all.push_back(
            {slot.id, status, status == Status::kOk ? "" : store.message(result.integer(0))});
      }
      all.back().nondeterministic |= result.integer(2) != 0;
      for (points.with(result.integer(0)); points.next();) {
        SlotValues::Samples& samples = all.back().series[points.integer(0)];
        append(samples.measured, points.text(1));
        append(samples.warmups, points.text(2));
      }
    }
  }
  return all;
}

std::vector<Outcome> newest_outcomes(const Store& store, const Slot& slot) {
  Query query(store.database(),
              "SELECT results.id, benchmark, toolchain, status, nondeterministic FROM results "
              "JOIN runs ON runs.id = run_id WHERE run_id = ?");
  std::map<std::pair<std::string, std::string>, Outcome> newest;
  for (const int64_t run : slot.runs) {
    for (query.with(run); query.next();) {
      newest[{query.text(1), query.text(2)}] = {query.integer(0), query.text(1), query.text(2),
                                                from_name<Status>(query.text(3)),
                                                query.integer(4) != 0};
    }
  }
  std::vector<Outcome> outcomes;
  for (auto& [names, outcome] : newest) outcomes.push_back(std::move(outcome));
  return outcomes;
}

std::optional<int64_t> breakdown_id(const Store& store, int64_t result_id) {
  return Query(store.database(), "SELECT breakdown_id FROM results WHERE id = ?", result_id)
      .first_integer();
}

int64_t last_breakdown_id(const Store& store) {
  return Query(store.database(), "SELECT max(id) FROM breakdowns").first_integer().value_or(0);
}

}  // namespace dexlab::history
