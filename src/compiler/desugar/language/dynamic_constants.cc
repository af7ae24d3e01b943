// DEX has no dynamic constants. Each becomes a class beside its user, which calls the bootstrap
// method and keeps the first outcome. That call goes through the user's own class only if it needs
// that class's access rights, because it must then wait until the class is initialised.
#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"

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

/// Where code gets the Lookup of the input class from.
enum class LookupSource : uint8_t { kOwnCall, kFirstParameter };

TypeId load_argument(Context& context, Emitter& code, const Constant& constant,
                     LookupSource source);

/// Loads the remaining arguments for `parameters`, the last of which may collect several.
void load_arguments(Context& context, Emitter& code, BootstrapArguments& arguments,
                    std::span<const TypeId> parameters, LookupSource source) {
  dex::Symbols& symbols = context.symbols;
  for (const TypeId& parameter : parameters) {
    const std::span<const Constant> rest = arguments.rest();
    const bool is_given_array =
        rest.size() == 1 && rest[0].dynamic != nullptr && code.letter(rest[0].dynamic->type) == '[';
    if (&parameter != &parameters.back() || code.letter(parameter) != '[' || is_given_array) {
      code.convert(load_argument(context, code, arguments.any(), source), parameter);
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
      code.convert(load_argument(context, code, arguments.any(), source), element);
      code.add(Op::kIastore + static_cast<int>(kind));
    }
  }
  arguments.expect(arguments.empty());
}

bool ignores_lookup(Context& context, const Handle& bootstrap) {
  if (bootstrap.use.op != Op::kInvokestatic) return false;
  const MethodRef& ref = context.symbols[bootstrap.use.method];
  const Definition holder = context.hierarchy.find(ref.holder, Detail::kCode);
  const Method* method =
      holder ? context.hierarchy.declared_method(*holder.cls, signature_of(ref)) : nullptr;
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

void call_lookup(Emitter& code) {
  code.invoke(Op::kInvokestatic, "Ljava/lang/invoke/MethodHandles;", "lookup",
              "()Ljava/lang/invoke/MethodHandles$Lookup;");
}

void load_lookup(Context& context, Emitter& code, const Handle& bootstrap, LookupSource source) {
  if (context.options.min_api >= kMethodHandlesApi) {
    return source == LookupSource::kOwnCall ? call_lookup(code) : code.load('L', 0);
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
TypeId call_bootstrap(Context& context, Emitter& code, const Dynamic& constant,
                      LookupSource source) {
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
    load_lookup(context, code, call, source);
    code.constant(constant.name);
    load_class(context, code, symbols[constant.type]);
  }
  load_arguments(context, code, arguments, parameters, source);
  code.add(call.use);
  return symbols[call.type].return_type;
}

/// Whether a constant names a member that may be open to the input class alone.
bool needs_own_rights(Context& context, const Constant& constant) {
  const dex::Symbols& symbols = context.symbols;
  const auto is_own = [&](TypeId holder) {
    return context.hierarchy.is_subclass(context.cls.type, holder);
  };
  if (const Dynamic* field = constant.dynamic) {
    return is_bootstrapped_by(symbols, *field, kConstantBootstraps, "getStaticFinal") &&
           is_own(field->arguments.empty() ? field->type
                                           : BootstrapArguments(context, *field).type());
  }
  if (!is_constant(constant, dex::ValueType::kMethodHandle)) return false;
  const Handle handle = read_handle(context, constant);
  const Instruction& use = handle.use;
  return (use.op == Op::kInvokespecial && !handle.constructs) ||
         is_own(is_invoke(use.op) ? symbols[use.method].holder : symbols[use.field].holder);
}

FieldId is_set_field(dex::Symbols& symbols, TypeId cache) {
  return symbols.field(symbols[cache], "isSet", "Z");
}

/// Emits code that runs only while the cache has no outcome.
void unless_set(Context& context, Emitter& code, TypeId cache, FunctionRef<void()> emit) {
  const Label end = code.body().new_label();
  code.add(Op::kGetstatic, is_set_field(context.symbols, cache));
  code.branch(Op::kIfne, end);
  emit();
  code.place(end);
}

MethodId add_setter(Context& context, Class& cache, FieldId field) {
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, type] = symbols[field];
  const MethodId setter =
      symbols.method({holder, name, symbols.proto(symbols.type("V"), std::span(&type, 1))});
  Emitter code = add_method(context, cache, setter,
                            dex::kAccPrivate | dex::kAccStatic | dex::kAccSynchronized);
  unless_set(context, code, cache.type, [&] {
    code.load(code.letter(symbols[field].type), 0);
    code.add(Op::kPutstatic, field);
    code.constant(1);
    code.add(Op::kPutstatic, is_set_field(symbols, cache.type));
  });
  code.add(Op::kReturn);
  return setter;
}

/// As on the JVM, no lock is held while the bootstrap method runs, and the first outcome wins, be
/// it a value or a failure (JVMS 5.4.3).
void fill_cache(Context& context, Class& cache, MethodId getter, FunctionRef<void(Emitter&)> make) {
  dex::Symbols& symbols = context.symbols;
  const ProtoId proto = symbols[getter].proto;
  constexpr uint32_t kFlags = dex::kAccPrivate | dex::kAccStatic;
  const FieldId value = add_field(context, cache, "value", symbols[proto].return_type, kFlags);
  const FieldId failure =
      add_field(context, cache, "failure", symbols.type("Ljava/lang/LinkageError;"), kFlags);
  add_field(context, cache, "isSet", symbols.type("Z"), dex::kAccStatic | dex::kAccVolatile);
  const MethodId set_value = add_setter(context, cache, value);
  const MethodId set_failure = add_setter(context, cache, failure);

  Emitter code = add_method(context, cache, getter, dex::kAccPublic | dex::kAccStatic);
  const Label done = code.body().new_label();
  unless_set(context, code, cache.type, [&] {
    const Label failed = code.attempt(symbols.common().throwable, [&] { make(code); });
    code.invoke(Op::kInvokestatic, set_value);
    code.branch(Op::kGoto, done);
    code.place(failed);
    code.invoke(Op::kInvokestatic,
                runtime_method(context, "Ldexlab/runtime/Failures;", "ofBootstrap",
                               "(Ljava/lang/Throwable;)Ljava/lang/LinkageError;"));
    code.invoke(Op::kInvokestatic, set_failure);
  });
  code.place(done);
  const Label succeeded = code.body().new_label();
  code.add(Op::kGetstatic, failure);
  code.branch(Op::kIfnull, succeeded);
  code.add(Op::kGetstatic, failure);
  code.add(Op::kAthrow);
  code.place(succeeded);
  code.add(Op::kGetstatic, value);
  code.return_from(proto);
}

/// The getter takes the input class's Lookup if it calls the bootstrap method itself.
MethodId add_getter(Context& context, const Dynamic& constant) {
  dex::Symbols& symbols = context.symbols;
  const auto needs_rights = [&](const Constant& each) { return needs_own_rights(context, each); };
  const bool is_own =
      needs_rights(constant.bootstrap) || std::ranges::any_of(constant.arguments, needs_rights);
  const auto resolve = [&](Emitter& code, LookupSource source) {
    code.convert(call_bootstrap(context, code, constant, source), constant.type);
  };

  ProtoId proto = symbols.proto(constant.type, dex::TypeListId::kNone);
  const MethodId maker = fresh_method(context, "constant", proto);
  if (is_own) {
    Emitter code = add_method(context, context.cls, maker, accessor_flags(context));
    resolve(code, LookupSource::kOwnCall);
    code.return_from(proto);
  } else if (context.options.min_api >= kMethodHandlesApi) {
    proto = with_receiver(symbols, symbols.type("Ljava/lang/invoke/MethodHandles$Lookup;"), proto);
  }
  const auto getter_in = [&](TypeId cache) {
    return symbols.method({cache, symbols.string("get"), proto});
  };
  const auto fill = [&](Class& cache) {
    fill_cache(context, cache, getter_in(cache.type), [&](Emitter& code) {
      if (!is_own) return resolve(code, LookupSource::kFirstParameter);
      code.invoke(Op::kInvokestatic, maker, context.cls.is_interface());
    });
  };
  return getter_in(satellite_class(context, symbols[symbols[maker].name], false, fill, "$Condy"));
}

/// A Lookup is slow to make, so null is passed once the getter has no use for it.
void load_lookup_unless_set(Context& context, Emitter& code, TypeId cache) {
  code.add(Op::kAconstNull);
  unless_set(context, code, cache, [&] {
    code.add(Op::kPop);
    call_lookup(code);
  });
}

TypeId load_argument(Context& context, Emitter& code, const Constant& constant,
                     LookupSource source) {
  if (constant.dynamic == nullptr) return code.load_constant(constant);
  const Dynamic& dynamic = *constant.dynamic;
  if (try_to_load_directly(context, code, dynamic)) return dynamic.type;
  const auto key = reinterpret_cast<uintptr_t>(&dynamic);
  if (context.made.dynamics.find(key) == nullptr) {
    context.made.dynamics.insert(context.arena, key, add_getter(context, dynamic));
  }
  const MethodId getter = *context.made.dynamics.find(key);
  if (!context.symbols.parameters(context.symbols[getter].proto).empty()) {
    if (source == LookupSource::kFirstParameter) {
      code.load('L', 0);
    } else {
      load_lookup_unless_set(context, code, context.symbols[getter].holder);
    }
  }
  code.invoke(Op::kInvokestatic, getter);
  return dynamic.type;
}

}  // namespace

void expand_dynamic_constant(Context& context, Site& site) {
  Emitter code = site.replace();
  load_expanded_constant(context, code, {.dynamic = site.instruction().dynamic});
}

TypeId load_expanded_constant(Context& context, Emitter& code, const Constant& constant) {
  return load_argument(context, code, constant, LookupSource::kOwnCall);
}

}  // namespace dexlab::desugar
