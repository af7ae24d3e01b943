// The JSON texts inside the history's columns.
#pragma once

#include <span>

#include "lab/history/model.h"

namespace dexlab::history {

/// An array of the finite values, each of which reads back exactly.
std::string encode_samples(std::span<const double> samples);
std::vector<double> decode_samples(std::string_view text);

/// {"title", "samples", and where they apply "kind", "tasks", "threads", "children"}.
std::string encode_timing(const Phase& root);
Phase decode_timing(std::string_view text);

}  // namespace dexlab::history
