// A method's JVM code, decoded into a list that passes can edit freely: branches name labels, and
// constant pool references are symbols.
#pragma once

#include "formats/dex/model/program.h"

namespace dexlab::classfile {

/// The JVM's opcodes (JVMS chapter 6), under its numbers. Short and wide forms, such as iload_0,
/// bipush, ldc and goto_w, are decoded into the general ones and have no name here.
// clang-format off
enum class Op : uint8_t {
  kNop = 0, kAconstNull,
  kIload = 21, kLload, kFload, kDload, kAload,
  kIaload = 46, kLaload, kFaload, kDaload, kAaload, kBaload, kCaload, kSaload,
  kIstore = 54, kLstore, kFstore, kDstore, kAstore,
  kIastore = 79, kLastore, kFastore, kDastore, kAastore, kBastore, kCastore, kSastore,
  kPop = 87, kPop2, kDup, kDupX1, kDupX2, kDup2, kDup2X1, kDup2X2, kSwap,
  kIadd = 96, kLadd, kFadd, kDadd, kIsub, kLsub, kFsub, kDsub, kImul, kLmul, kFmul, kDmul,
  kIdiv, kLdiv, kFdiv, kDdiv, kIrem, kLrem, kFrem, kDrem, kIneg, kLneg, kFneg, kDneg,
  kIshl = 120, kLshl, kIshr, kLshr, kIushr, kLushr, kIand, kLand, kIor, kLor, kIxor, kLxor,
  kIinc = 132, kI2l, kI2f, kI2d, kL2i, kL2f, kL2d, kF2i, kF2l, kF2d, kD2i, kD2l, kD2f,
  kI2b = 145, kI2c, kI2s, kLcmp, kFcmpl, kFcmpg, kDcmpl, kDcmpg,
  kIfeq = 153, kIfne, kIflt, kIfge, kIfgt, kIfle,
  kIfIcmpeq = 159, kIfIcmpne, kIfIcmplt, kIfIcmpge, kIfIcmpgt, kIfIcmple, kIfAcmpeq, kIfAcmpne,
  kGoto = 167, kJsr, kRet, kSwitch,
  kIreturn = 172, kLreturn, kFreturn, kDreturn, kAreturn, kReturn,
  kGetstatic = 178, kPutstatic, kGetfield, kPutfield,
  kInvokevirtual = 182, kInvokespecial, kInvokestatic, kInvokeinterface, kInvokedynamic,
  kNew = 187, kNewArray,
  kArraylength = 190, kAthrow, kCheckcast, kInstanceof, kMonitorenter, kMonitorexit,
  kMultianewarray = 197, kIfnull, kIfnonnull,

  // Not the JVM's.
  kConstInt = 224, kConstLong, kConstFloat, kConstDouble,
  kConstString, kConstClass, kConstMethodType, kConstMethodHandle, kConstDynamic,
  kLabel, kLine,
};
// clang-format on

constexpr Op operator+(Op op, int distance) {
  return static_cast<Op>(static_cast<int>(op) + distance);
}
constexpr int operator-(Op a, Op b) { return static_cast<int>(a) - static_cast<int>(b); }
constexpr bool in_range(Op op, Op first, Op last) { return op >= first && op <= last; }
constexpr bool is_invoke(Op op) { return in_range(op, Op::kInvokevirtual, Op::kInvokeinterface); }
constexpr bool is_field_access(Op op) { return in_range(op, Op::kGetstatic, Op::kPutfield); }
constexpr bool has_type_operand(Op op) {
  return op == Op::kNew || op == Op::kNewArray || op == Op::kMultianewarray ||
         op == Op::kCheckcast || op == Op::kInstanceof || op == Op::kConstClass;
}

/// Below Body::label_count. Each label that is used is placed once, by a kLabel instruction.
using Label = uint32_t;

struct SwitchCase {
  int32_t key;
  Label target;
};

struct Switch {
  Label default_target;
  /// In rising order of keys.
  std::span<const SwitchCase> cases;
};

struct Dynamic;

/// A loadable constant: an argument of a bootstrap method.
struct Constant {
  /// An int, long, float, double, string, type, method type or method handle...
  dex::Value value;
  /// ...unless this is set, for a dynamic constant.
  const Dynamic* dynamic = nullptr;
  /// For a method handle: whether its holder is an interface.
  bool is_interface = false;
};

/// A dynamic call site or constant. Uses of one constant pool entry share one object.
struct Dynamic {
  dex::StringId name{};
  /// For a call site.
  dex::ProtoId proto{};
  /// For a constant.
  dex::TypeId type{};
  /// A method handle.
  Constant bootstrap;
  std::span<const Constant> arguments;
};

struct Instruction {
  Op op = Op::kNop;
  /// For an invoke or a method handle constant: whether the member's holder is an interface.
  bool is_interface = false;
  /// The slot of a load, store, iinc or ret; the dimensions of multianewarray.
  uint32_t slot = 0;
  union {
    /// Integer constants; IEEE bits; iinc's increment; a line number.
    int64_t number = 0;
    /// A branch's target, or the label that kLabel places.
    Label label;
    dex::StringId string;
    /// For kNewArray, which stands for newarray and anewarray, the type of the array itself.
    dex::TypeId type;
    dex::ProtoId proto;
    dex::FieldId field;
    dex::MethodId method;
    dex::MethodHandleId method_handle;
    const Switch* table;
    const Dynamic* dynamic;
  };
};

struct ExceptionRange {
  Label start;
  Label end;
  Label handler;
  /// kNone catches everything.
  dex::TypeId type;
};

struct LocalVariable {
  Label start;
  Label end;
  uint32_t slot;
  dex::StringId name;
  dex::TypeId type;
  /// The generic type, or kNone.
  dex::StringId signature;
};

struct Body {
  /// Slots, with the parameters first; long and double take two. The stack's depth is not needed.
  uint32_t max_locals = 0;
  uint32_t label_count = 0;
  ArenaVector<Instruction> code;
  /// In order of precedence.
  ArenaVector<ExceptionRange> exception_ranges;
  /// Read only for debug builds.
  ArenaVector<LocalVariable> locals;

  Label new_label() { return label_count++; }
};

}  // namespace dexlab::classfile
