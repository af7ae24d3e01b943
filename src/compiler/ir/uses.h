// The instructions that read each value. Few passes need them, so they are found on request and are
// not kept up to date.
#pragma once

#include "compiler/ir/graph.h"

namespace dexlab::ir {

class Uses {
 public:
  explicit Uses(Graph& graph);

  /// A user is listed once for each of its operands that is the value, or an alias of it.
  std::span<const ValueId> operator[](ValueId value) const {
    return users_.subspan(starts_[value], starts_[value + 1] - starts_[value]);
  }

 private:
  std::span<uint32_t> starts_;
  std::span<ValueId> users_;
};

}  // namespace dexlab::ir
