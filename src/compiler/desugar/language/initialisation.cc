// Desugared code must initialise classes, and wait for their initialisation, exactly where the JVM
// does (JVMS 5.5). A static call does both, and the use of an object does neither.
#include "compiler/desugar/passes.h"
#include "formats/dex/model/descriptors.h"

namespace dexlab::desugar {
namespace {

bool is_platform_type(const dex::Symbols& symbols, TypeId type) {
  return type == TypeId::kNone || symbols[type].starts_with("Ljava/");
}

/// Whether a reference to `field` through `start` can resolve to no other field, in whatever
/// order a runtime searches the supertypes.
bool is_unambiguous(Context& context, TypeId start, const dex::FieldRef& field) {
  return !context.hierarchy.any_supertype(
      start, Detail::kMembers, [&](TypeId type, Definition found) {
        return found && type != field.holder &&
               context.hierarchy.declared_field(*found.cls, signature_of(field)) != nullptr;
      });
}

/// A field whose reading initialises `target`, which `cls` implements through `direct`. kNone if
/// `cls` may not name that, and other fields hide all of its own.
FieldId trigger_field(Context& context, const Class& cls, TypeId direct, TypeId target) {
  const Definition definition = context.hierarchy.find(target, Detail::kMembers);
  if (context.resolver.can_access(cls.type, target)) return definition->fields.front().id;
  for (const classfile::Field& field : definition->fields) {
    const dex::FieldRef& ref = context.symbols[field.id];
    if (is_unambiguous(context, direct, ref)) {
      return context.symbols.field({direct, ref.name, ref.type});
    }
  }
  return FieldId::kNone;
}

void read_field(Context& context, Emitter& code, FieldId field) {
  code.add(Op::kGetstatic, field);
  code.pop(context.symbols[field].type);
}

/// Reflection initialises a class whether or not its caller may name it.
void initialise_by_name(Context& context, Emitter& code, TypeId type) {
  std::string name(dex::internal_name(context.symbols[type]));
  std::ranges::replace(name, '/', '.');
  code.constant(context.symbols.string(name));
  code.invoke(Op::kInvokestatic, "Ljava/lang/Class;", "forName",
              "(Ljava/lang/String;)Ljava/lang/Class;");
  code.add(Op::kPop);
}

}  // namespace

Method* initialiser_of(const dex::Symbols& symbols, const Class& cls) {
  for (Method& method : cls.methods) {
    if (symbols[method.id].name == symbols.common().clinit) return &method;
  }
  return nullptr;
}

bool may_have_early_instances(Context& context, const Class& cls) {
  const dex::Symbols& symbols = context.symbols;
  if (initialiser_of(symbols, cls) != nullptr) return true;
  // Initialising an interface leaves those above it alone.
  if (cls.is_interface()) return false;
  const auto may_run_code = [&](TypeId supertype) {
    if (is_platform_type(symbols, supertype)) return false;
    // An incremental build need not recompile a class when a supertype gains an initialiser.
    if (context.options.intermediate) return true;
    return context.hierarchy.any_supertype(
        supertype, Detail::kHeader, [&](TypeId type, Definition found) {
          if (!found) return !is_platform_type(symbols, type);
          if (found.source == Source::kLibrary) return false;
          const Definition members = context.hierarchy.find(type, Detail::kMembers);
          return initialiser_of(symbols, *members.cls) != nullptr;
        });
  };
  return may_run_code(cls.superclass) || std::ranges::any_of(cls.interfaces, may_run_code);
}

void read_fields_first(Context& context, Body& body, std::span<const FieldId> fields) {
  emit_first(context, body, [&](Emitter& code) {
    for (const FieldId field : fields) read_field(context, code, field);
  });
}

void initialise_interfaces(Context& context, Class& cls) {
  dex::Symbols& symbols = context.symbols;
  ArenaSet seen;
  struct Trigger {
    TypeId target;
    FieldId field;
  };
  ArenaVector<Trigger> triggers;
  for (const TypeId direct : cls.interfaces) {
    for (const TypeId target : interfaces_to_initialise(context, direct)) {
      if (!seen.insert(context.arena, raw(target))) continue;
      triggers.push_back(context.arena, {target, trigger_field(context, cls, direct, target)});
    }
  }
  if (triggers.empty()) return;
  if (initialiser_of(symbols, cls) == nullptr) {
    add_method(context, cls, symbols.method(symbols[cls.type], "<clinit>", "()V"), dex::kAccStatic)
        .add(Op::kReturn);
  }
  emit_first(context, *initialiser_of(symbols, cls)->body, [&](Emitter& code) {
    for (const auto [target, field] : triggers) {
      field == FieldId::kNone ? initialise_by_name(context, code, target)
                              : read_field(context, code, field);
    }
  });
}

void initialise_with_implementers(Context& context, Class& interface) {
  dex::Symbols& symbols = context.symbols;
  bool has_private_method = false;
  for (const Method& method : interface.methods) {
    if (method.is(dex::kAccStatic | dex::kAccAbstract)) continue;
    if (!method.is(dex::kAccPrivate)) return;
    has_private_method = true;
  }
  if (!has_private_method || initialiser_of(symbols, interface) == nullptr) return;
  add_method(context, interface, symbols.method(symbols[interface.type], "-initialise", "()V"),
             dex::kAccPublic | dex::kAccSynthetic)
      .add(Op::kReturn);
}

}  // namespace dexlab::desugar
