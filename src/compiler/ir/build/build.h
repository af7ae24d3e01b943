// From JVM code to SSA that means exactly the same.
#pragma once

#include "compiler/ir/function.h"
#include "formats/classfile/class.h"

namespace dexlab::ir {

/// The call sites of invoke-custom need memory and numbers that outlast a method.
struct CallSites {
  Arena& arena;
  uint64_t next_order = 0;
};

/// Replaces the function's contents. The method's body is only read. Throws an Error, without the
/// method's name, for code that the JVM's verifier would reject or the API level cannot express.
void build(Function& function, const classfile::Method& method, CallSites& call_sites);

// The steps of build(), in order.

/// A copy of a synchronized method's body that takes the lock, which DEX does not do by itself. The
/// lock is in the last slot, and each return must release it.
classfile::Body with_locking(const classfile::Method& method, dex::TypeId holder, Arena& arena);

/// `lock_slot` is kNone if the method is not synchronized.
void build_ssa(Function& function, const classfile::Body& body, uint32_t lock_slot,
               CallSites& call_sites);

/// Tells arrays of booleans from arrays of bytes, for which the JVM has one pair of instructions.
void find_boolean_arrays(Function& function);

/// Narrows the ints that the JVM narrows when they are returned or stored.
void narrow_returns_and_stores(Function& function);

}  // namespace dexlab::ir
