#include "compiler/shrink/optimize/enums/helpers.h"

#include "compiler/shrink/optimize/enums/unboxable.h"
#include "formats/classfile/code_builder.h"

namespace dexlab::shrink {
namespace {

using classfile::CodeBuilder;
using classfile::Op;
using dex::MethodId;
using dex::TypeId;

void push(CodeBuilder& code, const Value& value, char type) {
  if (value.kind == Value::Kind::kString)
    return code.constant(static_cast<dex::StringId>(value.bits));
  switch (type) {
    case 'J': code.add(Op::kConstLong).number = value.bits; break;
    case 'D': code.add(Op::kConstDouble).number = value.bits; break;
    case 'F': code.add(Op::kConstFloat).number = static_cast<uint32_t>(value.bits); break;
    case 'L':
    case '[': code.add(Op::kAconstNull); break;
    default: code.constant(static_cast<int32_t>(value.bits));
  }
}

void throw_null(CodeBuilder& code) {
  code.add(Op::kAconstNull);
  code.add(Op::kAthrow);
}

class HelperMaker {
 public:
  HelperMaker(const PlainEnum& plain, Program& program)
      : plain_(plain), program_(program), symbols_(program.symbols()), arena_(program.arena()) {}

  EnumHelpers run(const EnumTable& enums) {
    const auto name_of = [](const EnumConstant& each) { return Value::string(each.name); };
    const TypeId string = symbols_.common().string;
    result_.ordinal = make_ordinal();
    result_.name = make_table("name", string, name_of);
    result_.text = make_table("text", string, name_of, Value::string(symbols_.string("null")));
    result_.values = make_values();
    for (const classfile::Field& field : plain_.facts->own->cls->fields) {
      if (field.is(dex::kAccStatic)) continue;
      const dex::FieldRef& ref = symbols_[field.id];
      result_.getters[field.id] = make_table(
          symbols_[ref.name], unboxed(ref.type, enums, symbols_), [&](const EnumConstant& each) {
            return each.fields.contains(field.id) ? each.fields.at(field.id) : Value::number(0);
          });
    }
    return std::move(result_);
  }

 private:
  CodeBuilder begin(std::string_view name, TypeId result, std::span<const TypeId> parameters) {
    const MethodId id =
        symbols_.method({plain_.facts->own->type(), program_.fresh_name(symbols_.string(name)),
                         symbols_.proto(result, parameters)});
    program_.mark_synthesized(id);
    result_.methods.push_back({{dex::kAccPublic | dex::kAccStatic | dex::kAccSynthetic},
                               id,
                               arena_.make<classfile::Body>()});
    return {*result_.methods.back().body, arena_};
  }

  MethodId make_ordinal() {
    CodeBuilder code = begin("ordinal", int_, {&int_, 1});
    const classfile::Label absent = code.body().new_label();
    code.load('I', 0);
    code.branch(Op::kIfeq, absent);
    code.load('I', 0);
    code.constant(-1);
    code.add(Op::kIadd);
    code.return_value('I');
    code.place(absent);
    throw_null(code);
    return result_.methods.back().id;
  }

  MethodId make_table(std::string_view name, TypeId type,
                      FunctionRef<Value(const EnumConstant&)> value_of,
                      const Value& for_null = {}) {
    CodeBuilder code = begin(name, type, {&int_, 1});
    const char letter = symbols_[type][0];
    const auto give = [&](const Value& value) {
      push(code, value, letter);
      code.return_value(letter);
    };
    const auto cases = arena_.allocate<classfile::SwitchCase>(plain_.constants.size());
    for (size_t i = 0; i < cases.size(); ++i)
      cases[i] = {static_cast<int32_t>(i + 1), code.body().new_label()};
    const classfile::Label absent = code.body().new_label();
    code.load('I', 0);
    code.add(Op::kSwitch).table = arena_.make<classfile::Switch>({absent, cases});
    code.place(absent);
    for_null.is_nothing() ? throw_null(code) : give(for_null);
    for (size_t i = 0; i < cases.size(); ++i) {
      code.place(cases[i].target);
      give(value_of(plain_.constants[i]));
    }
    return result_.methods.back().id;
  }

  MethodId make_values() {
    const TypeId array = symbols_.type("[I");
    CodeBuilder code = begin("values", array, {});
    code.constant(static_cast<int32_t>(plain_.constants.size()));
    code.add(Op::kNewArray, array);
    for (const EnumConstant& each : plain_.constants) {
      code.add(Op::kDup);
      code.constant(each.ordinal);
      code.constant(each.ordinal + 1);
      code.add(Op::kIastore);
    }
    code.return_value('[');
    return result_.methods.back().id;
  }

  const PlainEnum& plain_;
  Program& program_;
  dex::Symbols& symbols_;
  Arena& arena_;
  const TypeId int_ = symbols_.type("I");
  EnumHelpers result_{};
};

}  // namespace

EnumHelpers make_helpers(const PlainEnum& plain, const EnumTable& enums, Program& program) {
  return HelperMaker(plain, program).run(enums);
}

}  // namespace dexlab::shrink
