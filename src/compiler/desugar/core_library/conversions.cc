#include "compiler/desugar/core_library/conversions.h"

#include <fmt/core.h>

#include "compiler/desugar/helpers.h"

namespace dexlab::desugar {
namespace {

using desugared_library::CustomConversion;
constexpr int kResult = desugared_library::ValueConversion::kResult;

enum class To : uint8_t { kPlatform, kRuntime };

MethodId converter_of(Context& context, TypeId type, To side);

void emit_array_conversion(Emitter& code, TypeId result, MethodId element_converter) {
  constexpr uint32_t kSource = 0;
  constexpr uint32_t kCopy = 1;
  constexpr uint32_t kIndex = 2;
  const Label is_array = code.body().new_label();
  const Label next = code.body().new_label();
  const Label done = code.body().new_label();
  code.load('L', kSource);
  code.branch(Op::kIfnonnull, is_array);
  code.add(Op::kAconstNull);
  code.add(Op::kAreturn);

  code.place(is_array);
  code.load('L', kSource);
  code.add(Op::kArraylength);
  code.add(Op::kNewArray, result);
  code.store('L', kCopy);
  code.constant(0);
  code.store('I', kIndex);

  code.place(next);
  code.load('I', kIndex);
  code.load('L', kSource);
  code.add(Op::kArraylength);
  code.branch(Op::kIfIcmpge, done);
  code.load('L', kCopy);
  code.load('I', kIndex);
  code.load('L', kSource);
  code.load('I', kIndex);
  code.add(Op::kAaload);
  code.invoke(Op::kInvokestatic, element_converter);
  code.add(Op::kAastore);
  code.add({.op = Op::kIinc, .slot = kIndex}).number = 1;
  code.branch(Op::kGoto, next);

  code.place(done);
  code.load('L', kCopy);
  code.add(Op::kAreturn);
}

MethodId array_converter(Context& context, TypeId type, To side, ProtoId proto) {
  dex::Symbols& symbols = context.symbols;
  const MethodId of_element = converter_of(context, symbols.type(symbols[type].substr(1)), side);
  if (of_element == MethodId::kNone) return of_element;
  std::string key = "convert";
  describe(key, symbols, proto);
  const auto fill = [&](Emitter& code) {
    emit_array_conversion(code, symbols[proto].return_type, of_element);
  };
  return static_helper(context, key, symbols.string("convert"), proto, fill,
                       "CollectionConversion");
}

/// For a renamed type. kNone if the configuration has none.
MethodId converter_of(Context& context, TypeId type, To side) {
  dex::Symbols& symbols = context.symbols;
  const CoreLibrary& library = *context.core_library;
  const TypeId platform = library.names.platform_type(type);
  const ProtoId proto = side == To::kPlatform ? symbols.proto(platform, std::span(&type, 1))
                                              : symbols.proto(type, std::span(&platform, 1));
  const std::string_view descriptor = symbols[type];
  if (descriptor.starts_with('[')) return array_converter(context, type, side, proto);

  const auto& customs = library.configuration.custom_conversions;
  if (const auto custom = std::ranges::find(customs, descriptor, &CustomConversion::type);
      custom != customs.end()) {
    const auto& method = side == To::kPlatform ? custom->to_platform : custom->to_runtime;
    return symbols.method({symbols.type(method.holder), symbols.string(method.name), proto});
  }
  if (std::ranges::count(library.configuration.wrapped, descriptor) == 0) return MethodId::kNone;
  const Definition cls = context.require(type, Detail::kHeader, kForCoreLibrary);
  if (!cls) return MethodId::kNone;
  std::string_view suffix = side == To::kPlatform ? "$Wrapper" : "$VivifiedWrapper";
  if (cls->is(dex::kAccEnum)) suffix = "$EnumConversion";
  return symbols.method({library.names.derived(type, suffix), symbols.string("convert"), proto});
}

/// How the values of one call cross over.
struct Crossing {
  /// kNone for a value that stays as it is.
  ArenaVector<MethodId> parameters;
  MethodId result{};
  /// The method's prototype on the platform.
  ProtoId platform_proto{};
  /// A renamed type for which there is no converter, or kNone.
  TypeId unconverted{};
  bool converts_any = false;
  bool needs_receiver = false;
};

/// `declared` is the platform's method, or kNone for a call in the other direction.
Crossing plan_crossing(Context& context, ProtoId proto, MethodId declared) {
  dex::Symbols& symbols = context.symbols;
  const CoreLibrary& library = *context.core_library;
  const bool is_callback = declared == MethodId::kNone;
  Crossing crossing;
  const auto plan = [&](TypeId& type, int position) {
    MethodId converter = library.value_converter(declared, position);
    if (converter != MethodId::kNone) {
      crossing.needs_receiver |= symbols.parameters(symbols[converter].proto).size() == 2;
    } else if (library.names.is_renamed(type)) {
      const To side = (position == kResult) == is_callback ? To::kPlatform : To::kRuntime;
      converter = converter_of(context, type, side);
      if (converter == MethodId::kNone) {
        crossing.unconverted = type;
      } else {
        type = library.names.platform_type(type);
      }
    }
    crossing.converts_any |= converter != MethodId::kNone;
    return converter;
  };
  const std::span<TypeId> parameters = context.arena.copy(symbols.parameters(proto));
  for (size_t i = 0; i < parameters.size(); ++i) {
    crossing.parameters.push_back(context.arena, plan(parameters[i], static_cast<int>(i)));
  }
  TypeId result = symbols[proto].return_type;
  crossing.result = plan(result, kResult);
  crossing.platform_proto = symbols.proto(result, parameters);
  return crossing;
}

/// Makes the call with the arguments that are on the stack, converting them and the result.
void emit_crossing(Context& context, Emitter& code, const Instruction& call,
                   const Crossing& crossing) {
  const dex::Symbols& symbols = context.symbols;
  const MethodRef& callee = symbols[call.method];
  const std::span<const Local> arguments = code.spill(symbols.parameters(callee.proto));
  Local receiver{};
  if (crossing.needs_receiver) {
    receiver = code.spill({&callee.holder, 1})[0];
    code.load(receiver);
  }
  const auto convert = [&](MethodId converter) {
    if (converter == MethodId::kNone) return;
    if (symbols.parameters(symbols[converter].proto).size() == 2) code.load(receiver);
    code.invoke(Op::kInvokestatic, converter);
  };
  for (size_t i = 0; i < arguments.size(); ++i) {
    code.load(arguments[i]);
    convert(crossing.parameters[i]);
  }
  code.add(call);
  convert(crossing.result);
}

void warn_unconverted(Context& context, std::string_view use, TypeId type) {
  context.warn(fmt::format("{} will fail, because the desugared library cannot convert a {}", use,
                           context.symbols.describe(type)));
}

/// In a helper, the platform's types do not keep an old device from verifying the caller.
bool can_outline(Context& context, const Instruction& call, const FoundMethod& method) {
  const Definition named =
      context.hierarchy.find(context.symbols[call.method].holder, Detail::kHeader);
  return call.op != Op::kInvokespecial && method->is(dex::kAccPublic) && named &&
         named->is(dex::kAccPublic) && context.core_library->may_outline(method->id);
}

}  // namespace

bool convert_call(Context& context, Site& site, const FoundMethod& method) {
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = site.callee();
  const Crossing crossing = plan_crossing(context, proto, method->id);
  if (crossing.unconverted != TypeId::kNone) {
    warn_unconverted(context, "its call of " + symbols.describe(method->id), crossing.unconverted);
  }
  if (!crossing.converts_any) return crossing.unconverted != TypeId::kNone;
  const bool is_static = site.op() == Op::kInvokestatic;
  if (crossing.needs_receiver && (is_static || name == symbols.common().init)) {
    context.refuse(fmt::format("{} passes the receiver of {} to a converter, but there is none",
                               context.core_library->configuration.origin,
                               symbols.describe(method->id)));
  }

  Instruction call = site.instruction();
  call.method = symbols.method({holder, name, crossing.platform_proto});
  if (!can_outline(context, call, method)) {
    Emitter code = site.replace();
    emit_crossing(context, code, call, crossing);
    return true;
  }
  std::string key = "platform";
  describe(key, symbols, call.method);
  const ProtoId outer = is_static ? proto : with_receiver(symbols, holder, proto);
  const auto fill = [&](Emitter& code) {
    code.load_parameters(outer, 0);
    emit_crossing(context, code, call, crossing);
    code.return_from(outer);
  };
  site.call_static(static_helper(context, key, name, outer, fill, "APIConversion"));
  return true;
}

void convert_field_access(Context& context, Site& site) {
  dex::Symbols& symbols = context.symbols;
  const Op op = site.op();
  const auto [holder, name, type] = symbols[site.instruction().field];
  const bool is_read = op == Op::kGetstatic || op == Op::kGetfield;
  const MethodId converter = converter_of(context, type, is_read ? To::kRuntime : To::kPlatform);
  if (converter == MethodId::kNone) {
    const std::string use =
        fmt::format("its use of {}.{}", symbols.describe(holder), symbols[name]);
    return warn_unconverted(context, use, type);
  }
  Emitter code = site.replace();
  if (!is_read) code.invoke(Op::kInvokestatic, converter);
  code.add(op, symbols.field({holder, name, context.core_library->names.platform_type(type)}));
  if (is_read) code.invoke(Op::kInvokestatic, converter);
}

void add_callback(Context& context, Class& cls, const MethodRef& override) {
  dex::Symbols& symbols = context.symbols;
  const MethodId own = symbols.method({cls.type, override.name, override.proto});
  const Crossing crossing = plan_crossing(context, override.proto, MethodId::kNone);
  if (crossing.unconverted != TypeId::kNone) {
    return context.warn(fmt::format(
        "the platform cannot call {}, because the desugared library cannot convert a {}",
        symbols.describe(own), symbols.describe(crossing.unconverted)));
  }
  Emitter code =
      add_method(context, cls, symbols.method({cls.type, override.name, crossing.platform_proto}),
                 dex::kAccPublic | dex::kAccSynthetic);
  code.load('L', 0);
  code.load_parameters(crossing.platform_proto, 1);
  emit_crossing(context, code, instance_call(own, cls.is_interface()), crossing);
  code.return_from(override.proto);
}

}  // namespace dexlab::desugar
