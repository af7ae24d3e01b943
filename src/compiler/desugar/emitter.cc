#include "compiler/desugar/emitter.h"

#include <fmt/core.h>

namespace dexlab::desugar {
namespace {

struct Primitive {
  char letter;
  std::string_view unboxer;
  /// The types that it converts to without a cast.
  std::string_view wider;

  std::string_view box() const { return box_of(letter); }
};

constexpr Primitive kPrimitives[] = {
    {'Z', "booleanValue", ""},  {'B', "byteValue", "SIJFD"}, {'S', "shortValue", "IJFD"},
    {'C', "charValue", "IJFD"}, {'I', "intValue", "JFD"},    {'J', "longValue", "FD"},
    {'F', "floatValue", "D"},   {'D', "doubleValue", ""},
};

const Primitive* find_primitive(auto member, auto key) {
  const Primitive* found = std::ranges::find(kPrimitives, key, member);
  return found == std::end(kPrimitives) ? nullptr : found;
}

}  // namespace

Emitter Emitter::for_method(Context& context, Method& method) {
  const ProtoId proto = context.symbols[method.id].proto;
  const uint32_t words =
      dex::parameter_words(context.symbols.shorty(proto)) + (method.is(dex::kAccStatic) ? 0 : 1);
  method.body = context.arena.make(Body{.max_locals = words});
  method.body->code.reserve(context.arena, words + 4);
  return {context, *method.body, words};
}

void Emitter::invoke(Op op, std::string_view holder, std::string_view name,
                     std::string_view descriptor) {
  invoke(op, context_.symbols.method(holder, name, descriptor));
}

void Emitter::load_parameters(ProtoId proto, uint32_t first_slot) {
  for (const char type : context_.symbols.shorty(proto).substr(1)) {
    load(type, first_slot);
    first_slot += dex::is_wide(type) ? 2 : 1;
  }
}

std::span<const Local> Emitter::spill(std::span<const TypeId> types) {
  const std::span<Local> locals = context_.arena.allocate<Local>(types.size());
  for (size_t i = types.size(); i-- > 0;) {
    locals[i] = {types[i], free_slot_};
    store(letter(types[i]), free_slot_);
    free_slot_ += dex::is_wide(letter(types[i])) ? 2 : 1;
  }
  return locals;
}

void Emitter::allocate(TypeId type) {
  add(Op::kNew, type);
  add(Op::kDup);
}

void Emitter::construct(MethodId constructor) {
  const MethodRef& method = context_.symbols[constructor];
  const std::span<const Local> arguments = spill(context_.symbols.parameters(method.proto));
  allocate(method.holder);
  for (const Local& argument : arguments) load(argument);
  invoke(Op::kInvokespecial, constructor);
}

void Emitter::require_non_null(uint32_t slot) {
  load('L', slot);
  invoke(Op::kInvokevirtual, "Ljava/lang/Object;", "getClass", "()Ljava/lang/Class;");
  add(Op::kPop);
}

void Emitter::throw_new(std::string_view exception, std::string_view message) {
  allocate(context_.symbols.type(exception));
  if (!message.empty()) constant(context_.symbols.string(message));
  invoke(Op::kInvokespecial, exception, "<init>",
         message.empty() ? "()V" : "(Ljava/lang/String;)V");
  add(Op::kAthrow);
}

Label Emitter::attempt(TypeId caught, FunctionRef<void()> emit) {
  const classfile::ExceptionRange range{body().new_label(), body().new_label(), body().new_label(),
                                        caught};
  place(range.start);
  emit();
  place(range.end);
  body().exception_ranges.push_back(context_.arena, range);
  return range.handler;
}

void Emitter::pop(TypeId type) {
  if (letter(type) != 'V') add(dex::is_wide(letter(type)) ? Op::kPop2 : Op::kPop);
}

TypeId Emitter::load_constant(const Constant& constant) {
  if (constant.dynamic != nullptr) {
    add(Op::kConstDynamic).dynamic = constant.dynamic;
    return constant.dynamic->type;
  }
  const uint64_t bits = constant.value.bits;
  const auto id = static_cast<uint32_t>(bits);
  const auto number = [&](Op op, std::string_view type) {
    add(op).number = static_cast<int64_t>(bits);
    return context_.symbols.type(type);
  };
  switch (constant.value.type) {
    case dex::ValueType::kInt: return number(Op::kConstInt, "I");
    case dex::ValueType::kLong: return number(Op::kConstLong, "J");
    case dex::ValueType::kFloat: return number(Op::kConstFloat, "F");
    case dex::ValueType::kDouble: return number(Op::kConstDouble, "D");
    case dex::ValueType::kString:
      add(Op::kConstString).string = StringId{id};
      return context_.symbols.common().string;
    case dex::ValueType::kType:
      add(Op::kConstClass, TypeId{id});
      return context_.symbols.type("Ljava/lang/Class;");
    case dex::ValueType::kMethodType:
      add(Op::kConstMethodType).proto = ProtoId{id};
      return context_.symbols.type("Ljava/lang/invoke/MethodType;");
    default:
      assert(constant.value.type == dex::ValueType::kMethodHandle);
      add({.op = Op::kConstMethodHandle, .is_interface = constant.is_interface}).method_handle =
          dex::MethodHandleId{id};
      return context_.symbols.type("Ljava/lang/invoke/MethodHandle;");
  }
}

void Emitter::convert(TypeId from, TypeId to) {
  dex::Symbols& symbols = context_.symbols;
  if (from == to) return;
  if (letter(to) == 'V') return pop(from);
  if (letter(from) == 'V') context_.refuse("a bootstrap method needs the result of a void method");

  const Primitive* source = find_primitive(&Primitive::letter, letter(from));
  const Primitive* target = find_primitive(&Primitive::letter, letter(to));
  const auto unbox = [&](std::string_view holder, const Primitive& result) {
    invoke(Op::kInvokevirtual, holder, result.unboxer, fmt::format("(){}", result.letter));
  };
  if (source != nullptr && target != nullptr) {
    widen(source->letter, target->letter);
  } else if (source != nullptr) {
    const Primitive* boxed = find_primitive(&Primitive::box, symbols[to]);
    if (boxed == nullptr) boxed = source;
    widen(source->letter, boxed->letter);
    invoke(Op::kInvokestatic, boxed->box(), "valueOf",
           fmt::format("({}){}", boxed->letter, boxed->box()));
  } else if (target == nullptr) {
    if (to != symbols.common().object) add(Op::kCheckcast, to);
  } else if (const Primitive* boxed = find_primitive(&Primitive::box, symbols[from])) {
    unbox(boxed->box(), *boxed);
    widen(boxed->letter, target->letter);
  } else {
    const bool is_number = target->letter != 'Z' && target->letter != 'C';
    const std::string_view box = is_number ? "Ljava/lang/Number;" : target->box();
    add(Op::kCheckcast, symbols.type(box));
    unbox(box, *target);
  }
}

void Emitter::widen(char from, char to) {
  if (from == to) return;
  if (find_primitive(&Primitive::letter, from)->wider.find(to) == std::string_view::npos) {
    context_.refuse(fmt::format("a bootstrap method cannot convert {} to {}",
                                dex::java_name({&from, 1}), dex::java_name({&to, 1})));
  }
  if (from == 'F') {
    add(Op::kF2d);
  } else if (from == 'J') {
    add(to == 'F' ? Op::kL2f : Op::kL2d);
  } else if (const int variant = classfile::type_variant(to)) {
    add(Op::kI2l + (variant - 1));
  }
}

FieldId add_field(Context& context, Class& holder, std::string_view name, TypeId type,
                  uint32_t access) {
  classfile::Field& field = holder.fields.push_back(context.arena, {});
  field.id = context.symbols.field({holder.type, context.symbols.string(name), type});
  field.access = access;
  return field.id;
}

Emitter add_method(Context& context, Class& holder, MethodId id, uint32_t access) {
  Method& method = holder.methods.push_back(context.arena, {});
  method.id = id;
  method.access = access;
  return Emitter::for_method(context, method);
}

void emit_first(Context& context, Body& body, FunctionRef<void(Emitter&)> emit) {
  const std::span<const Instruction> original = body.code.span();
  body.code = {};
  Emitter code(context, body, body.max_locals);
  emit(code);
  for (const Instruction& instruction : original) code.add(instruction);
}

}  // namespace dexlab::desugar
