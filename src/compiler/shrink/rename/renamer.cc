#include "compiler/shrink/rename/renamer.h"

#include <fmt/core.h>

#include "compiler/ir/function.h"
#include "compiler/shrink/kotlin/metadata.h"
#include "compiler/shrink/trace/known_values.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::FieldId;
using dex::MethodId;
using dex::StringId;
using dex::TypeId;

/// The name of the member that a reference means, or kNone if that stays.
template <typename Id, typename WithHolder>
StringId name_for(Id reference, const IdTable<Id, StringId>& names, Id target, const Trace& trace,
                  bool has_mapping, WithHolder with_holder) {
  StringId name = names.get(target == Id::kNone ? reference : target);
  const TypeId holder = trace.symbols[reference].holder;
  if (name != StringId::kNone || !has_mapping || trace.program.is_input(holder)) return name;
  // References to the class path were not resolved, and a mapping lists only declarations.
  const program::Hierarchy outside(trace.symbols, trace.program.inputs());
  outside.any_supertype(holder, classfile::Detail::kHeader,
                        [&](TypeId each, classfile::Definition) {
                          name = names.get(with_holder(each));
                          return name != StringId::kNone;
                        });
  return name;
}

class MetadataFates final : public kotlin::Fates {
 public:
  MetadataFates(const Trace& trace, const Renamer& renamer) : trace_(trace), renamer_(renamer) {}

  TypeId type(TypeId original) const override {
    const bool is_gone = trace_.program.is_input(original) && !trace_.is_live(original);
    return is_gone ? TypeId::kNone : renamer_.new_class(original);
  }
  FieldId field(FieldId original) const override { return FieldId{fate_of(original)}; }
  MethodId method(MethodId original) const override { return MethodId{fate_of(original)}; }

 private:
  template <typename Id>
  uint32_t fate_of(Id original) const {
    const bool is_gone =
        trace_.program.is_input(trace_.symbols[original].holder) && !trace_.is_live(original);
    return is_gone ? 0 : renamer_.renamed(Item::of(original)).id;
  }

  const Trace& trace_;
  const Renamer& renamer_;
};

}  // namespace

TypeId Renamer::new_class(TypeId type) const {
  const TypeId renamed = names_.classes.get(type);
  return renamed == TypeId::kNone ? type : renamed;
}

TypeId Renamer::new_type(TypeId type) const {
  const TypeId cls = trace_.class_of(type);
  if (cls == type || cls == TypeId::kNone) return new_class(type);
  const std::string_view descriptor = symbols_[type];
  return symbols_.type(
      std::string(descriptor.substr(0, descriptor.find('L'))).append(symbols_[new_class(cls)]));
}

StringId Renamer::new_name(FieldId field) const {
  const dex::FieldRef& ref = symbols_[field];
  const StringId name = name_for(field, names_.fields, trace_.field_targets.get(field).id, trace_,
                                 !names_.mapped_names.empty(), [&](TypeId holder) {
                                   return symbols_.field({holder, ref.name, ref.type});
                                 });
  return name == StringId::kNone ? ref.name : name;
}

StringId Renamer::new_name(MethodId method) const {
  const dex::MethodRef& ref = symbols_[method];
  const StringId name = name_for(method, names_.methods, trace_.method_targets.get(method).id,
                                 trace_, !names_.mapped_names.empty(), [&](TypeId holder) {
                                   return symbols_.method({holder, ref.name, ref.proto});
                                 });
  return name == StringId::kNone ? ref.name : name;
}

FieldId Renamer::field(FieldId field) {
  const dex::FieldRef& ref = symbols_[field];
  const StringId name = new_name(field);
  return name == ref.name ? field : symbols_.field({ref.holder, name, ref.type});
}

MethodId Renamer::method(MethodId method) {
  const dex::MethodRef& ref = symbols_[method];
  const StringId name = new_name(method);
  return name == ref.name ? method : symbols_.method({ref.holder, name, ref.proto});
}

Item Renamer::renamed(Item item) const {
  if (item.kind == Item::Kind::kClass) return Item::of(new_type(item.type()));
  if (item.kind == Item::Kind::kField) {
    const dex::FieldRef& ref = symbols_[item.field()];
    return Item::of(
        symbols_.field({new_type(ref.holder), new_name(item.field()), new_type(ref.type)}));
  }
  const dex::MethodRef& ref = symbols_[item.method()];
  std::vector<TypeId> parameters;
  for (const TypeId type : symbols_.parameters(ref.proto)) parameters.push_back(new_type(type));
  const dex::ProtoId proto = symbols_.proto(new_type(symbols_[ref.proto].return_type), parameters);
  return Item::of(symbols_.method({new_type(ref.holder), new_name(item.method()), proto}));
}

bool Renamer::adapts_strings_of(TypeId original) const {
  const keep_rules::ClassFilter& filter = trace_.rules.adapt_class_strings;
  return !filter.empty() && filter.matches(symbols_.describe(original));
}

StringId Renamer::adapted(StringId text) const {
  const TypeId type = class_named(symbols_[text], symbols_);
  if (!trace_.program.is_input(type) || new_class(type) == type) return text;
  std::string name(dex::internal_name(symbols_[new_class(type)]));
  std::ranges::replace(name, '/', '.');
  return symbols_.string(name);
}

void Renamer::rename_in_code(ir::Function& function, uint64_t& next_call_site, Arena& arena) {
  rewrite_symbols(function, *this, &next_call_site, arena);
  for (ir::Instruction& each : function.values) {
    if (!each.is(dex::Opcode::kConstString)) continue;
    const MethodId source = function.positions[each.origin].method;
    if (source != MethodId::kNone && adapts_strings_of(symbols_[source].holder)) {
      each.symbol.id = raw(adapted(StringId{each.symbol.id}));
    }
  }
}

std::string Renamer::rename_in_text(classfile::Class& cls, Arena& arena) const {
  for (classfile::Field& field : cls.fields) {
    if (field.value != nullptr && field.value->type == dex::ValueType::kString &&
        adapts_strings_of(cls.type)) {
      field.value = arena.make(dex::Value::of(adapted(static_cast<StringId>(field.value->bits))));
    }
  }
  dex::Annotation* metadata = std::ranges::find_if(
      cls.annotations,
      [&](const dex::Annotation& each) { return symbols_[each.type] == kotlin::kMetadataType; });
  if (metadata == cls.annotations.end()) return {};
  const auto [rewritten, problem] =
      kotlin::rewrite_metadata(*metadata, cls.type, MetadataFates(trace_, *this), symbols_, arena);
  if (rewritten) {
    *metadata = *rewritten;
    return {};
  }
  cls.annotations.erase(metadata - cls.annotations.begin());
  return fmt::format("{}: Kotlin's metadata is left out, because {}", cls.origin, problem);
}

}  // namespace dexlab::shrink
