#include "compiler/desugar/language/bootstrap.h"

#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/site.h"

namespace dexlab::desugar {
namespace {

using dex::MethodHandleKind;

Op op_of(MethodHandleKind kind) {
  switch (kind) {
    case MethodHandleKind::kStaticPut: return Op::kPutstatic;
    case MethodHandleKind::kStaticGet: return Op::kGetstatic;
    case MethodHandleKind::kInstancePut: return Op::kPutfield;
    case MethodHandleKind::kInstanceGet: return Op::kGetfield;
    case MethodHandleKind::kInvokeStatic: return Op::kInvokestatic;
    case MethodHandleKind::kInvokeInstance: return Op::kInvokevirtual;
    case MethodHandleKind::kInvokeInterface: return Op::kInvokeinterface;
    default: return Op::kInvokespecial;
  }
}

/// Whether the handle uses an object of the input class, which its first argument is.
bool has_own_receiver(Context& context, const Handle& handle) {
  const Op op = handle.use.op;
  if (handle.constructs || op == Op::kInvokestatic || op == Op::kGetstatic ||
      op == Op::kPutstatic) {
    return false;
  }
  return context.hierarchy.is_subclass(context.symbols.parameters(handle.type)[0],
                                       context.cls.type);
}

}  // namespace

Instruction use_of(const dex::Symbols& symbols, const Constant& handle) {
  const auto [kind, member] = symbols[id_of<dex::MethodHandleId>(handle)];
  Instruction use{
      .op = op_of(kind),
      .is_interface = handle.is_interface || kind == MethodHandleKind::kInvokeInterface};
  if (dex::is_field_accessor(kind)) {
    use.field = FieldId{member};
  } else {
    use.method = MethodId{member};
  }
  return use;
}

ProtoId type_of_field_access(dex::Symbols& symbols, const Instruction& access) {
  const dex::FieldRef& field = symbols[access.field];
  const bool is_static = access.op == Op::kGetstatic || access.op == Op::kPutstatic;
  const bool is_get = access.op == Op::kGetstatic || access.op == Op::kGetfield;
  const ProtoId proto = is_get ? symbols.proto(field.type, dex::TypeListId::kNone)
                               : symbols.proto(symbols.type("V"), std::span(&field.type, 1));
  return is_static ? proto : with_receiver(symbols, field.holder, proto);
}

Handle read_handle(Context& context, const Constant& constant) {
  dex::Symbols& symbols = context.symbols;
  Handle handle{.use = use_of(symbols, constant)};
  if (is_field_access(handle.use.op)) {
    handle.type = type_of_field_access(symbols, handle.use);
    return handle;
  }
  const MethodRef& method = symbols[handle.use.method];
  handle.constructs = method.name == symbols.common().init;
  if (handle.constructs) {
    handle.type = symbols.proto(method.holder, symbols[method.proto].parameters);
  } else if (handle.use.op == Op::kInvokestatic) {
    handle.type = method.proto;
  } else {
    const TypeId receiver = handle.use.op == Op::kInvokespecial ? context.cls.type : method.holder;
    handle.type = with_receiver(symbols, receiver, method.proto);
  }
  return handle;
}

Constant handle_constant(const Instruction& instruction) {
  return {.value = {.type = dex::ValueType::kMethodHandle, .bits = raw(instruction.method_handle)},
          .is_interface = instruction.is_interface};
}

void begin_call(Context& context, Emitter& code, const Handle& handle) {
  if (handle.constructs) code.allocate(context.symbols[handle.use.method].holder);
}

void emit_forwarding(Context& context, Emitter& code, const Handle& handle, bool has_receiver) {
  dex::Symbols& symbols = context.symbols;
  begin_call(context, code, handle);
  if (has_receiver) {
    code.load('L', 0);
    code.convert(context.cls.type, symbols.parameters(handle.type)[0]);
    code.load_parameters(without_receiver(symbols, handle.type), 1);
  } else {
    code.load_parameters(handle.type, 0);
  }
  code.add(handle.use);
  code.return_from(handle.type);
}

Handle through_accessor(Context& context, const Handle& handle) {
  const uint32_t member =
      is_field_access(handle.use.op) ? raw(handle.use.field) : raw(handle.use.method);
  const uint64_t key = uint64_t{dex::raw(handle.use.op)} << 32 | member;
  dex::Symbols& symbols = context.symbols;
  const bool is_instance = has_own_receiver(context, handle) && context.needs_instance_accessors();
  const ProtoId proto = is_instance ? without_receiver(symbols, handle.type) : handle.type;
  const MethodId* made = context.made.accessors.find(key);
  MethodId id = made == nullptr ? MethodId::kNone : *made;
  if (made == nullptr || symbols[id].proto != proto) {
    id = fresh_method(context, "access", proto);
    if (is_instance) id = tagged_method(symbols, id, proto);
    context.made.accessors.insert(context.arena, key, id);
    Emitter code =
        add_method(context, context.cls, id,
                   is_instance ? instance_accessor_flags(context) : accessor_flags(context));
    emit_forwarding(context, code, handle, is_instance);
  }
  Handle accessor{.use = instance_call(id, context.cls.is_interface()), .type = handle.type};
  if (!is_instance) accessor.use.op = Op::kInvokestatic;
  return accessor;
}

bool is_bootstrapped_by(const dex::Symbols& symbols, const Dynamic& dynamic,
                        std::string_view holder, std::string_view name) {
  const Instruction call = use_of(symbols, dynamic.bootstrap);
  return call.op == Op::kInvokestatic && symbols[symbols[call.method].name] == name &&
         symbols[symbols[call.method].holder] == holder;
}

const Constant& BootstrapArguments::any() {
  expect(!rest_.empty());
  const Constant& first = rest_.front();
  rest_ = rest_.subspan(1);
  return first;
}

Handle BootstrapArguments::handle() {
  const Constant& constant = any();
  expect(is_constant(constant, dex::ValueType::kMethodHandle));
  return read_handle(context_, constant);
}

uint32_t BootstrapArguments::next(dex::ValueType type) {
  const Constant& constant = any();
  expect(is_constant(constant, type));
  return id_of<uint32_t>(constant);
}

void BootstrapArguments::expect(bool condition) const {
  if (condition) return;
  const dex::Symbols& symbols = context_.symbols;
  const MethodRef& method = symbols[use_of(symbols, dynamic_.bootstrap).method];
  context_.refuse(fmt::format("the arguments of the bootstrap method {}.{} do not fit it",
                              symbols.describe(method.holder), symbols[method.name]));
}

}  // namespace dexlab::desugar
