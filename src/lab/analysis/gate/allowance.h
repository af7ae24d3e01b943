// A change that someone accepted, told by its amount and not by its commit. So it stays true when
// the commit is rebased or squashed, and it lets nothing larger through.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "lab/analysis/gate/verdict.h"

namespace dexlab::analysis {

struct Allowance {
  enum class Kind : uint8_t {
    kAmount,    ///< Worse by `amount`, in the series' unit.
    kFraction,  ///< Worse by `amount` times the baseline.
    kRemoved,
    kAdded,  ///< Matters only where a baseline is required.
    kAnything,
  };

  std::string benchmark;  ///< Empty names stand for all.
  std::string toolchain;
  std::string metric;
  Kind kind = Kind::kAmount;
  double amount = 0;
  std::string note;

  bool fits(const history::Series& series) const;
};

/// The notes of the allowances that together cover a series which regressed, is missing or has no
/// baseline. Nothing if they do not.
std::optional<std::string> covering_note(const Comparison& comparison,
                                         std::span<const Allowance> allowances,
                                         const Policy& policy);

/// What has to be allowed, beyond `granted`, to cover such a series. Nothing if that is enough.
std::optional<Allowance> allowance_for(const Comparison& comparison,
                                       std::span<const Allowance> granted);

}  // namespace dexlab::analysis
