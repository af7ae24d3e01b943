// The toString, hashCode and equals that ObjectMethods would make for a record are written out.
#include <fmt/core.h>

#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"
#include "compiler/desugar/string_builder.h"

namespace dexlab::desugar {
namespace {

struct Component {
  std::string_view name;
  Instruction getter;
  TypeId type;
};

struct Record {
  TypeId type;
  ArenaVector<Component> components;
};

Record read_record(Context& context, BootstrapArguments& arguments) {
  const dex::Symbols& symbols = context.symbols;
  Record record{.type = arguments.type()};
  std::string_view names = symbols[arguments.string()];
  while (!arguments.empty()) {
    const Handle getter = arguments.handle();
    arguments.expect(!getter.constructs && symbols.parameters(getter.type).size() == 1 &&
                     symbols.shorty(getter.type)[0] != 'V');
    const std::string_view name = names.substr(0, names.find(';'));
    names.remove_prefix(std::min(names.size(), name.size() + 1));
    record.components.push_back(context.arena,
                                {name, getter.use, symbols[getter.type].return_type});
  }
  return record;
}

std::string_view simple_name(const Context& context, TypeId type) {
  for (const classfile::InnerClass& entry : context.cls.inner_classes) {
    if (entry.inner == type) return context.symbols[entry.name];
  }
  const std::string_view descriptor = context.symbols[type];
  return dex::internal_name(descriptor).substr(dex::package_of(descriptor).size());
}

void load_component(Emitter& code, const Local& record, const Component& component) {
  code.load(record);
  code.add(component.getter);
}

void emit_to_string(Context& context, Emitter& code, const Record& record, const Local& self) {
  StringBuilderCode builder(context, code);
  builder.append_text(simple_name(context, record.type));
  builder.append_text("[");
  for (const Component& component : record.components) {
    if (&component != record.components.begin()) builder.append_text(", ");
    builder.append_text(component.name);
    builder.append_text("=");
    builder.append_value([&] {
      load_component(code, self, component);
      return component.type;
    });
  }
  builder.append_text("]");
  builder.finish();
}

/// The formula is unspecified; this one gives the JVM's values.
void emit_hash_code(Emitter& code, const Record& record, const Local& self) {
  if (record.components.empty()) code.constant(0);
  for (const Component& component : record.components) {
    const bool is_first = &component == record.components.begin();
    if (!is_first) {
      code.constant(31);
      code.add(Op::kImul);
    }
    load_component(code, self, component);
    const char letter = code.letter(component.type);
    if (dex::is_reference(letter)) {
      code.invoke(Op::kInvokestatic, "Ljava/util/Objects;", "hashCode", "(Ljava/lang/Object;)I");
    } else if (letter == 'Z' || classfile::type_variant(letter) != 0) {
      code.invoke(Op::kInvokestatic, box_of(letter), "hashCode", fmt::format("({})I", letter));
    }
    if (!is_first) code.add(Op::kIadd);
  }
}

void branch_if_different(Emitter& code, char letter, Label target) {
  if (dex::is_reference(letter)) {
    code.invoke(Op::kInvokestatic, "Ljava/util/Objects;", "equals",
                "(Ljava/lang/Object;Ljava/lang/Object;)Z");
    code.branch(Op::kIfeq, target);
  } else if (letter == 'F' || letter == 'D') {
    // NaN equals itself here, and the two zeros differ.
    code.invoke(Op::kInvokestatic, box_of(letter), "compare", fmt::format("({0}{0})I", letter));
    code.branch(Op::kIfne, target);
  } else if (letter == 'J') {
    code.add(Op::kLcmp);
    code.branch(Op::kIfne, target);
  } else {
    code.branch(Op::kIfIcmpne, target);
  }
}

void emit_equals(Emitter& code, const Record& record, const Local& self, const Local& other) {
  code.load(other);
  code.add(Op::kInstanceof, record.type);
  if (record.components.empty()) return;

  const Label different = code.body().new_label();
  const Label end = code.body().new_label();
  code.branch(Op::kIfeq, different);
  code.load(other);
  code.add(Op::kCheckcast, record.type);
  code.store('L', other.slot);
  for (const Component& component : record.components) {
    load_component(code, self, component);
    load_component(code, other, component);
    branch_if_different(code, code.letter(component.type), different);
  }
  code.constant(1);
  code.branch(Op::kGoto, end);
  code.place(different);
  code.constant(0);
  code.place(end);
}

}  // namespace

void expand_record_method(Context& context, Site& site) {
  const dex::Symbols& symbols = context.symbols;
  const Dynamic& dynamic = *site.instruction().dynamic;
  if (!is_bootstrapped_by(symbols, dynamic, "Ljava/lang/runtime/ObjectMethods;", "bootstrap")) {
    return;
  }
  BootstrapArguments arguments(context, dynamic);
  const Record record = read_record(context, arguments);
  arguments.expect(symbols[record.type][0] == 'L');
  const std::string_view name = symbols[dynamic.name];
  const std::string_view shorty = symbols.shorty(dynamic.proto);

  Emitter code = site.replace();
  const std::span<const Local> operands = code.spill(symbols.parameters(dynamic.proto));
  if (name == "toString" && shorty == "LL") {
    emit_to_string(context, code, record, operands[0]);
  } else if (name == "hashCode" && shorty == "IL") {
    emit_hash_code(code, record, operands[0]);
  } else {
    arguments.expect(name == "equals" && shorty == "ZLL");
    emit_equals(code, record, operands[0], operands[1]);
  }
}

}  // namespace dexlab::desugar
