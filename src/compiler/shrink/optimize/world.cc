#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {
namespace {

using classfile::Detail;
using dex::MethodId;
using dex::TypeId;
using Kind = Fact::Kind;

Value initial_value(const classfile::Field& field) {
  if (field.value == nullptr) return Value::number(0);
  const auto bits = static_cast<int64_t>(field.value->bits);
  switch (field.value->type) {
    case dex::ValueType::kString: return Value::string(static_cast<dex::StringId>(bits));
    case dex::ValueType::kFloat: return Value::number(static_cast<int32_t>(bits));
    default: return Value::number(bits);
  }
}

bool holds_weakly(std::string_view descriptor) {
  return descriptor.starts_with("Ljava/lang/ref/") || descriptor == "Ljava/util/WeakHashMap;" ||
         descriptor.starts_with("Landroid/");
}

}  // namespace

World::World(const Trace& trace, const Switches& switches, const Ordinals& ordinals)
    : trace(trace),
      program(trace.program),
      symbols(trace.symbols),
      switches(switches),
      ordinals(ordinals) {
  add_members();
  relate_classes();
  find_overrides();
  for (const MethodFacts& each : methods) {
    if (each.code != nullptr) count_references(each);
    // What overrides a pinned method is called wherever that is.
    MethodFacts* selected =
        each.is_pinned ? (*this)[trace.selections.get(each.id()).method] : nullptr;
    if (selected != nullptr) selected->is_open = true;
    has_finalizers |= each.code != nullptr && symbols[symbols[each.id()].name] == "finalize";
  }
  has_weak_references =
      has_finalizers || std::ranges::any_of(trace.outside_classes, [&](TypeId type) {
        return holds_weakly(symbols[type]);
      });
}

void World::add_members() {
  size_t method_count = 0;
  for (const ProgramClass* own : program.classes()) method_count += own->cls->methods.size();
  methods.reserve(method_count);
  for (ProgramClass* own : program.classes()) {
    const TypeId type = own->type();
    classes.push_back({.own = own,
                       .subtypes = {own},
                       .is_exposed = trace.pins.get(Item::of(type)) != 0 ||
                                     trace.facts.holds(Kind::kClassObject, type)});
    for (classfile::Field& field : own->cls->fields) {
      fields.push_back({.field = &field,
                        .is_open = trace.is_pinned(field.id, kPinShape),
                        .initial = initial_value(field)});
    }
    for (classfile::Method& method : own->cls->methods) {
      Code* code = program.code_of(method.id);
      const bool is_pinned = trace.pins.get(Item::of(method.id)) != 0 ||
                             !method.annotations.empty() || (code != nullptr && code->is_debug);
      methods.push_back({.holder = own,
                         .method = &method,
                         .code = code,
                         .is_pinned = is_pinned,
                         .is_open = is_pinned || trace.is_dispatched.get(method.id) != 0 ||
                                    symbols[method.id].name == symbols.common().clinit,
                         .earlier_summary = code == nullptr ? Summary() : code->summary});
      Value& result = methods.back().earlier_summary.result;
      result = result.without_identity();
    }
  }
  for (ClassFacts& each : classes) class_index_[each.own->type()] = &each;
  for (FieldFacts& each : fields) field_index_[each.field->id] = &each;
  for (MethodFacts& each : methods) method_index_[each.id()] = &each;
}

void World::relate_classes() {
  IdTable<TypeId, const MethodFacts*> initialisers;
  for (const MethodFacts& each : methods) {
    if (symbols[each.id()].name == symbols.common().clinit)
      initialisers[each.holder->type()] = &each;
  }
  const auto has_default_method = [](const classfile::Class& cls) {
    return std::ranges::any_of(cls.methods, [](const auto& method) {
      return program::is_virtual(method) && method.body != nullptr;
    });
  };
  for (ClassFacts& each : classes) {
    const classfile::Class& cls = *each.own->cls;
    // With only its Class, code can make a proxy. It finds no constructor, as those have gone.
    const bool has_instances = trace.facts.holds(Kind::kInstances, cls.type) ||
                               (trace.facts.holds(Kind::kClassObject, cls.type) &&
                                (cls.is_interface() || trace.skips_constructors)) ||
                               trace.is_pinned(cls.type, kPinShape);
    for (const TypeId type : program.supertypes(*each.own)) {
      ClassFacts* above = (*this)[type];
      if (above == nullptr) {
        const bool is_there =
            program.find(type, Detail::kHeader) || program.host().is_supplied(type);
        each.is_portable &= is_there && !program.host().is_newer(Item::of(type));
        continue;
      }
      above->may_have_instances |= has_instances;
      if (above != &each) above->subtypes.push_back(each.own);
      const classfile::Class& other = *above->own->cls;
      if (initialisers.get(type) != nullptr &&
          (above == &each ||
           (!cls.is_interface() && (!other.is_interface() || has_default_method(other))))) {
        each.initialisers.push_back(initialisers.get(type));
      }
    }
  }
}

void World::find_overrides() {
  for (MethodFacts& each : methods) {
    const dex::MethodRef& ref = symbols[each.id()];
    each.is_overridden |= each.holder->cls->is_interface();
    if (!program::is_virtual(*each.method) || ref.name == symbols.common().init) continue;
    for (const TypeId type : std::span(each.holder->supertypes).subspan(1)) {
      const ClassFacts* above = (*this)[type];
      if (above == nullptr || above->own->cls->is_interface()) continue;
      const classfile::Method* other =
          program.hierarchy().declared_method(*above->own->cls, program::signature_of(ref));
      if (other != nullptr) (*this)[other->id]->is_overridden = true;
    }
  }
}

void World::count_references(const MethodFacts& user) {
  for (const Reference& each : user.code->references) {
    if (each.is_call()) count_call(each, user.holder->type());
    FieldFacts* field = each.is_field() ? (*this)[resolved(each.field())] : nullptr;
    if (field == nullptr) continue;
    (each.kind == Reference::Kind::kRead ? field->is_read : field->is_written) = true;
    field->is_open |= user.code->is_debug;
  }
}

void World::count_call(const Reference& call, TypeId user) {
  const bool is_first = targets_.get(call.method()).kind != call.kind;
  MethodFacts* target = target_of(call, user);
  if (target != nullptr) {
    ++target->calls;
    target->is_result_used |= call.uses_result;
  }
  if (!is_first) return;
  if (call.kind != Reference::Kind::kSuperCall) targets_[call.method()] = {target, call.kind};
  MethodFacts* named = (*this)[resolved(call.method())];
  if (named != nullptr && (named != target || named->id() != call.method()))
    named->is_named_indirectly = true;
  if (target != nullptr) {
    target->is_named_indirectly |= target->id() != call.method();
    return;
  }
  const bool is_virtual = call.kind == Reference::Kind::kVirtualCall;
  MethodFacts* first = is_virtual ? (*this)[trace.selections.get(call.method()).method] : named;
  if (first != nullptr) first->is_open = true;
}

MethodId World::resolved(MethodId reference) const {
  const MethodId target = trace.method_targets.get(reference).id;
  return target == MethodId::kNone ? reference : target;
}

dex::FieldId World::resolved(dex::FieldId reference) const {
  const dex::FieldId target = trace.field_targets.get(reference).id;
  return target == dex::FieldId::kNone ? reference : target;
}

MethodFacts* World::find_target(const Reference& call, TypeId user) const {
  MethodFacts* named = (*this)[resolved(call.method())];
  // A call of the wrong kind must go on failing.
  if (named == nullptr ||
      named->method->is(dex::kAccStatic) != (call.kind == Reference::Kind::kStaticCall))
    return nullptr;
  if (call.kind == Reference::Kind::kSuperCall) {
    const program::FoundMethod selected =
        program.resolver().select_special(user, symbols[call.method()]);
    return selected ? (*this)[selected->id] : nullptr;
  }
  if (call.kind != Reference::Kind::kVirtualCall || !program::is_virtual(*named->method))
    return named;
  // This step has made the reference.
  if (!trace.facts.holds(Kind::kVirtualCall, call.method()))
    return named->is_overridden || named->is_pinned ? nullptr : named;
  // Unseen code can override a pinned method, and make a proxy of an interface that it is given.
  const Selection selection = trace.selections.get(call.method());
  const ClassFacts* holder = (*this)[symbols[call.method()].holder];
  if (selection.is_varied || named->is_pinned) return nullptr;
  const auto may_be_proxy = [&](const ProgramClass* each) {
    return each->cls->is_interface() && (*this)[each->type()]->is_exposed;
  };
  if (holder->own->cls->is_interface() && std::ranges::any_of(holder->subtypes, may_be_proxy))
    return nullptr;
  return (*this)[selection.method];
}

void World::pin(MethodFacts& method) {
  // A virtual call of a pinned method has no certain target.
  if (!method.is_pinned && program::is_virtual(*method.method)) targets_ = {};
  method.is_pinned = method.is_open = true;
}

bool World::needs_initialising(TypeId type, TypeId user, uint32_t wave) const {
  const ClassFacts* cls = (*this)[type];
  if (cls == nullptr)
    return !symbols[type].starts_with("Ljava/lang/") || program.host().is_newer(Item::of(type));
  if (type == user) return false;
  const ClassFacts* caller = (*this)[user];
  return !cls->is_portable || std::ranges::any_of(cls->initialisers, [&](const MethodFacts* each) {
    return !summary_of(*each, wave).is_quiet &&
           (caller == nullptr || std::ranges::count(caller->initialisers, each) == 0);
  });
}

bool World::is_subtype(TypeId type, TypeId supertype) const {
  if (type == supertype || supertype == symbols.common().object) return true;
  const ClassFacts* cls = (*this)[type];
  if (cls == nullptr || !cls->is_portable) return false;
  if ((*this)[supertype] != nullptr)
    return std::ranges::count(cls->own->supertypes, supertype) != 0;
  // A class of the library may have other supertypes on a device.
  return std::ranges::any_of(cls->own->supertypes, [&](TypeId each) {
    const ClassFacts* above = (*this)[each];
    return above != nullptr && (above->own->cls->superclass == supertype ||
                                std::ranges::count(above->own->cls->interfaces, supertype) != 0);
  });
}

bool World::is_declared_nearby(TypeId holder, uint64_t signature) const {
  const auto declares = [&](TypeId type) {
    if (type == holder) return false;
    const classfile::Definition cls = program.find(type, Detail::kMembers);
    return !cls || program.hierarchy().declared_method(*cls.cls, signature) != nullptr;
  };
  const ClassFacts& cls = *(*this)[holder];
  if (std::ranges::any_of(cls.own->supertypes, declares)) return true;
  return std::ranges::any_of(std::span(cls.subtypes).subspan(1), [&](const ProgramClass* below) {
    // A subclass's other supertypes are reached through its interfaces, or those of a class
    // between.
    if (declares(below->type())) return true;
    return (!below->cls->interfaces.empty() || cls.own->cls->is_interface()) &&
           std::ranges::any_of(below->supertypes, declares);
  });
}

void World::edit_code(std::string_view title, FunctionRef<bool(const MethodFacts&)> wants,
                      FunctionRef<bool(MethodFacts&, ir::Function&, Arena&)> edit) {
  constexpr size_t kMethodsPerTask = 16;
  program.host().for_each(title, (methods.size() + kMethodsPerTask - 1) / kMethodsPerTask,
                          [&](size_t task, unsigned worker, Arena& arena) {
                            for (size_t i = task * kMethodsPerTask;
                                 i < std::min(methods.size(), (task + 1) * kMethodsPerTask); ++i) {
                              MethodFacts& each = methods[i];
                              if (each.code == nullptr || !wants(each)) continue;
                              ir::Function& function = program.function_of(worker);
                              each.code->load(*each.method, function);
                              if (edit(each, function, arena)) each.code->store(function);
                            }
                          });
}

}  // namespace dexlab::shrink
