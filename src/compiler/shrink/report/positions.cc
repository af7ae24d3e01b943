#include "compiler/shrink/report/positions.h"

#include <map>

#include "compiler/ir/function.h"

namespace dexlab::shrink {

std::vector<SourcePosition> number_positions(ir::Function& function) {
  std::vector<SourcePosition> positions;
  if (std::ranges::all_of(function.positions,
                          [](const auto& each) { return each.caller == ir::kNone; })) {
    return positions;
  }
  // Packing puts each caller before the positions that name it.
  std::map<std::tuple<dex::MethodId, uint32_t, uint32_t>, uint32_t> numbers;
  for (ir::Position& each : function.positions) {
    const SourcePosition position{each.method, each.line == ir::kNone ? 0 : each.line,
                                  each.caller == ir::kNone
                                      ? SourcePosition::kOutermost
                                      : function.positions[each.caller].line - 1};
    const auto [found, is_new] =
        numbers.try_emplace({position.method, position.line, position.caller}, positions.size());
    if (is_new) positions.push_back(position);
    each = {found->second + 1, each.method};
  }
  return positions;
}

}  // namespace dexlab::shrink
