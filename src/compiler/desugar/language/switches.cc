// The call sites of SwitchBootstraps become code that tests the labels in order. It takes the value
// and the first label to try, and gives the label that matches: -1 for null, and the number of
// labels for none. It stands in place, as a static method would wait for class initialisation.
#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kBootstraps = "Ljava/lang/runtime/SwitchBootstraps;";

/// javac names an enum constant by dynamic constants that call ClassDesc.of and EnumDesc.of.
/// Returns the arguments if `constant` is a call of `holder`.of.
std::span<const Constant> arguments_of_factory(const dex::Symbols& symbols,
                                               const Constant& constant, std::string_view holder) {
  const Dynamic* dynamic = constant.dynamic;
  if (dynamic == nullptr || !is_bootstrapped_by(symbols, *dynamic, kConstantBootstraps, "invoke") ||
      dynamic->arguments.empty() ||
      !is_constant(dynamic->arguments[0], dex::ValueType::kMethodHandle)) {
    return {};
  }
  const Instruction call = use_of(symbols, dynamic->arguments[0]);
  const bool matches = call.op == Op::kInvokestatic &&
                       symbols[symbols[call.method].holder] == holder &&
                       symbols[symbols[call.method].name] == "of";
  return matches ? dynamic->arguments.subspan(1) : std::span<const Constant>();
}

class LabelTests {
 public:
  LabelTests(Context& context, Emitter& code, TypeId selector, const Local& value)
      : context_(context), code_(code), selector_(selector), value_(value) {}

  /// Falls through if the value, which is not null, matches.
  void branch_unless_matches(const Constant& label, bool is_enum_switch, Label mismatch) {
    dex::Symbols& symbols = context_.symbols;
    if (is_constant(label, dex::ValueType::kType)) {
      test_instance(id_of<TypeId>(label));
    } else if (is_constant(label, dex::ValueType::kString) && is_enum_switch) {
      test_enum_name(id_of<StringId>(label));
    } else if (is_constant(label, dex::ValueType::kInt)) {
      code_.load(value_);
      code_.load_constant(label);
      code_.invoke(Op::kInvokestatic, runtime_method(context_, "Ldexlab/runtime/Switches;",
                                                     "matches", "(Ljava/lang/Object;I)Z"));
    } else if (label.dynamic == nullptr || symbols[label.dynamic->type] == "Ljava/lang/Boolean;") {
      code_.convert(load_expanded_constant(context_, code_, label), symbols.common().object);
      code_.load(value_);
      call_equals();
    } else if (is_bootstrapped_by(symbols, *label.dynamic, kConstantBootstraps, "primitiveClass")) {
      test_primitive(symbols[label.dynamic->name]);
    } else {
      test_enum_constant(label, mismatch);
    }
    code_.branch(Op::kIfeq, mismatch);
  }

 private:
  void test_instance(TypeId type) {
    code_.load(value_);
    code_.add(Op::kInstanceof, type);
  }

  /// By name, so that the enum is not initialised and a constant that was removed does no harm.
  void test_enum_name(StringId name) {
    code_.constant(name);
    code_.load(value_);
    code_.add(Op::kCheckcast, context_.symbols.type("Ljava/lang/Enum;"));
    code_.invoke(Op::kInvokevirtual, "Ljava/lang/Enum;", "name", "()Ljava/lang/String;");
    call_equals();
  }

  void test_enum_constant(const Constant& label, Label mismatch) {
    dex::Symbols& symbols = context_.symbols;
    const auto constant = arguments_of_factory(symbols, label, "Ljava/lang/Enum$EnumDesc;");
    const auto type = constant.size() != 2 ? std::span<const Constant>()
                                           : arguments_of_factory(symbols, constant[0],
                                                                  "Ljava/lang/constant/ClassDesc;");
    if (type.size() != 1 || !is_constant(type[0], dex::ValueType::kString) ||
        !is_constant(constant[1], dex::ValueType::kString)) {
      context_.refuse("a label of a type switch is a dynamic constant of an unknown kind");
    }
    std::string descriptor = fmt::format("L{};", symbols[id_of<StringId>(type[0])]);
    std::ranges::replace(descriptor, '.', '/');
    if (!dex::is_descriptor(descriptor)) context_.refuse("a switch label names no valid class");
    test_instance(symbols.type(descriptor));
    code_.branch(Op::kIfeq, mismatch);
    test_enum_name(id_of<StringId>(constant[1]));
  }

  void test_primitive(std::string_view primitive) {
    dex::Symbols& symbols = context_.symbols;
    const std::string_view box = primitive.size() == 1 ? box_of(primitive[0]) : "";
    const std::string_view selector = symbols[selector_];
    if (box.empty() ||
        (selector != primitive && selector != box && selector_ != symbols.common().object)) {
      context_.refuse(
          "patterns that convert between primitive types, a preview feature of Java, "
          "are not supported");
    }
    test_instance(symbols.type(box));
  }

  void call_equals() {
    code_.invoke(Op::kInvokevirtual, "Ljava/lang/Object;", "equals", "(Ljava/lang/Object;)Z");
  }

  Context& context_;
  Emitter& code_;
  TypeId selector_;
  Local value_;
};

void emit_switch(Context& context, Emitter& code, const Dynamic& dynamic, bool is_enum_switch) {
  dex::Symbols& symbols = context.symbols;
  const std::string_view shorty = symbols.shorty(dynamic.proto);
  BootstrapArguments(context, dynamic)
      .expect(shorty.size() == 3 && shorty[0] == 'I' && shorty[2] == 'I');
  Body& body = code.body();
  const Label end = body.new_label();
  const auto give = [&](int32_t number) {
    code.constant(number);
    code.branch(Op::kGoto, end);
  };

  const std::span<const Local> operands = code.spill(symbols.parameters(dynamic.proto));
  Local value = operands[0];
  const TypeId selector = value.type;
  if (code.is_reference(selector)) {
    const Label present = body.new_label();
    code.load(value);
    code.branch(Op::kIfnonnull, present);
    give(-1);
    code.place(present);
  } else {
    code.load(value);
    code.convert(selector, symbols.common().object);
    value = code.spill({&symbols.common().object, 1})[0];
  }

  const auto count = static_cast<int32_t>(dynamic.arguments.size());
  const std::span<classfile::SwitchCase> cases =
      context.arena.allocate<classfile::SwitchCase>(count);
  for (int32_t i = 0; i < count; ++i) cases[i] = {i, body.new_label()};
  const Label none = body.new_label();
  code.load(operands[1]);
  code.add(Op::kSwitch).table = context.arena.make(classfile::Switch{none, cases});

  LabelTests tests(context, code, selector, value);
  for (int32_t i = 0; i < count; ++i) {
    code.place(cases[i].target);
    tests.branch_unless_matches(dynamic.arguments[i], is_enum_switch,
                                i + 1 < count ? cases[i + 1].target : none);
    give(i);
  }
  code.place(none);
  code.constant(count);
  code.place(end);
}

}  // namespace

void expand_switch(Context& context, Site& site) {
  const Dynamic& dynamic = *site.instruction().dynamic;
  const bool is_enum = is_bootstrapped_by(context.symbols, dynamic, kBootstraps, "enumSwitch");
  if (!is_enum && !is_bootstrapped_by(context.symbols, dynamic, kBootstraps, "typeSwitch")) return;
  Emitter code = site.replace();
  emit_switch(context, code, dynamic, is_enum);
}

}  // namespace dexlab::desugar
