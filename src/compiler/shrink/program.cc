#include "compiler/shrink/program.h"

#include "compiler/ir/function.h"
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
                 std::span<const TypeId> input_types, Host& host, int min_api, unsigned threads)
    : symbols_(symbols),
      inputs_(inputs),
      input_types_(input_types),
      host_(host),
      min_api_(min_api),
      functions_(threads) {
  hierarchy_.emplace(symbols, *this);
  for (const TypeId type : input_types) states_[type] = State::kWaiting;
}

Program::~Program() = default;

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
  source_files_.emplace_back(file.classes.front()->type, file.classes.front()->source_file);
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
  for (classfile::Method& method : cls.methods) methods_[method.id] = &method;
}

void Program::build(std::vector<MethodId> methods) {
  const auto number_of = [&](MethodId id) { return class_numbers_.get(symbols_[id].holder); };
  std::ranges::stable_sort(methods, {}, number_of);
  std::vector<const classfile::Method*> declarations;
  std::vector<size_t> starts;
  for (size_t i = 0; i < methods.size(); ++i) {
    if (i == 0 || number_of(methods[i]) != number_of(methods[i - 1])) starts.push_back(i);
    declarations.push_back(own_method(methods[i]));
    codes_[methods[i]] = &code_storage_.emplace_back();
  }
  starts.push_back(methods.size());
  host_.for_each("Build code", starts.size() - 1, [&](size_t i, unsigned worker, Arena&) {
    const ProgramClass& own = storage_[number_of(methods[starts[i]]) - 1];
    const auto take = [&](const classfile::Method& method, ir::Function& function) {
      const MethodId original = original_of(method, own);
      for (ir::Position& position : function.positions) position.method = original;
      code_of(method.id)->store(function);
      *method.body = {};
    };
    host_.build(*own.cls, std::span(declarations).first(starts[i + 1]).subspan(starts[i]), worker,
                take);
  });
}

void Program::drop_code(MethodId method) {
  if (code_of(method) != nullptr) *std::exchange(codes_[method], nullptr) = {};
}

ir::Function& Program::function_of(unsigned worker) const {
  if (!functions_[worker]) {
    functions_[worker] = std::make_unique<ir::Function>(symbols_, ir::Options{.min_api = min_api_});
  }
  return *functions_[worker];
}

void Program::move_methods(std::span<const std::pair<MethodId, MethodId>> moves) {
  std::vector<std::pair<Code*, MethodId>> carried;
  for (const auto& [from, to] : moves) {
    const bool is_synthesized = own_class(symbols_[from].holder)->is_synthesized;
    carried.emplace_back(std::exchange(codes_[from], nullptr),
                         originals_.get(from).value_or(is_synthesized ? MethodId::kNone : from));
  }
  for (size_t i = 0; i < moves.size(); ++i) {
    const auto [code, original] = carried[i];
    codes_[moves[i].second] = code;
    originals_[moves[i].second] = original;
    if (original != MethodId::kNone) moves_[original] = moves[i].second;
  }
}

void Program::move_fields(std::span<const std::pair<dex::FieldId, dex::FieldId>> moves) {
  std::vector<dex::FieldId> carried;
  for (const auto& [from, to] : moves) carried.push_back(original_of(from));
  for (size_t i = 0; i < moves.size(); ++i) original_fields_[moves[i].second] = carried[i];
}

dex::StringId Program::fresh_name(dex::StringId name) {
  // No Java or Kotlin name ends in this way.
  return symbols_.string(std::string(symbols_[name]) + "-$" + std::to_string(fresh_names_++));
}

dex::FieldId Program::original_of(dex::FieldId field) const {
  const dex::FieldId original = original_fields_.get(field);
  return original == dex::FieldId::kNone ? field : original;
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

bool Program::names_supplied_class(dex::FieldId field) const {
  return is_supplied(symbols_[field].type);
}

bool Program::names_supplied_class(MethodId method) const {
  const dex::ProtoId proto = symbols_[method].proto;
  return is_supplied(symbols_[proto].return_type) ||
         std::ranges::any_of(symbols_.parameters(proto),
                             [&](TypeId type) { return is_supplied(type); });
}

bool Program::is_supplied(TypeId type) const {
  const std::string_view name = symbols_[type];
  return name.ends_with(';') && host_.is_supplied(symbols_.type(name.substr(name.find('L'))));
}

std::vector<Item> Program::desugared_forms(Item original) const {
  if (original.kind == Item::Kind::kClass)
    return std::vector(own_class(original.type()) == nullptr ? 0 : 1, original);
  const bool is_field = original.kind == Item::Kind::kField;
  const ProgramClass* holder =
      own_class(is_field ? symbols_[original.field()].holder : symbols_[original.method()].holder);
  std::vector<Item> forms;
  const MethodId moved = is_field ? MethodId::kNone : moves_.get(original.method());
  if (own_method(moved) != nullptr) forms.push_back(Item::of(moved));
  if (holder == nullptr) return forms;
  // Core library desugaring changes the types of members, and then only their names tell.
  const auto add_forms = [&](auto id, const auto& members, bool is_unchanged) {
    if (is_unchanged) return forms.push_back(original);
    for (const auto& member : members) {
      if (symbols_[member.id].name == symbols_[id].name && names_supplied_class(member.id)) {
        forms.push_back(Item::of(member.id));
      }
    }
  };
  if (is_field) {
    add_forms(original.field(), holder->cls->fields, own_field(original.field()) != nullptr);
    return forms;
  }
  if (moved != original.method()) {
    add_forms(original.method(), holder->cls->methods, own_method(original.method()) != nullptr);
  }
  return forms;
}

void Program::close(FunctionRef<bool(TypeId)> stays) {
  const bool is_sorted = std::exchange(is_closed_, true);
  std::erase_if(classes_, [&](const ProgramClass* each) {
    if (stays(each->type())) return false;
    class_numbers_[each->type()] = 0;
    return true;
  });
  const auto name_of = [&](const ProgramClass* each) { return symbols_[each->type()]; };
  if (!is_sorted) std::ranges::sort(classes_, {}, name_of);
  methods_.clear();
  fields_.clear();
  hierarchy_.emplace(symbols_, *this);
  for (ProgramClass* each : classes_) {
    index_members(*each->cls);
    each->supertypes.clear();
  }
  host_.for_each("Find supertypes", classes_.size(),
                 [&](size_t i, unsigned, Arena&) { supertypes(*classes_[i]); });
}

}  // namespace dexlab::shrink
