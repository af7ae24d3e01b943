#include "compiler/driver/output/main_dex_rules.h"

#include "compiler/driver/output/enum_annotations.h"
#include "compiler/driver/output/main_dex_tracer.h"
#include "compiler/shrink/outcome.h"
#include "compiler/shrink/rules/rule_matcher.h"
#include "formats/keep_rules/parser.h"
#include "support/error.h"
#include "support/files/paths.h"

namespace dexlab::compiler {
namespace {

using dex::TypeId;
using shrink::Item;
using shrink::Match;

uint64_t key_of(Item item) { return uint64_t{dex::raw(item.kind)} << 32 | item.id; }

template <typename Ref>
uint64_t holder_and_name(const Ref& member) {
  return uint64_t{raw(member.holder)} << 32 | raw(member.name);
}

/// Leads from an item of the inputs to those that stand for it in the output.
class Successors {
 public:
  explicit Successors(Compilation& compilation) : symbols_(compilation.symbols) {
    if (compilation.shrunk != nullptr) {
      for (const shrink::ClassOrigin& cls : compilation.shrunk->classes) add_shrunk(cls);
    } else {
      for (const ProgramClass& item : compilation.classes) add_compiled(*item.cls);
    }
  }

  std::span<const Item> of(Item item) const {
    if (const auto found = exact_.find(key_of(item)); found != exact_.end()) return found->second;
    if (item.kind == Item::Kind::kClass) return {};
    // Core library desugaring changes the types of members.
    const auto found = namesakes_.find(name_key(item));
    if (found == namesakes_.end()) return {};
    return found->second;
  }

 private:
  uint64_t name_key(Item member) const {
    return member.kind == Item::Kind::kField ? holder_and_name(symbols_[member.field()])
                                             : holder_and_name(symbols_[member.method()]);
  }

  template <typename Id>
  void add(Id original, Id successor) {
    if (original == Id::kNone) return;
    const Item item = Item::of(original);
    exact_[key_of(item)].push_back(Item::of(successor));
    if (item.kind != Item::Kind::kClass) namesakes_[name_key(item)].push_back(Item::of(successor));
  }

  void add_shrunk(const shrink::ClassOrigin& cls) {
    add(cls.original, cls.type);
    for (const shrink::FieldOrigin& field : cls.fields) add(field.original, field.id);
    for (const shrink::MethodOrigin& method : cls.methods) {
      add(method.original, method.id);
      if (method.desugared != method.original) add(method.desugared, method.id);
    }
  }

  void add_compiled(const dex::Class& cls) {
    add(cls.type, cls.type);
    for (const dex::Field& field : cls.fields) add(field.id, field.id);
    for (const dex::Method& method : cls.methods) add(method.id, method.id);

    // Desugaring moves an interface's code into its companion, with the receiver as a parameter.
    constexpr std::string_view kCompanion = "$-CC;";
    const std::string_view descriptor = symbols_[cls.type];
    if (!descriptor.ends_with(kCompanion)) return;
    const TypeId interface = symbols_.type(
        std::string(descriptor.substr(0, descriptor.size() - kCompanion.size())) + ";");
    for (const dex::Method& method : cls.methods) {
      const dex::MethodRef& moved = symbols_[method.id];
      std::string_view name = symbols_[moved.name];
      std::span<const TypeId> parameters = symbols_.parameters(moved.proto);
      for (const std::string_view prefix : {"$default$", "$private$"}) {
        if (!name.starts_with(prefix) || parameters.empty()) continue;
        name.remove_prefix(prefix.size());
        parameters = parameters.subspan(1);
      }
      const dex::ProtoId proto = symbols_.proto(symbols_[moved.proto].return_type, parameters);
      add(symbols_.method({interface, symbols_.string(name), proto}), method.id);
    }
  }

  dex::Symbols& symbols_;
  std::unordered_map<uint64_t, std::vector<Item>> exact_;
  std::unordered_map<uint64_t, std::vector<Item>> namesakes_;
};

std::vector<TypeId> input_types(const Compilation& compilation) {
  std::vector<TypeId> types;
  for (const ClassFile& file : compilation.class_files) types.push_back(file.type);
  for (const ProgramClass& item : compilation.classes) {
    if (!item.compiled) types.push_back(item.cls->type);
  }
  std::ranges::sort(types, [&](TypeId a, TypeId b) { return compilation.symbols.less(a, b); });
  types.erase(std::ranges::unique(types).begin(), types.end());
  return types;
}

void trace_rules(Compilation& compilation, const keep_rules::Configuration& rules,
                 const program::Hierarchy& hierarchy, MainDexTracer& tracer) {
  const Successors successors(compilation);
  const auto is_live = [&](Item item) {
    return std::ranges::any_of(successors.of(item), [&](Item it) { return tracer.is_live(it); });
  };
  // False for a match that must wait until its class is live.
  const auto settle = [&](const Match& match) {
    const keep_rules::Rule& rule = rules.rules[match.rule];
    if (!rule.is_keep() || rule.modifiers.allows_shrinking) return true;
    if (rule.kind == keep_rules::RuleKind::kKeepClassMembers &&
        !is_live(Item::of(match.matched_class))) {
      return false;
    }
    for (const Item item : successors.of(match.item)) tracer.keep(item);
    return true;
  };

  const std::vector<TypeId> types = input_types(compilation);
  shrink::RuleMatcher matcher(rules, types, hierarchy, compilation.symbols, compilation.crew());
  std::vector<Match> waiting = matcher.match_unconditional();
  while (std::erase_if(waiting, settle) != 0) {
    tracer.trace();
    std::vector<TypeId> live;
    std::ranges::copy_if(types, std::back_inserter(live),
                         [&](TypeId type) { return is_live(Item::of(type)); });
    std::ranges::move(matcher.match_conditional(live, is_live), std::back_inserter(waiting));
  }
}

}  // namespace

keep_rules::Configuration read_main_dex_rules(Compilation& compilation) {
  keep_rules::Configuration rules;
  for (const Input& file : compilation.options.main_dex_rules) {
    const std::string folder = file.content ? "" : folder_of(file.name);
    keep_rules::parse({compilation.text_of(file), file.name, folder}, rules);
  }
  for (const std::string& path : rules.files_read) compilation.side_inputs.watch(path);
  return rules;
}

std::vector<size_t> classes_of_main_dex_rules(Compilation& compilation) {
  const timing::Scope scope = compilation.timing.scope("Trace main-dex rules");
  const keep_rules::Configuration rules = read_main_dex_rules(compilation);
  for (const std::string& warning : rules.warnings) {
    compilation.diagnostics.warn(Diagnostics::kOther, warning);
  }
  compilation.open_class_path();
  const program::Hierarchy hierarchy(compilation.symbols, compilation.class_path);
  // Without it, `extends android.app.Application` would match nothing, and the app would not start.
  if (!hierarchy.find(compilation.symbols.common().object, classfile::Detail::kHeader)) {
    fail("--main-dex-rules needs the platform's classes; give android.jar as --lib");
  }

  MainDexTracer tracer(compilation, hierarchy);
  trace_rules(compilation, rules, hierarchy, tracer);
  return tracer.needed_classes(classes_of_enum_annotations(compilation, hierarchy));
}

}  // namespace dexlab::compiler
