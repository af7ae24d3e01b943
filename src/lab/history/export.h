// A history's results in other forms.
#pragma once

#include "lab/history/store/store.h"

namespace dexlab::history {

/// Whether to export a result.
using ExportFilter = std::function<bool(const Run&, const Result&)>;

/// A header, then one row a sample, ancestors first.
std::string export_csv(const Store& store, const ExportFilter& filter, bool with_warmups);

/// R8's archive and its eight aggregate files, in `folder`. Returns the number of files. R8's
/// layout has no place for a machine, so results from several are an error. An aggregate that is
/// already there keeps its other benchmarks and commits.
size_t export_r8(const Store& store, const ExportFilter& filter,
                 const std::filesystem::path& folder);

}  // namespace dexlab::history
