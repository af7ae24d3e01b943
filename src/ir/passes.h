// The passes from JVM code to optimised SSA, in the order that they run.
#pragma once

#include "ir/function.h"

namespace dexlab::ir {

class DeviceClasses;

/// What calls of the JVM's special kinds turn into needs memory and numbers that outlast a method.
struct CallSites {
  Arena& arena;
  uint64_t next_order = 0;
};

/// Writes out, in JVM code, what DEX does not do by itself: a synchronized method's locking. Also
/// adds the handler that keeps dex2oat from inlining a method into itself too often. Returns the
/// slot that holds the lock, which each return must release; or kNone.
uint32_t prepare_body(const classfile::Class& cls, const classfile::Method& method,
                      const Options& options, Arena& arena);

/// Throws an Error, without the method's name, for code that the JVM's verifier would reject.
void build_ssa(Function& function, uint32_t lock_slot, CallSites& call_sites);

/// Removes unreachable blocks, and phis that merge nothing.
void tidy_control_flow(Function& function);

/// Removes aliases and unused values, and what lost edges have left behind.
void remove_dead_code(Function& function);

/// Chooses the instructions that depend on types which JVM code leaves unsaid. Returns whether it
/// left dead code.
bool infer_types(Function& function);

/// Folds constants and constant branches, and chooses the forms that take a literal.
void simplify(Function& function);

/// Reuses what a field read, a string load or a calculation gave before.
void remove_redundancy(Function& function);

/// Shorten the ways in which javac and kotlinc make booleans and strings.
void simplify_conditions(Function& function);
void shorten_string_builders(Function& function);

// The remaining passes answer to ART's verifier. No pass that changes a value's type follows them.

/// Turns an array that is filled at once into filled-new-array.
void fill_new_arrays(Function& function);

/// Narrows the ints that the JVM narrows when they are returned or stored.
void narrow_returns_and_stores(Function& function);

/// Casts a returned value to the method's type, if its own class may be absent from a device.
void cast_returned_subtypes(Function& function, DeviceClasses& classes);

/// Makes monitor-exit use the register of monitor-enter. Returns whether it changed anything.
bool unlock_what_was_locked(Function& function);

/// Loads each constant once for several uses, keeping at most `registers` of them for long.
/// Returns whether it changed anything.
bool share_constants(Function& function, uint32_t registers);

/// Asserts the invariants that passes rely on. Does nothing in a release build of the compiler.
void verify(const Function& function);

}  // namespace dexlab::ir
