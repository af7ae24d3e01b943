// Changes to a function that must respect its exception edges.
#pragma once

#include "compiler/ir/function.h"
#include "compiler/shrink/code.h"

namespace dexlab::shrink {

using ir::BlockId;
using ir::ValueId;

inline bool is_call(const ir::Instruction& in) {
  return in_range(in.opcode, dex::Opcode::kInvokeVirtual, dex::Opcode::kInvokeInterface);
}
inline bool is_field_access(const ir::Instruction& in) {
  return in_range(in.opcode, dex::Opcode::kIget, dex::Opcode::kSputShort);
}
inline bool is_static_access(const ir::Instruction& in) {
  return in_range(in.opcode, dex::Opcode::kSget, dex::Opcode::kSputShort);
}
inline bool is_field_write(const ir::Instruction& in) {
  return in_range(in.opcode, dex::Opcode::kIput, dex::Opcode::kIputShort) ||
         in_range(in.opcode, dex::Opcode::kSput, dex::Opcode::kSputShort);
}
inline dex::MethodId method_of(const ir::Instruction& call) {
  return dex::MethodId{call.symbol.id};
}
inline dex::FieldId field_of(const ir::Instruction& access) {
  return dex::FieldId{access.symbol.id};
}
inline dex::TypeId type_of(const ir::Instruction& use) { return dex::TypeId{use.symbol.id}; }

Reference reference_of_call(const ir::Instruction& call);

/// The operand that makes the instruction throw if it is null, or kNone.
ValueId dereferenced_operand(const ir::Function& function, const ir::Instruction& in);

/// The value behind aliases and the copies that casts make.
ValueId root_of(const ir::Function& function, ValueId value);

/// The type that ART's verifier gives the value at least; kNone for null.
dex::TypeId declared_type(const ir::Function& function, ValueId value);

/// Puts an instruction before `anchor`. If it can throw, the anchor must be able to as well, and
/// lends it its handlers.
ValueId insert_before(ir::Function& function, ValueId anchor, const ir::Instruction& in);

ValueId first_after_parameters(const ir::Function& function);

/// A constant number of the type that this descriptor begins with.
ir::Instruction constant_of(char type, int64_t bits);

/// Returns the value, as that type.
ValueId insert_cast(ir::Function& function, ValueId anchor, ValueId value, dex::TypeId type);
ValueId insert_null_check(ir::Function& function, ValueId anchor, ValueId value);
ir::Instruction null_check_of(ir::Function& function, ValueId value);

/// For an instruction that nothing reads.
void remove(ir::Function& function, ValueId id);
/// Makes the readers of `id` read `by`. The instruction stays.
void replace_uses(ir::Function& function, ValueId id, ValueId by);

/// Makes an instruction that can throw, and all after it, into a throw of NullPointerException.
void throw_null_at(ir::Function& function, ValueId id);
/// Ends the code after a call that never returns.
void end_after(ir::Function& function, ValueId call);

/// Joins each block to the one before it where no other way leads, as inlining leaves them apart.
void join_blocks(ir::Function& function);

}  // namespace dexlab::shrink
