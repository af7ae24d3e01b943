#include "compiler/shrink/optimize/methods/value_walk.h"

#include "compiler/ir/dominators.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::kNone;
using ir::Op;

/// How far back needs_initialising() looks, so that its time stays bounded.
constexpr size_t kMostEarlierUses = 24;

std::optional<Item> initialising_use(const Instruction& in) {
  if (in.is(Opcode::kInvokeStatic)) return Item::of(method_of(in));
  if (in.is(Opcode::kNewInstance)) return Item::of(type_of(in));
  return is_static_access(in) ? std::optional(Item::of(field_of(in))) : std::nullopt;
}

}  // namespace

ValueId ValueWalk::checked_by(const Instruction& in) const {
  if (in.is(Opcode::kInvokeStatic) &&
      (context_.known.traits_of(method_of(in)) & kChecksNull) != 0) {
    return function_.resolve(in.operands[0]);
  }
  return dereferenced_operand(function_, in);
}

std::span<ValueWalk::Node> ValueWalk::make_tree() {
  Arena& arena = function_.arena;
  const std::span<Node> nodes = arena.array<Node>(function_.blocks.size());
  const auto list_instructions = [&](BlockId id) {
    const ir::Block& block = function_.blocks[id];
    nodes[id].instructions.reserve(arena, block.phis.size() + block.code.size());
    for (const ValueId each : block.phis) nodes[id].instructions.push_back(arena, each);
    for (const ValueId each : block.code) nodes[id].instructions.push_back(arena, each);
  };
  list_instructions(0);
  if (function_.order.size() == 1) return nodes;
  const ir::Dominators dominators(function_);
  for (const BlockId id : dominators.order().subspan(1)) {
    list_instructions(id);
    const BlockId parent = dominators.parent(id);
    nodes[parent].children.push_back(arena, id);
    if (function_.blocks[id].predecessors.size() != 1) continue;
    const ir::Block& before = function_.blocks[parent];
    const Instruction& end = function_.terminator(parent);
    if (!before.catches.empty()) {
      if (!function_.is_exception_edge(parent, id)) {
        nodes[id].shown = checked_by(function_[before.code[function_.thrower_position(parent)]]);
      }
    } else if (in_range(end.opcode, Opcode::kIfEqz, Opcode::kIfNez) &&
               before.successors[0] != before.successors[1] &&
               before.successors[end.is(Opcode::kIfNez) ? 0 : 1] == id) {
      // An instance-of that holds shows it too.
      const Instruction& tested = function_[function_.resolve(end.operands[0])];
      nodes[id].shown = tested.is(Opcode::kInstanceOf)        ? tested.operands[0]
                        : tested.kind == ir::Kind::kReference ? end.operands[0]
                                                              : kNone;
    }
  }
  return nodes;
}

void ValueWalk::run(FunctionRef<void(ValueId)> visit) {
  Arena& arena = function_.arena;
  values_ = arena.array<Value>(function_.values.size());
  is_shown_ = arena.array<bool>(function_.values.size());
  if (context_.tree.empty()) context_.tree = make_tree();
  const std::span<const Node> nodes = context_.tree;
  struct Frame {
    BlockId block;
    uint32_t next_child;
    uint32_t shown_before;
    uint32_t initialising_before;
  };
  ArenaVector<Frame> path;
  const auto enter = [&](BlockId block) {
    path.push_back(arena, {block, 0, shown_.size(), initialising_.size()});
    visit_block(nodes[block], visit);
  };
  for (enter(0); !path.empty();) {
    Frame& frame = path.back();
    if (frame.next_child < nodes[frame.block].children.size()) {
      const BlockId child = nodes[frame.block].children[frame.next_child++];
      if (!function_.blocks[child].predecessors.empty()) enter(child);
      continue;
    }
    for (; shown_.size() > frame.shown_before; shown_.pop_back()) is_shown_[shown_.back()] = false;
    initialising_.truncate(frame.initialising_before);
    path.pop_back();
  }
}

void ValueWalk::visit_block(const Node& node, FunctionRef<void(ValueId)> visit) {
  show(node.shown);
  const bool has_handlers =
      !function_.blocks[function_[node.instructions.back()].block].catches.empty();
  for (const ValueId id : node.instructions) {
    if (function_[id].op == Op::kAlias) continue;
    if (function_[id].kind != ir::Kind::kVoid) values_[id] = result_of(id);
    const ValueId checked = has_handlers ? kNone : checked_by(function_[id]);
    const std::optional<Item> used = has_handlers ? std::nullopt : initialising_use(function_[id]);
    visit(id);
    // The visit may have ended the code here.
    const ValueId last = node.instructions.back();
    if (function_.blocks[function_[last].block].code.back() != last) return;
    show(checked);
    if (used) initialising_.push_back(function_.arena, *used);
  }
}

void ValueWalk::show(ValueId value) {
  if (value == kNone) return;
  value = root_of(function_, value);
  if (value < is_shown_.size() && !std::exchange(is_shown_[value], true))
    shown_.push_back(function_.arena, value);
}

bool ValueWalk::needs_initialising(TypeId type) const {
  const World& world = context_.world;
  const auto covers = [&](Item used) {
    // The calls that the optimiser knows more about may go.
    if (used.kind == Item::Kind::kMethod && context_.known.traits_of(used.method()) != 0)
      return false;
    const TypeId initialised = used.kind == Item::Kind::kClass ? used.type()
                               : used.kind == Item::Kind::kField
                                   ? context_.symbols[world.resolved(used.field())].holder
                                   : context_.symbols[world.resolved(used.method())].holder;
    return !world.needs_initialising(type, initialised, context_.wave);
  };
  return context_.needs_initialising(type) &&
         std::ranges::none_of(
             initialising_.span().last(std::min<size_t>(initialising_.size(), kMostEarlierUses)),
             covers);
}

Value ValueWalk::value_anywhere(ValueId root) const {
  if (function_[root].op == Op::kConstant) return Value::number(function_[root].literal);
  return root < values_.size() && !values_[root].is_nothing() ? values_[root] : Value::anything();
}

Value ValueWalk::value_of(ValueId value) const {
  value = function_.resolve(value);
  const ValueId root = root_of(function_, value);
  Value known = value_anywhere(root);
  if (function_[value].op == Op::kMove) known = narrowed(known, function_[value].type);
  return known.kind == Value::Kind::kAnything && root < is_shown_.size() && is_shown_[root]
             ? Value::object()
             : known;
}

/// A value of a class without instances is null.
Value ValueWalk::narrowed(Value value, TypeId type) const {
  const ClassFacts* cls = context_.world[type];
  const bool is_null = cls != nullptr && !cls->may_have_instances && cls->is_portable &&
                       context_.allows(Pass::kConstants);
  return is_null && value.kind == Value::Kind::kAnything ? Value::number(0) : value;
}

Value ValueWalk::result_of(ValueId id) const {
  const Instruction& in = function_[id];
  switch (in.op) {
    case Op::kConstant: return Value::number(in.literal);
    case Op::kCaught: return Value::object();
    case Op::kParameter: return narrowed(parameter_value(in), in.type);
    case Op::kPhi: {
      Value joined;
      for (const ValueId operand : in.operands) {
        if (function_.resolve(operand) != id) joined = joined.join(value_of(operand));
      }
      return joined.is_nothing() ? Value::anything() : joined;
    }
    default: break;
  }
  if (in.is(Opcode::kConstString)) return Value::string(dex::StringId{in.symbol.id});
  if (in.is(Opcode::kNewInstance)) return Value::object(type_of(in));
  if (in.is(Opcode::kNewArray) || in.is(Opcode::kFilledNewArray) || in.is(Opcode::kConstClass))
    return Value::object();
  if (is_field_access(in)) return narrowed(field_value(in), in.type);
  return is_call(in) ? narrowed(call_value(in), in.type) : Value::anything();
}

std::optional<Place> ValueWalk::place_of(const Instruction& in) const {
  if (in.op != Op::kParameter) {
    const FieldFacts* facts = is_field_access(in) ? context_.field_facts(in) : nullptr;
    if (facts == nullptr || facts->is_open || !context_.allows(Pass::kConstants))
      return std::nullopt;
    return Place{Item::of(facts->field->id)};
  }
  if (context_.self.is_open || !context_.allows(Pass::kArguments)) return std::nullopt;
  uint32_t operand = function_.has_receiver && in.literal != 0 ? 1 : 0;
  const std::string_view types =
      context_.symbols.shorty(context_.symbols[function_.method].proto).substr(1);
  for (int64_t word = operand, i = 0; word < in.literal; ++operand)
    word += dex::is_wide(types[i++]) ? 2 : 1;
  return Place{Item::of(function_.method), operand};
}

bool ValueWalk::is_being_set(const Instruction& read) const {
  const auto& names = context_.symbols.common();
  return context_.is_named(is_static_access(read) ? names.clinit : names.init) &&
         context_.symbols[context_.world.resolved(field_of(read))].holder == context_.holder();
}

Value ValueWalk::parameter_value(const Instruction& parameter) const {
  const std::optional<Place> place = place_of(parameter);
  const Value seen = place ? context_.observed.at(*place) : Value::anything();
  const bool is_receiver = function_.has_receiver && parameter.literal == 0;
  return is_receiver && seen.kind != Value::Kind::kObject ? Value::object() : seen;
}

Value ValueWalk::field_value(const Instruction& read) const {
  if (const Value assumed = context_.known.assumed(Item::of(field_of(read)));
      !assumed.is_nothing() && context_.allows(Pass::kAssumptions)) {
    return assumed;
  }
  const std::optional<Place> place = place_of(read);
  if (!place) return Value::anything();
  const FieldFacts& facts = *context_.world[place->item.field()];
  if (!facts.is_written) return facts.initial;
  const Value seen = context_.observed.at(*place);
  return is_being_set(read) ? seen.join(facts.initial) : seen;
}

Value ValueWalk::call_value(const Instruction& call) const {
  if (const Value assumed = context_.known.assumed(Item::of(method_of(call)));
      !assumed.is_nothing() && context_.allows(Pass::kAssumptions)) {
    return assumed;
  }
  if (!context_.allows(Pass::kResults)) return Value::anything();
  const unsigned traits = context_.known.traits_of(method_of(call));
  if ((traits & (kReturnsObject | kChecksNull)) != 0) return Value::object();
  if ((traits & kGivesOrdinal) != 0) {
    const auto found = context_.world.ordinals.find(value_of(call.operands[0]).singleton);
    if (found != context_.world.ordinals.end()) return Value::number(found->second);
  }
  const Summary* summary = context_.summary_of(call);
  if (summary == nullptr || summary->result.is_nothing()) return Value::anything();
  const bool passes_on =
      summary->returned_operand >= 0 && summary->result.kind == Value::Kind::kAnything;
  return passes_on ? value_of(call.operands[summary->returned_operand]) : summary->result;
}

}  // namespace dexlab::shrink
