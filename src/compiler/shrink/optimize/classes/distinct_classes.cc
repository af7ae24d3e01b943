#include "compiler/shrink/optimize/classes/distinct_classes.h"

#include "compiler/ir/uses.h"
#include "compiler/shrink/optimize/methods/edits.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::Op;

class Finder {
 public:
  Finder(World& world, bool renames) : world_(world), symbols_(world.symbols), renames_(renames) {}

  std::vector<bool> run() {
    find_tested_classes();
    find_class_queries();
    std::vector<bool> result;
    for (const ClassFacts& each : world_.classes) result.push_back(is_distinct(each));
    return result;
  }

 private:
  /// By tests, handlers, casts, or the stores into arrays.
  void find_tested_classes() {
    for (const MethodFacts& each : world_.methods) {
      for (const Reference& use :
           each.code == nullptr ? std::span<const Reference>() : each.code->references) {
        if (use.is_type() && use.kind != Reference::Kind::kNew)
          is_tested_[world_.trace.class_of(use.type())] = 1;
      }
    }
  }

  /// The class of an object tells merged classes apart no longer.
  void find_class_queries() {
    const auto is_query = [&](const Reference& use) {
      return use.is_call() && use.uses_result &&
             symbols_[symbols_[use.method()].name] == "getClass";
    };
    std::vector<std::vector<TypeId>> queried(world_.methods.size());
    world_.edit_code(
        "Find class queries",
        [&](const MethodFacts& each) {
          return std::ranges::any_of(each.code->references, is_query);
        },
        [&](MethodFacts& each, ir::Function& function, Arena&) {
          const ir::Uses uses(function);
          for (ValueId id = 0; id < function.values.size(); ++id) {
            if (!is_call(function[id]) || !is_query(reference_of_call(function[id])) ||
                function[id].operands.empty())
              continue;
            if (std::ranges::all_of(uses[id], [&](ValueId user) {
                  return is_harmless(function, function[user], id);
                }))
              continue;
            queried[&each - world_.methods.data()].push_back(
                declared_type(function, function[id].operands[0]));
          }
          return false;
        });
    for (const std::vector<TypeId>& types : queried) {
      for (const TypeId type : types) is_queried_[type] = 1;
    }
  }

  /// Asking for a name that is made up anyway, or comparing with a class that is known better.
  bool is_harmless(const ir::Function& function, const Instruction& user, ValueId query) const {
    if (is_call(user)) {
      const std::string_view name = symbols_[symbols_[method_of(user)].name];
      return name == "getClassLoader" ||
             (renames_ && (name == "getName" || name == "getSimpleName" || name == "append"));
    }
    if (user.op != Op::kIf || user.operands.size() != 2) return false;
    const Instruction& other = function[user.operands[user.operands[0] == query ? 1 : 0]];
    return other.is(Opcode::kConstClass) ||
           (declared_type(function, function[query].operands[0]) == symbols_.common().object &&
            other.is(Opcode::kInvokeVirtual) &&
            symbols_[symbols_[method_of(other)].name] == "getClass" &&
            declared_type(function, other.operands[0]) != symbols_.common().object);
  }

  bool is_nameless(const ProgramClass& own) const {
    return own.is_synthesized ||
           world_.program.inputs().find(own.type(), classfile::Detail::kMembers)->enclosing_class !=
               TypeId::kNone;
  }

  bool is_distinct(const ClassFacts& facts) const {
    if (is_tested_.get(facts.own->type()) != 0) return true;
    // The language promises nothing about the classes of lambdas. Those of other objects may be
    // keys.
    if (!facts.may_have_instances || facts.own->is_synthesized) return false;
    return !renames_ || std::ranges::any_of(facts.own->supertypes, [&](TypeId type) {
      return symbols_[type] == "Ljava/lang/Throwable;" ||
             (is_queried_.get(type) != 0 &&
              (type != symbols_.common().object || !is_nameless(*facts.own)));
    });
  }

  World& world_;
  dex::Symbols& symbols_;
  const bool renames_;
  IdTable<TypeId, uint8_t> is_tested_;
  IdTable<TypeId, uint8_t> is_queried_;
};

}  // namespace

std::vector<bool> find_distinct_classes(World& world, bool renames) {
  return Finder(world, renames).run();
}

}  // namespace dexlab::shrink
