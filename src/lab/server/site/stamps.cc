#include "lab/server/site/stamps.h"

#include <fmt/format.h>

#include "lab/analysis/comparison_causes.h"
#include "lab/server/data/data.h"
#include "support/files/files.h"

namespace dexlab::server {
namespace {

namespace fs = std::filesystem;
using history::extend_digest;

/// A later commit can change whose doing an earlier step is, and so the verdicts around that step.
void add_attributions(const history::Store& store, const Machine& machine,
                      std::map<int64_t, uint64_t>& by_position) {
  analysis::ChangeFinder finder(store);
  for (const Subject& subject : machine.subjects) {
    for (const Metric& metric : subject.metrics) {
      if (analysis::kind_of(metric.series()) == analysis::SeriesKind::kExact) continue;
      const auto& changes = machine.known_changes->of(store, finder, metric.series());
      // Steps without evidence give the same verdicts as no steps.
      const bool has_evidence = std::ranges::any_of(changes, [](const analysis::Change& change) {
        return change.attribution.evidence != analysis::Evidence::kNone;
      });
      if (!has_evidence) continue;
      for (const analysis::Change& change : changes) {
        Json json = {{"series", change.series.id}};
        add_attribution(json, change.attribution);
        uint64_t& digest = by_position[change.commit.position];
        digest = extend_digest(digest, json_text(json));
      }
    }
  }
}

}  // namespace

Stamper::Stamper(const history::Store& store, const Catalog& catalog, std::string_view settings)
    : settings_(settings), digests_(history::read_digests(store)), so_far_(digests_.commits) {
  std::set<std::pair<int64_t, std::string>> machines;
  for (const Machine& machine : catalog.machines) {
    machines.emplace(machine.timeline.id, machine.timeline.machine);
    add_attributions(store, machine, so_far_);
  }
  for (const auto& [id, name] : machines) settings_ += fmt::format("\n{} {}", id, name);
  // Files made from a catalog that a writer has overtaken must not pass for current next time.
  if (history::read_revision(store) != catalog.revision) settings_ += catalog.revision;
  for (auto& [position, digest] : so_far_) {
    digest = whole_ = extend_digest(whole_, std::to_string(digest));
  }
  whole_ = with_settings(whole_);
}

uint64_t Stamper::with_settings(uint64_t digest) const { return extend_digest(digest, settings_); }

uint64_t Stamper::page(std::span<const history::Slot> slots) const {
  uint64_t digest = 0;
  for (const history::Slot& slot : slots) {
    const auto commit = digests_.commits.find(slot.position);
    if (commit == digests_.commits.end()) return whole_;
    digest = extend_digest(digest, fmt::format("{} {} {} {} {}", slot.id, slot.index, slot.aside,
                                               slot.borrowed.size(), commit->second));
  }
  return with_settings(digest);
}

uint64_t Stamper::results(const history::Slot& slot) const {
  const auto found = so_far_.find(slot.position);
  return found == so_far_.end() ? whole_ : with_settings(found->second);
}

uint64_t Stamper::breakdown(int64_t id) const {
  const auto found = digests_.breakdowns.find(id);
  return found == digests_.breakdowns.end() ? whole_ : with_settings(found->second);
}

StampList::StampList(fs::path folder) : folder_(std::move(folder)) {
  const fs::path path = folder_ / kStampsPath;
  if (!fs::is_regular_file(path)) return;
  for (const Json& entry : Json::parse(read_file(path), nullptr, false)) {
    if (entry.is_number_unsigned()) earlier_.insert(entry.get<uint64_t>());
  }
  fs::remove(path);
}

uint64_t StampList::entry_for(const std::string& path, uint64_t stamp) const {
  std::error_code absent;
  return extend_digest(stamp, fmt::format("{} {}", path, fs::file_size(folder_ / path, absent)));
}

bool StampList::keep(const std::string& path, uint64_t stamp) {
  const uint64_t entry = entry_for(path, stamp);
  if (!earlier_.contains(entry)) return false;
  const std::scoped_lock lock(mutex_);
  current_.insert(entry);
  return true;
}

void StampList::add(const std::string& path, uint64_t stamp) {
  const uint64_t entry = entry_for(path, stamp);
  const std::scoped_lock lock(mutex_);
  current_.insert(entry);
}

void StampList::write() const { write_file(folder_ / kStampsPath, json_text(Json(current_))); }

}  // namespace dexlab::server
