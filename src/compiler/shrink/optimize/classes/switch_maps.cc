// javac and kotlinc switch on an enum through a table from its ordinals to case numbers, in case
// the enum is compiled again. In a whole program it cannot be.
#include <map>

#include "compiler/ir/uses.h"
#include "compiler/shrink/optimize/classes/passes.h"
#include "compiler/shrink/optimize/methods/edits.h"

namespace dexlab::shrink {
namespace {

using dex::FieldId;
using dex::Opcode;
using ir::Function;
using ir::Instruction;
using ir::Op;

/// Case numbers, by ordinal.
using Table = std::map<int32_t, int32_t>;

class SwitchMaps {
 public:
  explicit SwitchMaps(World& world)
      : world_(world), symbols_(world.symbols), function_(world.program.function_of(0)) {}

  void run() {
    std::vector<const MethodFacts*> fillers;
    for (const MethodFacts& each : world_.methods) {
      if (each.code == nullptr || each.code->is_debug ||
          symbols_[each.id()].name != symbols_.common().clinit)
        continue;
      if (std::ranges::any_of(each.holder->cls->fields,
                              [&](const auto& field) { return is_table(field.id); }))
        fillers.push_back(&each);
    }
    for (const MethodFacts* each : fillers) read_tables(*each);
    if (tables_.empty()) return;
    const auto reads_table = [&](const Reference& each) {
      return each.kind == Reference::Kind::kRead && tables_.contains(each.field());
    };
    world_.edit_code(
        "Remove switch maps",
        [&](const MethodFacts& each) {
          return !each.code->is_debug && world_.switches.allows(Pass::kSwitchMaps, each.id()) &&
                 std::ranges::any_of(each.code->references, reads_table);
        },
        [&](MethodFacts&, Function& function, Arena&) { return rewrite_switches(function); });
  }

 private:
  bool is_table(FieldId id) const {
    const std::string_view name = symbols_[symbols_[id].name];
    const FieldFacts* facts = world_[id];
    return (name.starts_with("$SwitchMap$") || name.starts_with("$EnumSwitchMapping$")) &&
           facts != nullptr && !facts->is_open && facts->field->is(dex::kAccFinal);
  }

  bool is_call_of(const Instruction& in, std::string_view name) const {
    if (!is_call(in) || symbols_[symbols_[method_of(in)].name] != name) return false;
    const ClassFacts* holder = world_[symbols_[method_of(in)].holder];
    return holder != nullptr && holder->own->cls->is(dex::kAccEnum);
  }

  /// Takes none of the tables unless the initialiser does nothing but fill them.
  void read_tables(const MethodFacts& initialiser) {
    initialiser.code->load(*initialiser.method, function_);
    std::map<ValueId, FieldId> arrays;
    for (ValueId id = 0; id < function_.values.size(); ++id) {
      const Instruction& in = function_[id];
      if (is_static_access(in) && is_table(field_of(in)))
        arrays[is_field_write(in) ? in.operands[0] : id] = field_of(in);
    }
    std::map<FieldId, Table> tables;
    for (const Instruction& in : function_.values) {
      if (in.is(Opcode::kAput)) {
        const Instruction& index = function_[in.operands[2]];
        const std::optional<int64_t> number = function_.constant(in.operands[0]);
        if (!number || !arrays.contains(in.operands[1]) || !is_call_of(index, "ordinal")) return;
        const Instruction& constant = function_[index.operands[0]];
        if (!constant.is(Opcode::kSgetObject) || !world_.ordinals.contains(field_of(constant)))
          return;
        tables[arrays[in.operands[1]]][world_.ordinals.at(field_of(constant))] =
            static_cast<int32_t>(*number);
      } else if (in.op == Op::kIf || in.op == Op::kSwitch ||
                 (is_field_write(in) && !is_table(field_of(in))) ||
                 (is_call(in) && !is_call_of(in, "values") && !is_call_of(in, "ordinal"))) {
        return;
      }
    }
    tables_.merge(tables);
  }

  bool rewrite_switches(Function& function) const {
    const ir::Uses uses(function);
    bool is_changed = false;
    for (const BlockId block : function.order) {
      Instruction& test = function[function.blocks[block].code.back()];
      if (test.op != Op::kSwitch && test.op != Op::kIf) continue;
      const ValueId lookup = test.operands[0];
      if (!function[lookup].is(Opcode::kAget) || uses[lookup].size() != 1) continue;
      const ValueId array = function[lookup].operands[0];
      const ValueId ordinal = function[lookup].operands[1];
      const auto table = function[array].is(Opcode::kSgetObject)
                             ? tables_.find(field_of(function[array]))
                             : tables_.end();
      if (table == tables_.end() || !is_call_of(function[ordinal], "ordinal") ||
          !rewrite_test(function, block, table->second))
        continue;
      function.replace(lookup, ordinal);
      if (uses[array].size() == 1) remove(function, array);
      is_changed = true;
    }
    return is_changed;
  }

  static bool rewrite_test(Function& function, BlockId block, const Table& table) {
    const ValueId id = function.blocks[block].code.back();
    std::span<BlockId>& ways = function.blocks[block].successors;
    if (function[id].op == Op::kIf) {
      const bool is_equality = function[id].is(Opcode::kIfEq) || function[id].is(Opcode::kIfNe);
      const auto is_tested = [&](const auto& entry) {
        return function.constant(function[id].operands[1]) == entry.second;
      };
      if (!is_equality || std::ranges::count_if(table, is_tested) != 1) return false;
      const ValueId ordinal = insert_before(
          function, id, constant_of('I', std::ranges::find_if(table, is_tested)->first));
      function[id].operands[1] = ordinal;
      return true;
    }
    const std::span old_keys(function[id].keys, ways.size() - 1);
    ArenaVector<int32_t> keys;
    ArenaVector<BlockId> targets;
    targets.push_back(function.arena, ways[0]);
    for (const auto& [ordinal, number] : table) {
      const auto key = std::ranges::find(old_keys, number);
      if (key == old_keys.end()) continue;
      keys.push_back(function.arena, ordinal);
      targets.push_back(function.arena, ways[1 + (key - old_keys.begin())]);
    }
    if (keys.size() != old_keys.size()) return false;
    function[id].keys = keys.data();
    ways = targets.span();
    return true;
  }

  World& world_;
  dex::Symbols& symbols_;
  Function& function_;
  std::map<FieldId, Table> tables_;
};

}  // namespace

void remove_switch_maps(World& world) { SwitchMaps(world).run(); }

}  // namespace dexlab::shrink
