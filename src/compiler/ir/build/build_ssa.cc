// Translates each JVM instruction to the DEX instruction that does the same.
#include "compiler/ir/build/array_initializer.h"
#include "compiler/ir/build/call_translator.h"
#include "formats/classfile/control_flow.h"
#include "formats/classfile/method_handles.h"
#include "support/error.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;
using Jvm = classfile::Op;
using enum Kind;

/// By the JVM's order of int, long, float, double and reference.
constexpr std::array<Kind, 8> kKinds = {kSingle,    kWide,   kSingle, kWide,
                                        kReference, kSingle, kSingle, kSingle};

/// The element types of iaload to saload. infer_types finds the arrays of booleans among the bytes.
constexpr std::string_view kArrayElements = "IJFDLBCS";

class Translator {
 public:
  Translator(Function& function, const classfile::Body& body, uint32_t lock_slot,
             CallSites& call_sites)
      : function_(function),
        symbols_(function.symbols),
        code_(body.code.span()),
        lock_slot_(lock_slot),
        graph_(function, body, lock_slot),
        builder_(function, graph_),
        calls_(function, builder_, call_sites) {}

  void run() {
    for (const uint32_t index : graph_.reverse_postorder) {
      block_ = &graph_.blocks[index];
      builder_.begin_block(index);
      Jvm last = Jvm::kNop;
      for (position_ = block_->first; position_ < block_->end && falls_through(last); ++position_) {
        builder_.set_position(position_);
        last = code_[position_].op;
        translate(code_[position_]);
      }
      if (!falls_through(last) || is_conditional(last)) continue;
      if (block_->successors.empty()) fail("control falls off the end of the code");
      builder_.jump(block_->successors[0]);
    }
    builder_.finish();
  }

 private:
  void push(Opcode opcode, Kind kind, std::initializer_list<ValueId> operands, uint32_t symbol = 0,
            dex::TypeId type = {}) {
    builder_.push(builder_.emit({.opcode = opcode, .kind = kind, .symbol = {symbol}, .type = type},
                                operands));
  }

  void translate(const classfile::Instruction& in) {
    const Jvm op = in.op;
    switch (op) {
      case Jvm::kNop:
      case Jvm::kLabel: return;
      case Jvm::kLine:
        if (function_.options.debug) builder_.append({.op = Op::kLine});
        return;
      case Jvm::kIload... Jvm::kAload:
        return builder_.push(builder_.load(in.slot, kKinds[op - Jvm::kIload]));
      case Jvm::kIstore... Jvm::kAstore:
        return builder_.store(in.slot, builder_.pop(kKinds[op - Jvm::kIstore]));
      case Jvm::kIinc: return increment(in);
      case Jvm::kAconstNull: return builder_.push(builder_.constant(kReference, 0));
      case Jvm::kConstInt... Jvm::kConstDynamic: return constant(in);
      case Jvm::kIaload... Jvm::kSaload: return load_element(kArrayElements[op - Jvm::kIaload]);
      case Jvm::kIastore... Jvm::kSastore: return store_element(kArrayElements[op - Jvm::kIastore]);
      case Jvm::kPop... Jvm::kSwap: return shuffle(op);
      case Jvm::kIadd... Jvm::kLxor: return arithmetic(op);
      case Jvm::kI2l... Jvm::kI2s: return convert(op - Jvm::kI2l);
      case Jvm::kLcmp: return binary(Opcode::kCmpLong, kSingle, kWide, kWide);
      case Jvm::kFcmpl... Jvm::kDcmpg: {
        const Kind kind = op >= Jvm::kDcmpl ? kWide : kSingle;
        return binary(Opcode::kCmplFloat + (op - Jvm::kFcmpl), kSingle, kind, kind);
      }
      case Jvm::kIfeq... Jvm::kIfle: return branch(Opcode::kIfEqz + (op - Jvm::kIfeq), kSingle);
      case Jvm::kIfIcmpeq... Jvm::kIfIcmple:
        return branch(Opcode::kIfEq + (op - Jvm::kIfIcmpeq), kSingle);
      case Jvm::kIfAcmpeq... Jvm::kIfAcmpne:
        return branch(Opcode::kIfEq + (op - Jvm::kIfAcmpeq), kReference);
      case Jvm::kIfnull... Jvm::kIfnonnull:
        return branch(Opcode::kIfEqz + (op - Jvm::kIfnull), kReference);
      case Jvm::kGoto: return builder_.jump(block_->successors[0]);
      case Jvm::kSwitch: return dispatch(*in.table);
      case Jvm::kIreturn... Jvm::kReturn: return leave(op);
      case Jvm::kGetstatic... Jvm::kPutfield: return access_field(in);
      case Jvm::kInvokevirtual... Jvm::kInvokeinterface: return calls_.invoke(in);
      case Jvm::kInvokedynamic: return calls_.invoke_dynamic(*in.dynamic);
      case Jvm::kNew:
        if (in.type == symbols_.common().string) function_.contents |= kNewStrings;
        if (in.type == function_.library.string_builder) function_.contents |= kNewStringBuilders;
        return push(Opcode::kNewInstance, kReference, {}, raw(in.type), in.type);
      case Jvm::kNewArray: return new_array(in.type);
      case Jvm::kMultianewarray:
        return in.slot == 1 ? new_array(in.type) : calls_.new_multi_array(in.type, in.slot);
      case Jvm::kArraylength:
        return push(Opcode::kArrayLength, kSingle, {builder_.pop(kReference)});
      case Jvm::kCheckcast: return builder_.push(builder_.cast(builder_.pop(kReference), in.type));
      case Jvm::kInstanceof:
        function_.contents |= kInstanceTests;
        return push(Opcode::kInstanceOf, kSingle, {builder_.pop(kReference)}, raw(in.type));
      case Jvm::kAthrow:
        builder_.emit({.op = Op::kExit, .opcode = Opcode::kThrow}, {builder_.pop(kReference)});
        return;
      case Jvm::kMonitorenter... Jvm::kMonitorexit:
        function_.contents |= kMonitors;
        builder_.emit({.opcode = Opcode::kMonitorEnter + (op - Jvm::kMonitorenter)},
                      {builder_.pop(kReference)});
        return;
      default: fail("opcode {} cannot be compiled", dex::raw(op));
    }
  }

  void constant(const classfile::Instruction& in) {
    switch (in.op) {
      case Jvm::kConstInt:
      case Jvm::kConstFloat:
        return builder_.push(builder_.append({.op = Op::kConstant,
                                              .kind = kSingle,
                                              .is_float = in.op == Jvm::kConstFloat,
                                              .literal = static_cast<int32_t>(in.number)}));
      case Jvm::kConstLong:
      case Jvm::kConstDouble: return builder_.push(builder_.constant(kWide, in.number));
      case Jvm::kConstString:
        return push(Opcode::kConstString, kReference, {}, raw(in.string), symbols_.common().string);
      case Jvm::kConstClass: return push(Opcode::kConstClass, kReference, {}, raw(in.type));
      case Jvm::kConstDynamic:
        fail("DEX has no dynamic constants, and '{}' is not desugared", symbols_[in.dynamic->name]);
      default:
        if (function_.options.min_api < classfile::kHandleConstantsApi)
          fail("a method handle or method type constant needs --min-api 28");
        if (in.op == Jvm::kConstMethodType)
          return push(Opcode::kConstMethodType, kReference, {}, raw(in.proto));
        return push(Opcode::kConstMethodHandle, kReference, {}, raw(in.method_handle));
    }
  }

  void increment(const classfile::Instruction& in) {
    function_.contents |= kArithmetic;
    const ValueId old = builder_.load(in.slot, kSingle);
    builder_.release_variable(in.slot, kSingle);
    builder_.store(in.slot, builder_.emit({.opcode = Opcode::kAddInt, .kind = kSingle},
                                          {old, builder_.constant(kSingle, in.number)}));
  }

  void shuffle(Jvm op) {
    if (op <= Jvm::kPop2) {
      builder_.drop(op == Jvm::kPop ? 1 : 2);
    } else if (op == Jvm::kSwap) {
      builder_.duplicate(1, 1);
      builder_.drop(1);
    } else {
      builder_.duplicate(1 + ((op - Jvm::kDup) / 3), (op - Jvm::kDup) % 3);
    }
  }

  void binary(Opcode opcode, Kind result, Kind left, Kind right) {
    const ValueId second = builder_.pop(right);
    push(opcode, result, {builder_.pop(left), second});
  }

  /// The JVM lists each operation for all types, and DEX each type with all its operations.
  void arithmetic(Jvm op) {
    constexpr std::array kAdd = {Opcode::kAddInt, Opcode::kAddLong, Opcode::kAddFloat,
                                 Opcode::kAddDouble};
    constexpr std::array kNegate = {Opcode::kNegInt, Opcode::kNegLong, Opcode::kNegFloat,
                                    Opcode::kNegDouble};
    const int type = (op - Jvm::kIadd) % (op >= Jvm::kIshl ? 2 : 4);
    const Kind kind = kKinds[type];
    function_.contents |= kArithmetic;
    if (op < Jvm::kIneg) {
      binary(kAdd[type] + ((op - Jvm::kIadd) / 4), kind, kind, kind);
    } else if (op < Jvm::kIshl) {
      push(kNegate[type], kind, {builder_.pop(kind)});
    } else if (op < Jvm::kIand) {
      binary(kAdd[type] + (Opcode::kShlInt - Opcode::kAddInt) + ((op - Jvm::kIshl) / 2), kind, kind,
             kSingle);
    } else {
      binary(kAdd[type] + (Opcode::kAndInt - Opcode::kAddInt) + ((op - Jvm::kIand) / 2), kind, kind,
             kind);
    }
  }

  /// Both list the conversions in one order.
  void convert(int index) {
    constexpr std::string_view kFrom = "IIIJJJFFFDDDIII";
    constexpr std::string_view kTo = "JFDIFDIJDIJFBCS";
    push(Opcode::kIntToLong + index, kind_of(kTo[index]), {builder_.pop(kind_of(kFrom[index]))});
  }

  void load_element(char type) {
    if (type == 'B') function_.contents |= kByteElements;
    binary(Opcode::kAget + access_variant(type), kind_of(type), kReference, kSingle);
  }

  void store_element(char type) {
    if (type == 'B') function_.contents |= kByteElements;
    const ValueId value = builder_.pop(kind_of(type));
    const ValueId index = builder_.pop(kSingle);
    builder_.emit({.opcode = Opcode::kAput + access_variant(type)},
                  {value, builder_.pop(kReference), index});
  }

  void access_field(const classfile::Instruction& in) {
    const dex::TypeId type = symbols_[in.field].type;
    const Kind kind = kind_of(symbols_[type][0]);
    const int variant = access_variant(symbols_[type][0]);
    const uint32_t field = raw(in.field);
    if (symbols_[type][0] == 'Z' && (in.op == Jvm::kPutstatic || in.op == Jvm::kPutfield))
      function_.contents |= kBooleanStores;
    if (in.op == Jvm::kGetstatic) {
      push(Opcode::kSget + variant, kind, {}, field, type);
    } else if (in.op == Jvm::kGetfield) {
      push(Opcode::kIget + variant, kind, {builder_.pop(kReference)}, field, type);
    } else if (in.op == Jvm::kPutstatic) {
      builder_.emit({.opcode = Opcode::kSput + variant, .symbol = {field}}, {builder_.pop(kind)});
    } else {
      builder_.emit({.opcode = Opcode::kIput + variant, .symbol = {field}},
                    {builder_.pop(kind), builder_.pop(kReference)});
    }
  }

  void new_array(dex::TypeId type) {
    const ValueId length = builder_.pop(kSingle);
    const ValueId array = builder_.emit(
        {.opcode = Opcode::kNewArray, .kind = kReference, .symbol = {raw(type)}, .type = type},
        {length});
    builder_.push(array);
    if (function_[length].op != Op::kConstant) return;
    function_.contents |= kNewArrays;
    // Code generation has a shorter form for a few ints.
    constexpr int64_t kFewInts = 5;
    if (!function_.options.debug && block_->catches.empty() && symbols_[type] == "[I" &&
        function_[length].literal <= kFewInts) {
      return;
    }
    const std::span<const classfile::Instruction> rest =
        code_.subspan(position_ + 1, block_->end - position_ - 1);
    const ArrayInitializer initializer = match_array_initializer(
        rest, symbols_[type][1], function_[length].literal, function_.arena);
    if (initializer.data == nullptr) return;
    builder_.emit({.opcode = Opcode::kFillArrayData, .data = initializer.data}, {array});
    position_ += initializer.instructions;
  }

  void branch(Opcode test, Kind kind) {
    const ValueId last = builder_.pop(kind);
    if (test >= Opcode::kIfEqz) {
      builder_.branch({.op = Op::kIf, .opcode = test}, {last}, block_->successors.span());
    } else {
      builder_.branch({.op = Op::kIf, .opcode = test}, {builder_.pop(kind), last},
                      block_->successors.span());
    }
  }

  void dispatch(const classfile::Switch& table) {
    const ValueId key = builder_.pop(kSingle);
    const uint32_t otherwise = block_->successors[0];
    ArenaVector<int32_t> keys;
    ArenaVector<uint32_t> targets;
    targets.push_back(function_.arena, otherwise);
    for (size_t i = 0; i < table.cases.size(); ++i) {
      if (block_->successors[i + 1] == otherwise) continue;
      keys.push_back(function_.arena, table.cases[i].key);
      targets.push_back(function_.arena, block_->successors[i + 1]);
    }
    if (keys.empty()) return builder_.jump(otherwise);
    function_.contents |= kSwitches;
    builder_.branch({.op = Op::kSwitch, .keys = keys.data()}, {key}, targets.span());
  }

  void leave(Jvm op) {
    const Kind kind = op == Jvm::kReturn ? kVoid : kKinds[op - Jvm::kIreturn];
    if (kind != kind_of(symbols_[function_.return_type()][0]))
      fail("a return does not fit the method's type");
    if (lock_slot_ != kNone) {
      builder_.append({.opcode = Opcode::kMonitorExit,
                       .operands = function_.arena.list({builder_.load(lock_slot_, kReference)})});
    }
    const Instruction exit{.op = Op::kExit, .opcode = Opcode::kReturnVoid + dex::raw(kind)};
    if (kind == kVoid) {
      builder_.emit(exit);
    } else {
      builder_.emit(exit, {builder_.pop(kind)});
    }
  }

  Function& function_;
  dex::Symbols& symbols_;
  const std::span<const classfile::Instruction> code_;
  const uint32_t lock_slot_;
  const SourceGraph graph_;
  SsaBuilder builder_;
  CallTranslator calls_;
  const SourceBlock* block_ = nullptr;
  uint32_t position_ = 0;
};

}  // namespace

void build_ssa(Function& function, const classfile::Body& body, uint32_t lock_slot,
               CallSites& call_sites) {
  Translator(function, body, lock_slot, call_sites).run();
}

}  // namespace dexlab::ir
