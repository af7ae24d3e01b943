#include "compiler/ir/build/call_translator.h"

#include "formats/classfile/method_handles.h"
#include "formats/dex/model/descriptors.h"
#include "support/error.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;
using Jvm = classfile::Op;

constexpr uint32_t kMaxArgumentWords = 255;

}  // namespace

ValueId CallTranslator::call(Instruction call, dex::ProtoId proto, bool has_receiver) {
  const std::string_view shorty = symbols_.shorty(proto);
  const size_t receivers = has_receiver ? 1 : 0;
  call.op = Op::kInvoke;
  call.kind = kind_of(shorty[0]);
  call.type = symbols_[proto].return_type;
  call.operands = function_.arena.allocate<ValueId>(receivers + shorty.size() - 1);
  for (size_t i = shorty.size() - 1; i != 0; --i)
    call.operands[receivers + i - 1] = builder_.pop(kind_of(shorty[i]));
  if (has_receiver) call.operands[0] = builder_.pop(Kind::kReference);
  if (2 * call.operands.size() > kMaxArgumentWords &&
      function_.argument_words(call) > kMaxArgumentWords) {
    fail("a call has more than {} words of arguments", kMaxArgumentWords);
  }
  const ValueId result = builder_.emit(call);
  if (call.kind != Kind::kVoid) builder_.push(result);
  return result;
}

void CallTranslator::invoke(const classfile::Instruction& instruction) {
  const dex::MethodRef& ref = symbols_[instruction.method];
  Instruction result{.opcode = Opcode::kInvokeStatic, .symbol = {raw(instruction.method)}};
  if (instruction.op == Jvm::kInvokevirtual) {
    result.opcode = Opcode::kInvokeVirtual;
    const std::string_view declared = classfile::polymorphic_descriptor(ref, symbols_);
    if (!declared.empty()) {
      const dex::MethodId target =
          symbols_.method({ref.holder, ref.name, symbols_.proto(declared)});
      if (function_.options.min_api < classfile::kMethodHandlesApi)
        fail("calling {} needs --min-api 26", symbols_.describe(target));
      result.opcode = Opcode::kInvokePolymorphic;
      result.symbol = {raw(target), ref.proto};
    }
  } else if (instruction.op == Jvm::kInvokespecial) {
    const bool is_direct =
        ref.name == symbols_.common().init || function_.own_members.has_private(instruction.method);
    result.opcode = is_direct ? Opcode::kInvokeDirect : Opcode::kInvokeSuper;
  } else if (instruction.op == Jvm::kInvokeinterface) {
    result.opcode = Opcode::kInvokeInterface;
    function_.contents |= kInterfaceCalls;
  }
  if (instruction.method == function_.method) function_.contents |= kSelfCalls;
  Instruction& made = function_[call(result, ref.proto, instruction.op != Jvm::kInvokestatic)];
  // The operand is in a register already, which saves the move-result.
  if (function_.library.returns_first_operand(ref, symbols_) && made.kind == Kind::kReference &&
      !made.operands.empty() && function_[made.operands[0]].kind == Kind::kReference) {
    builder_.drop(1);
    builder_.push(made.operands[0]);
    made.kind = Kind::kVoid;
  }
}

void CallTranslator::invoke_dynamic(const classfile::Dynamic& dynamic) {
  if (function_.options.min_api < classfile::kMethodHandlesApi) {
    fail("invokedynamic of '{}' is not desugared, and needs --min-api 26", symbols_[dynamic.name]);
  }
  const std::span<dex::Value> values =
      call_sites_.arena.allocate<dex::Value>(3 + dynamic.arguments.size());
  values[0] = dynamic.bootstrap.value;
  values[1] = dex::Value::of(dynamic.name);
  values[2] = dex::Value::of(dynamic.proto);
  for (size_t i = 0; i < dynamic.arguments.size(); ++i) {
    if (dynamic.arguments[i].dynamic != nullptr)
      fail("DEX has no dynamic constants for a call site's arguments");
    values[3 + i] = dynamic.arguments[i].value;
  }
  const dex::CallSiteId site = symbols_.call_site(
      {call_sites_.next_order++, values.data(), static_cast<uint32_t>(values.size())});
  call({.opcode = Opcode::kInvokeCustom, .symbol = {raw(site)}}, dynamic.proto, false);
}

/// DEX leaves arrays of arrays to Array.newInstance.
void CallTranslator::new_multi_array(dex::TypeId type, uint32_t dimensions) {
  const std::span<ValueId> lengths = function_.arena.allocate<ValueId>(dimensions);
  for (size_t i = dimensions; i-- != 0;) lengths[i] = builder_.pop(Kind::kSingle);
  const dex::TypeId int_array = symbols_.type("[I");
  const ValueId shape = builder_.emit({.op = Op::kInvoke,
                                       .opcode = Opcode::kFilledNewArray,
                                       .kind = Kind::kReference,
                                       .operands = lengths,
                                       .symbol = {raw(int_array)},
                                       .type = int_array});

  const std::string_view element = symbols_[type].substr(dimensions);
  Instruction element_class{.opcode = Opcode::kConstClass, .kind = Kind::kReference};
  if (element.size() == 1) {
    element_class.opcode = Opcode::kSgetObject;
    element_class.symbol.id =
        raw(symbols_.field(dex::box_of(element[0]), "TYPE", "Ljava/lang/Class;"));
  } else {
    element_class.symbol.id = raw(symbols_.type(element));
  }
  const dex::MethodId new_instance = symbols_.method("Ljava/lang/reflect/Array;", "newInstance",
                                                     "(Ljava/lang/Class;[I)Ljava/lang/Object;");
  const ValueId array = builder_.emit({.op = Op::kInvoke,
                                       .opcode = Opcode::kInvokeStatic,
                                       .kind = Kind::kReference,
                                       .symbol = {raw(new_instance)},
                                       .type = symbols_.common().object},
                                      {builder_.emit(element_class), shape});
  builder_.push(builder_.cast(array, type));
}

}  // namespace dexlab::ir
