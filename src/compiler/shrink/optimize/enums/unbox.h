#pragma once

#include "compiler/shrink/optimize/world.h"
#include "compiler/shrink/rules/rule_matcher.h"

namespace dexlab::shrink {

/// Replaces the objects of an enum by numbers, where nothing could tell. Its class is left with
/// static methods. Returns whether there was such an enum.
bool unbox_enums(World& world, std::span<const Match> matches);

}  // namespace dexlab::shrink
