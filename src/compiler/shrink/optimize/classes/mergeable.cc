#include "compiler/shrink/optimize/classes/mergeable.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;

/// Whether a method overrides one of a superclass that has package access depends on its package,
/// even if the method itself is public.
void hold_overriders_in_their_packages(const World& world, std::span<Mergeability> result) {
  for (const MethodFacts& each : world.methods) {
    const dex::MethodRef& ref = world.symbols[each.id()];
    if (!each.is_overridden || !program::is_virtual(*each.method) ||
        each.method->is(dex::kAccPublic | dex::kAccProtected))
      continue;
    for (const ProgramClass* below : world[ref.holder]->subtypes) {
      if (world.program.hierarchy().declared_method(*below->cls, program::signature_of(ref)) !=
          nullptr)
        result[world[below->type()] - world.classes.data()].needs_package = true;
    }
  }
}

}  // namespace

void for_each_class_in(const World& world, dex::ProtoId proto, FunctionRef<void(TypeId)> use) {
  use(world.trace.class_of(world.symbols[proto].return_type));
  for (const TypeId type : world.symbols.parameters(proto)) use(world.trace.class_of(type));
}

std::vector<Mergeability> find_mergeability(const World& world, Pass pass) {
  std::vector<Mergeability> result;
  for (const ClassFacts& each : world.classes) {
    const classfile::Class& cls = *each.own->cls;
    const auto is_hidden = [&](TypeId type) {
      const classfile::Definition found = world.program.find(type, classfile::Detail::kHeader);
      return found && !found->is(dex::kAccPublic);
    };
    result.push_back({.can_go = !each.is_exposed && each.is_portable &&
                                !cls.is(dex::kAccEnum | dex::kAccAnnotation) &&
                                cls.signature == dex::StringId::kNone && cls.annotations.empty() &&
                                cls.inner_classes.empty() && cls.permitted_subclasses.empty() &&
                                world.switches.allows(pass, cls.type),
                      .needs_package = std::ranges::any_of(each.own->supertypes, is_hidden)});
  }
  hold_overriders_in_their_packages(world, result);
  const auto of = [&](TypeId type) {
    return world[type] == nullptr ? nullptr : &result[world[type] - world.classes.data()];
  };
  const auto hold = [&](TypeId type) {
    if (Mergeability* each = of(type)) each->can_go = false;
  };
  constexpr uint32_t kUnaffected = dex::kAccPublic | dex::kAccPrivate;
  for (const FieldFacts& each : world.fields) {
    const dex::FieldRef& field = world.symbols[each.field->id];
    of(field.holder)->needs_package |= !each.field->is(kUnaffected);
    if (!each.is_open && world.trace.pins.get(Item::of(each.field->id)) == 0) continue;
    hold(field.holder);
    hold(world.trace.class_of(field.type));
  }
  for (const MethodFacts& each : world.methods) {
    const dex::MethodRef& method = world.symbols[each.id()];
    const bool is_initialiser = method.name == world.symbols.common().clinit;
    of(method.holder)->needs_package |= (!each.method->is(kUnaffected) && !is_initialiser) ||
                                        (each.code != nullptr && each.code->summary.needs_package);
    if (each.is_pinned || (each.code != nullptr && each.code->summary.is_bound))
      hold(method.holder);
    if (each.is_pinned) for_each_class_in(world, method.proto, hold);
    for (const TypeId type : each.method->exceptions) hold(type);
    // Code that is left as it is cannot be told of a change.
    for (const Reference& use : each.code != nullptr && each.code->is_debug
                                    ? each.code->references
                                    : std::span<const Reference>()) {
      if (use.is_type()) hold(world.trace.class_of(use.type()));
      if (use.is_call()) hold(world.symbols[use.method()].holder);
    }
  }
  return result;
}

}  // namespace dexlab::shrink
