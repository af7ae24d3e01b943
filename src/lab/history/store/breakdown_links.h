// Breakdowns as they are stored: each is a link in a chain, and lists what differs from its base.
#pragma once

#include <map>
#include <span>

#include "lab/history/store/store.h"

namespace dexlab::history {

/// By id, the id of each breakdown's base, or 0 for one that is a whole list.
std::vector<int64_t> read_breakdown_bases(const Store& store);

/// What successive links, oldest first, change together. A row that is gone has no value.
std::map<std::string, std::optional<ClassSize>> read_links(const Store& store,
                                                           std::span<const int64_t> links);

}  // namespace dexlab::history
