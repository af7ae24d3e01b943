#include "compiler/driver/shrink/parameter_names.h"

#include "formats/dex/model/descriptors.h"
#include "support/byte_reader.h"

namespace dexlab::compiler {
namespace {

/// The table has a byte for each parameter after its first two numbers, which a relocation fills.
std::span<const dex::Relocation> name_places(const dex::DebugInfo& info,
                                             const classfile::Method& original,
                                             const dex::Symbols& symbols, Arena& arena) {
  ByteReader reader(info.program, "debug info");
  reader.uleb128();
  const std::string_view types = symbols.shorty(symbols[original.id].proto).substr(1);
  if (reader.uleb128() != types.size()) return {};
  ArenaVector<dex::Relocation> places;
  uint32_t slot = original.is(dex::kAccStatic) ? 0 : 1;
  for (size_t i = 0; i < types.size(); slot += dex::is_wide(types[i++]) ? 2 : 1) {
    const auto* local =
        std::ranges::find(original.body->locals, slot, &classfile::LocalVariable::slot);
    if (local == original.body->locals.end()) continue;
    dex::Relocation place{0, 0, dex::IndexKind::kString, raw(local->name)};
    place.position = reader.offset() + i;
    places.push_back(arena, place);
  }
  return places.span();
}

}  // namespace

const dex::Class* with_parameter_names(const dex::Class& cls, const shrink::ClassOrigin& origin,
                                       const classfile::ClassPath& inputs,
                                       const dex::Symbols& symbols, Arena& arena) {
  const std::span<dex::Method> methods = arena.copy(cls.methods);
  for (size_t i = 0; i < methods.size(); ++i) {
    const shrink::MethodOrigin& source = origin.methods[i];
    const dex::Code* code = methods[i].code;
    if (!source.is_pinned || source.original == dex::MethodId::kNone || code == nullptr ||
        code->debug.program.empty() || !code->debug.relocations.empty()) {
      continue;
    }
    const classfile::Definition holder =
        inputs.find(symbols[source.original].holder, classfile::Detail::kLocals);
    const classfile::Method* original =
        std::ranges::find(holder->methods, source.original, &classfile::Method::id);
    if (original == holder->methods.end() || original->body == nullptr) continue;
    dex::Code* named = arena.make(*code);
    named->debug.relocations = name_places(code->debug, *original, symbols, arena);
    methods[i].code = named;
  }
  dex::Class* result = arena.make(cls);
  result->methods = methods;
  return result;
}

}  // namespace dexlab::compiler
