#include <set>

#include "compiler/shrink/optimize/classes/changes.h"
#include "compiler/shrink/optimize/classes/passes.h"
#include "compiler/shrink/optimize/methods/value_walk.h"

namespace dexlab::shrink {
namespace {

using dex::MethodId;
using dex::Opcode;
using dex::TypeId;
using ir::Function;
using ir::Op;

/// Beyond this many calls, the checks for null that they may need outweigh the gain.
constexpr uint32_t kMostCallsToMakeStatic = 4;

struct Change {
  /// By operand.
  uint64_t removed = 0;
  bool drops_result = false;
  bool becomes_static = false;

  bool removes(size_t operand) const { return operand < 64 && (removed >> operand & 1) != 0; }
};

class Shortener {
 public:
  Shortener(World& world, std::span<const Match> matches)
      : world_(world), symbols_(world.symbols), known_(world, matches), changes_(world) {}

  void run() {
    for (MethodFacts& each : world_.methods) plan(each);
    changes_.apply([&](const MethodFacts& each, Function& function) {
      edit_calls(*world_[each.id()], function);
      if (const auto own = plans_.find(each.id()); own != plans_.end())
        edit_definition(own->second, function);
    });
    for (classfile::Method* method : now_static_)
      method->access = (method->access | dex::kAccStatic) & ~dex::kAccFinal;
  }

 private:
  void plan(MethodFacts& facts) {
    if (!world_.can_change_signature(facts)) return;
    const dex::MethodRef& ref = symbols_[facts.id()];
    const bool has_receiver = !facts.method->is(dex::kAccStatic);
    const bool is_constructor = ref.name == symbols_.common().init;
    Change change{.drops_result = !facts.is_result_used && symbols_.shorty(ref.proto)[0] != 'V',
                  // A static call would wait for the class's initialisation.
                  .becomes_static = has_receiver && !is_constructor &&
                                    !facts.code->uses_operand(0) &&
                                    facts.calls <= kMostCallsToMakeStatic &&
                                    !world_.needs_initialising(ref.holder, TypeId::kNone, 0)};
    change.removed = change.becomes_static ? 1 : 0;
    std::vector<TypeId> parameters;
    size_t operand = has_receiver ? 1 : 0;
    for (const TypeId type : symbols_.parameters(ref.proto)) {
      if (facts.code->uses_operand(operand)) {
        parameters.push_back(type);
      } else {
        change.removed |= uint64_t{1} << operand;
      }
      ++operand;
    }
    if (change.removed == 0 && !change.drops_result) return;
    const TypeId result =
        change.drops_result ? symbols_.type("V") : symbols_[ref.proto].return_type;
    dex::MethodRef shorter{ref.holder, ref.name, symbols_.proto(result, parameters)};
    const uint64_t signature = program::signature_of(shorter);
    if (!is_constructor &&
        (!signatures_.insert(signature).second || world_[symbols_.method(shorter)] != nullptr ||
         world_.is_declared_nearby(ref.holder, signature))) {
      shorter.name = world_.program.fresh_name(ref.name);
    }
    const MethodId id = symbols_.method(shorter);
    if (world_[id] != nullptr || !taken_.insert(id).second) return;
    changes_.methods[facts.id()] = id;
    plans_[facts.id()] = change;
    facts.method->signature = dex::StringId::kNone;
    facts.method->parameters = {};
    facts.method->access &= ~dex::kAccVarargs;
    if (change.drops_result && !facts.code->summary.result.is_nothing())
      facts.code->summary.result = Value::anything();
    if (change.becomes_static) now_static_.push_back(facts.method);
  }

  void edit_calls(MethodFacts& user, Function& function) const {
    const Observations none;
    const MethodContext context{world_, known_, none, user, function, symbols_, 0, false};
    std::vector<std::pair<ValueId, bool>> calls;
    ValueWalk walk(context);
    walk.run([&](ValueId id) {
      const auto found =
          is_call(function[id]) ? plans_.find(method_of(function[id])) : plans_.end();
      if (found != plans_.end())
        calls.emplace_back(
            id, found->second.becomes_static && !walk.is_object(function[id].operands[0]));
    });
    for (const auto& [id, needs_check] : calls) {
      if (needs_check) insert_null_check(function, id, function[id].operands[0]);
      ir::Instruction& call = function[id];
      const Change& change = plans_.at(method_of(call));
      ArenaVector<ValueId> operands;
      for (size_t i = 0; i < call.operands.size(); ++i) {
        if (!change.removes(i)) operands.push_back(function.arena, call.operands[i]);
      }
      call.operands = operands.span();
      if (change.becomes_static) call.opcode = Opcode::kInvokeStatic;
      if (change.drops_result) call.type = TypeId::kNone;
    }
  }

  static void edit_definition(const Change& change, Function& function) {
    size_t operand = 0;
    int64_t word = 0;
    function.blocks[0].code.erase_if([&](ValueId id) {
      ir::Instruction& in = function[id];
      if (in.op != Op::kParameter) return false;
      if (change.removes(operand++)) return true;
      in.literal = std::exchange(word, word + ir::width(in.kind));
      return false;
    });
    for (ir::Instruction& in : function.values) {
      if (!change.drops_result || in.op != Op::kExit || in.is(Opcode::kThrow)) continue;
      in.opcode = Opcode::kReturnVoid;
      in.operands = {};
    }
  }

  World& world_;
  dex::Symbols& symbols_;
  const KnownMethods known_;
  Changes changes_;
  std::unordered_map<MethodId, Change> plans_;
  std::set<MethodId> taken_;
  std::set<uint64_t> signatures_;
  std::vector<classfile::Method*> now_static_;
};

}  // namespace

void shorten_signatures(World& world, std::span<const Match> matches) {
  Shortener(world, matches).run();
}

}  // namespace dexlab::shrink
