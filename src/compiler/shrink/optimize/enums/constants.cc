#include "compiler/shrink/optimize/enums/constants.h"

#include "compiler/ir/packed_graph.h"
#include "compiler/shrink/optimize/methods/edits.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using ir::Instruction;
using ir::Op;

constexpr int kLongestChain = 4;

/// Null unless the class is an enum with an initialiser that can be read.
const MethodFacts* initialiser_of(const ClassFacts& cls) {
  const MethodFacts* first = cls.initialisers.empty() ? nullptr : cls.initialisers[0];
  return cls.own->cls->is(dex::kAccEnum) && first != nullptr && first->holder == cls.own &&
                 first->code != nullptr && !first->code->is_debug
             ? first
             : nullptr;
}

/// Nothing unless it is a constant.
Value constant_value(const Instruction& in) {
  if (in.op == Op::kConstant) return Value::number(in.literal);
  return in.is(Opcode::kConstString) ? Value::string(dex::StringId{in.symbol.id}) : Value();
}

class EnumReader {
 public:
  EnumReader(const World& world, ClassFacts& cls)
      : world_(world), symbols_(world.symbols), type_(cls.own->type()), result_{&cls} {}

  std::optional<PlainEnum> run(const Code& initialiser) {
    graph_ = ir::unpack(initialiser.packed, arena_);
    if (graph_.blocks.size() != 1) return std::nullopt;
    for (ValueId id = 0; id < graph_.values.size(); ++id) {
      if (!step(id)) return std::nullopt;
    }
    const auto has_value = [&](const classfile::Field& field) {
      return !field.is(dex::kAccStatic) || field.id == result_.all_constants ||
             result_.ordinals.contains(field.id);
    };
    if (array_ == ir::kNone || stored_ != std::ssize(result_.constants) ||
        constant_value(graph_.values[graph_.values[array_].operands[0]]) !=
            Value::number(stored_) ||
        !std::ranges::all_of(result_.facts->own->cls->fields, has_value))
      return std::nullopt;
    return std::move(result_);
  }

 private:
  bool is_own(dex::FieldId field) const {
    return world_[field] != nullptr && symbols_[field].holder == type_;
  }

  bool step(ValueId id) {
    const Instruction& in = graph_.values[id];
    switch (in.opcode) {
      case Opcode::kNewInstance: return type_of(in) == type_;
      case Opcode::kInvokeDirect: return make_constant(in);
      case Opcode::kNewArray:
        return world_.trace.class_of(type_of(in)) == type_ &&
               std::exchange(array_, id) == ir::kNone;
      case Opcode::kSgetObject:
        return result_.ordinals.contains(field_of(in)) &&
               objects_.emplace(id, result_.ordinals[field_of(in)]).second;
      case Opcode::kAputObject:
        return in.operands[1] == array_ && objects_.contains(in.operands[0]) &&
               objects_[in.operands[0]] == stored_ &&
               constant_value(graph_.values[in.operands[2]]) == Value::number(stored_++);
      case Opcode::kSputObject:
        if (!is_own(field_of(in))) return false;
        if (in.operands[0] == array_)
          return std::exchange(result_.all_constants, field_of(in)) == dex::FieldId::kNone;
        return objects_.contains(in.operands[0]) && symbols_[field_of(in)].type == type_ &&
               result_.ordinals.emplace(field_of(in), objects_[in.operands[0]]).second;
      default: return in.is(Opcode::kReturnVoid) || !constant_value(in).is_nothing();
    }
  }

  bool make_constant(const Instruction& call) {
    std::vector<Value> operands;
    for (const ValueId each : call.operands)
      operands.push_back(constant_value(graph_.values[each]));
    EnumConstant& made = result_.constants.emplace_back();
    return graph_.values[call.operands[0]].is(Opcode::kNewInstance) &&
           construct(method_of(call), operands, made, 0) &&
           made.ordinal == std::ssize(result_.constants) - 1 &&
           objects_.emplace(call.operands[0], made.ordinal).second;
  }

  /// The first of the operands stands for the object.
  bool construct(dex::MethodId constructor, std::vector<Value> values, EnumConstant& made,
                 int depth) {
    if (!std::ranges::all_of(std::span(values).subspan(1), &Value::is_constant)) return false;
    if (constructor == symbols_.method("Ljava/lang/Enum;", "<init>", "(Ljava/lang/String;I)V")) {
      made.name = static_cast<dex::StringId>(values[1].bits);
      made.ordinal = static_cast<int32_t>(values[2].bits);
      return values[1].kind == Value::Kind::kString;
    }
    const MethodFacts* own = world_[constructor];
    if (own == nullptr || own->code == nullptr || own->is_pinned || depth == kLongestChain ||
        own->holder->type() != type_ || symbols_[constructor].name != symbols_.common().init)
      return false;
    const ir::FrozenGraph graph = ir::unpack(own->code->packed, arena_);
    if (graph.blocks.size() != 1) return false;
    for (const Instruction& in : graph.values.subspan(values.size())) {
      values.push_back(constant_value(in));
      std::vector<Value> operands;
      for (const ValueId each : in.operands) operands.push_back(values[each]);
      if (in.is(Opcode::kInvokeDirect) && in.operands[0] == 0) {
        if (!construct(method_of(in), operands, made, depth + 1)) return false;
      } else if (is_field_write(in) && !is_static_access(in)) {
        if (in.operands[1] != 0 || !is_own(field_of(in)) || !operands[0].is_constant())
          return false;
        made.fields[field_of(in)] = operands[0];
      } else if (!values.back().is_constant() && !in.is(Opcode::kReturnVoid)) {
        return false;
      }
    }
    return true;
  }

  const World& world_;
  dex::Symbols& symbols_;
  const dex::TypeId type_;
  PlainEnum result_;
  Arena arena_;
  ir::FrozenGraph graph_{};
  /// The ordinals of the values that are constants of the enum.
  std::map<ValueId, int32_t> objects_;
  ValueId array_ = ir::kNone;
  int32_t stored_ = 0;
};

}  // namespace

/// Each constant is made with its name and ordinal as the first arguments.
Ordinals read_ordinals(const World& world) {
  Ordinals ordinals;
  ir::Function& function = world.program.function_of(0);
  for (const ClassFacts& cls : world.classes) {
    const MethodFacts* initialiser = initialiser_of(cls);
    if (initialiser == nullptr) continue;
    initialiser->code->load(*initialiser->method, function);
    std::map<ValueId, int64_t> made;
    for (const Instruction& in : function.values) {
      if (in.is(Opcode::kInvokeDirect) && in.operands.size() >= 3 &&
          function.constant(in.operands[2]) &&
          world.symbols[method_of(in)].name == world.symbols.common().init) {
        made[in.operands[0]] = *function.constant(in.operands[2]);
      } else if (in.is(Opcode::kSputObject) && made.contains(in.operands[0]) &&
                 world[field_of(in)] != nullptr && world[field_of(in)]->field->is(dex::kAccEnum)) {
        ordinals[field_of(in)] = static_cast<int32_t>(made[in.operands[0]]);
      }
    }
  }
  return ordinals;
}

std::optional<PlainEnum> read_plain_enum(const World& world, ClassFacts& cls) {
  const MethodFacts* initialiser = initialiser_of(cls);
  if (initialiser == nullptr || cls.initialisers.size() != 1 || cls.subtypes.size() != 1)
    return std::nullopt;
  return EnumReader(world, cls).run(*initialiser->code);
}

}  // namespace dexlab::shrink
