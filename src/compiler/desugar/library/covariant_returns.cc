// Android's own libraries ask with @CovariantReturnType for a second method that differs only in
// its return type, which Java source cannot declare. It calls the first, and casts the result.
#include <fmt/core.h>

#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kSingle = "Ldalvik/annotation/codegen/CovariantReturnType;";
constexpr std::string_view kRepeated =
    "Ldalvik/annotation/codegen/CovariantReturnType$CovariantReturnTypes;";

const dex::Value& element(Context& context, std::span<const dex::Value> elements,
                          std::string_view name, dex::ValueType type) {
  for (const dex::Value& value : elements) {
    if (context.symbols[value.name] == name && value.type == type) return value;
  }
  context.refuse(fmt::format("its @CovariantReturnType has no valid '{}'", name));
}

/// Removes the annotations from the method, and returns the types that they name.
ArenaVector<TypeId> take_return_types(Context& context, Method& method) {
  ArenaVector<TypeId> types;
  const auto add = [&](std::span<const dex::Value> elements) {
    element(context, elements, "presentAfter", dex::ValueType::kInt);
    const TypeId type{static_cast<uint32_t>(
        element(context, elements, "returnType", dex::ValueType::kType).bits)};
    if (std::ranges::count(types, type) == 0) types.push_back(context.arena, type);
  };
  method.annotations.erase_if([&](const dex::Annotation& annotation) {
    const std::string_view name = context.symbols[annotation.type];
    if (name == kSingle) add(annotation.elements);
    if (name == kRepeated) {
      const dex::Value& all =
          element(context, annotation.elements, "value", dex::ValueType::kArray);
      for (const dex::Value& each : all.items) add(each.items);
    }
    return name == kSingle || name == kRepeated;
  });
  return types;
}

void add_variant(Context& context, Method variant, TypeId result) {
  dex::Symbols& symbols = context.symbols;
  Arena& arena = context.arena;
  const MethodId target = variant.id;
  const auto [holder, name, proto] = symbols[target];
  if (context.cls.is_interface() && context.options.min_api < kInterfaceMethodsApi) {
    context.refuse("@CovariantReturnType in an interface needs --min-api 24");
  }
  if (symbols.shorty(proto)[0] != 'L' || !dex::is_reference(symbols[result][0])) {
    context.refuse("@CovariantReturnType needs return types that are classes or arrays");
  }
  variant.id = symbols.method({holder, name, symbols.proto(result, symbols[proto].parameters)});
  if (context.own_method(variant.id) != nullptr) {
    context.refuse(fmt::format("@CovariantReturnType asks for one that returns {}, which exists",
                               symbols.describe(result)));
  }
  variant.access &= ~(dex::kAccAbstract | dex::kAccNative | dex::kAccSynchronized);
  variant.access |= dex::kAccBridge | dex::kAccSynthetic;
  // Later passes edit each list in place.
  variant.annotations = ArenaVector(arena.copy(variant.annotations));
  variant.parameter_annotations = ArenaVector(arena.copy(variant.parameter_annotations));

  Emitter code = Emitter::for_method(context, variant);
  code.load('L', 0);
  code.load_parameters(proto, 1);
  code.invoke(context.cls.is_interface() ? Op::kInvokeinterface : Op::kInvokevirtual, target);
  code.add(Op::kCheckcast, result);
  code.add(Op::kAreturn);
  context.cls.methods.push_back(arena, variant);
}

}  // namespace

void add_covariant_methods(Context& context) {
  Class& cls = context.cls;
  const size_t declared = cls.methods.size();
  for (size_t i = 0; i < declared; ++i) {
    Method& method = cls.methods[i];
    if (method.annotations.empty() || !is_virtual(method) ||
        context.symbols[method.id].name == context.symbols.common().init) {
      continue;
    }
    context.current_method = method.id;
    for (const TypeId type : take_return_types(context, method)) {
      add_variant(context, cls.methods[i], type);
    }
  }
  context.current_method = MethodId::kNone;
}

}  // namespace dexlab::desugar
