// One instruction of the IR, which is also the value that it produces.
//
// Operations are named by DEX's opcodes in their general forms. There is one add-int, and it takes
// two values: literal operands, two-address forms and range calls appear only in code generation.
#pragma once

#include <span>

#include "formats/dex/model/opcodes.h"
#include "formats/dex/model/symbols.h"

namespace dexlab::ir {

using ValueId = uint32_t;
using BlockId = uint32_t;
constexpr uint32_t kNone = ~0U;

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

/// The distance from aget, iput and so on to the variant for a descriptor's first character.
constexpr int access_variant(char type) {
  switch (type) {
    case 'J':
    case 'D': return 1;
    case 'L':
    case '[': return 2;
    case 'Z': return 3;
    case 'B': return 4;
    case 'C': return 5;
    case 'S': return 6;
    default: return 0;
  }
}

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
  /// The operation `opcode`, with its operands in DEX's order. check-cast has no result: it acts on
  /// its operand, which is a copy made for it.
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
  /// Set by code generation on an instance-of from which ART's verifier must learn nothing.
  bool hides_outcome = false;
  /// An index into the graph's positions. Within one method, origins rise with the JVM code.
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

/// Whether the instruction's value is just one of its operands.
inline bool passes_on(const Instruction& instruction) {
  return instruction.op == Op::kPhi ||
         (instruction.op == Op::kMove && instruction.type == dex::TypeId::kNone);
}

/// Where in the source an instruction comes from.
struct Position {
  /// kNone if the class file gives none.
  uint32_t line;
  dex::MethodId method;
  /// If the code was inlined: the origin of the call that it replaced. Otherwise kNone.
  uint32_t caller = kNone;
};

}  // namespace dexlab::ir
