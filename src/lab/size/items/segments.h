// The sizes of the sections of DEX files, as R8's DexSegments reports them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::size {

class Build;

struct Segment {
  /// R8's label, such as "StringData".
  std::string_view name;
  /// Up to the next section, so with the padding that follows.
  int64_t bytes = 0;
  int64_t items = 0;
};

/// R8's 18 rows in its order, then CallSites, MethodHandles and HiddenApi if there are any. The
/// bytes sum to Build::dex_bytes().
std::vector<Segment> measure_segments(const Build& build);

std::string segments_text(const std::vector<Segment>& segments);
std::string segments_csv(const std::vector<Segment>& segments);

}  // namespace dexlab::size
