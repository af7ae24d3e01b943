// Where each named local must keep its register: in its scopes, and on every way from an assignment
// into one of them. The second matters for Kotlin, which assigns the locals of an inlined function
// long before their scopes open, and may never read them.
#pragma once

#include "compiler/codegen/registers/live_ranges.h"
#include "compiler/ir/bit_rows.h"

namespace dexlab::codegen {

class LocalLiveness {
 public:
  /// A local that some way brings into scope unassigned is set to zero at the method's entry, so
  /// that a debugger never takes another value's bits for it.
  explicit LocalLiveness(Function& function);

  /// By variable; null for one without a scope.
  std::span<LiveRange*> find_ranges(const LiveRanges& live) const;

 private:
  /// A local becomes visible, or stops being so, before the instruction `at`.
  struct Boundary {
    ValueId at;
    uint32_t bit;
  };

  class RangeWalk;

  void find_boundaries();
  void find_live_in();
  void assign_at_entry();
  /// The bit of the local that the instruction assigns, or kNone.
  uint32_t assigned_by(ValueId id) const;

  Function& function_;
  Arena& arena_;
  /// Each variable with a scope has a bit.
  std::span<uint32_t> bit_of_;
  ArenaVector<uint32_t> variables_;
  /// In the order of the code.
  ArenaVector<Boundary> boundaries_;
  BitRow visible_at_end_;
  /// By block.
  BitRows live_in_;
};

}  // namespace dexlab::codegen
