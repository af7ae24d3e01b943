// The last step of core library desugaring: the platform's types become those of the runtime.
#include <fmt/core.h>

#include "compiler/desugar/core_library/core_library.h"
#include "compiler/desugar/passes.h"
#include "compiler/program/api_levels.h"
#include "compiler/program/symbol_rewriter.h"

namespace dexlab::desugar {
namespace {

/// These classes load the program's other DEX files, among which is the runtime, on a device that
/// does not do so itself.
constexpr auto kDexLoaders = std::to_array<std::string_view>({
    "Landroidx/multidex/",
    "Landroid/support/multidex/",
    "Landroid/test/runner/MultiDexTestRunner;",
});

class ToRuntime : public program::SymbolMap {
 public:
  ToRuntime(const dex::Symbols& symbols, const RuntimeNames& names, TypeId own)
      : symbols_(symbols), names_(names), own_(own) {}

  TypeId type(TypeId type) override { return type == own_ ? type : names_.final_name(type); }
  bool affects_type(TypeId type) const override { return names_.changes(type); }
  bool affects_field(FieldId field) const override {
    const dex::FieldRef& ref = symbols_[field];
    return names_.changes(ref.holder) || names_.changes(ref.type);
  }
  bool affects_method(MethodId method) const override {
    const MethodRef& ref = symbols_[method];
    return names_.changes(ref.holder) || names_.changes(ref.proto);
  }
  bool affects_signature(std::string_view signature) const override {
    return names_.is_any_named_in(signature);
  }

 private:
  const dex::Symbols& symbols_;
  const RuntimeNames& names_;
  TypeId own_;
};

void add_marker(Context& context, Class& cls, TypeId marker) {
  dex::Symbols& symbols = context.symbols;
  if (std::ranges::count(cls.interfaces, marker) != 0) {
    context.refuse(fmt::format("it implements {}, so its core library was desugared before",
                               symbols.describe(marker)));
  }
  // The list may be shared with a template.
  cls.interfaces = ArenaVector(context.arena.copy(cls.interfaces));
  cls.interfaces.push_back(context.arena, marker);
  // Reflection takes the generic interfaces from the signature.
  if (cls.signature != StringId::kNone) {
    cls.signature = symbols.string(std::string(symbols[cls.signature]).append(symbols[marker]));
  }
}

/// A class that was desugared before has a method under both its types.
void refuse_repeated_members(Context& context, const Class& cls) {
  ArenaSet methods;
  for (const Method& method : cls.methods) {
    if (methods.insert(context.arena, raw(method.id))) continue;
    context.refuse(fmt::format("it would have {} twice, so its core library was desugared before",
                               context.symbols.describe(method.id)));
  }
  ArenaSet fields;
  ArenaSet interfaces;
  const auto is_new_field = [&](const classfile::Field& field) {
    return fields.insert(context.arena, raw(field.id));
  };
  const auto is_new = [&](TypeId type) { return interfaces.insert(context.arena, raw(type)); };
  if (!std::ranges::all_of(cls.fields, is_new_field) ||
      !std::ranges::all_of(cls.interfaces, is_new)) {
    context.refuse("it has a field or an interface both of the platform and of the runtime");
  }
}

}  // namespace

bool runs_before_core_library(const Context& context) {
  const std::string_view name = context.symbols[context.cls.type];
  return context.options.min_api < compiler::kNativeMultidexApi &&
         std::ranges::any_of(kDexLoaders,
                             [&](std::string_view start) { return name.starts_with(start); });
}

void finish_core_library(Context& context, size_t original_method_count) {
  if (context.core_library == nullptr) return;
  const RuntimeNames& names = context.core_library->names;
  // Most classes have nothing to rename.
  const bool is_affected = context.cls.methods.size() != original_method_count ||
                           context.gained_core_type || context.cls.has_bootstrap_methods ||
                           names.is_any_named_in(as_text(context.cls.constant_pool));
  add_core_callbacks(context, context.cls, is_affected);
  // Callbacks can bring further helpers, which need none themselves.
  const size_t count = context.result().helpers.size();
  for (size_t i = 0; i < count; ++i)
    add_core_callbacks(context, *context.result().helpers[i].cls, true);
  for (const auto [cls, marker] : context.core_markers) add_marker(context, *cls, marker);

  const TypeId own = context.cls.type;
  if (names.is_renamed(own)) {
    context.warn(fmt::format("the other classes use the desugared library's {} in its place",
                             context.symbols.describe(names.final_name(own))));
  }
  ToRuntime map(context.symbols, names, own);
  const bool may_change = is_affected || context.cls.methods.size() != original_method_count;
  if (may_change && program::rewrite_symbols(context.cls, map, context.symbols, context.arena)) {
    refuse_repeated_members(context, context.cls);
  }
  for (const Helper& helper : context.result().helpers) {
    program::rewrite_symbols(*helper.cls, map, context.symbols, context.arena);
  }
}

}  // namespace dexlab::desugar
