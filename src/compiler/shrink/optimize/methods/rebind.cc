#include "compiler/shrink/optimize/methods/method_context.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using dex::TypeId;

/// The class that a reference through `named` can name instead, or kNone. A member of the library
/// may be declared elsewhere on a device, so only the first class of the library is safe to name.
TypeId better_holder(const Program& program, TypeId user, TypeId named, TypeId declaring,
                     uint32_t access) {
  const program::Resolver resolver = program.resolver();
  Definition holder = program.find(declaring, Detail::kHeader);
  const Definition start = program.find(named, Detail::kHeader);
  if (!holder || holder->is_interface() != start->is_interface()) return TypeId::kNone;
  if (holder.source != classfile::Source::kProgram) {
    if (holder->is_interface()) return TypeId::kNone;
    program.hierarchy().any_superclass(named, Detail::kHeader, [&](TypeId, Definition cls) {
      holder = cls;
      return !cls || cls.source != classfile::Source::kProgram;
    });
  }
  // A reference that fails its check of access must go on failing.
  if (!holder || !resolver.can_access(user, named) || !resolver.can_access(user, holder->type))
    return TypeId::kNone;
  const bool is_open =
      (access & dex::kAccPublic) != 0 ||
      ((access & dex::kAccPrivate) == 0 && program.hierarchy().in_same_package(user, declaring));
  return is_open ? holder->type : TypeId::kNone;
}

}  // namespace

bool rebind_references(MethodContext& context) {
  bool is_changed = false;
  const World& world = context.world;
  dex::Symbols& symbols = context.symbols;
  const auto rebound = [&](auto id, const auto& targets) {
    using Ref = std::remove_cvref_t<decltype(symbols[id])>;
    const auto [declared, access] = targets.get(id);
    if (declared == decltype(id)::kNone || declared == id) return std::optional<Ref>();
    Ref ref = symbols[id];
    ref.holder = better_holder(world.program, context.holder(), ref.holder,
                               symbols[declared].holder, access);
    return ref.holder == TypeId::kNone || ref.holder == symbols[id].holder ? std::nullopt
                                                                           : std::optional(ref);
  };
  for (ir::Instruction& use : context.function.values) {
    if (is_field_access(use)) {
      const dex::FieldId id = field_of(use);
      if (const auto ref = rebound(id, world.trace.field_targets)) {
        use.symbol.id = raw(symbols.field(*ref));
        is_changed = true;
      }
    } else if (is_call(use) && !use.is(dex::Opcode::kInvokeSuper)) {
      // Naming a higher class would let the call reach more objects, as far as tracing can tell.
      const dex::MethodId id = method_of(use);
      const MethodFacts* own = world[world.resolved(id)];
      if (own != nullptr && own->is_overridden && !use.is(dex::Opcode::kInvokeStatic)) continue;
      if (const auto ref = rebound(id, world.trace.method_targets)) {
        use.symbol.id = raw(symbols.method(*ref));
        is_changed = true;
      }
    }
  }
  return is_changed;
}

}  // namespace dexlab::shrink
