#include "classfile/code_builder.h"
#include "ir/passes.h"

namespace dexlab::ir {
namespace {

using classfile::Body;
using classfile::CodeBuilder;
using classfile::Label;
using Jvm = classfile::Op;

uint32_t add_locking(const classfile::Class& cls, const classfile::Method& method, Arena& arena) {
  Body& body = *method.body;
  const std::span<const classfile::Instruction> old = std::exchange(body.code, {}).span();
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
    code.add(Jvm::kConstClass, cls.type);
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
  return lock;
}

/// dex2oat before API 24 inlines self-calls without bound, unless the method has a handler.
void guard_self_calls(const classfile::Method& method, Arena& arena) {
  constexpr int kHarmlessSelfCalls = 4;
  Body& body = *method.body;
  int calls = 0;
  uint32_t last_call = 0;
  for (uint32_t i = 0; i < body.code.size(); ++i) {
    if (body.code[i].method == method.id &&
        in_range(body.code[i].op, Jvm::kInvokevirtual, Jvm::kInvokeinterface)) {
      ++calls;
      last_call = i;
    }
  }
  if (calls <= kHarmlessSelfCalls) return;

  const auto insert_label = [&](uint32_t position) {
    body.code.insert(arena, position, {.op = Jvm::kLabel});
    return body.code[position].label = body.new_label();
  };
  const Label end = insert_label(last_call + 1);
  const Label start = insert_label(last_call);
  const Label handler = insert_label(body.code.size());
  CodeBuilder(body, arena).add(Jvm::kAthrow);
  body.exception_ranges.push_back(arena, {start, end, handler, dex::TypeId::kNone});
}

}  // namespace

uint32_t prepare_body(const classfile::Class& cls, const classfile::Method& method,
                      const Options& options, Arena& arena) {
  if (method.is(dex::kAccSynchronized)) return add_locking(cls, method, arena);
  if (options.avoids_many_self_calls() && method.body->exception_ranges.empty())
    guard_self_calls(method, arena);
  return kNone;
}

}  // namespace dexlab::ir
