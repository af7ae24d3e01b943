// The dashboard's data files. web/src/dashboard/api.ts describes each from the reader's side.
#pragma once

#include "lab/analysis/sizes.h"
#include "lab/analysis/steps/cause.h"
#include "lab/server/catalog.h"
#include "lab/server/json.h"

namespace dexlab::server {

/// What a file of one machine is made from.
struct Source {
  const history::Store& store;
  const Catalog& catalog;
  const Machine& machine;
};

// routes.cc
/// Any of the files below, by its path.
std::optional<Json> read_data(const history::Store& store, const Catalog& catalog,
                              std::string_view path);

// chart_data.cc
Json index_json(const history::Store& store, const Catalog& catalog);
Json slots_json(const history::Store& store, std::span<const history::Slot> slots);
Json values_json(const Source& source, std::span<const history::Slot> slots,
                 const Subject& subject);

// overview_data.cc
Json overview_json(const Source& source);

// trend_data.cc
Json changes_json(const Source& source);
Json steps_json(const Source& source, const Metric& metric);
/// Whether `detect` looks at the metric unasked, as it does unless that breaks another one down.
bool is_searched(const Metric& metric);
/// A section's every change is labelled, and its steps would cost more to find than all others.
bool has_steps(const Metric& metric);

// parts.cc
Json commit_json(const history::Commit& commit);
Json slot_json(const history::Slot& slot, const history::Commit& commit);
/// The whole message is in a slot's results alone, since it can hold pages of output.
Json outcome_json(history::Status status, std::string_view message, bool nondeterministic);
Json sides_json(const Catalog& catalog, const analysis::Conflict& conflict);
/// Adds `interval`, in percent, if the ratio has a finite one.
void add_interval(Json& json, const analysis::Ratio& ratio);
/// Adds `cause` unless it is the commit, and `evidence` if there is any.
void add_attribution(Json& json, const analysis::Attribution& attribution);

}  // namespace dexlab::server
