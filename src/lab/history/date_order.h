// The order of imported commits that git does not know.
#pragma once

#include "lab/history/store/store.h"

namespace dexlab::history {

/// Makes one line, in the order of their dates, of the main-line commits that have runs from
/// `source`. Results are often measured, listed or imported in another order than that of their
/// commits. Parents that git gave stay as they are.
void link_by_date(Store& store, std::string_view source);

}  // namespace dexlab::history
