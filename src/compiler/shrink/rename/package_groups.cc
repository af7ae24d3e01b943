#include "compiler/shrink/rename/package_groups.h"

#include "compiler/shrink/rename/disjoint_sets.h"
#include "formats/dex/model/descriptors.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using dex::TypeId;

/// Finds the classes for which it matters whether they are in the same package as one class.
class MateFinder {
 public:
  MateFinder(const Trace& trace, ProgramClass& own, std::vector<TypeId>& mates)
      : trace_(trace),
        program_(trace.program),
        hierarchy_(program_.hierarchy()),
        symbols_(trace.symbols),
        own_(own),
        user_(own.type()),
        mates_(mates) {}

  void run() {
    const classfile::Class& cls = *own_.cls;
    if (cls.superclass != TypeId::kNone) use_class(cls.superclass);
    for (const TypeId type : cls.interfaces) use_class(type);
    for (const classfile::Method& method : cls.methods) {
      find_overridden(method);
      // A proxy of the interface lies in the package of what its methods name.
      if (cls.is_interface() && trace_.is_pinned(user_, kPinShape))
        use_classes(symbols_[method.id].proto);
      if (method.body == nullptr) continue;
      // Code generation may add a cast to the return type.
      use_class(symbols_[symbols_[method.id].proto].return_type, false);
      if (const Code* code = program_.code_of(method.id)) {
        for (const Reference& each : code->references) use(each);
      }
    }
  }

 private:
  void add(TypeId mate) {
    if (mate != user_ && std::ranges::count(mates_, mate) == 0) mates_.push_back(mate);
  }

  /// Unless the use `is_checked`, it does not fail from another package.
  void use_class(TypeId type, bool is_checked = true) {
    type = trace_.class_of(type);
    if (type == TypeId::kNone || type == user_) return;
    const ProgramClass* own = program_.own_class(type);
    if (own != nullptr && own->cls->is(dex::kAccPublic)) return;
    if (own != nullptr && is_checked) return add(type);
    if (!hierarchy_.in_same_package(user_, type)) return;
    // Nothing is known of a missing class, so even its members may be package-private.
    const Definition found = program_.find(type, Detail::kHeader);
    if (own != nullptr || !found || !found->is(dex::kAccPublic)) add(type);
  }

  void use_classes(dex::ProtoId proto) {
    use_class(symbols_[proto].return_type, false);
    for (const TypeId type : symbols_.parameters(proto)) use_class(type, false);
  }

  template <typename Id>
  void use_member(Id reference, const Target<Id>& target) {
    const TypeId named = symbols_[reference].holder;
    use_class(named);
    if (target.id == Id::kNone) {
      // The class is not the program's, so its members were not looked at.
      if (symbols_[named].starts_with('L') && hierarchy_.in_same_package(user_, named)) add(named);
      return;
    }
    const TypeId holder = symbols_[target.id].holder;
    if ((target.access & (dex::kAccPublic | dex::kAccPrivate)) != 0 || holder == user_) return;
    const bool is_inherited =
        (target.access & dex::kAccProtected) != 0 && hierarchy_.is_subclass(user_, holder) &&
        ((target.access & dex::kAccStatic) != 0 || hierarchy_.is_subclass(named, user_) ||
         (is_super_call_ && hierarchy_.is_subclass(user_, named)));
    if (!is_inherited) add(holder);
  }

  void use(const dex::Value& value) {
    const auto id = static_cast<uint32_t>(value.bits);
    if (value.type == dex::ValueType::kType) return use_class(TypeId{id});
    if (value.type == dex::ValueType::kMethodType) return use_classes(dex::ProtoId{id});
    if (value.type != dex::ValueType::kMethodHandle) return;
    const auto [kind, member] = symbols_[dex::MethodHandleId{id}];
    is_super_call_ = false;
    if (dex::is_field_accessor(kind)) {
      use_member(dex::FieldId{member}, trace_.field_targets.get(dex::FieldId{member}));
    } else {
      use_member(dex::MethodId{member}, trace_.method_targets.get(dex::MethodId{member}));
    }
  }

  void use(const Reference& each) {
    using Kind = Reference::Kind;
    is_super_call_ = each.kind == Kind::kSuperCall || each.kind == Kind::kDirectCall;
    if (each.is_call()) {
      use_member(each.method(), trace_.method_targets.get(each.method()));
    } else if (each.is_field()) {
      use_member(each.field(), trace_.field_targets.get(each.field()));
    } else if (each.is_type()) {
      use_class(each.type());
      // A protected constructor of a superclass serves `super()`, but not `new`.
      if (each.kind == Kind::kNew && hierarchy_.in_same_package(user_, each.type()) &&
          hierarchy_.is_subclass(user_, each.type())) {
        add(each.type());
      }
    } else if (each.kind == Kind::kCallSite) {
      const dex::CallSite& site = symbols_[dex::CallSiteId{each.id}];
      for (const dex::Value& value : std::span(site.values, site.count)) use(value);
    } else {
      use({.type = each.kind == Kind::kHandle ? dex::ValueType::kMethodHandle
                                              : dex::ValueType::kMethodType,
           .bits = each.id});
    }
  }

  /// Whether a method overrides a package-private one depends on their packages.
  void find_overridden(const classfile::Method& method) {
    const dex::MethodRef& ref = symbols_[method.id];
    if (!program::is_virtual(method) || ref.name == symbols_.common().init) return;
    for (const TypeId type : program_.supertypes(own_).subspan(1)) {
      const Definition above = program_.find(type, Detail::kMembers);
      if (!above || above->is_interface()) continue;
      const classfile::Method* other =
          hierarchy_.declared_method(*above.cls, program::signature_of(ref));
      if (other != nullptr && program::is_virtual(*other) &&
          !other->is(dex::kAccPublic | dex::kAccProtected)) {
        add(type);
      }
    }
  }

  const Trace& trace_;
  const Program& program_;
  const program::Hierarchy& hierarchy_;
  const dex::Symbols& symbols_;
  ProgramClass& own_;
  const TypeId user_;
  std::vector<TypeId>& mates_;
  bool is_super_call_ = false;
};

}  // namespace

PackageGroups find_package_groups(const Trace& trace) {
  const Program& program = trace.program;
  const std::vector<ProgramClass*>& classes = program.classes();
  std::vector<std::vector<TypeId>> mates(classes.size());
  program.host().for_each("Find package mates", classes.size(), [&](size_t i, unsigned, Arena&) {
    MateFinder(trace, *classes[i], mates[i]).run();
  });

  IdTable<TypeId, uint32_t> numbers;
  for (size_t i = 0; i < classes.size(); ++i) numbers[classes[i]->type()] = i + 1;
  DisjointSets groups(classes.size());
  std::vector<bool> is_fixed(classes.size());
  const auto fix = [&](TypeId type) {
    if (numbers.get(type) != 0) is_fixed[numbers.get(type) - 1] = true;
  };
  // Classes of two packages must not come to share one, which is sure only if both stay.
  const auto relate = [&](TypeId a, TypeId b) {
    if (numbers.get(a) != 0 && numbers.get(b) != 0 && program.hierarchy().in_same_package(a, b)) {
      return groups.join(numbers.get(a) - 1, numbers.get(b) - 1);
    }
    fix(a);
    fix(b);
  };
  const auto keep_together = [&](TypeId a, TypeId b) {
    if (b != TypeId::kNone && program.hierarchy().in_same_package(a, b)) relate(a, b);
  };
  for (const auto& [a, b] : trace.package_mates) keep_together(a, b);
  for (size_t i = 0; i < classes.size(); ++i) {
    const TypeId type = classes[i]->type();
    for (const TypeId mate : mates[i]) relate(type, mate);
    keep_together(type, trace.outer_classes.get(type));
    if ((trace.pins.get(Item::of(type)) & (kPinName | kPinPackage)) != 0 ||
        trace.rules.keeps_package_of(trace.symbols.describe(type))) {
      fix(type);
    }
  }

  PackageGroups result{std::vector<uint32_t>(classes.size()), std::vector<bool>(classes.size())};
  for (size_t i = 0; i < classes.size(); ++i) {
    result.leaders[i] = groups.find(i);
    if (is_fixed[i]) result.stays[result.leaders[i]] = true;
  }
  for (size_t i = 0; i < classes.size(); ++i) result.stays[i] = result.stays[result.leaders[i]];
  return result;
}

}  // namespace dexlab::shrink
