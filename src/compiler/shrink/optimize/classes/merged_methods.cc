#include "compiler/shrink/optimize/classes/merged_methods.h"

#include "formats/classfile/code_builder.h"
#include "formats/dex/model/descriptors.h"

namespace dexlab::shrink {

using classfile::Method;
using classfile::Op;

Method make_switch(dex::MethodId id, dex::FieldId class_number,
                   std::span<const SwitchedBody> bodies, dex::TypeId superclass, Program& program) {
  Arena& arena = program.arena();
  dex::Symbols& symbols = program.symbols();
  const Method method{{dex::kAccPublic | dex::kAccFinal}, id, arena.make<classfile::Body>()};
  classfile::CodeBuilder code(*method.body, arena);
  const auto call = [&](classfile::Label label, Op op, dex::MethodId callee) {
    const std::string_view shorty = symbols.shorty(symbols[id].proto);
    code.place(label);
    code.load('L', 0);
    uint32_t slot = 1;
    for (const char type : shorty.substr(1))
      code.load(type, std::exchange(slot, slot + (dex::is_wide(type) ? 2 : 1)));
    code.invoke(op, callee);
    code.return_value(shorty[0]);
  };
  const bool inherits = superclass != dex::TypeId::kNone;
  const auto cases = arena.allocate<classfile::SwitchCase>(bodies.size() - (inherits ? 0 : 1));
  for (size_t i = 0; i < cases.size(); ++i)
    cases[i] = {bodies[i].class_number, method.body->new_label()};
  const classfile::Label otherwise = method.body->new_label();
  if (!cases.empty()) {
    code.load('L', 0);
    code.add(Op::kGetfield, class_number);
    code.add(Op::kSwitch).table = arena.make<classfile::Switch>({otherwise, cases});
  }
  if (inherits) {
    call(otherwise, Op::kInvokespecial,
         symbols.method({superclass, symbols[id].name, symbols[id].proto}));
  } else {
    call(otherwise, Op::kInvokevirtual, bodies.back().method);
  }
  for (size_t i = 0; i < cases.size(); ++i)
    call(cases[i].target, Op::kInvokevirtual, bodies[i].method);
  return method;
}

Method make_initialiser(std::span<const dex::MethodId> parts, Program& program) {
  dex::Symbols& symbols = program.symbols();
  const dex::MethodRef first = symbols[parts[0]];
  const Method method{{dex::kAccStatic},
                      symbols.method({first.holder, symbols.common().clinit, first.proto}),
                      program.arena().make<classfile::Body>()};
  classfile::CodeBuilder code(*method.body, program.arena());
  for (const dex::MethodId part : parts) code.invoke(Op::kInvokestatic, part);
  code.return_value('V');
  return method;
}

}  // namespace dexlab::shrink
