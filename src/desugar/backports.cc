// Calls to library methods that older devices lack go to copies of the templates in backports/.
#include <optional>

#include "desugar/helpers.h"
#include "desugar/passes.h"

namespace dexlab::desugar {
namespace {

/// If all that `original` does is apply at most one instruction to its parameters, that
/// instruction.
std::optional<Instruction> single_instruction(const dex::Symbols& symbols, const Method& original) {
  std::span<const Instruction> code = original.body->code.span();
  uint32_t slot = 0;
  for (const char type : symbols.shorty(symbols[original.id].proto).substr(1)) {
    if (code.empty() || code[0].op != Op::kIload + classfile::type_variant(type) ||
        code[0].slot != slot) {
      return std::nullopt;
    }
    slot += dex::is_wide(type) ? 2 : 1;
    code = code.subspan(1);
  }
  if (code.empty() || !in_range(code.back().op, Op::kIreturn, Op::kReturn)) return std::nullopt;
  if (code.size() == 1) return Instruction{};
  if (code.size() == 2 && (in_range(code[0].op, Op::kIadd, Op::kLxor) || is_invoke(code[0].op))) {
    return code[0];
  }
  return std::nullopt;
}

MethodId copy_of(Context& context, const Method& original);

/// Redirects a call that is in the program, or in the copy of the template `caller`.
void redirect(Context& context, Instruction& call, const Method* caller) {
  Templates& templates = context.environment.templates;
  // A backport that calls the library's method would be dispatched to the overriding caller again.
  while (is_invoke(call.op) && call.op != Op::kInvokespecial) {
    const Method* target =
        templates.backport(context.symbols[call.method], call.op != Op::kInvokestatic);
    // A backport's call to the very method that it replaces goes to the library.
    if (target != nullptr && target == caller) return;
    if (target == nullptr && caller != nullptr) target = templates.find(call.method);
    if (target == nullptr) return;
    if (const std::optional<Instruction> only = single_instruction(context.symbols, *target)) {
      call = *only;
      caller = target;
    } else {
      const MethodId copy = copy_of(context, *target);
      call = {.op = Op::kInvokestatic};
      call.method = copy;
      return;
    }
  }
}

MethodId copy_of(Context& context, const Method& original) {
  const MethodRef& method = context.symbols[original.id];
  std::string key;
  describe(key, context.symbols, original.id);
  return static_helper(context, key, method.name, method.proto, [&](Emitter& code) {
    Body& body = code.body();
    body = *original.body;
    body.code = ArenaVector(context.arena.copy(body.code));
    body.exception_ranges = ArenaVector(context.arena.copy(body.exception_ranges));
    for (Instruction& instruction : body.code) redirect(context, instruction, &original);
  });
}

}  // namespace

void apply_backport(Context& context, Site& site) {
  redirect(context, site.instruction(), nullptr);
}

void apply_field_backport(Context& context, Site& site) {
  constexpr int kMinorVersionsApi = 36;
  const dex::Symbols& symbols = context.symbols;
  const dex::FieldRef& field = symbols[site.instruction().field];
  if (symbols[field.name] == "SDK_INT_FULL" && symbols[field.type] == "I" &&
      symbols[field.holder] == "Landroid/os/Build$VERSION;" && context.lacks(kMinorVersionsApi)) {
    site.call_static(
        runtime_method(context, "Ldexlab/backports/AndroidBackports;", "sdkIntFull", "()I"));
  }
}

MethodId runtime_method(Context& context, std::string_view holder, std::string_view name,
                        std::string_view descriptor) {
  const Method* original =
      context.environment.templates.find(context.symbols.method(holder, name, descriptor));
  assert(original != nullptr);
  return copy_of(context, *original);
}

}  // namespace dexlab::desugar
