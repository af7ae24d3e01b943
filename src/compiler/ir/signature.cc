#include "compiler/ir/signature.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;
using enum Kind;

/// The kind that a mnemonic, or a part of one, names.
Kind kind_named(std::string_view words) {
  const auto has = [&](std::string_view word) {
    return words.find(word) != std::string_view::npos;
  };
  if (has("long") || has("double") || has("wide")) return kWide;
  return has("object") ? kReference : kSingle;
}

Signature of_call(const Function& function, const Instruction& call) {
  const dex::Symbols& symbols = function.symbols;
  if (call.is(Opcode::kFilledNewArray)) {
    const Kind element = kind_of(symbols[dex::TypeId{call.symbol.id}][1]);
    return {call.kind == kVoid ? kVoid : kReference, std::vector(call.operands.size(), element)};
  }
  dex::ProtoId proto = call.symbol.proto;
  if (call.is(Opcode::kInvokeCustom)) {
    proto = static_cast<dex::ProtoId>(symbols[dex::CallSiteId{call.symbol.id}].values[2].bits);
  } else if (!call.is(Opcode::kInvokePolymorphic)) {
    proto = symbols[dex::MethodId{call.symbol.id}].proto;
  }
  const std::string_view shorty = symbols.shorty(proto);
  // A result that nothing reads is left out.
  Signature signature{call.kind == kVoid ? kVoid : kind_of(shorty[0])};
  if (!call.is(Opcode::kInvokeStatic) && !call.is(Opcode::kInvokeCustom))
    signature.operands.push_back(kReference);
  for (const char type : shorty.substr(1)) signature.operands.push_back(kind_of(type));
  return signature;
}

Signature of_arithmetic(Opcode opcode) {
  const std::string_view name = dex::info(opcode).mnemonic;
  const Kind kind = kind_named(name);
  if (const size_t to = name.find("-to-"); to != std::string_view::npos)
    return {kind_named(name.substr(to)), {kind_named(name.substr(0, to))}};
  if (opcode < Opcode::kAddInt || opcode >= Opcode::kAddIntLit16) return {kind, {kind}};
  return {kind, {kind, in_range(opcode, Opcode::kShlLong, Opcode::kUshrLong) ? kSingle : kind}};
}

Signature of_plain(Opcode opcode) {
  if (in_range(opcode, Opcode::kNegInt, Opcode::kUshrIntLit8)) return of_arithmetic(opcode);
  const Kind kind = kind_named(dex::info(opcode).mnemonic);
  switch (opcode) {
    case Opcode::kMonitorEnter:
    case Opcode::kMonitorExit:
    case Opcode::kCheckCast:
    case Opcode::kFillArrayData: return {kVoid, {kReference}};
    case Opcode::kInstanceOf:
    case Opcode::kArrayLength: return {kSingle, {kReference}};
    case Opcode::kNewArray: return {kReference, {kSingle}};
    case Opcode::kCmplFloat... Opcode::kCmpLong: return {kSingle, {kind, kind}};
    case Opcode::kAget... Opcode::kAgetShort: return {kind, {kReference, kSingle}};
    case Opcode::kAput... Opcode::kAputShort: return {kVoid, {kind, kReference, kSingle}};
    case Opcode::kIget... Opcode::kIgetShort: return {kind, {kReference}};
    case Opcode::kIput... Opcode::kIputShort: return {kVoid, {kind, kReference}};
    case Opcode::kSget... Opcode::kSgetShort: return {kind, {}};
    case Opcode::kSput... Opcode::kSputShort: return {kVoid, {kind}};
    default: return {kReference, {}};  // new-instance, and the constants that are objects.
  }
}

Signature of_test(const Function& function, const Instruction& test) {
  const bool is_equality = (test.opcode - Opcode::kIfEq) % 6 < 2;
  const auto is_reference = [&](ValueId id) {
    return function[function.resolve(id)].kind == kReference;
  };
  const Kind kind =
      is_equality && std::ranges::any_of(test.operands, is_reference) ? kReference : kSingle;
  return {kVoid, std::vector(test.opcode >= Opcode::kIfEqz ? 1 : 2, kind)};
}

}  // namespace

Signature signature_of(const Function& function, const Instruction& instruction) {
  const Kind kind = instruction.kind;
  switch (instruction.op) {
    case Op::kAlias:
    case Op::kConstant: return {kind, {}};
    case Op::kParameter: return {kind_of(function.symbols[instruction.type][0]), {}};
    case Op::kPhi:
      return {kind, std::vector(function.blocks[instruction.block].predecessors.size(), kind)};
    case Op::kMove: return {kind, {kind}};
    case Op::kCaught: return {kReference, {}};
    case Op::kLine:
    case Op::kGoto: return {};
    case Op::kPlain: return of_plain(instruction.opcode);
    case Op::kInvoke: return of_call(function, instruction);
    case Op::kIf: return of_test(function, instruction);
    case Op::kSwitch: return {kVoid, {kSingle}};
    case Op::kExit: break;
  }
  if (instruction.is(Opcode::kThrow)) return {kVoid, {kReference}};
  const Kind returned = kind_of(function.symbols[function.return_type()][0]);
  return {kVoid, std::vector(returned == kVoid ? 0 : 1, returned)};
}

}  // namespace dexlab::ir
