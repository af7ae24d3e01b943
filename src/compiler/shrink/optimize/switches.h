// Each optimisation can be turned off, for the whole program or for some of it, so that a wrong
// result can be bisected to a pass and a method.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "compiler/shrink/item.h"

namespace dexlab::shrink {

enum class Pass : uint8_t {
  kRebind,
  kAssumptions,
  kConstants,
  kCasts,
  // -dontoptimize turns off the rest.
  kWiden,
  kSwitchMaps,
  kArguments,
  kResults,
  kNullChecks,
  kDevirtualise,
  kInline,
  kUnusedValues,
  kUnreadFields,
  kLocalObjects,
  kInitialisers,
  kUnboxEnums,
  kOutline,
  kSignatures,
  kMergeVertically,
  kMergeHorizontally,
};

class Switches {
 public:
  /// Each of `disabled` is NAME, or NAME=TEXT for the classes and methods that have TEXT in their
  /// names. Throws an Error for an unknown NAME.
  Switches(std::span<const std::string> disabled, bool is_full, const dex::Symbols& symbols);

  bool is_full() const { return is_full_; }

  template <typename Id>
  bool allows(Pass pass, Id subject) const {
    if (pass >= Pass::kWiden && !is_full_) return false;
    return texts_[dex::raw(pass)].empty() || !is_named(pass, symbols_.describe(subject));
  }

 private:
  bool is_named(Pass pass, std::string_view name) const;

  const dex::Symbols& symbols_;
  const bool is_full_;
  std::array<std::vector<std::string>, dex::raw(Pass::kMergeHorizontally) + 1> texts_;
};

}  // namespace dexlab::shrink
