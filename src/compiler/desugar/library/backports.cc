// Calls to library methods that older devices lack go to copies of the templates in backports/.
#include <fmt/core.h>

#include <optional>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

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

void copy_code(Context& context, const Method& original, Body& body);

/// The program's copy of a template class that has objects. Any other type stays.
TypeId copy_of(Context& context, TypeId type) {
  const Class* original = context.environment.templates.find(type);
  if (original == nullptr) return type;
  dex::Symbols& symbols = context.symbols;
  return library_class(context, symbols[type], [&](Class& cls) {
    cls.superclass = original->superclass;
    cls.interfaces = original->interfaces;
    for (const classfile::Field& field : original->fields) {
      add_field(context, cls, symbols[symbols[field.id].name], symbols[field.id].type,
                field.access);
    }
    for (const Method& method : original->methods) {
      const MethodRef& ref = symbols[method.id];
      const MethodId id = symbols.method({cls.type, ref.name, ref.proto});
      copy_code(context, method, add_method(context, cls, id, method.access).body());
    }
  });
}

void copy_code(Context& context, const Method& original, Body& body) {
  dex::Symbols& symbols = context.symbols;
  body = *original.body;
  body.code = ArenaVector(context.arena.copy(body.code));
  body.exception_ranges = ArenaVector(context.arena.copy(body.exception_ranges));
  for (Instruction& instruction : body.code) {
    if (instruction.op == Op::kNew) {
      instruction.type = copy_of(context, instruction.type);
    } else if (is_field_access(instruction.op)) {
      const auto [holder, name, type] = symbols[instruction.field];
      instruction.field = symbols.field({copy_of(context, holder), name, type});
    } else if (is_invoke(instruction.op) && instruction.op != Op::kInvokestatic) {
      const auto [holder, name, proto] = symbols[instruction.method];
      const TypeId copy = copy_of(context, holder);
      if (copy != holder) instruction.method = symbols.method({copy, name, proto});
    }
    redirect(context, instruction, &original);
  }
  redirect_core_uses_in_copy(context, body);
}

MethodId copy_of(Context& context, const Method& original) {
  const MethodRef& method = context.symbols[original.id];
  std::string key;
  describe(key, context.symbols, original.id);
  return static_helper(context, key, method.name, method.proto,
                       [&](Emitter& code) { copy_code(context, original, code.body()); });
}

/// Whether the method is that of the library's class `owner`, maybe named through a subclass.
bool resolves_to(Context& context, const MethodRef& method, TypeId owner) {
  if (!context.hierarchy.is_subclass(method.holder, owner)) return false;
  // The library may be absent, or too old to have the method, so only an override counts against
  // it.
  const program::FoundMethod found =
      context.resolver.find_in_superclasses(method.holder, signature_of(method));
  return !found || context.hierarchy.is_subclass(owner, found.holder->type);
}

/// Redirects a subclass's super call, or a call that names the subclass as the method's holder.
void redirect_inherited(Context& context, Instruction& call) {
  dex::Symbols& symbols = context.symbols;
  Templates& templates = context.environment.templates;
  const MethodRef& callee = symbols[call.method];
  templates.for_each_open_owner(callee, [&](TypeId owner) {
    if (!resolves_to(context, callee, owner)) return false;
    const MethodRef inherited{owner, callee.name, callee.proto};
    if (call.op == Op::kInvokevirtual) {
      call.method = symbols.method(inherited);
      return true;
    }
    const auto [holder, name, proto] = symbols[templates.backport(inherited, true)->id];
    const StringId base = symbols.string(fmt::format("{}OfBase", symbols[name]));
    if (const Method* original = templates.find(symbols.method({holder, base, proto}))) {
      call = {.op = Op::kInvokestatic};
      call.method = copy_of(context, *original);
    }
    return true;
  });
}

bool has_backport(Context& context, Site& site) {
  Templates& templates = context.environment.templates;
  const MethodRef& callee = site.callee();
  bool is_found = templates.backport(callee, site.op() != Op::kInvokestatic) != nullptr;
  if (site.op() == Op::kInvokevirtual || site.op() == Op::kInvokespecial) {
    templates.for_each_open_owner(
        callee, [&](TypeId owner) { return is_found |= resolves_to(context, callee, owner); });
  }
  return is_found;
}

}  // namespace

bool is_left_to_platform(Context& context, TypeId holder, StringId name) {
  if (!context.options.platform_build) return false;
  const dex::Symbols& symbols = context.symbols;
  // What desugaring wrote, and try-with-resources, must still work at every level.
  const std::string_view pool = as_text(context.cls.constant_pool);
  if (holder == symbols.common().throwable || pool.find(symbols[name]) == std::string_view::npos ||
      pool.find(dex::internal_name(symbols[holder])) == std::string_view::npos) {
    return false;
  }
  const Definition found = context.hierarchy.find(holder, Detail::kHeader);
  if (!found || found.source != Source::kProgram) {
    context.warn(fmt::format("devices of API {} lack {}.{}, but {}", context.options.min_api,
                             symbols.describe(holder), symbols[name], kIgnoredBackport));
  }
  return true;
}

void apply_backport(Context& context, Site& site) {
  if (!context.environment.templates.knows_name(site.callee().name)) return;
  if (context.options.platform_build && has_backport(context, site) &&
      is_left_to_platform(context, site.callee().holder, site.callee().name)) {
    return;
  }
  if (site.op() == Op::kInvokevirtual || site.op() == Op::kInvokespecial) {
    redirect_inherited(context, site.instruction());
  }
  redirect(context, site.instruction(), nullptr);
}

MethodId runtime_method(Context& context, std::string_view holder, std::string_view name,
                        std::string_view descriptor) {
  const Method* original =
      context.environment.templates.find(context.symbols.method(holder, name, descriptor));
  assert(original != nullptr);
  return copy_of(context, *original);
}

}  // namespace dexlab::desugar
