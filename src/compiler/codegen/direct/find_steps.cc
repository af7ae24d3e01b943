#include "compiler/codegen/direct/direct.h"
#include "compiler/codegen/lower/lowering.h"
#include "formats/classfile/method_handles.h"
#include "formats/dex/model/code_size.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;
using Jvm = classfile::Op;

/// Each function that returns false declines the method.
class StepFinder {
 public:
  StepFinder(const Function& function, DeviceClasses& classes, Steps& steps)
      : function_(function),
        symbols_(function.symbols),
        classes_(classes),
        steps_(steps),
        is_debug_(function.options.debug) {
    locals_.fill(kNoStep);
  }

  std::span<Step> run(const classfile::Body& body) {
    if (body.max_locals > locals_.size() ||
        function_.ins > std::min(body.max_locals, kNarrowRegisters))
      return {};
    add_parameters();
    if (is_debug_ && !name_parameters(body)) return {};
    for (const classfile::Instruction& instruction : body.code) {
      if (count_ == kMostSteps || depth_ == stack_.size()) return {};
      if (in_range(instruction.op, Jvm::kIreturn, Jvm::kReturn) || instruction.op == Jvm::kAthrow) {
        // The passes look at dead code too.
        const bool is_last = &instruction == &body.code.end()[body.label_count == 0 ? -1 : -2];
        const bool is_done = is_last && leave(instruction.op) && settle_results();
        return is_done ? std::span(steps_).first(count_) : std::span<Step>();
      }
      if (!translate(instruction)) return {};
    }
    return {};
  }

 private:
  static constexpr uint8_t kNoStep = 0xff;

  /// By the JVM's order of int, long, float, double and reference.
  static Kind kind_at(int variant) {
    return variant == 4 ? Kind::kReference : variant % 2 == 1 ? Kind::kWide : Kind::kSingle;
  }

  /// Begins the next step.
  Step& add(Opcode opcode, Kind kind, int64_t operand = 0, dex::TypeId type = {}) {
    Step& step = steps_[count_];
    step = {.opcode = opcode,
            .kind = kind,
            .last_user = count_,
            .line = line_,
            .type = type,
            .operand = operand};
    ++count_;
    return step;
  }

  /// Pops an operand of the newest step.
  bool take(size_t position, Kind kind) {
    if (depth_ == 0 || steps_[stack_[depth_ - 1]].kind != kind) return false;
    Step& user = steps_[count_ - 1];
    user.operands[position] = stack_[--depth_];
    ++user.operand_count;
    steps_[user.operands[position]].last_user = count_ - 1;
    return true;
  }

  bool push(uint8_t step) {
    stack_[depth_++] = step;
    return true;
  }
  bool push_newest() { return push(count_ - 1); }

  const Step* top() const { return depth_ == 0 ? nullptr : &steps_[stack_[depth_ - 1]]; }

  void add_parameters() {
    uint32_t slot = 0;
    const auto add_parameter = [&](dex::TypeId type, Kind kind) {
      locals_[slot] = count_;
      add(Opcode::kNop, kind, slot, type);
      slot += width(kind);
    };
    if (function_.has_receiver) add_parameter(function_.holder(), Kind::kReference);
    const dex::ProtoId proto = symbols_[function_.method].proto;
    const char* letter = symbols_.shorty(proto).data();
    for (const dex::TypeId type : symbols_.parameters(proto))
      add_parameter(type, kind_of(*++letter));
  }

  /// The only named locals may be parameters that are visible from the first line to the end, and
  /// listed in order.
  bool name_parameters(const classfile::Body& body) {
    if (body.locals.empty()) return true;
    const classfile::Instruction& first = body.code.front();
    const classfile::Instruction& last = body.code.back();
    if (first.op != Jvm::kLabel || last.op != Jvm::kLabel || body.code[1].op != Jvm::kLine)
      return false;
    uint32_t least_slot = 0;
    for (const classfile::LocalVariable& local : body.locals) {
      if (local.slot < least_slot || local.slot >= function_.ins || locals_[local.slot] == kNoStep)
        return false;
      Step& parameter = steps_[locals_[local.slot]];
      if (local.start != first.label || local.end != last.label ||
          parameter.kind != kind_of(symbols_[local.type][0]))
        return false;
      parameter.local = &local;
      least_slot = local.slot + 1;
    }
    return true;
  }

  bool translate(const classfile::Instruction& in) {
    switch (in.op) {
      case Jvm::kNop:
      case Jvm::kLabel: return true;
      case Jvm::kLine:
        // In a debug build, a line without code may need a nop.
        if (std::exchange(line_start_, count_) == count_ && is_debug_) return false;
        line_ = in.number;
        return true;
      case Jvm::kIload... Jvm::kAload: {
        const uint8_t value = locals_[in.slot];
        return value != kNoStep && steps_[value].kind == kind_at(in.op - Jvm::kIload) &&
               push(value);
      }
      case Jvm::kIstore... Jvm::kAstore:
        if (is_debug_ || top() == nullptr || top()->kind != kind_at(in.op - Jvm::kIstore))
          return false;
        locals_[in.slot] = stack_[--depth_];
        return true;
      case Jvm::kDup:
        return top() != nullptr && top()->kind != Kind::kWide && push(stack_[depth_ - 1]);
      case Jvm::kPop:
      case Jvm::kPop2:
        if (top() == nullptr || (top()->kind == Kind::kWide) != (in.op == Jvm::kPop2)) return false;
        --depth_;
        return true;
      case Jvm::kAconstNull: return constant(Kind::kReference, 0);
      case Jvm::kConstInt:
      case Jvm::kConstFloat: return constant(Kind::kSingle, static_cast<int32_t>(in.number));
      case Jvm::kConstLong:
      case Jvm::kConstDouble: return constant(Kind::kWide, in.number);
      case Jvm::kConstString:
        return load(Opcode::kConstString, raw(in.string), symbols_.common().string);
      case Jvm::kConstClass: return load(Opcode::kConstClass, raw(in.type), {});
      case Jvm::kGetstatic... Jvm::kPutfield: return access_field(in);
      case Jvm::kInvokevirtual... Jvm::kInvokeinterface: return call(in);
      case Jvm::kNew:
        add(Opcode::kNewInstance, Kind::kReference, raw(in.type), in.type);
        return (is_debug_ || in.type != function_.library.string_builder) && push_newest();
      case Jvm::kCheckcast: return cast(in.type);
      case Jvm::kInstanceof:
        if (top() == nullptr || top()->is_constant) return false;
        add(Opcode::kInstanceOf, Kind::kSingle, raw(in.type));
        return take(0, Kind::kReference) && push_newest();
      default: return false;
    }
  }

  /// The passes would share a constant that is loaded twice.
  bool constant(Kind kind, int64_t bits) {
    return load(dex::constant_opcode(kind == Kind::kWide, bits), bits, {}, kind);
  }

  bool load(Opcode opcode, int64_t operand, dex::TypeId type, Kind kind = Kind::kReference) {
    for (const Step& earlier : std::span(steps_).first(count_)) {
      if (earlier.opcode == opcode && earlier.operand == operand) return false;
    }
    add(opcode, kind, operand, type).is_constant = !dex::info(opcode).can_throw();
    return push_newest();
  }

  bool cast(dex::TypeId type) {
    if (top() == nullptr || top()->kind != Kind::kReference || top()->is_constant) return false;
    if (!is_debug_ && (top()->type == type || type == symbols_.common().object)) return true;
    add(Opcode::kCheckCast, Kind::kReference, raw(type), type);
    return take(0, Kind::kReference) && push_newest();
  }

  /// Whether the passes might reuse an earlier access: no call has come since.
  bool was_accessed(dex::FieldId field) const {
    for (size_t i = count_; i-- != 0 && steps_[i].opcode < Opcode::kInvokeVirtual;) {
      if (steps_[i].opcode >= Opcode::kIget && steps_[i].operand == raw(field)) return true;
    }
    return false;
  }

  /// Whether the top of the stack needs no narrowing to the type with this letter.
  bool top_fits(char letter) const {
    if (letter != 'Z' && letter != 'B' && letter != 'C' && letter != 'S') return true;
    if (top() == nullptr) return false;
    if (top()->is_constant) return top()->operand == 0 || top()->operand == 1;
    return top()->opcode == Opcode::kInstanceOf ||
           (top()->type != dex::TypeId::kNone && symbols_[top()->type][0] == letter);
  }

  bool access_field(const classfile::Instruction& in) {
    const dex::TypeId type = symbols_[in.field].type;
    const char letter = symbols_[type][0];
    const bool is_static = in.op <= Jvm::kPutstatic;
    const Opcode get = (is_static ? Opcode::kSget : Opcode::kIget) + access_variant(letter);
    if (in.op == Jvm::kGetstatic || in.op == Jvm::kGetfield) {
      if (!is_debug_ && was_accessed(in.field) && function_.own_members.has_plain(in.field))
        return false;
      add(get, kind_of(letter), raw(in.field), type);
      return (is_static || take(0, Kind::kReference)) && push_newest();
    }
    if (letter == 'Z' && !top_fits(letter)) return false;
    add(get + (Opcode::kIput - Opcode::kIget), Kind::kVoid, raw(in.field));
    return take(0, kind_of(letter)) && (is_static || take(1, Kind::kReference));
  }

  Opcode opcode_for(const classfile::Instruction& call, const dex::MethodRef& callee) const {
    if (call.op == Jvm::kInvokevirtual) return Opcode::kInvokeVirtual;
    if (call.op == Jvm::kInvokestatic) return Opcode::kInvokeStatic;
    if (call.op == Jvm::kInvokeinterface) return Opcode::kInvokeInterface;
    return callee.name == symbols_.common().init || function_.own_members.has_private(call.method)
               ? Opcode::kInvokeDirect
               : Opcode::kInvokeSuper;
  }

  bool call(const classfile::Instruction& in) {
    const dex::MethodRef& callee = symbols_[in.method];
    const std::string_view shorty = symbols_.shorty(callee.proto);
    const size_t receivers = in.op == Jvm::kInvokestatic ? 0 : 1;
    if (in.method == function_.method ||
        receivers + dex::parameter_words(shorty) > kMostListedRegisters ||
        (in.op == Jvm::kInvokevirtual &&
         !classfile::polymorphic_descriptor(callee, symbols_).empty())) {
      return false;
    }
    Step& step = add(opcode_for(in, callee), kind_of(shorty[0]), raw(in.method),
                     symbols_[callee.proto].return_type);
    for (size_t i = shorty.size() - 1; i != 0; --i) {
      if (!take(receivers + i - 1, kind_of(shorty[i]))) return false;
    }
    if (receivers != 0 && !take(0, Kind::kReference)) return false;
    if (in.op == Jvm::kInvokeinterface && Target(function_).avoids_interface_calls_to_object()) {
      if (const dex::MethodId inherited = method_of_object(symbols_, in.method);
          inherited != dex::MethodId::kNone) {
        step.opcode = Opcode::kInvokeVirtual;
        step.operand = raw(inherited);
      }
    }
    if (step.kind == Kind::kVoid) return true;
    const bool gives_operand = function_.library.returns_first_operand(callee, symbols_) &&
                               step.kind == Kind::kReference && step.operand_count != 0 &&
                               steps_[step.operands[0]].kind == Kind::kReference;
    return gives_operand ? push(step.operands[0]) : push_newest();
  }

  bool leave(Jvm op) {
    if (op == Jvm::kAthrow) {
      add(Opcode::kThrow, Kind::kVoid);
      return take(0, Kind::kReference);
    }
    const char letter = symbols_.shorty(symbols_[function_.method].proto)[0];
    const Kind kind = op == Jvm::kReturn ? Kind::kVoid : kind_at(op - Jvm::kIreturn);
    if (kind != kind_of(letter) || !top_fits(letter)) return false;
    const Step& exit = add(Opcode::kReturnVoid + dex::raw(kind), Kind::kVoid);
    if (kind == Kind::kVoid) return true;
    return take(0, kind) && (kind != Kind::kReference || needs_no_cast(steps_[exit.operands[0]]));
  }

  bool needs_no_cast(const Step& returned) const {
    const bool names_its_class = returned.opcode == Opcode::kCheckCast ||
                                 returned.opcode == Opcode::kNewInstance ||
                                 returned.opcode == Opcode::kConstClass;
    return returned.is_constant || names_its_class ||
           !Target(function_).avoids_returning_absent_classes() ||
           is_safe_to_return(function_, classes_, returned.type);
  }

  /// Drops the results of calls that nothing reads.
  bool settle_results() {
    const bool knows_levels = classes_.knows_levels();
    for (size_t i = 0; i < count_; ++i) {
      Step& step = steps_[i];
      if (knows_levels && step.kind == Kind::kReference && step.type != dex::TypeId::kNone &&
          classes_.is_known_newer(step.type, function_.options.min_api)) {
        return false;
      }
      if (step.local != nullptr) step.last_user = Step::kNever;
      if (step.last_user != i) continue;
      if (step.is_constant || step.opcode == Opcode::kConstString) return false;
      if (step.opcode >= Opcode::kInvokeVirtual) step.kind = Kind::kVoid;
    }
    if (keeps_receiver(function_)) steps_[0].last_user = Step::kNever;
    return true;
  }

  const Function& function_;
  dex::Symbols& symbols_;
  DeviceClasses& classes_;
  Steps& steps_;
  const bool is_debug_;
  uint8_t count_ = 0;
  uint32_t line_ = kNone;
  /// The first step of that line.
  uint8_t line_start_ = kNoStep;
  /// Of steps. A long or a double takes one place on the stack.
  std::array<uint8_t, 32> locals_;
  std::array<uint8_t, 32> stack_;
  size_t depth_ = 0;
};

}  // namespace

std::span<Step> find_steps(const Function& function, const classfile::Body& body,
                           DeviceClasses& classes, Steps& room) {
  // Such a constructor has a work-around of its own.
  if (function.symbols.shorty(function.symbols[function.method].proto) == "VDDL") return {};
  return StepFinder(function, classes, room).run(body);
}

}  // namespace dexlab::codegen
