#include "compiler/shrink/optimize/classes/passes.h"
#include "compiler/shrink/optimize/methods/edits.h"

namespace dexlab::shrink {
namespace {

using dex::MethodId;
using dex::TypeId;

void make_public(uint32_t& access) {
  access = (access & ~(dex::kAccPrivate | dex::kAccProtected)) | dex::kAccPublic;
}

class Widener {
 public:
  explicit Widener(World& world)
      : world_(world), program_(world.program), symbols_(world.symbols) {}

  void run() {
    find_forbidden_uses();
    std::vector<uint8_t> can_widen(world_.methods.size());
    program_.host().for_each(
        "Widen access", (can_widen.size() + 63) / 64, [&](size_t task, unsigned, Arena&) {
          for (size_t i = 64 * task; i < std::min(can_widen.size(), 64 * (task + 1)); ++i)
            can_widen[i] = can_be_public(world_.methods[i]) ? 1 : 0;
        });
    for (size_t i = 0; i < can_widen.size(); ++i) {
      if (can_widen[i] != 0) widen(*world_.methods[i].method);
    }
    for (FieldFacts& each : world_.fields) {
      if (!each.is_open && may_change(each.field->id)) make_public(each.field->access);
    }
    for (ClassFacts& each : world_.classes) {
      const TypeId type = each.own->type();
      if (!world_.trace.is_pinned(type, kPinShape) && may_change(type))
        make_public(each.own->cls->access);
    }
    call_virtually();
  }

 private:
  template <typename Id>
  bool may_change(Id id) const {
    return is_forbidden_.get(Item::of(id)) == 0 &&
           world_.switches.allows(Pass::kWiden, holder_of(id));
  }
  TypeId holder_of(TypeId type) const { return type; }
  template <typename Id>
  TypeId holder_of(Id member) const {
    return symbols_[member].holder;
  }

  /// A use that fails its check of access must go on failing, where it is.
  void find_forbidden_uses() {
    const program::Resolver resolver = program_.resolver();
    for (MethodFacts& user : world_.methods) {
      const TypeId from = user.holder->type();
      const auto forbid = [&](Item item) { is_forbidden_[item] = 1; };
      const auto use_class = [&](TypeId type) {
        const ClassFacts* cls = world_[world_.trace.class_of(type)];
        if (cls != nullptr && !cls->own->cls->is(dex::kAccPublic) &&
            !resolver.can_access(from, cls->own->type())) {
          forbid(Item::of(cls->own->type()));
        }
      };
      const auto use_member = [&](auto reference, const auto& targets) {
        const auto [id, access] = targets.get(reference);
        use_class(holder_of(reference));
        if (raw(id) != 0 && !resolver.can_access(from, holder_of(reference), holder_of(id), access))
          forbid(Item::of(id));
      };
      for (const Reference& each :
           user.code == nullptr ? std::span<const Reference>() : user.code->references) {
        if (each.is_type()) use_class(each.type());
        if (each.is_field()) use_member(each.field(), world_.trace.field_targets);
        if (each.is_call()) use_member(each.method(), world_.trace.method_targets);
      }
    }
  }

  /// It must not come to override another method, or to be overridden.
  bool can_be_public(const MethodFacts& facts) const {
    const classfile::Method& method = *facts.method;
    const dex::MethodRef& ref = symbols_[method.id];
    if (method.is(dex::kAccPublic) || facts.is_pinned || ref.name == symbols_.common().clinit ||
        !may_change(method.id))
      return false;
    if (method.is(dex::kAccStatic) || ref.name == symbols_.common().init) return true;
    const uint64_t signature = program::signature_of(ref);
    if (method.is(dex::kAccPrivate))
      return !facts.holder->cls->is_interface() &&
             !world_.is_declared_nearby(ref.holder, signature);
    const auto differs = [&](TypeId type) {
      const classfile::Definition cls = program_.find(type, classfile::Detail::kMembers);
      const classfile::Method* other =
          cls ? program_.hierarchy().declared_method(*cls.cls, signature) : nullptr;
      if (other == nullptr || other == &method) return !cls;
      const bool are_open =
          method.is(dex::kAccProtected) && other->is(dex::kAccPublic | dex::kAccProtected);
      return cls->is_interface() || !program::is_virtual(*other) ||
             (!are_open && !program_.hierarchy().in_same_package(type, ref.holder));
    };
    return std::ranges::none_of(facts.holder->supertypes, differs) &&
           std::ranges::none_of(world_[ref.holder]->subtypes,
                                [&](const ProgramClass* below) { return differs(below->type()); });
  }

  void widen(classfile::Method& method) {
    if (method.is(dex::kAccPrivate) && !method.is(dex::kAccStatic) &&
        symbols_[method.id].name != symbols_.common().init) {
      method.access |= dex::kAccFinal;
      is_now_virtual_[method.id] = 1;
    }
    make_public(method.access);
  }

  void call_virtually() {
    const auto is_changed = [&](const Reference& each) {
      return each.kind == Reference::Kind::kDirectCall && is_now_virtual_.get(each.method()) != 0;
    };
    world_.edit_code(
        "Call virtually",
        [&](const MethodFacts& each) {
          return std::ranges::any_of(each.code->references, is_changed);
        },
        [&](MethodFacts&, ir::Function& function, Arena&) {
          for (ir::Instruction& in : function.values) {
            if (is_call(in) && is_changed(reference_of_call(in)))
              in.opcode = dex::Opcode::kInvokeVirtual;
          }
          return true;
        });
  }

  World& world_;
  Program& program_;
  dex::Symbols& symbols_;
  ItemTable<uint8_t> is_forbidden_;
  IdTable<MethodId, uint8_t> is_now_virtual_;
};

}  // namespace

void widen_access(World& world) { Widener(world).run(); }

}  // namespace dexlab::shrink
