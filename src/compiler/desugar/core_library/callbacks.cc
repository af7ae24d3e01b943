// Renaming a type changes the prototypes that mention it, so a method that overrode one of the
// platform's no longer does. A callback, which has the platform's prototype, takes that place.
#include "compiler/desugar/core_library/conversions.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

/// What the platform's supertypes of a class say about one of its methods.
struct Overridden {
  bool is_called = false;
  /// A class of the runtime is wrapped when the platform gets it, and a final method has no
  /// overrides.
  bool is_barred = false;
};

void look_above(Context& context, TypeId direct, uint64_t signature, Overridden& found) {
  const CoreLibrary& library = *context.core_library;
  for (const TypeId type : supertypes_of(context, direct).in_library) {
    if (!library.configuration.has_all_callbacks && library.emulated(type) != nullptr) continue;
    const Method* method = declarations_of(context, type).method(signature);
    if (method == nullptr || !is_virtual(*method)) continue;
    found.is_called = true;
    found.is_barred |= method->is(dex::kAccFinal) || library.names.is_renamed(type);
  }
}

bool is_called_by_platform(Context& context, TypeId superclass, std::span<const TypeId> interfaces,
                           uint64_t signature) {
  Overridden found;
  look_above(context, superclass, signature, found);
  for (const TypeId type : interfaces) look_above(context, type, signature, found);
  return found.is_called && !found.is_barred;
}

bool may_need_callback(Context& context, const Method& method) {
  const MethodRef& ref = context.symbols[method.id];
  return context.core_library->names.mentions_renamed(ref.proto) && is_virtual(method) &&
         ref.name != context.symbols.common().init;
}

/// A class can implement an interface of the platform by a method of its superclass, where nothing
/// showed that the platform would call it.
void add_inherited_callbacks(Context& context, Class& cls, ArenaSet& done) {
  const program::Hierarchy& hierarchy = context.hierarchy;
  if (cls.interfaces.empty() || cls.superclass == context.symbols.common().object ||
      hierarchy.find(cls.superclass, Detail::kHeader).source == Source::kLibrary) {
    return;
  }
  const auto visit = [&](TypeId type) {
    for (const Method& method : declarations_of(context, type).cls->methods) {
      if (!may_need_callback(context, method)) continue;
      const uint64_t signature = signature_of(context.symbols[method.id]);
      if (!done.insert(context.arena, signature)) continue;
      const FoundMethod inherited =
          context.resolver.find_in_superclasses(cls.superclass, signature);
      if (inherited && !is_in_library(inherited) && is_virtual(*inherited.member) &&
          !inherited->is(dex::kAccAbstract) &&
          !is_called_by_platform(context, cls.superclass, {}, signature) &&
          is_called_by_platform(context, cls.superclass, cls.interfaces.span(), signature)) {
        add_callback(context, cls, context.symbols[method.id]);
      }
    }
  };
  for (const TypeId direct : cls.interfaces) {
    std::ranges::for_each(supertypes_of(context, direct).in_library, visit);
  }
}

bool is_in_program_interface(Context& context, TypeId type, uint64_t signature) {
  return std::ranges::any_of(declarations_of(context, supertypes_of(context, type).interfaces),
                             [&](const Declarations* interface) {
                               return interface->cls.source != Source::kLibrary &&
                                      interface->method(signature) != nullptr;
                             });
}

void add_bridge_to_platform(Context& context, Class& cls, const MethodRef& method) {
  dex::Symbols& symbols = context.symbols;
  Emitter code = add_method(context, cls, symbols.method({cls.type, method.name, method.proto}),
                            dex::kAccPublic | dex::kAccSynthetic);
  code.load('L', 0);
  code.load_parameters(method.proto, 1);
  code.invoke(Op::kInvokespecial, symbols.method({cls.superclass, method.name, method.proto}));
  code.return_from(method.proto);
  Site::each(context, code.body(), Place::kClass,
             [&](Site& site) { redirect_core_call(context, site); });
}

/// The reverse: a class implements an interface of the program by a method of the platform, which
/// keeps the platform's types.
void add_bridges_to_platform(Context& context, Class& cls) {
  const program::Hierarchy& hierarchy = context.hierarchy;
  const auto is_of_platform = [&](TypeId type, Definition found) {
    return found && found.source == Source::kLibrary && type != context.symbols.common().object;
  };
  if (&cls != &context.cls || cls.interfaces.empty() ||
      cls.superclass == context.symbols.common().object ||
      !hierarchy.any_superclass(cls.superclass, Detail::kHeader, is_of_platform)) {
    return;
  }
  for (const TypeId type : supertypes_of(context, cls.type).interfaces) {
    if (hierarchy.find(type, Detail::kHeader).source == Source::kLibrary) continue;
    for (const Method& method : hierarchy.find(type, Detail::kMembers)->methods) {
      if (!may_need_callback(context, method)) continue;
      const MethodRef& ref = context.symbols[method.id];
      if (context.own_method(context.symbols.method({cls.type, ref.name, ref.proto}))) continue;
      const FoundMethod inherited =
          context.resolver.find_in_superclasses(cls.superclass, signature_of(ref));
      // A superclass with such an interface has the bridge already.
      if (is_in_library(inherited) && is_virtual(*inherited.member) &&
          !inherited->is(dex::kAccAbstract) &&
          !context.core_library->names.is_renamed(inherited.holder->type) &&
          emulated_method_of(context, cls.superclass, inherited) == MethodId::kNone &&
          !is_in_program_interface(context, cls.superclass, signature_of(ref))) {
        add_bridge_to_platform(context, cls, ref);
      }
    }
  }
}

}  // namespace

void add_core_callbacks(Context& context, Class& cls, bool may_mention_renamed) {
  ArenaSet done;
  const size_t count = may_mention_renamed ? cls.methods.size() : 0;
  for (size_t i = 0; i < count; ++i) {
    if (!may_need_callback(context, cls.methods[i])) continue;
    const MethodRef& method = context.symbols[cls.methods[i].id];
    done.insert(context.arena, signature_of(method));
    if (!cls.methods[i].is(dex::kAccAbstract) &&
        is_called_by_platform(context, cls.superclass, cls.interfaces.span(),
                              signature_of(method))) {
      add_callback(context, cls, method);
    }
  }
  add_inherited_callbacks(context, cls, done);
  // These get no callbacks, which would catch a subclass's super calls and send them back to it.
  add_bridges_to_platform(context, cls);
}

}  // namespace dexlab::desugar
