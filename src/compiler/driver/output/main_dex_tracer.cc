#include "compiler/driver/output/main_dex_tracer.h"

#include "formats/dex/model/opcodes.h"

namespace dexlab::compiler {
namespace {

using dex::IndexKind;
using dex::Opcode;
using dex::TypeId;
using program::signature_of;
using shrink::Item;

bool is_virtual_call(Opcode opcode) {
  return opcode == Opcode::kInvokeVirtual || opcode == Opcode::kInvokeVirtualRange ||
         opcode == Opcode::kInvokeInterface || opcode == Opcode::kInvokeInterfaceRange;
}

template <typename Visit>
void for_each_type_of(dex::ProtoId proto, const dex::Symbols& symbols, const Visit& visit) {
  visit(symbols[proto].return_type);
  for (const TypeId parameter : symbols.parameters(proto)) visit(parameter);
}

}  // namespace

MainDexTracer::MainDexTracer(const Compilation& compilation, const program::Hierarchy& library)
    : compilation_(compilation),
      symbols_(compilation.symbols),
      library_(library),
      states_(compilation.classes.size()) {
  for (const ProgramClass& item : compilation.classes) {
    by_descriptor_.emplace(symbols_[item.cls->type], item.cls);
  }
}

const dex::Class* MainDexTracer::find(TypeId type) const {
  if (const auto position = compilation_.position_of(type)) {
    return compilation_.classes[*position].cls;
  }
  const std::string_view descriptor = symbols_[type];
  if (!descriptor.starts_with('[')) return nullptr;
  const auto found = by_descriptor_.find(descriptor.substr(descriptor.find_first_not_of('[')));
  return found == by_descriptor_.end() ? nullptr : found->second;
}

MainDexTracer::State& MainDexTracer::state_of(const dex::Class& cls) {
  return states_[compilation_.position_of(cls.type).value()];
}

const dex::Method* MainDexTracer::declared(const dex::Class& cls, uint64_t signature) {
  auto& methods = state_of(cls).methods;
  if (methods.empty()) {
    for (const dex::Method& each : cls.methods) methods[signature_of(symbols_[each.id])] = &each;
  }
  const auto found = methods.find(signature);
  return found == methods.end() ? nullptr : found->second;
}

std::vector<const dex::Class*> MainDexTracer::supertypes(const dex::Class& cls,
                                                         std::vector<TypeId>* outside) const {
  std::vector<const dex::Class*> all = {&cls};
  std::unordered_set<TypeId> seen = {TypeId::kNone};
  const auto add = [&](TypeId type) {
    if (!seen.insert(type).second) return;
    if (const dex::Class* found = find(type)) {
      all.push_back(found);
    } else if (outside != nullptr) {
      outside->push_back(type);
    }
  };
  // The superclasses come first, as they do when a method is looked up. The list grows meanwhile.
  for (size_t next = 0; next != all.size();) add(all[next++]->superclass);
  for (size_t next = 0; next != all.size();)
    std::ranges::for_each(symbols_[all[next++]->interfaces], add);
  return all;
}

void MainDexTracer::keep(Item item) {
  if (item.kind == Item::Kind::kClass) {
    instantiate(item.type());
  } else if (item.kind == Item::Kind::kField) {
    access(item.field());
  } else {
    const dex::MethodRef& method = symbols_[item.method()];
    const bool is_constructor = method.name == symbols_.common().init;
    if (is_constructor) instantiate(method.holder);
    call(item.method(), false);
    if (!is_constructor) call(item.method(), true);
  }
}

bool MainDexTracer::is_live(Item item) const {
  if (item.kind == Item::Kind::kField) return live_fields_.contains(item.field());
  if (item.kind == Item::Kind::kMethod) return live_methods_.contains(item.method());
  const std::optional<size_t> position = compilation_.position_of(item.type());
  return position && states_[*position].is_live;
}

void MainDexTracer::use(TypeId type) {
  const dex::Class* cls = find(type);
  if (cls == nullptr || state_of(*cls).is_live) return;
  for (const dex::Class* each : supertypes(*cls)) state_of(*each).is_live = true;
}

void MainDexTracer::initialize(TypeId type) {
  use(type);
  const dex::Class* cls = find(type);
  if (cls == nullptr || state_of(*cls).is_initialized) return;
  for (const dex::Class* each : supertypes(*cls)) {
    if (std::exchange(state_of(*each).is_initialized, true)) continue;
    for (const dex::Method& method : each->methods) {
      if (symbols_[method.id].name == symbols_.common().clinit) enliven(method);
    }
  }
}

void MainDexTracer::instantiate(TypeId type) {
  const dex::Class* cls = find(type);
  if (cls == nullptr || std::exchange(state_of(*cls).is_instantiated, true)) return;
  initialize(type);
  std::vector<TypeId> outside;
  for (const dex::Class* each : supertypes(*cls, &outside)) {
    state_of(*each).instantiated_subtypes.push_back(cls);
    for (const uint64_t signature : state_of(*each).calls) dispatch(*cls, signature);
  }
  keep_library_overrides(*cls, outside);
}

void MainDexTracer::keep_library_overrides(const dex::Class& cls,
                                           const std::vector<TypeId>& outside) {
  for (const dex::Class* each : supertypes(cls)) {
    for (const dex::Method& method : each->methods) {
      if (method.is_direct() || live_methods_.contains(method.id)) continue;
      const uint64_t signature = signature_of(symbols_[method.id]);
      // A class that is missing may declare anything.
      const auto may_declare = [&](TypeId, classfile::Definition found) {
        return !found || library_.declared_method(*found.cls, signature) != nullptr;
      };
      const auto may_be_called_through = [&](TypeId type) {
        return library_.any_supertype(type, classfile::Detail::kMembers, may_declare);
      };
      if (std::ranges::any_of(outside, may_be_called_through)) dispatch(cls, signature);
    }
  }
}

void MainDexTracer::access(dex::FieldId id) {
  if (!live_fields_.insert(id).second) return;
  const dex::FieldRef& ref = symbols_[id];
  use(ref.holder);
  use(ref.type);
  const dex::Class* cls = find(ref.holder);
  if (cls == nullptr) return;
  for (const dex::Class* each : supertypes(*cls)) {
    for (const dex::Field& field : each->fields) {
      if (signature_of(symbols_[field.id]) != signature_of(ref)) continue;
      live_fields_.insert(field.id);
      if ((field.access & dex::kAccStatic) != 0) initialize(each->type);
    }
  }
}

void MainDexTracer::call(dex::MethodId id, bool is_virtual) {
  const dex::MethodRef& ref = symbols_[id];
  use(ref.holder);
  for_each_type_of(ref.proto, symbols_, [&](TypeId type) { use(type); });
  // A call that names a class of the library can only run overrides, which are all live.
  if (!compilation_.position_of(ref.holder)) return;
  const dex::Class& cls = *find(ref.holder);
  const uint64_t signature = signature_of(ref);
  if (is_virtual) {
    if (!state_of(cls).calls.insert(signature).second) return;
    for (const dex::Class* each : state_of(cls).instantiated_subtypes) dispatch(*each, signature);
    return;
  }
  for (const dex::Class* each : supertypes(cls)) {
    const dex::Method* method = declared(*each, signature);
    if (method == nullptr) continue;
    if ((method->access & dex::kAccStatic) != 0) initialize(each->type);
    enliven(*method);
    if ((each->access & dex::kAccInterface) == 0) return;
  }
}

void MainDexTracer::dispatch(const dex::Class& receiver, uint64_t signature) {
  bool is_overridden = false;
  for (const dex::Class* each : supertypes(receiver)) {
    const dex::Method* method = declared(*each, signature);
    if (method == nullptr || method->is_direct()) continue;
    // A method of another package does not override one that only its own package can see.
    const bool is_of_package = (method->access & (dex::kAccPublic | dex::kAccProtected)) == 0;
    if (!is_overridden || is_of_package || method->code == nullptr) enliven(*method);
    is_overridden |= (each->access & dex::kAccInterface) == 0;
  }
}

void MainDexTracer::enliven(const dex::Method& method) {
  if (live_methods_.insert(method.id).second) waiting_.push_back(&method);
}

void MainDexTracer::trace() {
  while (!waiting_.empty()) {
    const dex::Method& method = *waiting_.back();
    waiting_.pop_back();
    follow(method);
  }
}

void MainDexTracer::follow(const dex::Method& method) {
  for_each_type_of(symbols_[method.id].proto, symbols_, [&](TypeId type) { use(type); });
  if (method.code == nullptr) return;
  const dex::Code& code = *method.code;
  for (const dex::Try& range : code.tries) {
    for (const dex::Handler& handler : range.handlers) use(handler.type);
  }
  bool looks_up_classes = false;
  for (const dex::Relocation& place : code.relocations) {
    const Opcode opcode = dex::opcode_of(code.instructions[place.position - 1]);
    if (place.kind == IndexKind::kType) {
      use(TypeId{place.id});
      if (opcode == Opcode::kNewInstance) instantiate(TypeId{place.id});
    } else if (place.kind == IndexKind::kField) {
      access(dex::FieldId{place.id});
    } else if (place.kind == IndexKind::kMethod) {
      const dex::MethodRef& ref = symbols_[dex::MethodId{place.id}];
      call(dex::MethodId{place.id}, is_virtual_call(opcode));
      looks_up_classes |=
          symbols_[ref.name] == "forName" && symbols_[ref.holder] == "Ljava/lang/Class;";
    }
  }
  if (looks_up_classes) follow_class_names(code);
}

/// Any string of a method that calls Class.forName may be the name that it asks for.
void MainDexTracer::follow_class_names(const dex::Code& code) {
  for (const dex::Relocation& place : code.relocations) {
    if (place.kind != IndexKind::kString) continue;
    std::string descriptor = "L" + std::string(symbols_[dex::StringId{place.id}]) + ";";
    std::ranges::replace(descriptor, '.', '/');
    const auto found = by_descriptor_.find(descriptor);
    if (found == by_descriptor_.end()) continue;
    for (const dex::Method& method : found->second->methods) {
      const dex::MethodRef& ref = symbols_[method.id];
      if (ref.name == symbols_.common().init && symbols_.parameters(ref.proto).empty()) {
        keep(Item::of(method.id));
      }
    }
    initialize(found->second->type);
  }
}

std::vector<size_t> MainDexTracer::needed_classes(std::span<const size_t> others) const {
  std::vector<bool> needed(states_.size());
  const auto add = [&](TypeId type) {
    const dex::Class* cls = find(type);
    if (cls == nullptr || needed[compilation_.position_of(cls->type).value()]) return;
    for (const dex::Class* each : supertypes(*cls)) {
      needed[compilation_.position_of(each->type).value()] = true;
    }
  };
  for (size_t position = 0; position < states_.size(); ++position) {
    if (!states_[position].is_live) continue;
    for (const dex::Reference reference : compilation_.collected[position].references) {
      if (reference.kind == IndexKind::kType) {
        add(TypeId{reference.id});
      } else if (reference.kind == IndexKind::kField) {
        add(symbols_[dex::FieldId{reference.id}].holder);
        add(symbols_[dex::FieldId{reference.id}].type);
      } else if (reference.kind == IndexKind::kMethod) {
        add(symbols_[dex::MethodId{reference.id}].holder);
        for_each_type_of(symbols_[dex::MethodId{reference.id}].proto, symbols_, add);
      }
    }
  }
  for (const size_t position : others) add(compilation_.classes[position].cls->type);
  std::vector<size_t> positions;
  for (size_t position = 0; position < needed.size(); ++position) {
    if (needed[position]) positions.push_back(position);
  }
  return positions;
}

}  // namespace dexlab::compiler
