#include "compiler/ir/build/build.h"

#include "compiler/ir/run_pass.h"

namespace dexlab::ir {

void build(Function& function, const classfile::Method& method, CallSites& call_sites) {
  function.reset(method.id, !method.is(dex::kAccStatic));
  if (method.is(dex::kAccSynchronized)) {
    const classfile::Body body = with_locking(method, function.holder(), function.arena);
    build_ssa(function, body, body.max_locals - 1, call_sites);
  } else {
    build_ssa(function, *method.body, kNone, call_sites);
  }
  end_pass(function, "build-ssa");
  if (function.has(kByteElements)) run_pass(function, "boolean-arrays", find_boolean_arrays);
  run_pass(function, "narrowing", narrow_returns_and_stores);
}

}  // namespace dexlab::ir
