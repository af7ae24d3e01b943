#include "compiler/shrink/trace/roots.h"

#include "compiler/shrink/describe.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;
using Kind = Fact::Kind;

/// In full mode, a rule keeps the instance members only of a class that has instances.
bool needs_instances(const Trace& trace, Item member) {
  if (trace.rules.is_compatibility_mode) return false;
  if (member.kind == Item::Kind::kField) {
    return !trace.program.own_field(member.field())->is(dex::kAccStatic);
  }
  const classfile::Method& method = *trace.program.own_method(member.method());
  return !method.is(dex::kAccStatic) &&
         trace.symbols[method.id].name != trace.symbols.common().init;
}

}  // namespace

Fact Roots::next_step(std::optional<Root> root) {
  steps_.push_back(root);
  return Fact::numbered(Kind::kStep, steps_.size() - 1);
}

/// The rule and, for -if, all that fulfilled its condition.
Fact Roots::cause_of(const Match& match) {
  Fact cause = Fact::numbered(Kind::kRule, match.rule);
  for (const Item original : match.condition) {
    const std::vector<Item> forms = trace_.program.desugared_forms(original);
    if (forms.empty()) continue;  // Optimising has removed it, but what it fulfilled still counts.
    const Item form =
        trace_.facts.holds({Kind::kLive, forms.front()}) ? forms.front() : forms.back();
    const Fact step = next_step(std::nullopt);
    trace_.facts.derive(step, {Why::kCondition, cause, {Kind::kLive, form}});
    cause = step;
  }
  return cause;
}

void Roots::add(std::span<const Match> matches) {
  for (const Match& match : matches) {
    const keep_rules::Rule& rule = trace_.rules.rules[match.rule];
    if (!rule.is_keep()) continue;
    const Fact step = next_step(Root{match.rule, match.item, match.matched_class});
    const Fact cause = cause_of(match);
    // Waiting for the class spares the desugaring of all those that a wide rule matches in vain.
    if (rule.modifiers.allows_shrinking) {
      const TypeId holder = holder_of(match.item, trace_.symbols);
      trace_.facts.derive_when(step, {Why::kSame, cause, Fact::of(Kind::kLive, holder)});
    } else if (match.item.kind != Item::Kind::kClass) {
      const bool keeps_class = rule.kind != keep_rules::RuleKind::kKeepClassMembers;
      trace_.facts.derive_when(step, {keeps_class ? Why::kSame : Why::kCondition, cause,
                                      Fact::of(Kind::kLive, match.matched_class)});
    } else {
      trace_.facts.derive(Kind::kLive, match.item.type(), {Why::kRule, cause});
      trace_.facts.derive_when(step, {Why::kSame, cause, {Kind::kLive, match.item}});
    }
  }
}

void Roots::apply(const Fact& step) {
  if (!steps_[step.item.id]) return;
  const Root root = *steps_[step.item.id];
  const keep_rules::Modifiers& modifiers = trace_.rules.rules[root.rule].modifiers;
  const Cause cause{Why::kRule, step};
  if (root.is_ready) return trace_.keep_member(root.item, cause);

  for (const Item item : trace_.program.desugared_forms(root.item)) {
    pin({root.rule, item});
    trace_.facts.derive_when({Kind::kAttributes, item}, {Why::kRule, step, {Kind::kLive, item}});
    if (item.kind == Item::Kind::kClass) {
      keep_class(*trace_.program.own_class(item.type()), modifiers, cause);
    } else if (modifiers.allows_shrinking) {
      continue;
    } else if (needs_instances(trace_, item)) {
      trace_.facts.derive_when(
          next_step(Root{.rule = root.rule, .item = item, .is_ready = true}),
          {Why::kSame, step, Fact::of(Kind::kSubtypeInstances, root.matched_class)});
    } else {
      trace_.keep_member(item, cause);
    }
    // Code that was compiled against a companion names it.
    const TypeId holder = holder_of(item, trace_.symbols);
    if (holder != holder_of(root.item, trace_.symbols)) pin({root.rule, Item::of(holder)});
  }
}

void Roots::pin(const Root& root) {
  const keep_rules::Modifiers& modifiers = trace_.rules.rules[root.rule].modifiers;
  const unsigned pins = (modifiers.allows_obfuscation ? 0 : kPinName) |
                        (modifiers.allows_repackaging ? 0 : kPinPackage) | kPinShape;
  trace_.pins[root.item] |= pins;
  if (!modifiers.includes_descriptor_classes || root.item.kind == Item::Kind::kClass) return;
  const auto pin_class = [&](TypeId type) {
    const TypeId cls = trace_.class_of(type);
    if (cls != TypeId::kNone) trace_.pin(cls, pins);
  };
  const dex::Symbols& symbols = trace_.symbols;
  if (root.item.kind == Item::Kind::kField) return pin_class(symbols[root.item.field()].type);
  const dex::ProtoId proto = symbols[root.item.method()].proto;
  pin_class(symbols[proto].return_type);
  std::ranges::for_each(symbols.parameters(proto), pin_class);
}

void Roots::keep_class(ProgramClass& own, const keep_rules::Modifiers& modifiers,
                       const Cause& cause) {
  if (!modifiers.allows_shrinking) {
    trace_.facts.derive(Kind::kInstances, own.type(), cause);
    trace_.facts.derive(Kind::kClassObject, own.type(), cause);
    const dex::MethodId constructor =
        trace_.symbols.method(trace_.symbols[own.type()], "<init>", "()V");
    if (trace_.rules.is_compatibility_mode && trace_.program.own_method(constructor) != nullptr) {
      trace_.keep_member(Item::of(constructor), cause);
    }
  }
  if (modifiers.allows_optimization) return;
  // Reflection may list the interfaces of a class that is kept.
  for (const TypeId interface : own.cls->interfaces) {
    trace_.facts.derive(Kind::kLive, interface,
                        {Why::kSupertype, Fact::of(Kind::kLive, own.type()), cause.premise});
  }
}

void Roots::keep_everything() {
  Program& program = trace_.program;
  program.load(program.input_types());
  const Cause cause{Why::kRule, Fact::numbered(Kind::kRule, Fact::kNoRule)};
  for (const ProgramClass* own : program.classes()) {
    const auto keep = [&](auto id, Kind kind) {
      trace_.pin(id, kPinShape);
      trace_.facts.derive(kind, id, cause);
      trace_.facts.derive(Kind::kAttributes, id, cause);
    };
    keep(own->type(), Kind::kClassObject);
    keep(own->type(), Kind::kInstances);
    for (const classfile::Field& field : own->cls->fields) keep(field.id, Kind::kLive);
    for (const classfile::Method& method : own->cls->methods) keep(method.id, Kind::kCode);
  }
}

}  // namespace dexlab::shrink
