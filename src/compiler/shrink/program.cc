#include "compiler/shrink/program.h"

#include "formats/dex/model/method_descriptors.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using classfile::Definition;
using classfile::Detail;
using classfile::Source;
using dex::MethodId;
using dex::TypeId;

/// Desugaring adds some methods in the order of their interned ids, which differs between runs.
void sort_methods(Class& cls, const dex::Symbols& symbols) {
  std::ranges::sort(cls.methods, [&](const classfile::Method& a, const classfile::Method& b) {
    const dex::MethodRef& first = symbols[a.id];
    const dex::MethodRef& second = symbols[b.id];
    if (first.name != second.name) return symbols[first.name] < symbols[second.name];
    return dex::descriptor_of(symbols, first.proto) < dex::descriptor_of(symbols, second.proto);
  });
}

}  // namespace

Program::Program(dex::Symbols& symbols, const classfile::ClassPath& inputs,
                 std::span<const TypeId> input_types, Host& host)
    : symbols_(symbols), inputs_(inputs), input_types_(input_types), host_(host) {
  hierarchy_.emplace(symbols, *this);
  for (const TypeId type : input_types) states_[type] = State::kWaiting;
}

Definition Program::find(TypeId type, Detail detail) const {
  if (const ProgramClass* own = own_class(type)) return {own->cls, Source::kProgram};
  Definition found = is_input(type) ? Definition{} : inputs_.find(type, detail);
  // The compiler may add finished classes to the output, which the shrinker cannot change.
  if (found.source == Source::kProgram) found.source = Source::kClassPath;
  return found;
}

ProgramClass* Program::own_class(TypeId type) const {
  // Loading changes no answer, so it counts as reading.
  auto& self = const_cast<Program&>(*this);
  if (!is_closed_ && class_numbers_.get(type) == 0) {
    const TypeId maker = is_waiting(type) ? type : input_that_makes(type);
    if (is_waiting(maker)) self.load({&maker, 1});
  }
  const uint32_t number = class_numbers_.get(type);
  return number == 0 ? nullptr : &self.storage_[number - 1];
}

/// Most helpers are named only by the class that they were made for. These two are named by others:
/// an interface's companion, and the marker in the constructor bridges of a nest.
TypeId Program::input_that_makes(TypeId type) const {
  const std::string_view name = symbols_[type];
  for (const std::string_view suffix : {"$-CC;", "-IA;"}) {
    if (name.ends_with(suffix)) {
      return symbols_.type(std::string(name.substr(0, name.size() - suffix.size())) + ";");
    }
  }
  return TypeId::kNone;
}

void Program::load(std::span<const TypeId> types) {
  std::vector<TypeId> batch;
  const auto want = [&](TypeId type) {
    if (!is_waiting(type)) return;
    states_[type] = State::kLoaded;
    batch.push_back(type);
  };
  std::ranges::for_each(types, want);
  for (size_t i = 0; i < batch.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const Definition header = inputs_.find(batch[i], Detail::kHeader);
    want(header->superclass);
    std::ranges::for_each(header->interfaces, want);
    // An interface that gained code after an earlier desugaring adds to the companion of that one.
    want(input_that_makes(batch[i]));
    if (header->is_interface()) {
      std::string companion(symbols_[batch[i]]);
      want(symbols_.type(companion.insert(companion.size() - 1, "$-CC")));
    }
  }
  std::vector<LoadedFile> files(batch.size());
  host_.for_each("Load classes", batch.size(), [&](size_t i, unsigned worker, Arena&) {
    files[i] = host_.load(batch[i], worker);
    for (Class* cls : files[i].classes) sort_methods(*cls, symbols_);
  });
  for (const LoadedFile& file : files) add(*file.classes.front(), file.classes.front()->type);
  for (const LoadedFile& file : files) add(file);
}

void Program::add(const LoadedFile& file) {
  for (Class* helper : std::span(file.classes).subspan(1)) add(*helper, file.classes.front()->type);
  for (const auto [id, original] : file.methods) {
    originals_[id] = original;
    if (original != MethodId::kNone && original != id) moves_[original] = id;
  }
}

void Program::add(Class& cls, TypeId owner) {
  if (const uint32_t number = class_numbers_.get(cls.type); number != 0) {
    // Shared helpers of one name are alike, but two companions each have methods of their own.
    Class& first = *storage_[number - 1].cls;
    for (const classfile::Method& method : cls.methods) {
      if (own_method(method.id) == nullptr) first.methods.push_back(arena_, method);
    }
    return index_members(first);
  }
  const bool is_synthesized = cls.type != owner;
  if (is_synthesized && inputs_.find(cls.type, Detail::kHeader)) return stubs_.push_back(&cls);
  classes_.push_back(&storage_.emplace_back(ProgramClass{&cls, owner, is_synthesized}));
  class_numbers_[cls.type] = storage_.size();
  index_members(cls);
}

void Program::index_members(const Class& cls) {
  for (classfile::Field& field : cls.fields) fields_[field.id] = &field;
  for (classfile::Method& method : cls.methods) {
    methods_[method.id] = &method;
    method_names_[symbols_[method.id].name] = 1;
  }
}

std::span<const TypeId> Program::supertypes(ProgramClass& cls) const {
  if (cls.supertypes.empty()) {
    hierarchy_->any_supertype(cls.type(), Detail::kHeader, [&](TypeId type, Definition) {
      cls.supertypes.push_back(type);
      return false;
    });
  }
  return cls.supertypes;
}

MethodId Program::original_of(const classfile::Method& method, const ProgramClass& holder) const {
  return originals_.get(method.id).value_or(holder.is_synthesized ? MethodId::kNone : method.id);
}

std::vector<Item> Program::desugared_forms(Item original) const {
  if (original.kind == Item::Kind::kClass) return {original};
  const bool is_field = original.kind == Item::Kind::kField;
  const ProgramClass* holder =
      own_class(is_field ? symbols_[original.field()].holder : symbols_[original.method()].holder);
  std::vector<Item> forms;
  if (holder == nullptr) return forms;
  // Core library desugaring changes the types of members, and then only their names tell.
  const auto add_forms = [&](auto id, const auto& members, bool is_unchanged) {
    if (is_unchanged) return forms.push_back(original);
    for (const auto& member : members) {
      if (symbols_[member.id].name == symbols_[id].name) forms.push_back(Item::of(member.id));
    }
  };
  if (is_field) {
    add_forms(original.field(), holder->cls->fields, own_field(original.field()) != nullptr);
    return forms;
  }
  const MethodId moved = moves_.get(original.method());
  if (moved == MethodId::kNone || symbols_[moved].holder != holder->type() ||
      own_method(original.method()) != nullptr) {
    add_forms(original.method(), holder->cls->methods, own_method(original.method()) != nullptr);
  }
  if (moved != MethodId::kNone) forms.push_back(Item::of(moved));
  return forms;
}

void Program::close(FunctionRef<bool(TypeId)> stays) {
  is_closed_ = true;
  std::erase_if(classes_, [&](const ProgramClass* each) {
    if (stays(each->type())) return false;
    class_numbers_[each->type()] = 0;
    return true;
  });
  std::ranges::sort(classes_, {}, [&](const ProgramClass* each) { return symbols_[each->type()]; });
  methods_ = {};
  fields_ = {};
  hierarchy_.emplace(symbols_, *this);
  for (ProgramClass* each : classes_) {
    index_members(*each->cls);
    each->supertypes.clear();
  }
  host_.for_each("Find supertypes", classes_.size(),
                 [&](size_t i, unsigned, Arena&) { supertypes(*classes_[i]); });
}

}  // namespace dexlab::shrink
