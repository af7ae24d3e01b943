// Below API 24 an interface can have no code but its initialiser. The rest moves to static methods
// of a companion class, under D8's names. The library's interfaces are the device's own, and calls
// to them stay as they are.
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

/// The receiver becomes the first parameter.
void describe_receiver_as_parameter(Context& context, Method& method) {
  dex::Symbols& symbols = context.symbols;
  Arena& arena = context.arena;
  method.signature = StringId::kNone;
  for (classfile::LocalVariable& local : method.body->locals) {
    if (local.slot == 0 && symbols[local.name] == "this") local.name = symbols.string("_this");
  }
  if (!method.parameters.empty()) {
    ArenaVector<classfile::Parameter> parameters(arena.copy(method.parameters));
    parameters.insert(arena, 0, {symbols.string("_this"), 0});
    method.parameters = parameters.span();
  }
  // The interface's method keeps the lists, and later passes edit each in place.
  method.annotations = ArenaVector(arena.copy(method.annotations));
  method.parameter_annotations = ArenaVector(arena.copy(method.parameter_annotations));
  if (!method.parameter_annotations.empty()) method.parameter_annotations.insert(arena, 0, {});
}

Method moved(Context& context, Method method) {
  method.id = companion_method(context.symbols, method.id, method.access);
  if (!method.is(dex::kAccStatic)) {
    describe_receiver_as_parameter(context, method);
    if (method.is(dex::kAccPrivate) && !method.is(dex::kAccSynthetic)) {
      // A static call does not check its first argument, as the call of a private method did.
      emit_first(context, *method.body, [](Emitter& code) { code.require_non_null(0); });
    }
  }
  method.access = (method.access & ~dex::kAccPrivate) | dex::kAccPublic | dex::kAccStatic;
  return method;
}

/// Calling a static method initialises its interface, so each now begins by reading a field. An
/// initialiser of the companion could not do that: default methods would wait for it too.
void initialise_from_static_methods(Context& context) {
  dex::Symbols& symbols = context.symbols;
  Class& cls = context.cls;
  const Method* initialiser = initialiser_of(symbols, cls);
  if (initialiser == nullptr) return;
  for (const Method& method : cls.methods) {
    if (&method == initialiser || !method.is(dex::kAccStatic) || method.body == nullptr ||
        is_fresh_method(symbols, method)) {
      continue;
    }
    if (cls.fields.empty()) {
      add_field(context, cls, "-initialised", symbols.type("I"),
                dex::kAccPublic | dex::kAccStatic | dex::kAccFinal | dex::kAccSynthetic);
    }
    read_fields_first(context, *method.body, {&cls.fields.front().id, 1});
  }
}

/// The signatures of the virtual methods of all interfaces above the input class.
ArenaSet inherited_signatures(Context& context) {
  ArenaSet signatures;
  context.hierarchy.any_supertype(
      context.cls.type, Detail::kMembers, [&](TypeId type, Definition found) {
        if (!found || type == context.cls.type) return false;
        for (const Method& method : found->methods) {
          if (is_virtual(method)) {
            signatures.insert(context.arena, signature_of(context.symbols[method.id]));
          }
        }
        return false;
      });
  return signatures;
}

}  // namespace

MethodId companion_method(dex::Symbols& symbols, MethodId method, uint32_t access) {
  const auto [holder, name, proto] = symbols[method];
  const TypeId companion = with_suffix(symbols, holder, kCompanionSuffix);
  if ((access & dex::kAccStatic) != 0) return symbols.method({companion, name, proto});
  std::string moved_name((access & dex::kAccPrivate) != 0 ? "$private$" : kDefaultPrefix);
  moved_name += symbols[name];
  return symbols.method(
      {companion, symbols.string(moved_name), with_receiver(symbols, holder, proto)});
}

void redirect_interface_call(Context& context, Site& site) {
  const Op op = site.op();
  if ((op != Op::kInvokestatic && op != Op::kInvokespecial) ||
      !context.lacks(kInterfaceMethodsApi)) {
    return;
  }
  if (op == Op::kInvokespecial) return redirect_super_call(context, site);
  if (!site.instruction().is_interface) return;
  const Definition holder =
      context.require(site.callee().holder, Detail::kHeader, kForInterfaceMethods);
  if (holder && holder.source != Source::kLibrary && holder->is_interface()) {
    site.call_static(companion_method(context.symbols, site.instruction().method, dex::kAccStatic));
  }
}

void redirect_enclosing_method(Context& context) {
  Class& cls = context.cls;
  if (cls.enclosing_method == MethodId::kNone || cls.version < kFirstVersionWithInterfaceCode) {
    return;
  }
  const program::Hierarchy& hierarchy = context.hierarchy;
  const MethodRef& enclosing = context.symbols[cls.enclosing_method];
  const Definition header = hierarchy.find(enclosing.holder, Detail::kHeader);
  if (!header || !header->is_interface() || header.source == Source::kLibrary) return;
  const Method* method = hierarchy.declared_method(
      *hierarchy.find(enclosing.holder, Detail::kMembers).cls, signature_of(enclosing));
  // A default method stays declared in the interface, so reflection can still name it there, as it
  // does on the JVM.
  if (method == nullptr || is_virtual(*method) ||
      enclosing.name == context.symbols.common().clinit) {
    return;
  }
  cls.enclosing_method = companion_method(context.symbols, method->id, method->access);
  cls.enclosing_class = context.symbols[cls.enclosing_method].holder;
}

void move_code_to_companion(Context& context) {
  const dex::Symbols& symbols = context.symbols;
  Class& cls = context.cls;
  const auto is_initialiser = [&](const Method& method) {
    return symbols[method.id].name == symbols.common().clinit;
  };
  const auto moves = [&](const Method& method) {
    return method.body != nullptr && !is_initialiser(method);
  };
  const auto moves_as_bridge = [&](const Method& method) {
    return moves(method) && method.is(dex::kAccBridge);
  };
  if (std::ranges::none_of(cls.methods, moves)) return;

  Class& companion = add_class(context, with_suffix(context.symbols, cls.type, kCompanionSuffix),
                               Ownership::kOwned);
  companion.source_file = cls.source_file;
  initialise_from_static_methods(context);
  const ArenaSet inherited = std::ranges::any_of(cls.methods, moves_as_bridge)
                                 ? inherited_signatures(context)
                                 : ArenaSet();

  size_t kept = 0;
  for (Method& method : cls.methods) {
    if (moves(method)) {
      companion.methods.push_back(context.arena, moved(context, method));
      const bool repeats_inherited =
          method.is(dex::kAccBridge) && inherited.find(signature_of(symbols[method.id])) != nullptr;
      if (!is_virtual(method) || repeats_inherited) continue;
      method.body = nullptr;
      method.access = (method.access & ~dex::kAccStrict) | dex::kAccAbstract;
    }
    cls.methods[kept++] = method;
  }
  cls.methods.truncate(kept);
  declare_relays(context);
  context.forget_method_positions();
}

}  // namespace dexlab::desugar
