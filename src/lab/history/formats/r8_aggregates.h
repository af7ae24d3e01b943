// Joins an export with the aggregate file that is already there.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>

namespace dexlab::history {

/// Both lists have the newest commit first, and then the releases. Where both have a benchmark of
/// a commit, `exported` wins. The `abandoned` commits are left out.
nlohmann::json merge_aggregates(const nlohmann::json& existing, nlohmann::json exported,
                                const std::set<std::string>& abandoned);

}  // namespace dexlab::history
