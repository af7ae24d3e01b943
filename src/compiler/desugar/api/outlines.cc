#include "compiler/desugar/api/outlines.h"

#include <fmt/core.h>

#include "compiler/desugar/api/api.h"
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/site.h"
#include "support/version.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kOutlinePrefix = "-outline$";
constexpr std::string_view kKind = "ApiModelOutline";

/// ART's cast fails even for null if the class is missing, so null goes around it.
void load_as(Emitter& code, uint32_t slot, TypeId type) {
  const Label is_object = code.body().new_label();
  const Label done = code.body().new_label();
  code.load('L', slot);
  code.branch(Op::kIfnonnull, is_object);
  code.add(Op::kAconstNull);
  code.branch(Op::kGoto, done);
  code.place(is_object);
  code.load('L', slot);
  code.add(Op::kCheckcast, type);
  code.place(done);
}

}  // namespace

bool holds_outlines(const dex::Symbols& symbols, const Class& helper) {
  return !helper.methods.empty() &&
         symbols[symbols[helper.methods[0].id].name].starts_with(kOutlinePrefix);
}

uint64_t Outlines::identity_of(const Instruction& instruction) {
  const Op op = instruction.op;
  uint64_t symbol = 0;
  if (is_invoke(op)) {
    symbol = raw(instruction.method);
  } else {
    symbol = is_field_access(op) ? raw(instruction.field) : raw(instruction.type);
  }
  const uint64_t detail = op == Op::kMultianewarray ? instruction.slot : instruction.is_interface;
  return symbol << 32 | detail << 8 | dex::raw(op);
}

MethodId Outlines::of(const Instruction& instruction, const OutlinePlan& plan) {
  if (const MethodId* made = made_.find(identity_of(instruction))) return *made;
  return has_type_operand(instruction.op) ? of_type(instruction, plan)
                                          : of_member(instruction, plan);
}

/// An object that no constructor has run on must not exist, as it would still be finalized.
MethodId Outlines::initialiser_of(TypeId type, const OutlinePlan& plan) {
  Instruction allocation{.op = Op::kNew};
  allocation.type = type;
  if (const MethodId* made = made_.find(identity_of(allocation))) return *made;
  return make(allocation, plan, symbols_.type("V"), {}, [&](Emitter& code) {
    code.add(Op::kConstClass, type);
    code.invoke(Op::kInvokevirtual, "Ljava/lang/Class;", "getName", "()Ljava/lang/String;");
    code.invoke(Op::kInvokestatic, "Ljava/lang/Class;", "forName",
                "(Ljava/lang/String;)Ljava/lang/Class;");
    code.add(Op::kPop);
  });
}

/// The member is named as the caller named it, so that each device resolves it as it would have.
MethodId Outlines::of_member(const Instruction& instruction, const OutlinePlan& plan) {
  const Op op = instruction.op;
  const bool constructs = op == Op::kInvokespecial;
  const bool has_receiver = op == Op::kInvokevirtual || op == Op::kInvokeinterface ||
                            op == Op::kGetfield || op == Op::kPutfield;
  ArenaVector<Parameter> parameters;
  const auto take = [&](TypeId type) { parameters.push_back(context_.arena, parameter_for(type)); };
  TypeId result{};
  if (is_invoke(op)) {
    const MethodRef& method = symbols_[instruction.method];
    if (has_receiver) take(method.holder);
    std::ranges::for_each(symbols_.parameters(method.proto), take);
    result = constructs ? method.holder : symbols_[method.proto].return_type;
  } else {
    const dex::FieldRef& field = symbols_[instruction.field];
    const bool stores = op == Op::kPutfield || op == Op::kPutstatic;
    if (has_receiver) take(field.holder);
    if (stores) take(field.type);
    result = stores ? symbols_.type("V") : field.type;
  }
  return make(instruction, plan, result, parameters.span(), [&](Emitter& code) {
    if (constructs) code.allocate(result);
    uint32_t slot = 0;
    for (const Parameter& parameter : parameters) {
      if (parameter.cast == TypeId::kNone) {
        code.load(Local{parameter.type, slot});
      } else if (slot == 0 && has_receiver) {
        code.load('L', slot);
        code.add(Op::kCheckcast, parameter.cast);
      } else {
        load_as(code, slot, parameter.cast);
      }
      slot += dex::is_wide(code.letter(parameter.type)) ? 2 : 1;
    }
    code.add(instruction);
  });
}

MethodId Outlines::of_type(const Instruction& instruction, const OutlinePlan& plan) {
  const Op op = instruction.op;
  if (op == Op::kConstClass) {
    return make(instruction, plan, symbols_.type("Ljava/lang/Class;"), {},
                [&](Emitter& code) { code.add(instruction); });
  }
  if (op == Op::kNewArray || op == Op::kMultianewarray) {
    const uint32_t dimensions = op == Op::kNewArray ? 1 : instruction.slot;
    const auto lengths = context_.arena.array<Parameter>(dimensions, {symbols_.type("I")});
    return make(instruction, plan, instruction.type, lengths, [&](Emitter& code) {
      for (uint32_t slot = 0; slot < dimensions; ++slot) code.load('I', slot);
      code.add(instruction);
    });
  }
  const bool is_cast = op == Op::kCheckcast;
  const Parameter object[] = {{symbols_.common().object}};
  const TypeId result = is_cast ? instruction.type : symbols_.type("Z");
  return make(instruction, plan, result, object, [&](Emitter& code) {
    // As on the JVM, null passes without the class being loaded.
    if (is_cast) return load_as(code, 0, instruction.type);
    const Label is_object = code.body().new_label();
    code.load('L', 0);
    code.branch(Op::kIfnonnull, is_object);
    code.constant(0);
    code.add(Op::kIreturn);
    code.place(is_object);
    code.load('L', 0);
    code.add(instruction);
  });
}

/// The verifier cannot tell whether a value is of a missing type unless it has exactly that type.
/// So the outline takes any object in its place, which leaves the doubt to the outline.
Outlines::Parameter Outlines::parameter_for(TypeId type) const {
  if (!symbols_[type].starts_with('L')) return {type};
  if (!platform_.newer_class(type, context_.options.min_api)) return {type};
  const Definition found = context_.hierarchy.find(type, Detail::kHeader);
  // The verifier lets any object pass for an interface.
  if (found && found->is_interface()) return {symbols_.common().object};
  if (!found || !found->is(dex::kAccPublic)) return {type};
  return {symbols_.common().object, type};
}

std::string Outlines::key_of(const Instruction& instruction) const {
  std::string key =
      fmt::format("outline {} {} ", version(), static_cast<uint32_t>(identity_of(instruction)));
  if (is_invoke(instruction.op)) {
    describe(key, symbols_, instruction.method);
  } else if (is_field_access(instruction.op)) {
    const auto [holder, name, type] = symbols_[instruction.field];
    key.append(symbols_[holder]).append(symbols_[name]).append(":").append(symbols_[type]);
  } else {
    key += symbols_[instruction.type];
  }
  return key;
}

/// A final build shares each outline among all its users. An intermediate build can share nothing,
/// so there a class has one helper for each level, which a device can verify whole or not at all.
Class& Outlines::holder_for(const std::string& key, const OutlinePlan& plan) {
  const auto keep = [&](Class& made) { holders_.insert(context_.arena, raw(made.type), &made); };
  TypeId type{};
  if (context_.options.intermediate) {
    type = library_class(context_, fmt::format("outlines of API {}", plan.level), keep, kKind);
  } else if (plan.stays_in_package) {
    type = satellite_class(context_, key, true, keep, kKind);
  } else {
    type = library_class(context_, key, keep, kKind);
  }
  return **holders_.find(raw(type));
}

MethodId Outlines::make(const Instruction& instruction, const OutlinePlan& plan, TypeId result,
                        std::span<const Parameter> parameters, FunctionRef<void(Emitter&)> emit) {
  const std::span<TypeId> types = context_.arena.allocate<TypeId>(parameters.size());
  std::ranges::transform(parameters, types.begin(), &Parameter::type);
  const ProtoId proto = symbols_.proto(result, types);
  // The key is all that a shared outline's name is made from, so it covers the whole code.
  std::string key = key_of(instruction);
  describe(key, symbols_, proto);
  for (const Parameter& parameter : parameters) key += parameter.cast == TypeId::kNone ? '-' : '!';
  Class& holder = holder_for(key, plan);
  const StringId name = symbols_.string(fmt::format("{}{}", kOutlinePrefix, holder.methods.size()));
  const MethodId id = symbols_.method({holder.type, name, proto});
  Emitter code = add_method(context_, holder, id, dex::kAccPublic | dex::kAccStatic);
  emit(code);
  code.return_from(proto);
  made_.insert(context_.arena, identity_of(instruction), id);
  return id;
}

}  // namespace dexlab::desugar
