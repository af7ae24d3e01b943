#include <map>

#include "compiler/shrink/rename/names.h"
#include "formats/dex/model/mutf8.h"
#include "formats/mapping/mapping.h"
#include "support/error.h"
#include "support/split.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;

constexpr std::pair<std::string_view, char> kPrimitives[] = {
    {"void", 'V'}, {"boolean", 'Z'}, {"byte", 'B'},  {"short", 'S'},  {"char", 'C'},
    {"int", 'I'},  {"long", 'J'},    {"float", 'F'}, {"double", 'D'},
};

/// From a type as Java writes it.
TypeId type_named(std::string_view name, dex::Symbols& symbols) {
  std::string descriptor;
  for (; name.ends_with("[]"); name.remove_suffix(2)) descriptor += '[';
  const auto* primitive =
      std::ranges::find(kPrimitives, name, [](const auto& row) { return row.first; });
  if (primitive != std::end(kPrimitives)) return symbols.type(descriptor + primitive->second);
  descriptor += "L" + dex::utf8_to_mutf8(name) + ";";
  std::ranges::replace(descriptor, '.', '/');
  return symbols.type(descriptor);
}

void apply_members(const ClassMapping& mapped, TypeId holder, dex::Symbols& symbols, Names& names) {
  const auto string = [&](std::string_view text) {
    return symbols.string(dex::utf8_to_mutf8(text));
  };
  for (const FieldMapping& field : mapped.fields) {
    names.mapped_names.push_back(string(field.new_name));
    names.fields[symbols.field({holder, string(field.name), type_named(field.type, symbols)})] =
        names.mapped_names.back();
  }
  for (const MethodMapping& method : mapped.methods) {
    if (method.name.starts_with('<')) continue;
    std::vector<TypeId> parameters;
    for (const std::string& name : split(std::string(method.parameters), ',')) {
      if (!name.empty()) parameters.push_back(type_named(name, symbols));
    }
    const dex::ProtoId proto = symbols.proto(type_named(method.return_type, symbols), parameters);
    names.mapped_names.push_back(string(method.new_name));
    names.methods[symbols.method({holder, string(method.name), proto})] = names.mapped_names.back();
  }
}

}  // namespace

void apply_mapping(const Trace& trace, const Mapping& mapping, Names& names) {
  dex::Symbols& symbols = trace.symbols;
  std::map<TypeId, TypeId> owners;
  for (const ClassMapping* mapped : mapping.classes()) {
    if (mapped->new_name.starts_with(kRemovedClassPrefix)) continue;
    const TypeId type = type_named(mapped->name, symbols);
    const ProgramClass* own = trace.program.own_class(type);
    const TypeId renamed = type_named(mapped->new_name, symbols);
    names.taken_classes.push_back(renamed);
    // The other program's helper of this name need not be like ours.
    if (own != nullptr && own->is_synthesized && !symbols[type].ends_with("$-CC;")) continue;
    names.classes[type] = renamed;
    owners.emplace(renamed, type);
    apply_members(*mapped, type, symbols, names);
  }
  for (const ProgramClass* own : trace.program.classes()) {
    const TypeId type = own->type();
    const auto other = owners.find(type);
    if (other != owners.end() && names.classes.get(type) == TypeId::kNone &&
        trace.is_pinned(type, kPinName)) {
      fail("{}: {} is mapped to {}, but a class that keeps that name exists", mapping.origin(),
           symbols.describe(other->second), symbols.describe(type));
    }
  }
}

}  // namespace dexlab::shrink
