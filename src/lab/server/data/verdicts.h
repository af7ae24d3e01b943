// What `analysis` makes of results beside older ones.
#pragma once

#include "lab/server/data/slot_results.h"

namespace dexlab::server {

/// One benchmark at two commits.
struct Pairing {
  const SlotResults& base;
  const Entry& before;
  const SlotResults& commit;
  const Entry& after;
};

/// The points up to and including the base's, which show how much a series varies from run to run.
using Earlier =
    std::function<std::vector<history::Point>(const history::Series&, history::Point base)>;

/// One verdict for each pairing.
std::vector<Json> judge(const Source& source, std::span<const Pairing> pairings,
                        const Earlier& earlier);

/// By the ids of the results of `slot`. Only the server has these, since a site cannot hold a file
/// for each pair of commits.
Json verdicts_json(const Source& source, const history::Slot& base, const history::Slot& slot);

}  // namespace dexlab::server
