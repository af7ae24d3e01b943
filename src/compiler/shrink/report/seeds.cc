// -printseeds. R8 lists what is pinned when tracing ends: what the rules kept in the end, and some
// of what reflection needs. We keep more than R8 for reflection, but list only what it would.
#include <set>

#include "compiler/shrink/describe.h"
#include "compiler/shrink/report/findings.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;
using keep_rules::Rule;
using keep_rules::RuleKind;
using Kind = Fact::Kind;

class Seeds {
 public:
  explicit Seeds(const Trace& trace)
      : trace_(trace),
        symbols_(trace.symbols),
        inputs_(trace.symbols, trace.program.inputs()),
        is_compatibility_mode_(trace.rules.is_compatibility_mode) {}

  std::string print(std::span<const Match> matches) {
    for (const Match& match : matches) {
      const Rule& rule = trace_.rules.rules[match.rule];
      if (rule.kind != RuleKind::kKeepClassMembers && rule.is_keep() && !rule.condition &&
          !rule.modifiers.allows_shrinking && match.item.kind == Item::Kind::kMethod &&
          holder_of(match.item, symbols_) == match.matched_class) {
        kept_in_place_.insert(match.item.method());
      }
    }
    for (const Match& match : matches) add_match(match);
    for (const Item item : trace_.found_by_reflection) add(item);
    for (const ProgramClass* own : trace_.program.classes()) {
      for (const classfile::Method& method : own->cls->methods) {
        if (const Code* code = trace_.program.code_of(method.id)) add_uses(*code);
      }
    }
    std::string text;
    for (const auto& [kind, line] : lines_) text.append(line).push_back('\n');
    return text;
  }

 private:
  bool is_live(Item original) const {
    return trace_.is_live(holder_of(original, symbols_)) &&
           std::ranges::any_of(trace_.program.desugared_forms(original), [&](Item form) {
             return trace_.facts.holds({Kind::kLive, form});
           });
  }

  bool is_constructor(Item item) const {
    return item.kind == Item::Kind::kMethod &&
           symbols_[item.method()].name == symbols_.common().init;
  }

  bool is_static(Item member) const {
    const classfile::Class& cls =
        *inputs_.find(holder_of(member, symbols_), classfile::Detail::kMembers).cls;
    if (member.kind == Item::Kind::kField) {
      return inputs_.declared_field(cls, program::signature_of(symbols_[member.field()]))
          ->is(dex::kAccStatic);
    }
    return inputs_.declared_method(cls, program::signature_of(symbols_[member.method()]))
        ->is(dex::kAccStatic);
  }

  bool is_interface(TypeId type) const {
    return inputs_.find(type, classfile::Detail::kHeader)->is_interface();
  }

  /// Whether the class that a member waits for has come.
  bool is_due(const Match& match, const Rule& rule) const {
    const bool is_of_members = rule.kind == RuleKind::kKeepClassMembers;
    if (match.item.kind == Item::Kind::kClass || (!is_of_members && !rule.condition)) return true;
    if (is_static(match.item)) return !is_of_members || trace_.is_live(match.matched_class);
    if (is_constructor(match.item) ||
        (is_compatibility_mode_ && !rule.modifiers.allows_shrinking)) {
      return trace_.is_live(match.matched_class);
    }
    return trace_.facts.holds(Kind::kSubtypeInstances, match.matched_class);
  }

  void add_match(const Match& match) {
    const Rule& rule = trace_.rules.rules[match.rule];
    const keep_rules::Modifiers& modifiers = rule.modifiers;
    if (!rule.is_keep() || !is_due(match, rule)) return;
    if (modifiers.allows_shrinking) {
      const bool pins = trace_.rules.optimizes
                            ? !modifiers.allows_optimization
                            : trace_.rules.obfuscates && !modifiers.allows_obfuscation;
      if (pins && is_live(match.item)) add(match.item);
      return;
    }
    const TypeId holder = holder_of(match.item, symbols_);
    // R8 gives a class a method of its own in place of one that only its interface has.
    const bool is_bridged = holder != match.matched_class && is_interface(holder) &&
                            !kept_in_place_.contains(match.item.method());
    add(match.item, is_bridged ? match.matched_class : holder);
    if (is_constructor(match.item)) add(Item::of(holder));
    if (modifiers.includes_descriptor_classes) add_descriptor_classes(match.item);

    if (match.item.kind == Item::Kind::kClass || is_constructor(match.item)) {
      const bool implies_constructor =
          is_compatibility_mode_ && (rule.kind != RuleKind::kKeepClassMembers || rule.condition);
      if (implies_constructor || is_externalizable(holder)) add_default_constructor(holder);
    } else if (is_compatibility_mode_ && rule.condition && !is_static(match.item)) {
      add_default_constructor(match.matched_class);
    }
  }

  bool is_externalizable(TypeId type) const {
    return inputs_.any_supertype(type, classfile::Detail::kHeader, [&](TypeId each, auto) {
      return symbols_[each] == "Ljava/io/Externalizable;";
    });
  }

  void add_descriptor_classes(Item item) {
    const auto add_class = [&](TypeId type) {
      const TypeId cls = trace_.class_of(type);
      if (!trace_.program.is_input(cls)) return;
      add(Item::of(cls));
      if (is_compatibility_mode_) add_default_constructor(cls);
    };
    if (item.kind == Item::Kind::kField) add_class(symbols_[item.field()].type);
    if (item.kind != Item::Kind::kMethod) return;
    const dex::ProtoId proto = symbols_[item.method()].proto;
    add_class(symbols_[proto].return_type);
    std::ranges::for_each(symbols_.parameters(proto), add_class);
  }

  void add_if_declared(TypeId type, std::string_view name, std::string_view descriptor) {
    if (!trace_.program.is_input(type)) return;
    const dex::MethodId id = symbols_.method(symbols_[type], name, descriptor);
    const classfile::Class& cls = *inputs_.find(type, classfile::Detail::kMembers).cls;
    if (inputs_.declared_method(cls, program::signature_of(symbols_[id]))) add(Item::of(id));
  }

  void add_default_constructor(TypeId type) { add_if_declared(type, "<init>", "()V"); }

  bool calls_values(const dex::MethodRef& method) const {
    const std::string_view holder = symbols_[method.holder];
    const std::string_view name = symbols_[method.name];
    return (holder == "Ljava/lang/Enum;" && name == "valueOf") ||
           (holder == "Ljava/util/EnumMap;" && name == "<init>") ||
           (holder == "Ljava/util/EnumSet;" &&
            (name == "allOf" || name == "noneOf" || name == "of" || name == "range"));
  }

  /// The library calls an enum's values(), and ProGuard takes a class that code names for one that
  /// reflection creates.
  void add_uses(const Code& code) {
    TypeId last_named{};
    for (const Reference& each : code.references) {
      if (each.kind == Reference::Kind::kClassObject || each.kind == Reference::Kind::kCast) {
        last_named = trace_.class_of(each.type());
        if (is_compatibility_mode_) add_default_constructor(last_named);
      } else if (each.kind == Reference::Kind::kRead) {
        last_named = symbols_[each.field()].type;
      } else if (each.is_call() && last_named != TypeId::kNone &&
                 calls_values(symbols_[each.method()])) {
        add_if_declared(last_named, "values", "()[" + std::string(symbols_[last_named]));
      }
    }
  }

  void add(Item item) { add(item, holder_of(item, symbols_)); }

  void add(Item item, TypeId listed_under) {
    const std::string class_name = symbols_.describe(listed_under);
    std::string line = class_name;
    if (item.kind != Item::Kind::kClass) {
      std::string member = describe_member(item, symbols_);
      if (is_constructor(item)) {
        member.replace(0, member.find('('), class_name.substr(class_name.rfind('.') + 1));
      }
      line += ": " + member;
    }
    lines_.emplace(item.kind, std::move(line));
  }

  const Trace& trace_;
  dex::Symbols& symbols_;
  const program::Hierarchy inputs_;
  const bool is_compatibility_mode_;
  /// The methods that a rule keeps in their own class, whatever else is live.
  std::set<dex::MethodId> kept_in_place_;
  /// Classes, then fields, then methods.
  std::set<std::pair<Item::Kind, std::string>> lines_;
};

}  // namespace

std::string print_seeds(const Trace& trace, std::span<const Match> matches) {
  return Seeds(trace).print(matches);
}

}  // namespace dexlab::shrink
