// The optimisations that change classes, or the signatures of their members.
#pragma once

#include "compiler/shrink/optimize/world.h"
#include "compiler/shrink/rules/rule_matcher.h"

namespace dexlab::shrink {

/// Makes public what can be, so that code can move and classes can leave their packages.
void widen_access(World& world);

/// Makes a switch on an enum use its ordinals, in place of a table that another class fills.
void remove_switch_maps(World& world);

/// Removes the parameters, receivers and results that are not used.
void shorten_signatures(World& world, std::span<const Match> matches);

/// Merges a class or interface without instances of its own into its only subtype.
void merge_vertically(World& world);

/// Merges classes of the same shape, with a field that tells their objects apart. Unless `renames`
/// is set, classes whose names could be seen stay.
void merge_horizontally(World& world, bool renames);

}  // namespace dexlab::shrink
