#include "compiler/shrink/optimize/methods/known_methods.h"

#include "compiler/shrink/describe.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using keep_rules::AssumedValue;
using keep_rules::MemberSpecification;

struct Known {
  std::string_view holder;
  std::string_view name;
  std::string_view descriptor;
  unsigned traits;
};

constexpr std::string_view kBuilder = "Ljava/lang/StringBuilder;";
constexpr std::string_view kString = "Ljava/lang/String;";

constexpr Known kLibrary[] = {
    {"Ljava/lang/Object;", "<init>", "()V", kChangesReceiver},
    {"Ljava/lang/Object;", "getClass", "()Ljava/lang/Class;", kPure | kReturnsObject},
    {"Ljava/lang/Enum;", "<init>", "(Ljava/lang/String;I)V", kChangesReceiver},
    {"Ljava/lang/Enum;", "ordinal", "()I", kPure | kGivesOrdinal},
    {"Ljava/lang/Enum;", "name", "()Ljava/lang/String;", kPure},
    {"Ljava/lang/Number;", "<init>", "()V", kChangesReceiver},
    {"Ljava/lang/Class;", "getName", "()Ljava/lang/String;", kPure | kReturnsObject},
    {"Ljava/lang/Class;", "getSimpleName", "()Ljava/lang/String;", kPure | kReturnsObject},
    {kString, "length", "()I", kPure},
    {kString, "isEmpty", "()Z", kPure},
    {kString, "hashCode", "()I", kPure},
    {kString, "equals", "(Ljava/lang/Object;)Z", kPure},
    {kString, "substring", "(I)Ljava/lang/String;", kReturnsObject},
    {kString, "substring", "(II)Ljava/lang/String;", kReturnsObject},
    {kString, "concat", "(Ljava/lang/String;)Ljava/lang/String;", kReturnsObject},
    {kString, "valueOf", "(I)Ljava/lang/String;", kPure | kReturnsObject},
    {kString, "toCharArray", "()[C", kPure | kReturnsObject},
    {kBuilder, "<init>", "()V", kChangesReceiver},
    {kBuilder, "<init>", "(Ljava/lang/String;)V", kChangesReceiver},
    {kBuilder, "append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;", kChangesReceiver},
    {kBuilder, "toString", "()Ljava/lang/String;", kPure | kReturnsObject},
    {"Ljava/util/ArrayList;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/HashMap;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/HashSet;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/LinkedHashMap;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/LinkedHashSet;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/AbstractCollection;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/AbstractList;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/AbstractMap;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/AbstractSet;", "<init>", "()V", kChangesReceiver},
    {"Ljava/util/Objects;", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;",
     kChecksNull},
};

constexpr std::string_view kKotlinChecks[] = {
    "checkNotNull",
    "checkNotNullParameter",
    "checkNotNullExpressionValue",
};

uint64_t key_of(Item item) { return uint64_t{dex::raw(item.kind)} << 32 | item.id; }

/// The rule has matched the member. This tells only which of its specifications did.
bool could_match(const MemberSpecification& specification, Item member,
                 const dex::Symbols& symbols) {
  using Kind = MemberSpecification::Kind;
  const auto has_type = [&](dex::TypeId type) {
    return !specification.type || specification.type->matches(symbols.describe(type));
  };
  if (member.kind == Item::Kind::kField) {
    const dex::FieldRef& field = symbols[member.field()];
    return specification.kind == Kind::kField && specification.name.matches(symbols[field.name]) &&
           has_type(field.type);
  }
  const dex::MethodRef& method = symbols[member.method()];
  const auto fits = [&](const keep_rules::Pattern& pattern, dex::TypeId type) {
    return pattern.matches(symbols.describe(type));
  };
  return specification.kind == Kind::kMethod && specification.name.matches(symbols[method.name]) &&
         has_type(symbols[method.proto].return_type) &&
         (specification.takes_any_parameters ||
          std::ranges::equal(specification.parameters, symbols.parameters(method.proto), fits));
}

/// Nothing unless it is one value, and of the type.
Value value_of(const AssumedValue& assumed, dex::TypeId type, dex::Symbols& symbols) {
  const char letter = symbols[type][0];
  switch (assumed.kind) {
    case AssumedValue::Kind::kNull: return dex::is_reference(letter) ? Value::number(0) : Value();
    case AssumedValue::Kind::kNonNull: return dex::is_reference(letter) ? Value::object() : Value();
    case AssumedValue::Kind::kString:
      return type == symbols.common().string
                 ? Value::string(symbols.string(dex::utf8_to_mutf8(assumed.text)))
                 : Value();
    case AssumedValue::Kind::kField: return Value();
    default: {
      const bool fits =
          letter == 'J' || (std::string_view("ZBCSI").find(letter) != std::string_view::npos &&
                            assumed.min == static_cast<int32_t>(assumed.min));
      return assumed.min == assumed.max && fits ? Value::number(assumed.min) : Value();
    }
  }
}

}  // namespace

KnownMethods::KnownMethods(World& world, std::span<const Match> matches) : world_(world) {
  add_library();
  if (world.switches.is_full()) add_kotlin();
  add_log_calls(world.trace.rules.maximum_removed_log_level);
  for (const Match& match : matches) add_assumption(match);
}

void KnownMethods::add_library() {
  dex::Symbols& symbols = world_.symbols;
  const auto add = [&](std::string_view holder, std::string_view name, std::string_view descriptor,
                       unsigned traits) {
    // A program may be the library itself.
    if (world_[symbols.type(holder)] == nullptr)
      traits_[symbols.method(holder, name, descriptor)] = traits;
  };
  for (const Known& each : kLibrary) add(each.holder, each.name, each.descriptor, each.traits);
  for (const char letter : std::string_view("ZBSCIJFD")) {
    const std::string primitive(1, letter);
    const std::string box(dex::box_of(letter));
    add(box, "valueOf", "(" + primitive + ")" + box, kPure | kReturnsObject);
    add(box, dex::java_name(primitive) + "Value", "()" + primitive, kPure);
    add(kBuilder, "append", "(" + primitive + ")" + std::string(kBuilder), kChangesReceiver);
  }
}

void KnownMethods::add_kotlin() {
  using keep_rules::KotlinNullChecks;
  const KotlinNullChecks wish = world_.trace.rules.kotlin_null_checks;
  if (wish == KotlinNullChecks::kKeep) return;
  for (const std::string_view name : kKotlinChecks) {
    for (const std::string_view descriptor :
         {"(Ljava/lang/Object;)V", "(Ljava/lang/Object;Ljava/lang/String;)V"}) {
      const dex::MethodId id =
          world_.symbols.method("Lkotlin/jvm/internal/Intrinsics;", name, descriptor);
      traits_[id] = wish == KotlinNullChecks::kRemove ? kAssumedPure : kChecksNull | kHasMessage;
      if (MethodFacts* own = world_[id]) world_.pin(*own);
    }
  }
}

void KnownMethods::add_log_calls(int level) {
  // By Android's priorities, which begin at 2.
  constexpr std::string_view kNames[] = {"v", "d", "i", "w", "e", "wtf"};
  for (int priority = 2; priority <= std::min(level, 7); ++priority) {
    for (const std::string_view rest : {"Ljava/lang/String;", "Ljava/lang/Throwable;",
                                        "Ljava/lang/String;Ljava/lang/Throwable;"}) {
      const std::string descriptor = "(Ljava/lang/String;" + std::string(rest) + ")I";
      traits_[world_.symbols.method("Landroid/util/Log;", kNames[priority - 2], descriptor)] =
          kAssumedPure;
    }
  }
}

void KnownMethods::add_assumption(const Match& match) {
  const keep_rules::Rule& rule = world_.trace.rules.rules[match.rule];
  const bool is_pure = rule.kind == keep_rules::RuleKind::kAssumeNoSideEffects;
  if ((!is_pure && rule.kind != keep_rules::RuleKind::kAssumeValues) ||
      match.item.kind == Item::Kind::kClass)
    return;
  dex::Symbols& symbols = world_.symbols;
  const Item item = match.item;
  const bool is_method = item.kind == Item::Kind::kMethod;
  // A wildcard also matches what a class inherits from Object, and wait() must never go.
  if (holder_of(item, symbols) == symbols.common().object &&
      match.matched_class != symbols.common().object)
    return;
  const auto specification = std::ranges::find_if(
      rule.target.members, [&](const auto& each) { return could_match(each, item, symbols); });
  const bool is_found = specification != rule.target.members.end();
  if (is_found && !specification->arguments.empty()) return;
  if (is_found && specification->result) {
    const dex::TypeId type =
        is_method ? symbols[symbols[item.method()].proto].return_type : symbols[item.field()].type;
    values_[key_of(item)] = value_of(*specification->result, type, symbols);
    has_value_[item] = 1;
  }
  if (!is_method) {
    if (FieldFacts* own = world_[item.field()]) own->is_open = true;
    return;
  }
  if (is_pure && !symbols[symbols[item.method()].name].starts_with('<'))
    traits_[item.method()] |= kAssumedPure;
  if (MethodFacts* own = world_[item.method()]) world_.pin(*own);
}

Value KnownMethods::assumed(Item reference) const {
  const Item item = reference.kind == Item::Kind::kField
                        ? Item::of(world_.resolved(reference.field()))
                        : Item::of(world_.resolved(reference.method()));
  return has_value_.get(item) == 0 ? Value() : values_.at(key_of(item));
}

}  // namespace dexlab::shrink
