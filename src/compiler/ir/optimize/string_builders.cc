// new StringBuilder().append("text") becomes new StringBuilder("text"). Only capacity() can tell,
// so the builder must be used for nothing but appending and toString().
#include "compiler/ir/optimize/passes.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

/// The name of the StringBuilder method that the instruction calls on its first operand, or "".
std::string_view builder_method(const Function& function, const Instruction& instruction) {
  if (!instruction.is(Opcode::kInvokeVirtual) && !instruction.is(Opcode::kInvokeDirect)) return {};
  const dex::MethodRef& callee = function.symbols[dex::MethodId{instruction.symbol.id}];
  return callee.holder == function.library.string_builder ? function.symbols[callee.name] : "";
}

/// By value: whether anything but building a string is done with it.
std::span<bool> find_escapes(Function& function) {
  const std::span<bool> escapes = function.arena.array<bool>(function.values.size());
  const auto visit = [&](ValueId id) {
    const std::string_view name = builder_method(function, function[id]);
    const bool builds = (name == "append" && function[id].kind == Kind::kVoid) ||
                        name == "toString" || name == "<init>";
    for (const ValueId operand : function[id].operands.subspan(builds ? 1 : 0))
      escapes[function.resolve(operand)] = true;
  };
  function.for_each_instruction(visit);
  return escapes;
}

bool calls(const Instruction& instruction, Opcode opcode, dex::MethodId method) {
  return instruction.is(opcode) && instruction.symbol.id == raw(method);
}

}  // namespace

void shorten_string_builders(Function& function) {
  const Library& library = function.library;
  std::span<bool> escapes;
  for (const BlockId block : function.order) {
    const ArenaVector<ValueId>& code = function.blocks[block].code;
    for (uint32_t i = 0; i + 2 < code.size(); ++i) {
      const Instruction& construct = function[code[i]];
      Instruction& append = function[code[i + 2]];
      if (!calls(construct, Opcode::kInvokeDirect, library.new_empty_builder) ||
          !function[code[i + 1]].is(Opcode::kConstString) ||
          !calls(append, Opcode::kInvokeVirtual, library.append_string) ||
          append.operands[0] != construct.operands[0] || append.operands[1] != code[i + 1]) {
        continue;
      }
      if (escapes.empty()) escapes = find_escapes(function);
      const ValueId builder = append.operands[0];
      if (!function[builder].is(Opcode::kNewInstance) || escapes[builder]) continue;
      function.replace(code[i], builder);
      append.opcode = Opcode::kInvokeDirect;
      append.symbol.id = raw(library.new_builder_of_string);
    }
  }
}

}  // namespace dexlab::ir
