// A default method may call Library.super.f(), which a device from API 24 can do. Only a subtype
// may make that call, and a companion is none. So the interface declares a relay for the call, and
// each class that implements the interface defines it. Most such methods do nothing else, and need
// no relay: a class's forwarding method makes the call itself.
#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kRelayPrefix = "-super$";
constexpr uint32_t kRelayFlags = dex::kAccPublic | dex::kAccSynthetic;

MethodId relay_in(dex::Symbols& symbols, TypeId type, MethodId target) {
  const auto [holder, name, proto] = symbols[target];
  const std::string relay =
      fmt::format("{}{}{}", kRelayPrefix, symbols[name], class_tag(symbols[holder]));
  return symbols.method({type, symbols.string(relay), proto});
}

}  // namespace

MethodId target_of_relay(dex::Symbols& symbols, const Class& interface, MethodId method) {
  std::string_view name = symbols[symbols[method].name];
  if (!name.starts_with(kRelayPrefix)) return MethodId::kNone;
  name.remove_prefix(kRelayPrefix.size());
  for (const TypeId direct : interface.interfaces) {
    const std::string tag = class_tag(symbols[direct]);
    if (!name.ends_with(tag)) continue;
    name.remove_suffix(tag.size());
    return symbols.method({direct, symbols.string(name), symbols[method].proto});
  }
  return MethodId::kNone;
}

bool only_makes_a_super_call(const dex::Symbols& symbols, const Method& method) {
  if (!method.body->exception_ranges.empty()) return false;
  std::vector<Instruction> code;
  std::ranges::copy_if(method.body->code, std::back_inserter(code), [](const Instruction& each) {
    return each.op != Op::kLine && each.op != Op::kLabel;
  });
  const ProtoId proto = symbols[method.id].proto;
  const std::string_view shorty = symbols.shorty(proto);
  // The receiver takes the place of the result's letter.
  if (code.size() < shorty.size() + 2) return false;
  uint32_t slot = 0;
  for (size_t i = 0; i < shorty.size(); ++i) {
    const char type = i == 0 ? 'L' : shorty[i];
    if (code[i].op != Op::kIload + classfile::type_variant(type) || code[i].slot != slot)
      return false;
    slot += dex::is_wide(type) ? 2 : 1;
  }
  const std::span<const Instruction> rest = std::span(code).subspan(shorty.size());
  if (rest[0].op != Op::kInvokespecial) return false;
  const ProtoId called = symbols[rest[0].method].proto;
  const TypeId result = symbols[proto].return_type;
  const bool returns_result =
      rest.size() == 2 ? symbols[called].return_type == result
                       : rest.size() == 3 && rest[1].op == Op::kCheckcast && rest[1].type == result;
  return symbols.shorty(called) == shorty && returns_result &&
         in_range(rest.back().op, Op::kIreturn, Op::kReturn);
}

void emit_library_super_call(Context& context, Emitter& code, Place place, MethodId target,
                             ProtoId wanted) {
  dex::Symbols& symbols = context.symbols;
  if (place == Place::kCompanion) {
    const MethodId relay = relay_in(symbols, context.cls.type, target);
    if (std::ranges::count(context.relays, relay) == 0)
      context.relays.push_back(context.arena, relay);
    code.invoke(Op::kInvokeinterface, relay);
  } else {
    code.invoke(Op::kInvokespecial, target, true);
  }
  code.convert(symbols[symbols[target].proto].return_type, symbols[wanted].return_type);
}

void declare_relays(Context& context) {
  for (const MethodId id : context.relays) {
    context.cls.methods.push_back(context.arena, {{kRelayFlags | dex::kAccAbstract}, id});
  }
}

void define_relay(Context& context, Class& cls, MethodId target) {
  const ProtoId proto = context.symbols[target].proto;
  context.gained_record_type |= mentions_record(context.symbols, proto);
  Emitter code = add_method(context, cls, relay_in(context.symbols, cls.type, target), kRelayFlags);
  code.load('L', 0);
  code.load_parameters(proto, 1);
  code.invoke(Op::kInvokespecial, target, true);
  code.return_from(proto);
}

}  // namespace dexlab::desugar
