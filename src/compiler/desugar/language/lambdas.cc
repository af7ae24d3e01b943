// Lambdas and method references become classes, as LambdaMetafactory would make at run time.
#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kMetafactory = "Ljava/lang/invoke/LambdaMetafactory;";

/// The flags of altMetafactory.
constexpr int kSerializable = 1;
constexpr int kHasMarkers = 2;
constexpr int kHasBridges = 4;

struct Lambda {
  StringId name{};
  std::span<const TypeId> captures;
  /// The functional interface comes first.
  ArenaVector<TypeId> interfaces;
  /// That of the interface's method, then those of its bridges.
  ArenaVector<ProtoId> protos;
  /// The method's prototype with type arguments filled in.
  ProtoId instantiated{};
  Handle target;
  bool is_serializable = false;
};

template <typename Id>
void add_once(Arena& arena, ArenaVector<Id>& list, Id id) {
  if (std::ranges::find(list, id) == list.end()) list.push_back(arena, id);
}

Lambda read_lambda(Context& context, const Dynamic& site, bool has_flags) {
  dex::Symbols& symbols = context.symbols;
  Arena& arena = context.arena;
  BootstrapArguments arguments(context, site);
  Lambda lambda{.name = site.name, .captures = symbols.parameters(site.proto)};
  lambda.interfaces.push_back(arena, symbols[site.proto].return_type);
  lambda.protos.push_back(arena, arguments.proto());
  lambda.target = arguments.handle();
  lambda.instantiated = arguments.proto();

  const int flags = has_flags ? arguments.number() : 0;
  for (int count = (flags & kHasMarkers) != 0 ? arguments.number() : 0; count > 0; --count) {
    add_once(arena, lambda.interfaces, arguments.type());
  }
  for (int count = (flags & kHasBridges) != 0 ? arguments.number() : 0; count > 0; --count) {
    add_once(arena, lambda.protos, arguments.proto());
  }
  lambda.is_serializable = (flags & kSerializable) != 0;
  if (lambda.is_serializable) {
    add_once(arena, lambda.interfaces, symbols.type("Ljava/io/Serializable;"));
  }

  const size_t arity = symbols.parameters(lambda.instantiated).size();
  arguments.expect(is_invoke(lambda.target.use.op) &&
                   symbols.parameters(lambda.target.type).size() == lambda.captures.size() + arity);
  for (const ProtoId proto : lambda.protos) {
    arguments.expect(symbols.parameters(proto).size() == arity);
  }
  for (const TypeId type : lambda.interfaces) arguments.expect(symbols[type][0] == 'L');
  return lambda;
}

/// javac writes "lambda$f$0" and kotlinc "f$lambda$0". Nothing else calls such a method.
bool is_lambda_body(const dex::Symbols& symbols, const Method& method) {
  const std::string_view name = symbols[symbols[method.id].name];
  return (method.is(dex::kAccSynthetic) && name.starts_with("lambda$")) ||
         name.find("$lambda$") != std::string_view::npos ||
         name.find("$lambda-") != std::string_view::npos;
}

/// Saves an accessor for an instance method: it becomes static or, where a static call could wait
/// for the class's initialisation, gets a name that nothing overrides. Calls under the old id still
/// find the method.
bool try_to_make_final(Context& context, Method& body) {
  const Class& cls = context.cls;
  // Debuggers want a real `this`, and a local class may name the method as its enclosing one.
  const bool has_local_classes =
      std::ranges::any_of(cls.inner_classes, [&](const classfile::InnerClass& entry) {
        return entry.outer == TypeId::kNone && entry.inner != cls.type;
      });
  if (context.options.debug || has_local_classes || body.is(dex::kAccSynchronized) ||
      body.body == nullptr || body.signature != StringId::kNone || !body.parameters.empty() ||
      !body.parameter_annotations.empty()) {
    return false;
  }
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = symbols[body.id];
  const bool keeps_receiver = context.needs_instance_accessors();
  const MethodId id = keeps_receiver
                          ? tagged_method(symbols, body.id, proto)
                          : symbols.method({holder, name, with_receiver(symbols, holder, proto)});
  if (context.own_method(id) != nullptr) return false;
  body.id = id;
  body.access |= keeps_receiver ? instance_accessor_flags(context) : dex::kAccStatic;
  return true;
}

/// Lets the classes beside the input class call a private method, if that changes nothing else.
bool try_to_open(Context& context, Method& method) {
  if (!is_lambda_body(context.symbols, method)) return false;
  if (!method.is(dex::kAccStatic) && !try_to_make_final(context, method)) return false;
  method.access &= ~dex::kAccPrivate;
  if (context.cls.is_interface()) method.access |= dex::kAccPublic;
  return true;
}

/// Whether the input class may call the method only because it inherits it. Compilers seldom leave
/// such a reference, so a missing class is not worth a warning.
bool is_protected_elsewhere(Context& context, const Instruction& call) {
  const dex::Symbols& symbols = context.symbols;
  const Class& cls = context.cls;
  const MethodRef& method = symbols[call.method];
  if (call.is_interface) return false;
  const program::Hierarchy& hierarchy = context.hierarchy;
  const uint64_t signature = signature_of(method);
  // Searching above the input class first spares most lambdas the reading of their target's class.
  return hierarchy.any_superclass(
      cls.superclass, Detail::kMembers, [&](TypeId type, Definition found) {
        if (!found) return method.holder == cls.type || method.holder == cls.superclass;
        const Method* declared = hierarchy.declared_method(*found.cls, signature);
        if (declared == nullptr || !declared->is(dex::kAccProtected) ||
            hierarchy.in_same_package(type, cls.type)) {
          return false;
        }
        // The call may still resolve to another method, such as a public override of clone().
        return context.resolver.find_in_superclasses(method.holder, signature).member == declared;
      });
}

/// The target, in a form that another class of the package can call.
Handle callable_target(Context& context, const Lambda& lambda) {
  dex::Symbols& symbols = context.symbols;
  Handle target = lambda.target;
  const MethodRef& method = symbols[target.use.method];
  Method* own = method.holder == context.cls.type ? context.own_method(target.use.method) : nullptr;
  if (own != nullptr && own->is(dex::kAccPrivate)) {
    const bool is_callable = context.has_companion() || try_to_open(context, *own);
    return is_callable ? target : through_accessor(context, target);
  }
  const bool is_open = own != nullptr && (own->is(dex::kAccStatic) || own->id != target.use.method);
  if (target.constructs || is_open) return target;
  if (target.use.op == Op::kInvokespecial) return through_accessor(context, target);
  if (own != nullptr || !is_protected_elsewhere(context, target.use)) return target;
  if (target.use.op != Op::kInvokestatic) {
    // The right to call it depends on the receiver's type, so the accessor must know that.
    const TypeId receiver =
        (lambda.captures.empty() ? symbols.parameters(lambda.instantiated) : lambda.captures)[0];
    target.type = with_receiver(symbols, receiver, method.proto);
  }
  return through_accessor(context, target);
}

std::string key_of(const dex::Symbols& symbols, const Lambda& lambda) {
  std::string key;
  key.reserve(512);
  key += symbols[lambda.name];
  for (const ProtoId proto : lambda.protos) describe(key, symbols, proto);
  describe(key, symbols, lambda.instantiated);
  for (const TypeId type : lambda.interfaces) key += symbols[type];
  key += static_cast<char>(lambda.target.use.op);
  describe(key, symbols, lambda.target.use.method);
  for (const TypeId type : lambda.captures) key += symbols[type];
  return key;
}

MethodId constructor_of(dex::Symbols& symbols, TypeId type, const Lambda& lambda) {
  return symbols.method(
      {type, symbols.common().init, symbols.proto(symbols.type("V"), lambda.captures)});
}

void add_captures(Context& context, Class& cls, const Lambda& lambda) {
  dex::Symbols& symbols = context.symbols;
  Emitter code =
      add_method(context, cls, constructor_of(symbols, cls.type, lambda), dex::kAccPublic);
  code.load('L', 0);
  code.invoke(Op::kInvokespecial, "Ljava/lang/Object;", "<init>", "()V");
  uint32_t slot = 1;
  for (const TypeId type : lambda.captures) {
    const FieldId field = add_field(context, cls, fmt::format("f${}", cls.fields.size()), type,
                                    dex::kAccPrivate | dex::kAccFinal);
    code.load('L', 0);
    code.load({type, slot});
    code.add(Op::kPutfield, field);
    slot += dex::is_wide(code.letter(type)) ? 2 : 1;
  }
  code.add(Op::kReturn);
}

void add_functional_method(Context& context, Class& cls, const Lambda& lambda, ProtoId proto) {
  dex::Symbols& symbols = context.symbols;
  uint32_t access = dex::kAccPublic | dex::kAccFinal;
  if (proto != lambda.protos.front()) access |= dex::kAccBridge | dex::kAccSynthetic;
  Emitter code = add_method(context, cls, symbols.method({cls.type, lambda.name, proto}), access);

  begin_call(context, code, lambda.target);
  for (const classfile::Field& field : cls.fields) {
    code.load('L', 0);
    code.add(Op::kGetfield, field.id);
  }
  const std::span<const TypeId> given = symbols.parameters(proto);
  const std::span<const TypeId> checked = symbols.parameters(lambda.instantiated);
  const std::span<const TypeId> wanted = symbols.parameters(lambda.target.type).last(given.size());
  uint32_t slot = 1;
  for (size_t i = 0; i < given.size(); ++i) {
    code.load({given[i], slot});
    slot += dex::is_wide(code.letter(given[i])) ? 2 : 1;
    code.convert(given[i], checked[i]);
    // Between references, the metafactory demands that the checked type is a subtype already.
    if (!code.is_reference(checked[i]) || !code.is_reference(wanted[i])) {
      code.convert(checked[i], wanted[i]);
    }
  }
  code.add(lambda.target.use);

  const TypeId result = symbols[lambda.target.type].return_type;
  const TypeId returned = symbols[proto].return_type;
  const bool is_subtype = result == symbols[lambda.instantiated].return_type &&
                          code.is_reference(result) && code.is_reference(returned);
  if (!is_subtype) code.convert(result, returned);
  code.return_from(proto);
}

}  // namespace

void remove_lambda_deserialization(Context& context) {
  const dex::Symbols& symbols = context.symbols;
  // It would rebuild lambdas from a form that desugared ones, as ordinary classes, never take.
  context.cls.methods.erase_if([&](const Method& method) {
    return method.is(dex::kAccStatic) && method.is(dex::kAccSynthetic) &&
           symbols[symbols[method.id].name].starts_with("$deserializeLambda$");
  });
  context.forget_method_positions();
}

void expand_lambda(Context& context, Site& site) {
  dex::Symbols& symbols = context.symbols;
  const Dynamic& dynamic = *site.instruction().dynamic;
  const bool has_flags = is_bootstrapped_by(symbols, dynamic, kMetafactory, "altMetafactory");
  if (!has_flags && !is_bootstrapped_by(symbols, dynamic, kMetafactory, "metafactory")) return;

  Lambda lambda = read_lambda(context, dynamic, has_flags);
  // A stream names the class, so every build must give it the same name and version.
  const std::string serial_key = lambda.is_serializable ? key_of(symbols, lambda) : "";
  lambda.target = callable_target(context, lambda);
  const auto fill = [&](Class& cls) {
    cls.interfaces = lambda.interfaces;
    add_captures(context, cls, lambda);
    for (const ProtoId proto : lambda.protos) add_functional_method(context, cls, lambda, proto);
    if (lambda.is_serializable) add_serial_version(context, cls, 0);
  };
  const bool is_sharable = symbols[lambda.target.use.method].holder != context.cls.type;
  const TypeId type = lambda.is_serializable
                          ? stable_satellite_class(context, serial_key, fill)
                          : satellite_class(context, key_of(symbols, lambda), is_sharable, fill);
  site.replace().construct(constructor_of(symbols, type, lambda));
}

}  // namespace dexlab::desugar
