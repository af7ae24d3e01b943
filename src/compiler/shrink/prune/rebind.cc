#include "compiler/shrink/prune/prune.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using classfile::Op;
using dex::TypeId;

/// The class that a reference through `named` can name instead, or kNone. A member of the library
/// may be declared elsewhere on a device, so only the first class of the library is safe to name.
TypeId better_holder(const Trace& trace, TypeId user, TypeId named, TypeId declaring,
                     uint32_t access) {
  const Program& program = trace.program;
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
  if (!holder || !resolver.can_access(user, named) || !resolver.can_access(user, holder->type)) {
    return TypeId::kNone;
  }
  const bool is_open =
      (access & dex::kAccPublic) != 0 ||
      ((access & dex::kAccPrivate) == 0 && program.hierarchy().in_same_package(user, declaring));
  return is_open ? holder->type : TypeId::kNone;
}

}  // namespace

void rebind_references(const Trace& trace, classfile::Class& user) {
  dex::Symbols& symbols = trace.symbols;
  const auto rebound = [&](auto id, const auto& targets) {
    const auto target = targets.get(id);
    auto ref = symbols[id];
    if (target.id == decltype(id)::kNone || target.id == id) return ref;
    const TypeId holder =
        better_holder(trace, user.type, ref.holder, symbols[target.id].holder, target.access);
    if (holder != TypeId::kNone) ref.holder = holder;
    return ref;
  };
  for (const classfile::Method& method : user.methods) {
    if (method.body == nullptr) continue;
    for (classfile::Instruction& use : method.body->code) {
      if (is_field_access(use.op)) {
        const dex::FieldRef ref = rebound(use.field, trace.field_targets);
        if (ref != symbols[use.field]) use.field = symbols.field(ref);
      } else if (is_invoke(use.op) && use.op != Op::kInvokespecial) {
        const dex::MethodRef ref = rebound(use.method, trace.method_targets);
        if (ref != symbols[use.method]) use.method = symbols.method(ref);
      }
    }
  }
}

}  // namespace dexlab::shrink
