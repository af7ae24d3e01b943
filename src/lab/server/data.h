// The dashboard's data files. web/src/dashboard/api.ts describes each from the reader's side.
#pragma once

#include "lab/server/catalog.h"
#include "lab/server/json.h"

namespace dexlab::server {

// routes.cc
/// Any of the files below, by its path.
std::optional<Json> read_data(const history::Store& store, const Catalog& catalog,
                              std::string_view path);

// chart_data.cc
Json index_json(const history::Store& store, const Catalog& catalog);
Json slot_json(const history::Slot& slot, const history::Commit& commit);
Json slots_json(const history::Store& store, std::span<const history::Slot> slots);
Json values_json(const history::Store& store, std::span<const history::Slot> slots,
                 const Subject& subject);

// trend_data.cc
Json overview_json(const history::Store& store, const Machine& machine);
Json changes_json(const history::Store& store, const Machine& machine);
Json steps_json(const history::Store& store, const history::Series& series);

// result_data.cc
Json results_json(const history::Store& store, const Machine& machine, const history::Slot& slot);
Json verdicts_json(const history::Store& store, const Machine& machine, const history::Slot& base,
                   const history::Slot& slot);
Json classes_json(const history::Store& store, int64_t breakdown);

/// The whole message is in results_json alone, since it can hold pages of output.
Json outcome_json(history::Status status, std::string_view message, bool nondeterministic);

}  // namespace dexlab::server
