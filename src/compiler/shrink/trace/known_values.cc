#include "compiler/shrink/trace/known_values.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::ValueId;

constexpr std::string_view kClass = "Ljava/lang/Class;";
constexpr std::string_view kBuilder = "Ljava/lang/StringBuilder;";
constexpr int kMaxDepth = 4;
constexpr size_t kMaxSources = 256;

std::string any_text() { return {kAnyText}; }

}  // namespace

TypeId class_named(std::string_view name, dex::Symbols& symbols) {
  if (name.find_first_of("*/") != std::string_view::npos) return TypeId::kNone;
  std::string internal(name);
  std::ranges::replace(internal, '.', '/');
  if (!name.starts_with('[')) return symbols.class_type(internal);
  return dex::is_descriptor(internal) ? symbols.type(internal) : TypeId::kNone;
}

/// The instructions whose results can arrive in `value`, without nulls.
std::vector<ValueId> KnownValues::sources(ValueId value) const {
  std::vector<ValueId> seen = {function_.resolve(value)};
  std::vector<ValueId> found;
  for (size_t i = 0; i < seen.size(); ++i) {
    const Instruction& each = function_[seen[i]];
    if ((each.op != ir::Op::kPhi && each.op != ir::Op::kMove) || seen.size() > kMaxSources) {
      if (each.op != ir::Op::kConstant) found.push_back(seen[i]);
      continue;
    }
    for (const ValueId operand : each.operands) {
      const ValueId next = function_.resolve(operand);
      if (std::ranges::count(seen, next) == 0) seen.push_back(next);
    }
  }
  return found;
}

/// An empty `holder` stands for any.
bool KnownValues::is_call(const Instruction& value, std::string_view holder,
                          std::string_view name) const {
  if (!value.is(Opcode::kInvokeVirtual) && !value.is(Opcode::kInvokeStatic) &&
      !value.is(Opcode::kInvokeDirect)) {
    return false;
  }
  const dex::MethodRef& method = symbols_[dex::MethodId{value.symbol.id}];
  return symbols_[method.name] == name && (holder.empty() || symbols_[method.holder] == holder);
}

std::vector<std::string> KnownValues::texts(ValueId value) {
  std::vector<std::string> all;
  for (const ValueId source : sources(value)) all.push_back(text_of_source(source));
  return all;
}

std::string KnownValues::text_of(ValueId value) {
  if (depth_ == kMaxDepth || function_[function_.resolve(value)].kind != ir::Kind::kReference) {
    return any_text();
  }
  const std::vector<ValueId> all = sources(value);
  if (all.size() != 1) return any_text();
  ++depth_;
  std::string text = text_of_source(all[0]);
  --depth_;
  return text;
}

std::string KnownValues::text_of_source(ValueId source) {
  const Instruction& value = function_[source];
  if (value.is(Opcode::kConstString)) return std::string(symbols_[dex::StringId{value.symbol.id}]);
  if (is_call(value, kBuilder, "toString")) {
    return text_of_builder(function_.resolve(value.operands[0]), source);
  }
  if (is_call(value, "Ljava/lang/String;", "concat")) {
    const std::string first = text_of(value.operands[0]);
    return first + text_of(value.operands[1]);
  }
  if (is_call(value, "Ljava/lang/String;", "valueOf")) return text_of(value.operands[0]);
  if (is_call(value, kClass, "getName") && depth_ < kMaxDepth) {
    ++depth_;
    const std::vector<KnownClass> named = classes(value.operands[0]);
    --depth_;
    if (named.size() == 1 && !named[0].includes_subtypes &&
        symbols_[named[0].type].starts_with('L')) {
      named_classes_.push_back(named[0].type);
      std::string name(dex::internal_name(symbols_[named[0].type]));
      std::ranges::replace(name, '/', '.');
      return name;
    }
  }
  return any_text();
}

/// Only the shape that compilers give to `a + b` is followed: appends in a row, then toString().
std::string KnownValues::text_of_builder(ValueId builder, ValueId reader) {
  if (!function_[builder].is(Opcode::kNewInstance)) return any_text();
  std::vector<ValueId> users(uses_[builder].begin(), uses_[builder].end());
  std::ranges::sort(users);
  std::string text;
  for (const ValueId id : users) {
    const Instruction& user = function_[id];
    if (id == reader) break;
    if (user.op == ir::Op::kPhi) continue;
    if (!is_call(user, kBuilder, "append") && !is_call(user, kBuilder, "<init>")) return any_text();
    const bool is_capacity = is_call(user, kBuilder, "<init>") && user.operands.size() == 2 &&
                             function_[user.operands[1]].kind != ir::Kind::kReference;
    if (user.operands.size() == 1 || is_capacity) continue;
    const std::string part = user.operands.size() == 2 ? text_of(user.operands[1]) : any_text();
    if (part != any_text() || !text.ends_with(kAnyText)) text += part;
  }
  return text;
}

std::vector<KnownClass> KnownValues::classes(ValueId value) {
  std::vector<KnownClass> all;
  for (const ValueId source : sources(value)) add_classes(source, all);
  return all;
}

void KnownValues::add_classes(ValueId source, std::vector<KnownClass>& into) {
  const Instruction& value = function_[source];
  if (value.is(Opcode::kConstClass)) return into.push_back({TypeId{value.symbol.id}});
  const bool is_loaded = is_call(value, "", "loadClass") && value.operands.size() == 2;
  if (is_loaded || (is_call(value, kClass, "forName") && !value.operands.empty())) {
    return into.push_back({class_named(text_of(value.operands[is_loaded ? 1 : 0]), symbols_)});
  }
  if (is_call(value, "", "getClass") && value.operands.size() == 1) {
    const TypeId type = types_.of(value.operands[0]).declared;
    if (type == symbols_.common().object) return into.push_back({});
    const bool is_new = function_[function_.resolve(value.operands[0])].is(Opcode::kNewInstance);
    return into.push_back({type, !is_new});
  }
  if (!is_call(value, kClass, "asSubclass") || depth_ == kMaxDepth) return into.push_back({});
  ++depth_;
  for (const ValueId each : sources(value.operands[0])) add_classes(each, into);
  --depth_;
}

std::vector<KnownClass> KnownValues::classes_in(ValueId array) {
  std::vector<KnownClass> all;
  const auto add = [&](ValueId element) {
    for (const ValueId source : sources(element)) add_classes(source, all);
  };
  for (const ValueId source : sources(array)) {
    if (function_[source].is(Opcode::kFilledNewArray)) {
      std::ranges::for_each(function_[source].operands, add);
    }
    for (const ValueId user : uses_[source]) {
      if (function_[user].is(Opcode::kAputObject)) add(function_[user].operands[0]);
    }
  }
  return all;
}

bool KnownValues::is_empty_array(ValueId array) {
  return std::ranges::all_of(sources(array), [&](ValueId source) {
    const Instruction& value = function_[source];
    if (value.is(Opcode::kFilledNewArray)) return value.operands.empty();
    return value.is(Opcode::kNewArray) && function_.constant(value.operands[0]) == 0;
  });
}

}  // namespace dexlab::shrink
