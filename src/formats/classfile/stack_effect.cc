#include "formats/classfile/stack_effect.h"

#include "formats/dex/model/descriptors.h"

namespace dexlab::classfile {
namespace {

uint32_t words_of(char type) {
  if (type == 'V') return 0;
  return dex::is_wide(type) ? 2 : 1;
}

/// Families of opcodes go through int, long, float and double, and then types of one word.
uint32_t words_of(Op op, Op int_variant) {
  return op - int_variant == 1 || op - int_variant == 3 ? 2 : 1;
}

StackEffect of_call(std::string_view shorty, bool has_receiver) {
  return {dex::parameter_words(shorty) + (has_receiver ? 1 : 0), words_of(shorty[0])};
}

StackEffect of_arithmetic(Op op) {
  // Here the variants of one word and of two alternate.
  const uint32_t words = 1 + ((op - Op::kIadd) % 2);
  if (in_range(op, Op::kIneg, Op::kDneg)) return {words, words};
  if (in_range(op, Op::kIshl, Op::kLushr)) return {words + 1, words};
  return {2 * words, words};
}

StackEffect of_conversion(Op op) {
  constexpr std::string_view kFrom = "IIIJJJFFFDDDIII";
  constexpr std::string_view kTo = "JFDIFDIJDIJFIII";
  return {words_of(kFrom[op - Op::kI2l]), words_of(kTo[op - Op::kI2l])};
}

}  // namespace

StackEffect stack_effect(const Instruction& instruction, const dex::Symbols& symbols) {
  const Op op = instruction.op;
  if (in_range(op, Op::kIload, Op::kAload)) return {0, words_of(op, Op::kIload)};
  if (in_range(op, Op::kIaload, Op::kSaload)) return {2, words_of(op, Op::kIaload)};
  if (in_range(op, Op::kIstore, Op::kAstore)) return {words_of(op, Op::kIstore), 0};
  if (in_range(op, Op::kIastore, Op::kSastore)) return {2 + words_of(op, Op::kIastore), 0};
  if (in_range(op, Op::kIadd, Op::kLxor)) return of_arithmetic(op);
  if (in_range(op, Op::kI2l, Op::kI2s)) return of_conversion(op);
  if (in_range(op, Op::kIfeq, Op::kIfle)) return {1, 0};
  if (in_range(op, Op::kIfIcmpeq, Op::kIfAcmpne)) return {2, 0};
  if (in_range(op, Op::kIreturn, Op::kAreturn)) return {words_of(op, Op::kIreturn), 0};
  if (in_range(op, Op::kConstInt, Op::kConstMethodHandle)) return {0, words_of(op, Op::kConstInt)};
  if (in_range(op, Op::kInvokevirtual, Op::kInvokeinterface)) {
    return of_call(symbols.shorty(symbols[instruction.method].proto), op != Op::kInvokestatic);
  }
  const auto field_words = [&] { return words_of(symbols[symbols[instruction.field].type][0]); };
  switch (op) {
    case Op::kAconstNull:
    case Op::kJsr:
    case Op::kNew: return {0, 1};
    case Op::kPop:
    case Op::kSwitch:
    case Op::kAthrow:
    case Op::kMonitorenter:
    case Op::kMonitorexit:
    case Op::kIfnull:
    case Op::kIfnonnull: return {1, 0};
    case Op::kNewArray:
    case Op::kArraylength:
    case Op::kCheckcast:
    case Op::kInstanceof: return {1, 1};
    case Op::kPop2: return {2, 0};
    case Op::kDup: return {1, 2};
    case Op::kDupX1: return {2, 3};
    case Op::kDupX2: return {3, 4};
    case Op::kDup2: return {2, 4};
    case Op::kDup2X1: return {3, 5};
    case Op::kDup2X2: return {4, 6};
    case Op::kSwap: return {2, 2};
    case Op::kFcmpl:
    case Op::kFcmpg: return {2, 1};
    case Op::kLcmp:
    case Op::kDcmpl:
    case Op::kDcmpg: return {4, 1};
    case Op::kGetstatic: return {0, field_words()};
    case Op::kPutstatic: return {field_words(), 0};
    case Op::kGetfield: return {1, field_words()};
    case Op::kPutfield: return {1 + field_words(), 0};
    case Op::kInvokedynamic: return of_call(symbols.shorty(instruction.dynamic->proto), false);
    case Op::kConstDynamic: return {0, words_of(symbols[instruction.dynamic->type][0])};
    case Op::kMultianewarray: return {instruction.slot, 1};
    default: return {0, 0};
  }
}

}  // namespace dexlab::classfile
