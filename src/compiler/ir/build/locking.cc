#include "compiler/ir/build/build.h"
#include "formats/classfile/code_builder.h"

namespace dexlab::ir {

using classfile::Body;
using classfile::CodeBuilder;
using classfile::Label;
using Jvm = classfile::Op;

Body with_locking(const classfile::Method& method, dex::TypeId holder, Arena& arena) {
  const std::span<const classfile::Instruction> old = method.body->code.span();
  Body body{.max_locals = method.body->max_locals,
            .label_count = method.body->label_count,
            .exception_ranges = ArenaVector(arena.copy(method.body->exception_ranges)),
            .locals = ArenaVector(arena.copy(method.body->locals))};
  body.code.reserve(arena, old.size() + 12);
  const Label top = body.new_label();
  const Label start = body.new_label();
  const Label handler = body.new_label();
  const uint32_t lock = body.max_locals;

  CodeBuilder code(body, arena);
  code.place(top);
  // The parameters' scopes and the first line begin before the lock is taken.
  for (size_t i = 0; i < old.size() && old[i].op >= Jvm::kLabel; ++i) {
    if (old[i].op == Jvm::kLine) code.add(old[i]);
    for (classfile::LocalVariable& local : body.locals) {
      if (old[i].op == Jvm::kLabel && local.start == old[i].label) local.start = top;
    }
  }
  if (method.is(dex::kAccStatic)) {
    code.add(Jvm::kConstClass, holder);
  } else {
    code.load('L', 0);
  }
  code.add(Jvm::kDup);
  code.store('L', lock);
  code.add(Jvm::kMonitorenter);
  code.place(start);
  for (const classfile::Instruction& instruction : old) code.add(instruction);
  code.place(handler);
  code.load('L', lock);
  code.add(Jvm::kMonitorexit);
  code.add(Jvm::kAthrow);
  body.exception_ranges.push_back(arena, {start, handler, handler, dex::TypeId::kNone});
  return body;
}

}  // namespace dexlab::ir
