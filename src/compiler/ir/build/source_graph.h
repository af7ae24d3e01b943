// The control flow of JVM code, and which locals are live where. SSA is built over this, with phis
// only for live locals, so a slot that holds different types on different paths is never merged.
#pragma once

#include "compiler/ir/bit_rows.h"
#include "compiler/ir/function.h"
#include "formats/classfile/bytecode.h"

namespace dexlab::ir {

struct SourceBlock {
  /// Positions in the code. A handler's entry is an empty block of its own, before its target.
  uint32_t first = 0;
  uint32_t end = 0;
  bool is_handler = false;
  /// Entered by an edge from a block that is not before it in reverse postorder.
  bool is_loop_header = false;
  /// For a handler; kNone if it catches everything.
  dex::TypeId caught_type{};
  ArenaVector<uint32_t> successors;
  /// Naming source blocks. Empty if nothing in the block can throw.
  ArenaVector<Catch> catches;
  /// The next block in the order of the code.
  uint32_t next_in_code = kNone;
};

struct SourceGraph {
  /// Also sets the function's positions. Returns read `lock_slot`, unless that is kNone.
  SourceGraph(Function& function, const classfile::Body& body, uint32_t lock_slot);

  const classfile::Body& body;
  /// Block 0 begins the method; falling through from block n leads to block n + 1.
  ArenaVector<SourceBlock> blocks;
  /// The reachable blocks.
  std::span<uint32_t> reverse_postorder;
  /// By label.
  std::span<uint32_t> label_positions;
  std::span<uint32_t> label_blocks;
  /// By slot: how many instructions write it, up to two.
  std::span<uint8_t> store_counts;
  /// By block, then slot. Not set if there is only one block, which is no loop, and all clear if
  /// the code writes no local.
  BitRows live_in;
};

}  // namespace dexlab::ir
