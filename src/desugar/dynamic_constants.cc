// DEX has no dynamic constants. Each becomes a method of its class that calls the bootstrap method,
// and a class beside it that keeps the first result.
#include <fmt/core.h>

#include "desugar/bootstrap.h"
#include "desugar/helpers.h"
#include "desugar/hierarchy.h"
#include "desugar/passes.h"

namespace dexlab::desugar {
namespace {

/// The lookup, name and type that every bootstrap method takes first.
constexpr size_t kLeadingArguments = 3;

void load_class(Context& context, Emitter& code, std::string_view descriptor) {
  dex::Symbols& symbols = context.symbols;
  if (dex::is_reference(descriptor[0])) return code.add(Op::kConstClass, symbols.type(descriptor));
  const std::string_view box = descriptor == "V" ? "Ljava/lang/Void;" : box_of(descriptor[0]);
  code.add(Op::kGetstatic, symbols.field(box, "TYPE", "Ljava/lang/Class;"));
}

/// Emits the constants that need neither a call nor a cache.
bool try_to_load_directly(Context& context, Emitter& code, const Dynamic& constant) {
  dex::Symbols& symbols = context.symbols;
  BootstrapArguments arguments(context, constant);
  const auto is = [&](std::string_view name) {
    return is_bootstrapped_by(symbols, constant, kConstantBootstraps, name);
  };
  if (is("nullConstant")) {
    arguments.expect(code.is_reference(constant.type));
    code.add(Op::kAconstNull);
  } else if (is("primitiveClass")) {
    const std::string_view name = symbols[constant.name];
    arguments.expect(name.size() == 1 && dex::is_descriptor(name));
    load_class(context, code, name);
  } else if (is("enumConstant") || is("getStaticFinal")) {
    TypeId holder = arguments.empty() ? constant.type : arguments.type();
    if (!code.is_reference(holder)) holder = symbols.type(box_of(code.letter(holder)));
    code.add(Op::kGetstatic, symbols.field({holder, constant.name, constant.type}));
  } else {
    return false;
  }
  return true;
}

/// Loads the remaining arguments for `parameters`, the last of which may collect several.
void load_arguments(Context& context, Emitter& code, BootstrapArguments& arguments,
                    std::span<const TypeId> parameters) {
  dex::Symbols& symbols = context.symbols;
  for (const TypeId& parameter : parameters) {
    const std::span<const Constant> rest = arguments.rest();
    const bool is_given_array =
        rest.size() == 1 && rest[0].dynamic != nullptr && code.letter(rest[0].dynamic->type) == '[';
    if (&parameter != &parameters.back() || code.letter(parameter) != '[' || is_given_array) {
      code.convert(code.load_constant(arguments.any()), parameter);
      continue;
    }
    const TypeId element = symbols.type(symbols[parameter].substr(1));
    const size_t kind = std::string_view("IJFDLBCS")
                            .find(code.is_reference(element)
                                      ? 'L'
                                      : (code.letter(element) == 'Z' ? 'B' : code.letter(element)));
    code.constant(static_cast<int32_t>(rest.size()));
    code.add(Op::kNewArray, parameter);
    for (int32_t i = 0; !arguments.empty(); ++i) {
      code.add(Op::kDup);
      code.constant(i);
      code.convert(code.load_constant(arguments.any()), element);
      code.add(Op::kIastore + static_cast<int>(kind));
    }
  }
  arguments.expect(arguments.empty());
}

bool ignores_lookup(Context& context, const Handle& bootstrap) {
  if (bootstrap.use.op != Op::kInvokestatic) return false;
  const MethodRef& ref = context.symbols[bootstrap.use.method];
  const Definition holder = context.environment.class_path.find(ref.holder, Detail::kCode);
  const Method* method =
      holder ? declared_method(context.symbols, *holder.cls, signature_of(ref)) : nullptr;
  if (method == nullptr || method->body == nullptr) return false;
  // JaCoCo stores its result in the lookup's slot before anything else reads that.
  bool has_branched = !method->body->exception_ranges.empty();
  for (const Instruction& instruction : method->body->code) {
    has_branched |= in_range(instruction.op, Op::kIfeq, Op::kSwitch) ||
                    in_range(instruction.op, Op::kIfnull, Op::kIfnonnull);
    if (instruction.slot != 0) continue;
    if (instruction.op == Op::kAload) return false;
    if (instruction.op == Op::kAstore && !has_branched) break;
  }
  return true;
}

/// On a device without the class Lookup, reflection fails on a class whose methods mention it.
void erase_lookup_parameter(Context& context, MethodId bootstrap) {
  dex::Symbols& symbols = context.symbols;
  Method* own = context.own_method(bootstrap);
  if (own == nullptr || !own->is(dex::kAccPrivate)) return;
  const auto [holder, name, proto] = symbols[bootstrap];
  const std::span<TypeId> parameters = context.arena.copy(symbols.parameters(proto));
  parameters[0] = symbols.common().object;
  const MethodId erased =
      symbols.method({holder, name, symbols.proto(symbols[proto].return_type, parameters)});
  if (context.own_method(erased) != nullptr) return;
  own->id = erased;
  own->signature = StringId::kNone;
}

void load_lookup(Context& context, Emitter& code, const Handle& bootstrap) {
  if (context.options.min_api >= kMethodHandlesApi) {
    return code.invoke(Op::kInvokestatic, "Ljava/lang/invoke/MethodHandles;", "lookup",
                       "()Ljava/lang/invoke/MethodHandles$Lookup;");
  }
  if (!ignores_lookup(context, bootstrap)) {
    context.refuse(
        fmt::format("the bootstrap method {} of a dynamic constant may use its lookup, which needs "
                    "--min-api {}",
                    context.symbols.describe(bootstrap.use.method), kMethodHandlesApi));
  }
  erase_lookup_parameter(context, bootstrap.use.method);
  code.add(Op::kAconstNull);
}

/// Emits the call that makes the constant, and returns the type of its result.
TypeId call_bootstrap(Context& context, Emitter& code, const Dynamic& constant) {
  dex::Symbols& symbols = context.symbols;
  Handle call = read_handle(context, constant.bootstrap);
  if (!is_invoke(call.use.op)) context.refuse("a dynamic constant has no bootstrap method");
  BootstrapArguments arguments(context, constant);
  std::span<const TypeId> parameters = symbols.parameters(call.type);

  if (is_bootstrapped_by(symbols, constant, kConstantBootstraps, "invoke")) {
    call = arguments.handle();
    parameters = symbols.parameters(call.type);
    begin_call(context, code, call);
  } else if (symbols[symbols[call.use.method].holder] == kConstantBootstraps) {
    context.refuse(fmt::format("dynamic constants made by ConstantBootstraps.{} are not supported",
                               symbols[symbols[call.use.method].name]));
  } else {
    arguments.expect(symbols.shorty(call.type).substr(1).starts_with("LLL"));
    parameters = parameters.subspan(kLeadingArguments);
    begin_call(context, code, call);
    load_lookup(context, code, call);
    code.constant(constant.name);
    load_class(context, code, symbols[constant.type]);
  }
  load_arguments(context, code, arguments, parameters);
  code.add(call.use);
  return symbols[call.type].return_type;
}

/// As on the JVM, no lock is held while the bootstrap method runs, and the first result wins.
void fill_cache(Context& context, Class& cache, MethodId maker, MethodId getter) {
  dex::Symbols& symbols = context.symbols;
  const ProtoId proto = symbols[getter].proto;
  const TypeId type = symbols[proto].return_type;
  constexpr uint32_t kFlags = dex::kAccPrivate | dex::kAccStatic;
  const FieldId value = add_field(context, cache, "value", type, kFlags);
  const FieldId is_set =
      add_field(context, cache, "isSet", symbols.type("Z"), kFlags | dex::kAccVolatile);
  const auto unless_set = [&](Emitter& code, auto emit) {
    const Label end = code.body().new_label();
    code.add(Op::kGetstatic, is_set);
    code.branch(Op::kIfne, end);
    emit();
    code.place(end);
  };

  const MethodId setter = symbols.method(
      {cache.type, symbols.string("set"), symbols.proto(symbols.type("V"), std::span(&type, 1))});
  Emitter set = add_method(context, cache, setter, kFlags | dex::kAccSynchronized);
  unless_set(set, [&] {
    set.load({type, 0});
    set.add(Op::kPutstatic, value);
    set.constant(1);
    set.add(Op::kPutstatic, is_set);
  });
  set.add(Op::kReturn);

  Emitter get = add_method(context, cache, getter, dex::kAccPublic | dex::kAccStatic);
  unless_set(get, [&] {
    get.invoke(Op::kInvokestatic, maker, context.cls.is_interface());
    get.invoke(Op::kInvokestatic, setter);
  });
  get.add(Op::kGetstatic, value);
  get.return_from(proto);
}

MethodId add_getter(Context& context, const Dynamic& constant) {
  dex::Symbols& symbols = context.symbols;
  const ProtoId proto = symbols.proto(constant.type, dex::TypeListId::kNone);
  const MethodId maker = fresh_method(context, "constant", proto);
  Emitter code = add_method(context, context.cls, maker, accessor_flags(context));
  code.convert(call_bootstrap(context, code, constant), constant.type);
  code.return_from(proto);

  const auto getter_in = [&](TypeId cache) {
    return symbols.method({cache, symbols.string("get"), proto});
  };
  return getter_in(satellite_class(context, symbols[symbols[maker].name], false, [&](Class& cache) {
    fill_cache(context, cache, maker, getter_in(cache.type));
  }));
}

void load_dynamic(Context& context, Emitter& code, const Dynamic& constant) {
  if (try_to_load_directly(context, code, constant)) return;
  const auto key = reinterpret_cast<uintptr_t>(&constant);
  if (context.made.dynamics.find(key) == nullptr) {
    context.made.dynamics.insert(context.arena, key, add_getter(context, constant));
  }
  code.invoke(Op::kInvokestatic, *context.made.dynamics.find(key));
}

}  // namespace

void expand_dynamic_constant(Context& context, Site& site) {
  Emitter code = site.replace();
  load_dynamic(context, code, *site.instruction().dynamic);
}

TypeId load_expanded_constant(Context& context, Emitter& code, const Constant& constant) {
  if (constant.dynamic == nullptr) return code.load_constant(constant);
  load_dynamic(context, code, *constant.dynamic);
  return constant.dynamic->type;
}

}  // namespace dexlab::desugar
