// A class's calls to its own methods. In DEX, invoke-direct is the one way to call a private
// instance method, and can call no other.
#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

MethodId private_twin(Context& context, MethodId method) {
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = symbols[method];
  return symbols.method({holder, symbols.string(fmt::format("-special${}", symbols[name])), proto});
}

/// invokespecial of a method that subclasses could override.
void rewrite_special_call(Context& context, Site& site, const Method& method) {
  Instruction& call = site.instruction();
  if (method.is(dex::kAccAbstract)) {
    site.replace().throw_new("Ljava/lang/AbstractMethodError;");
  } else if (method.is(dex::kAccFinal) || context.cls.is(dex::kAccFinal)) {
    call.op = Op::kInvokevirtual;
  } else if (method.body == nullptr) {
    context.refuse(fmt::format("DEX cannot call the native method {} without virtual dispatch",
                               context.symbols.describe(method.id)));
  } else {
    ArenaVector<MethodId>& invoked = context.specially_invoked;
    if (std::ranges::find(invoked, method.id) == invoked.end()) {
      invoked.push_back(context.arena, method.id);
    }
    call.method = private_twin(context, method.id);
  }
}

}  // namespace

void rewrite_own_call(Context& context, Site& site) {
  const MethodRef& callee = site.callee();
  if (callee.holder != context.cls.type || callee.name == context.symbols.common().init) return;
  Instruction& call = site.instruction();
  const Method* method = context.own_method(call.method);
  if (method == nullptr) return;

  // An earlier pass changed the method's name or parameters, and may have made it static.
  if (method->id != call.method) {
    call = instance_call(method->id, context.cls.is_interface());
    if (method->is(dex::kAccStatic)) call.op = Op::kInvokestatic;
    return;
  }
  if (call.op == Op::kInvokestatic || method->is(dex::kAccStatic)) return;
  if (!method->is(dex::kAccPrivate) && call.op != Op::kInvokespecial) return;

  if (context.has_companion() && method->body != nullptr) {
    site.call_static(companion_method(context.symbols, method->id, method->access));
  } else if (method->is(dex::kAccPrivate)) {
    call.op = Op::kInvokespecial;
  } else {
    rewrite_special_call(context, site, *method);
  }
}

void split_specially_invoked_methods(Context& context) {
  for (const MethodId id : context.specially_invoked) {
    Method& method = *context.own_method(id);
    Method twin;
    twin.id = private_twin(context, id);
    twin.access = (method.access & (dex::kAccSynchronized | dex::kAccStrict)) | dex::kAccPrivate |
                  dex::kAccSynthetic;
    twin.body = method.body;

    const ProtoId proto = context.symbols[id].proto;
    Emitter code = Emitter::for_method(context, method);
    code.load('L', 0);
    code.load_parameters(proto, 1);
    code.invoke(Op::kInvokespecial, twin.id, context.cls.is_interface());
    code.return_from(proto);
    context.cls.methods.push_back(context.arena, twin);
  }
}

}  // namespace dexlab::desugar
