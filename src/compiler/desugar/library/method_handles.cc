// Method handles that stay in the code follow their members wherever a call would be sent.
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

using dex::MethodHandleKind;
using Rewrite = void (*)(Context&, Body&, Place);

bool is_same(const Instruction& a, const Instruction& b) {
  return a.op == b.op && (is_invoke(a.op) ? a.method == b.method : a.field == b.field);
}

MethodHandleKind kind_of(Op call) {
  switch (call) {
    case Op::kInvokestatic: return MethodHandleKind::kInvokeStatic;
    case Op::kInvokespecial: return MethodHandleKind::kInvokeDirect;
    case Op::kInvokeinterface: return MethodHandleKind::kInvokeInterface;
    default: return MethodHandleKind::kInvokeInstance;
  }
}

/// A static method that does what `handle` does. It is outside the input class, because a call
/// would otherwise wait for the initialisation of that.
Instruction through_satellite(Context& context, const Handle& handle) {
  dex::Symbols& symbols = context.symbols;
  const StringId name = symbols[fresh_method(context, "access", handle.type)].name;
  const auto fill = [&](Class& cls) {
    Emitter code = add_method(context, cls, symbols.method({cls.type, name, handle.type}),
                              dex::kAccStatic | dex::kAccSynthetic);
    emit_forwarding(context, code, handle, false);
  };
  const TypeId holder = satellite_class(context, symbols[name], false, fill, "Outline");
  Instruction call{.op = Op::kInvokestatic};
  call.method = symbols.method({holder, name, handle.type});
  return call;
}

void redirect(Context& context, Constant& constant, Rewrite rewrite) {
  if (!is_constant(constant, dex::ValueType::kMethodHandle)) return;
  const Handle handle = read_handle(context, constant);
  Body trial;
  trial.code.push_back(context.arena, handle.use);
  rewrite(context, trial, Place::kClass);
  Instruction call = trial.code.front();
  const bool is_single = trial.code.size() == 1;
  if (is_single && is_same(call, handle.use)) return;

  // Only a handle of the same type can take its place.
  const bool keeps_type =
      is_single && !handle.constructs &&
      (call.op == Op::kInvokestatic
           ? context.symbols[call.method].proto == handle.type
           : is_invoke(call.op) && context.symbols[call.method].holder == context.cls.type);
  if (!keeps_type) {
    const TypeId holder = is_invoke(handle.use.op) ? context.symbols[handle.use.method].holder
                                                   : context.symbols[handle.use.field].holder;
    const bool needs_rights =
        holder == context.cls.type || (handle.use.op == Op::kInvokespecial && !handle.constructs);
    call =
        needs_rights ? through_accessor(context, handle).use : through_satellite(context, handle);
  }
  constant.value.bits = raw(context.symbols.method_handle({kind_of(call.op), raw(call.method)}));
  constant.is_interface = call.is_interface;
}

}  // namespace

void redirect_method_handles(Context& context, Site& site, Rewrite rewrite) {
  Instruction& instruction = site.instruction();
  if (instruction.op == Op::kConstMethodHandle) {
    Constant constant = handle_constant(instruction);
    redirect(context, constant, rewrite);
    instruction.method_handle = id_of<dex::MethodHandleId>(constant);
    instruction.is_interface = constant.is_interface;
    return;
  }
  Dynamic& dynamic = *context.arena.make(*instruction.dynamic);
  const std::span<Constant> arguments = context.arena.copy(dynamic.arguments);
  redirect(context, dynamic.bootstrap, rewrite);
  for (Constant& argument : arguments) redirect(context, argument, rewrite);
  dynamic.arguments = arguments;
  instruction.dynamic = &dynamic;
}

}  // namespace dexlab::desugar
