#include <fmt/core.h>

#include <map>

#include "compiler/program/symbol_rewriter.h"
#include "compiler/shrink/report/findings.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;

/// Changes nothing, and notes the classes that are asked about and missing.
class MissingTypes : public program::SymbolMap {
 public:
  MissingTypes(const IdTable<TypeId, uint8_t>& is_missing, std::vector<TypeId>& found)
      : is_missing_(is_missing), found_(found) {}

  TypeId type(TypeId type) override {
    if (is_missing_.get(type) != 0 && std::ranges::count(found_, type) == 0) found_.push_back(type);
    return type;
  }
  bool affects_signature(std::string_view) const override { return false; }

 private:
  const IdTable<TypeId, uint8_t>& is_missing_;
  std::vector<TypeId>& found_;
};

}  // namespace

void find_missing_classes(const Trace& trace, std::vector<Finding>& into) {
  const Program& program = trace.program;
  dex::Symbols& symbols = trace.symbols;
  const auto is_excused = [&](TypeId type) {
    return trace.rules.dont_warn.matches(symbols.describe(type));
  };
  IdTable<TypeId, uint8_t> is_missing;
  bool is_any_missing = false;
  for (const TypeId type : trace.outside_classes) {
    if (program.find(type, classfile::Detail::kHeader)) continue;
    is_missing[type] = program.host().is_supplied(type) || is_excused(type) ? 0 : 1;
    is_any_missing |= is_missing[type] != 0;
  }
  if (!is_any_missing) return;
  if (is_missing.get(symbols.common().object) != 0) {
    into.push_back({Finding::Kind::kMissingClass,
                    "Missing class java.lang.Object, so there is no library. Give android.jar or "
                    "a JDK with --lib"});
    return;
  }

  const std::vector<ProgramClass*>& classes = program.classes();
  std::vector<std::vector<TypeId>> uses(classes.size());
  program.host().for_each(
      "Find missing classes", classes.size(), [&](size_t i, unsigned, Arena& arena) {
        // Helpers name classes of Android, which a JDK that serves as the
        // library lacks.
        if (classes[i]->is_synthesized || is_excused(classes[i]->type())) return;
        MissingTypes visitor(is_missing, uses[i]);
        program::rewrite_symbols(*classes[i]->cls, visitor, symbols, arena);
        for (const classfile::Method& method : classes[i]->cls->methods) {
          const Code* code = program.code_of(method.id);
          for (const Reference& each :
               code == nullptr ? std::span<const Reference>() : code->references) {
            if (!each.is_field() && !each.is_call() && !each.is_type()) continue;
            const auto kind = each.is_type()    ? dex::ValueType::kType
                              : each.is_field() ? dex::ValueType::kField
                                                : dex::ValueType::kMethod;
            program::rewrite_value({.type = kind, .bits = each.id}, visitor, symbols, arena);
          }
        }
      });
  std::map<std::string, std::vector<TypeId>> users;
  for (size_t i = 0; i < classes.size(); ++i) {
    for (const TypeId type : uses[i]) users[symbols.describe(type)].push_back(classes[i]->type());
  }
  for (const auto& [name, types] : users) {
    const size_t others = types.size() - 1;
    into.push_back(
        {Finding::Kind::kMissingClass,
         fmt::format(
             "Missing class {} (referenced from: {}{}). Add it with --lib or --classpath or, "
             "if no device needs it, add the rule: -dontwarn {}",
             name, symbols.describe(types.front()),
             others == 0 ? ""
                         : fmt::format(" and {} other context{}", others, others == 1 ? "" : "s"),
             name)});
  }
}

}  // namespace dexlab::shrink
