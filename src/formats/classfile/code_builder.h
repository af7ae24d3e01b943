// Writes JVM code for methods that the compiler makes up or rewrites.
#pragma once

#include "formats/classfile/bytecode.h"

namespace dexlab::classfile {

/// The distance from iload, istore or ireturn to the variant for a descriptor's first character.
constexpr int type_variant(char type) {
  switch (type) {
    case 'J': return 1;
    case 'F': return 2;
    case 'D': return 3;
    case 'L':
    case '[': return 4;
    default: return 0;
  }
}

/// Appends to `body.code`. Loads and stores raise max_locals as needed.
class CodeBuilder {
 public:
  CodeBuilder(Body& body, Arena& arena) : body_(body), arena_(arena) {}

  Body& body() { return body_; }

  Instruction& add(const Instruction& instruction) {
    return body_.code.push_back(arena_, instruction);
  }
  Instruction& add(Op op) { return add(Instruction{.op = op}); }
  void add(Op op, dex::TypeId type) { add(op).type = type; }
  void add(Op op, dex::FieldId field) { add(op).field = field; }
  void invoke(Op op, dex::MethodId method, bool is_interface = false) {
    add({.op = op, .is_interface = is_interface || op == Op::kInvokeinterface}).method = method;
  }

  void constant(int32_t number) { add(Op::kConstInt).number = number; }
  void constant(dex::StringId string) { add(Op::kConstString).string = string; }

  /// `type` is a descriptor's first character.
  void load(char type, uint32_t slot) { access_local(Op::kIload, type, slot); }
  void store(char type, uint32_t slot) { access_local(Op::kIstore, type, slot); }
  void return_value(char type) {
    add(type == 'V' ? Op::kReturn : Op::kIreturn + type_variant(type));
  }

  void place(Label label) { add(Op::kLabel).label = label; }
  void branch(Op op, Label target) { add(op).label = target; }

 private:
  void access_local(Op int_op, char type, uint32_t slot) {
    add({.op = int_op + type_variant(type), .slot = slot});
    body_.max_locals = std::max(body_.max_locals, slot + (type == 'J' || type == 'D' ? 2 : 1));
  }

  Body& body_;
  Arena& arena_;
};

}  // namespace dexlab::classfile
