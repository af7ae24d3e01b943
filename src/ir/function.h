// A method in SSA form. Each instruction is also the value that it produces. Everything lives in an
// arena that is reset for the next method.
//
// Inside a try range, an instruction that can throw is the last of its block but for a goto, so an
// exception edge leaves from one known point. Handler blocks are entered by exceptions alone.
#pragma once

#include <vector>

#include "classfile/class.h"
#include "dex/opcodes.h"
#include "ir/library.h"
#include "ir/options.h"
#include "ir/own_members.h"

namespace dexlab::ir {

using ValueId = uint32_t;
using BlockId = uint32_t;
constexpr uint32_t kNone = ~0U;

/// A call with more argument words than this needs them in consecutive registers.
constexpr uint32_t kMostListedRegisters = 5;

/// What a register holds. DEX moves and returns tell no more apart.
enum class Kind : uint8_t { kVoid, kSingle, kWide, kReference };

/// From a descriptor's first character.
constexpr Kind kind_of(char type) {
  switch (type) {
    case 'V': return Kind::kVoid;
    case 'J':
    case 'D': return Kind::kWide;
    case 'L':
    case '[': return Kind::kReference;
    default: return Kind::kSingle;
  }
}

constexpr uint32_t width(Kind kind) { return kind == Kind::kWide ? 2 : 1; }

/// A variable is a JVM slot with one kind of value. Its number is never 0.
constexpr uint32_t variable_number(uint32_t slot, Kind kind) { return (4 * slot) + dex::raw(kind); }
constexpr Kind kind_of_variable(uint32_t variable) { return static_cast<Kind>(variable % 4); }

enum class Op : uint8_t {
  /// Stands for the value in `literal`, until dead code is removed.
  kAlias,
  /// `literal` is its first register among the arguments, and `type` is set.
  kParameter,
  /// An operand for each predecessor.
  kPhi,
  kConstant,
  /// A copy. If a cast follows, `type` is what the copy is known to be.
  kMove,
  /// The exception, first in a handler; `type` is what that catches, if it is only one type.
  kCaught,
  /// A place for a debugger to stop, should its line have no other code.
  kLine,
  /// The DEX instruction `opcode`, in its general form: not /2addr or /range. Its result is the
  /// first register, and the operands follow in DEX's order. check-cast acts in place.
  kPlain,
  /// As kPlain, for calls and filled-new-array.
  kInvoke,
  // One of these ends each block.
  kGoto,
  /// Successors: where it branches to, then where it goes on.
  kIf,
  /// Successors: the default, then one for each of `keys`.
  kSwitch,
  /// A return or throw, by `opcode`.
  kExit,
};

/// Primitive elements for fill-array-data, as they lie in its payload.
struct ArrayData {
  uint16_t element_size;
  uint32_t count;
  std::span<const uint16_t> units;
};

struct Instruction {
  Op op = Op::kPlain;
  dex::Opcode opcode = dex::Opcode::kNop;
  Kind kind = Kind::kVoid;
  /// For a constant. ART's verifier lets any constant be a float, but not a computed int.
  bool is_float = false;
  /// For instance-of: ART's verifier must not learn the operand's type from a branch on the result.
  bool hides_outcome = false;
  /// One more than the position of the JVM instruction that it came from.
  uint32_t origin = 0;
  BlockId block = kNone;
  /// In debug builds: the named local that the value is, or 0. The values of one variable never
  /// overlap and share one register, which is how a debugger finds them.
  uint32_t variable = 0;
  std::span<ValueId> operands;
  union {
    int64_t literal = 0;
    struct {
      /// Of the kind that the opcode indexes.
      uint32_t id;
      /// For invoke-polymorphic.
      dex::ProtoId proto;
    } symbol;
    const int32_t* keys;
    const ArrayData* data;
  };
  dex::TypeId type{};

  bool can_throw() const { return dex::info(opcode).can_throw(); }
  bool is(dex::Opcode wanted) const { return opcode == wanted; }
};

struct Catch {
  /// kNone catches everything.
  dex::TypeId type;
  BlockId block;

  bool operator==(const Catch&) const = default;
};

struct Block {
  ArenaVector<ValueId> phis;
  ArenaVector<ValueId> code;
  /// Each block once, by whichever kind of edge.
  ArenaVector<BlockId> predecessors;
  /// By normal control flow; a switch may name one several times.
  std::span<BlockId> successors;
  std::span<const Catch> catches;
};

/// Where a named local is visible, in origins.
struct Scope {
  uint32_t start;
  uint32_t end;
  uint32_t variable;
  /// Null if the scope only keeps an object alive, and is not shown to debuggers.
  const classfile::LocalVariable* local;
  /// For a parameter that is visible from the start: its first register among the arguments.
  uint32_t argument = kNone;
};

struct Function {
  Function(dex::Symbols& symbols, const Options& options)
      : symbols(symbols), library(symbols), options(options) {}

  /// Empties everything, for the next method.
  void reset(const classfile::Method& definition);

  Instruction& operator[](ValueId id) { return values[id]; }
  const Instruction& operator[](ValueId id) const { return values[id]; }

  /// These two invalidate references to instructions, or to blocks.
  ValueId add(const Instruction& instruction) {
    values.push_back(instruction);
    return values.size() - 1;
  }
  BlockId add_block() {
    blocks.emplace_back();
    return blocks.size() - 1;
  }

  dex::TypeId return_type() const { return symbols[symbols[method->id].proto].return_type; }

  const Instruction& terminator(BlockId block) const { return values[blocks[block].code.back()]; }
  /// For a block that has catches: the position in its code of the instruction that can throw.
  uint32_t thrower_position(BlockId block) const {
    return blocks[block].code.size() - (terminator(block).op == Op::kGoto ? 2 : 1);
  }

  /// Makes `id` an alias. If it could throw, its block loses its handlers.
  void replace(ValueId id, ValueId by);
  ValueId resolve(ValueId id) const {
    while (values[id].op == Op::kAlias) id = values[id].literal;
    return id;
  }
  /// Changes an instruction in place, with the same effect on handlers.
  void make_constant(ValueId id, int64_t bits);
  /// Takes `from` out of the predecessors and phis of `to`, if it is there.
  void remove_edge(BlockId from, BlockId to);
  uint32_t predecessor_index(BlockId from, BlockId to) const;
  /// For a predecessor `from` of `to`.
  bool is_exception_edge(BlockId from, BlockId to) const {
    const Block& block = blocks[from];
    return !block.catches.empty() && (block.successors.empty() || block.successors[0] != to);
  }
  /// Turns a block's if or switch into a jump to its successor number `way`.
  void make_goto(BlockId block, size_t way);

  /// Calls `use(successor)` for normal and exception edges.
  template <typename Use>
  void for_each_successor(BlockId block, Use use) const {
    for (const BlockId successor : blocks[block].successors) use(successor);
    for (const Catch& item : blocks[block].catches) use(item.block);
  }

  /// Whether the value is that of a named local which some instruction assigns to.
  bool may_change(ValueId id) const {
    return values[id].variable != 0 && store_counts[values[id].variable / 4] != 0;
  }

  /// Whether nothing may write to the register in which `this` arrives.
  bool keeps_receiver() const {
    return !method->is(dex::kAccStatic) && options.avoids_reusing_receiver();
  }

  /// The registers that a call's arguments take.
  uint32_t argument_words(const Instruction& invoke) const {
    uint32_t words = 0;
    for (const ValueId operand : invoke.operands) words += width(values[operand].kind);
    return words;
  }
  bool is_range_call(const Instruction& instruction) const {
    return instruction.operands.size() > 2 && instruction.op == Op::kInvoke &&
           argument_words(instruction) > kMostListedRegisters;
  }

  dex::Symbols& symbols;
  const Library library;
  Options options;
  Arena arena;

  const classfile::Class* cls = nullptr;
  OwnMembers own_members;
  const classfile::Method* method = nullptr;
  std::vector<Instruction> values;
  std::vector<Block> blocks;
  /// The reachable blocks, in the order of the JVM code. The entry is block 0, and nothing jumps to
  /// it.
  ArenaVector<BlockId> order;
  /// Whether a block may have become unreachable since `order` was made.
  bool lost_edges = false;

  /// What the code has, so that passes which would find nothing are skipped.
  struct Contents {
    bool byte_elements = false;
    bool boolean_stores = false;
    bool instance_tests = false;
    bool casts = false;
    bool monitors = false;
    bool new_arrays = false;
    bool new_strings = false;
    bool new_string_builders = false;
  } has;

  /// The registers of the arguments, the receiver included.
  uint32_t ins = 0;
  /// By origin; kNone where there is no line.
  std::span<uint32_t> lines;
  std::span<Scope> scopes;
  /// By slot; see SourceGraph.
  std::span<const uint8_t> store_counts;
};

}  // namespace dexlab::ir
