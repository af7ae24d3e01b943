// Android never enables assertions at run time, so the command line decides. The flags that
// compilers test become constants, and the optimiser removes what cannot run.
#include <fmt/core.h>

#include "compiler/desugar/passes.h"
#include "formats/dex/model/mutf8.h"

namespace dexlab::desugar {
namespace {

using Action = AssertionRule::Action;

constexpr std::string_view kJavaFlag = "$assertionsDisabled";
/// Its field ENABLED guards all of Kotlin's assertions.
constexpr std::string_view kKotlinAssertions = "Lkotlin/_Assertions;";

std::string internal_form(std::string_view name) {
  std::string internal = dex::utf8_to_mutf8(name);
  std::ranges::replace(internal, '.', '/');
  return internal;
}

bool is_in_scope(std::string_view descriptor, std::string_view scope) {
  const std::string_view name = dex::internal_name(descriptor);
  if (scope.empty()) return true;
  if (scope == "...") return dex::package_of(descriptor).empty();
  if (scope.ends_with("...")) {
    return name.starts_with(internal_form(scope.substr(0, scope.size() - 2)));
  }
  const std::string outer = internal_form(scope);
  return name == outer ||
         (name.starts_with(outer + '$') && name.find('/', outer.size()) == std::string_view::npos);
}

/// Null if no rule matches, which disables assertions.
const AssertionRule* rule_for(const Options& options, std::string_view descriptor) {
  const AssertionRule* last = nullptr;
  for (const AssertionRule& rule : options.assertions) {
    if (is_in_scope(descriptor, rule.scope)) last = &rule;
  }
  return last;
}

Action action_of(const AssertionRule* rule) {
  return rule == nullptr ? Action::kDisable : rule->action;
}

enum class Flag : uint8_t { kNone, kJavaDisabled, kKotlinEnabled };

Flag flag_of(const dex::Symbols& symbols, FieldId id) {
  const dex::FieldRef& field = symbols[id];
  const std::string_view name = symbols[field.name];
  Flag flag = Flag::kNone;
  if (name == kJavaFlag) flag = Flag::kJavaDisabled;
  if (name == "ENABLED" && symbols[field.holder] == kKotlinAssertions) flag = Flag::kKotlinEnabled;
  return flag != Flag::kNone && symbols[field.type] == "Z" ? flag : Flag::kNone;
}

bool is_call(const dex::Symbols& symbols, const Instruction& instruction, std::string_view holder,
             std::string_view name) {
  return is_invoke(instruction.op) && symbols[symbols[instruction.method].name] == name &&
         symbols[symbols[instruction.method].holder] == holder;
}

bool asks_for_status(const dex::Symbols& symbols, const Instruction& instruction) {
  return instruction.op == Op::kInvokevirtual &&
         is_call(symbols, instruction, "Ljava/lang/Class;", "desiredAssertionStatus") &&
         symbols.shorty(symbols[instruction.method].proto) == "Z";
}

bool does_nothing(const Instruction& instruction) {
  return instruction.op == Op::kNop || instruction.op == Op::kLabel || instruction.op == Op::kLine;
}

/// Turns javac's `$assertionsDisabled = !C.class.desiredAssertionStatus()`, if `code` begins with
/// it, into the field's initial value.
void fold_flag(Context& context, std::span<Instruction> code, bool enabled) {
  constexpr Op kPattern[] = {Op::kConstClass, Op::kInvokevirtual, Op::kIfne,
                             Op::kConstInt,   Op::kGoto,          Op::kLabel,
                             Op::kConstInt,   Op::kLabel,         Op::kPutstatic};
  if (code.size() < std::size(kPattern)) return;
  code = code.first(std::size(kPattern));
  if (!std::ranges::equal(code, kPattern, {}, &Instruction::op) ||
      !asks_for_status(context.symbols, code[1]) ||
      flag_of(context.symbols, code.back().field) != Flag::kJavaDisabled) {
    return;
  }
  auto* field = std::ranges::find(context.cls.fields, code.back().field, &classfile::Field::id);
  if (field == context.cls.fields.end()) return;
  field->value =
      context.arena.make(dex::Value{.type = dex::ValueType::kBoolean, .bits = enabled ? 0U : 1U});
  for (Instruction& instruction : code) {
    if (instruction.op != Op::kLabel) instruction = {};
  }
}

/// The initialiser stays even if it is left empty: a default serialVersionUID depends on it.
void rewrite_initialiser(Context& context, Body& body, bool enabled) {
  for (size_t i = 0; i < body.code.size(); ++i) {
    fold_flag(context, body.code.span().subspan(i), enabled);
  }
  Site::each(context, body, Place::kClass, [&](Site& site) {
    if (!asks_for_status(context.symbols, site.instruction())) return;
    Emitter code = site.replace();
    code.add(Op::kPop);
    code.constant(enabled ? 1 : 0);
  });
}

MethodId handler_of(Context& context, const AssertionRule& rule) {
  const std::string_view name = rule.handler;
  const size_t dot = name.rfind('.');
  const std::string holder = fmt::format("L{};", internal_form(name.substr(0, dot)));
  if (dot == std::string_view::npos || dot + 1 == name.size() || !dex::is_descriptor(holder)) {
    context.refuse(fmt::format("the assertion handler '{}' is not a class and a method", name));
  }
  return context.symbols.method(holder, dex::utf8_to_mutf8(name.substr(dot + 1)),
                                "(Ljava/lang/Throwable;)V");
}

/// A failed assertion calls the handler, then goes on where a disabled one would.
void call_handler(Context& context, Body& body, MethodId handler) {
  const dex::Symbols& symbols = context.symbols;
  // The ends of the assertions that have begun, innermost last.
  ArenaVector<Label> ends;
  bool has_error = false;
  Site::each(context, body, Place::kClass, [&](Site& site) {
    const Instruction instruction = site.instruction();
    if (instruction.op == Op::kGetstatic && !site.following().empty()) {
      const Flag flag = flag_of(symbols, instruction.field);
      const Instruction& test = site.following()[0];
      if (flag != Flag::kNone && test.op == (flag == Flag::kJavaDisabled ? Op::kIfne : Op::kIfeq)) {
        ends.push_back(context.arena, test.label);
      }
    } else if (instruction.op == Op::kLabel) {
      ends.erase_if([&](Label end) { return end == instruction.label; });
    } else if (instruction.op == Op::kAthrow && has_error && !ends.empty()) {
      Emitter code = site.replace();
      code.invoke(Op::kInvokestatic, handler);
      code.branch(Op::kGoto, ends.back());
      ends.pop_back();
    }
    if (!does_nothing(instruction) && instruction.op != Op::kCheckcast) {
      has_error = is_call(symbols, instruction, "Ljava/lang/AssertionError;", "<init>");
    }
  });
}

void replace_flags(Context& context, Body& body, Action action) {
  for (Instruction& instruction : body.code) {
    if (instruction.op != Op::kGetstatic) continue;
    const Flag flag = flag_of(context.symbols, instruction.field);
    if (flag == Flag::kNone) continue;
    // On the JVM, the status of Kotlin's one class decides for all.
    const Action deciding = flag == Flag::kKotlinEnabled && action != Action::kHandler
                                ? action_of(rule_for(context.options, kKotlinAssertions))
                                : action;
    if (deciding == Action::kPassThrough) continue;
    instruction = {.op = Op::kConstInt};
    instruction.number = (deciding == Action::kDisable) == (flag == Flag::kJavaDisabled) ? 1 : 0;
  }
}

}  // namespace

void rewrite_assertions(Context& context) {
  const dex::Symbols& symbols = context.symbols;
  const Class& cls = context.cls;
  const AssertionRule* rule = rule_for(context.options, symbols[cls.type]);
  const Action action = action_of(rule);
  if (action == Action::kPassThrough) return;

  for (const Method& method : cls.methods) {
    if (method.body == nullptr) continue;
    if (symbols[method.id].name == symbols.common().clinit) {
      rewrite_initialiser(context, *method.body, action != Action::kDisable);
    }
    if (action == Action::kHandler) call_handler(context, *method.body, handler_of(context, *rule));
    replace_flags(context, *method.body, action);
  }
}

}  // namespace dexlab::desugar
