#include "compiler/codegen/registers/webs.h"

#include <numeric>

#include "support/error.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

class Coalescer {
 public:
  Coalescer(Function& function, const LiveRanges& live)
      : function_(function),
        arena_(function.arena),
        live_(live),
        ranges_(live.ranges),
        fingers_(arena_.array<LiveRange*>(function.values.size(), nullptr)),
        parents_(arena_.allocate<ValueId>(function.values.size())) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Webs run() {
    if (!function_.scopes.empty()) unite_variables();
    if (keeps_receiver(function_)) {
      extend(root(function_.blocks[0].code[0]), arena_.make<LiveRange>({0, live_.end, nullptr}));
    }
    if (function_.has(kCasts) && !function_.options.debug && !function_.has(kMonitors))
      cast_objects_in_place();
    for (const BlockId block : function_.order) {
      for (const ValueId phi : function_.blocks[block].phis) {
        for (const ValueId operand : function_[phi].operands) try_to_unite(phi, operand);
      }
    }
    function_.for_each_instruction([&](ValueId id) {
      if (function_[id].op == Op::kMove) try_to_unite(id, function_[id].operands[0]);
    });
    number_webs();
    function_.for_each_instruction([&](ValueId id) { weigh(id); });
    return result_;
  }

 private:
  ValueId root(ValueId value) {
    while (parents_[value] != value) value = parents_[value] = parents_[parents_[value]];
    return value;
  }

  /// Parameters have the lowest ids, so one that is in a web is its root.
  void unite(ValueId a, ValueId b) {
    if (a > b) std::swap(a, b);
    parents_[b] = a;
    const auto [earlier, later] = by_start(a, b);
    fingers_[a] = join(range_before(earlier, later), ranges_[later]);
    ranges_[a] = ranges_[earlier];
  }

  std::pair<ValueId, ValueId> by_start(ValueId a, ValueId b) const {
    return ranges_[a]->from <= ranges_[b]->from ? std::pair(a, b) : std::pair(b, a);
  }

  /// The last range of one root that begins no later than the first of another. A variable can have
  /// thousands, and is asked about in the order of the code, so the search goes on where it
  /// stopped.
  LiveRange* range_before(ValueId earlier, ValueId later) {
    const uint32_t from = ranges_[later]->from;
    LiveRange*& finger = fingers_[earlier];
    if (finger == nullptr || finger->from > from) finger = ranges_[earlier];
    while (finger->next != nullptr && finger->next->from <= from) finger = finger->next;
    return finger;
  }

  void try_to_unite(ValueId a, ValueId b) {
    a = root(a);
    b = root(b);
    if (a == b) return;
    const auto [earlier, later] = by_start(a, b);
    if (!overlap(range_before(earlier, later), ranges_[later])) unite(a, b);
  }

  /// A value of type Object can share a register with its cast, as the cast type is an Object too.
  /// Two live casts cannot, nor may a lock: old verifiers forget it when its register is cast.
  void cast_objects_in_place() {
    std::span<LiveRange*> casts;
    function_.for_each_instruction([&](ValueId id) {
      if (function_[id].op != Op::kMove || function_[id].type == dex::TypeId::kNone) return;
      const ValueId original = function_[id].operands[0];
      if (function_[original].type != function_.symbols.common().object) return;
      if (casts.empty()) casts = arena_.array<LiveRange*>(function_.values.size(), nullptr);
      if (overlap(casts[original], ranges_[id])) return;
      casts[original] = join(casts[original], copy(ranges_[id], arena_));
      unite(root(original), id);
    });
  }

  void extend(ValueId leader, LiveRange* ranges) {
    ranges_[leader] = join(ranges_[leader], ranges);
    fingers_[leader] = nullptr;
  }

  /// A variable keeps its register throughout its scopes, whether or not the code reads it again.
  void unite_variables() {
    value_of_variable_ = arena_.array<ValueId>(4 * function_.store_counts.size(), kNone);
    ArenaVector<ValueId> named;
    named.reserve(arena_, function_.values.size());
    function_.for_each_instruction([&](ValueId id) {
      if (function_[id].variable != 0) named.push_back(arena_, id);
    });
    // Backwards, so that lists grow at their heads and are not walked each time.
    for (size_t i = named.size(); i-- != 0;) {
      const ValueId id = named[i];
      const ValueId later = std::exchange(value_of_variable_[function_[id].variable], id);
      if (later == kNone) continue;
      if (overlap(ranges_[root(later)], ranges_[id]))
        fail("internal error: two values of one local variable are live at once");
      unite(root(later), id);
    }
    for (const Scope& scope : function_.scopes) {
      const ValueId value = value_of_variable_[scope.variable];
      if (value == kNone) continue;
      extend(root(value), std::exchange(live_.of_variable[scope.variable], nullptr));
    }
  }

  void number_webs() {
    const std::span<Web> webs = arena_.allocate<Web>(function_.values.size());
    result_.of_value = arena_.array<uint32_t>(function_.values.size(), kNone);
    uint32_t count = 0;
    function_.for_each_instruction([&](ValueId id) {
      if (function_[id].kind == Kind::kVoid) return;
      const ValueId leader = root(id);
      if (result_.of_value[leader] == kNone) {
        const Instruction& instruction = function_[leader];
        webs[count] = {ranges_[leader], width(instruction.kind)};
        if (instruction.op == Op::kParameter) webs[count].argument = instruction.literal;
        result_.of_value[leader] = count++;
      }
      result_.of_value[id] = result_.of_value[leader];
    });
    result_.webs = webs.first(count);
    result_.of_scope = arena_.allocate<uint32_t>(function_.scopes.size());
    std::ranges::transform(function_.scopes, result_.of_scope.begin(), [&](const Scope& scope) {
      const ValueId value = value_of_variable_[scope.variable];
      return value == kNone ? kNone : result_.of_value[value];
    });
  }

  Web& web(ValueId value) const { return result_.webs[result_.of_value[value]]; }

  void hint(ValueId a, ValueId b) {
    if (&web(a) == &web(b) || web(a).width != web(b).width) return;
    web(a).hints.push_back(arena_, result_.of_value[b]);
    web(b).hints.push_back(arena_, result_.of_value[a]);
  }

  void weigh(ValueId id) {
    const Instruction& instruction = function_[id];
    if (instruction.op == Op::kPhi || instruction.op == Op::kParameter) return;
    bool narrow = dex::info(instruction.opcode).has_narrow_registers();
    if (instruction.kind != Kind::kVoid) ++(narrow ? web(id).narrow_uses : web(id).other_uses);
    if (is_range_call(function_, instruction)) {
      result_.range_calls.push_back(arena_, id);
      return;
    }
    // A call of one argument can use the range form for nothing.
    narrow |= instruction.op == Op::kInvoke && instruction.operands.size() > 1;
    for (const ValueId operand : instruction.operands)
      ++(narrow ? web(operand).narrow_uses : web(operand).other_uses);

    if (in_range(instruction.opcode, Opcode::kMonitorEnter, Opcode::kMonitorExit))
      web(instruction.operands[0]).is_lock = true;
    if (in_range(instruction.opcode, Opcode::kAddInt, Opcode::kRemDouble)) {
      hint(id, instruction.operands[0]);
      if (is_commutative(instruction.opcode)) hint(id, instruction.operands[1]);
    }
  }

  Function& function_;
  Arena& arena_;
  const LiveRanges& live_;
  /// By root.
  std::span<LiveRange*> ranges_;
  /// By root: one of those ranges, or null.
  std::span<LiveRange*> fingers_;
  std::span<ValueId> parents_;
  std::span<ValueId> value_of_variable_;
  Webs result_;
};

}  // namespace

bool is_commutative(Opcode opcode) {
  using enum dex::Opcode;
  return opcode == kAddInt || opcode == kMulInt || in_range(opcode, kAndInt, kXorInt) ||
         opcode == kAddLong || opcode == kMulLong || in_range(opcode, kAndLong, kXorLong) ||
         opcode == kAddFloat || opcode == kMulFloat || opcode == kAddDouble || opcode == kMulDouble;
}

Webs coalesce(Function& function, const LiveRanges& live) {
  return Coalescer(function, live).run();
}

}  // namespace dexlab::codegen
