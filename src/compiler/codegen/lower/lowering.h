// The last stage in SSA form. It chooses among DEX's forms of an operation, and shapes the code so
// that ART accepts it. No optimisation runs after it, so none can undo a work-around.
#pragma once

#include "compiler/codegen/target.h"

namespace dexlab::ir {
class DeviceClasses;
}

namespace dexlab::codegen {

/// Runs the passes below that the function needs.
void lower(Function& function, DeviceClasses& classes);

/// Turns a switch of few keys into tests, where those are shorter.
void expand_small_switches(Function& function);

/// Puts constant operands into the instructions that have room for them.
void choose_literal_forms(Function& function);

/// Turns an array that is filled at once into filled-new-array.
void fill_new_arrays(Function& function);

/// Loads each constant once for several uses, as far as registers allow.
void share_constants(Function& function);

// Work-arounds for ART's verifier.

/// Casts a returned value to the method's type, if its own class may be absent from a device.
void cast_returned_subtypes(Function& function, DeviceClasses& classes);

/// Whether that leaves a value of this type as it is, whatever instruction gives it.
bool is_safe_to_return(const Function& function, DeviceClasses& classes, dex::TypeId type);
/// Casts a value whose class is newer than the oldest device to the older class that it is used as.
void cast_passed_subtypes(Function& function, DeviceClasses& classes);

/// Makes monitor-exit use the register of monitor-enter.
void unlock_what_was_locked(Function& function);

/// Finds the instance-of tests from which the verifier would draw a wrong conclusion.
void mark_misleading_tests(Function& function);

// Work-arounds for how ART runs and compiles calls.

/// Calls the methods of Object as such, where the code calls them through an interface.
void call_object_methods_virtually(Function& function);

/// The method of Object that such a call means, or kNone.
dex::MethodId method_of_object(dex::Symbols& symbols, dex::MethodId called);
/// Gives a String's constructor the new-instance itself, in place of a phi of it.
void construct_strings_directly(Function& function);

/// Gives a method that calls itself many times a handler, which only rethrows.
void guard_self_calls(Function& function);

/// Adds an unused constant to a constructor of (double, double, object).
void give_forwarding_constructor_a_local(Function& function);

}  // namespace dexlab::codegen
