// Which of the things that changed in an app are one owner's.
#pragma once

#include "lab/analysis/explanation.h"
#include "lab/bench/suite/suite.h"

namespace dexlab::bench {

/// The dependencies, files, resources and classes that the suite's owners file gives to the owner
/// of a series "owner.NAME", largest growth first. `parts` are those of the new side. Throws an
/// Error if the file cannot be read.
std::vector<analysis::SizeChange> owned_changes(const Suite& suite, const history::Series& series,
                                                const analysis::Explanation& explanation,
                                                std::span<const history::Part> parts);

}  // namespace dexlab::bench
