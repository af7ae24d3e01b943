// An object that is made, filled and read in one method, and that nothing else ever sees, need not
// exist. Its constructor is inlined, and its fields become values.
#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/packed_graph.h"
#include "compiler/ir/uses.h"
#include "compiler/shrink/optimize/methods/method_context.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using ir::Instruction;
using ir::kNone;
using ir::Op;

/// Inlining a constructor that others call too must not cost more than the object did.
constexpr uint32_t kLargestConstructor = 24;
constexpr int kLongestChain = 4;
/// Each object takes time in proportion to the method.
constexpr int kMostObjects = 16;

class Replacer {
 public:
  explicit Replacer(MethodContext& context)
      : context_(context), world_(context.world), function_(context.function) {}

  bool run() {
    std::vector<ValueId> objects;
    function_.for_each_instruction([&](ValueId id) {
      if (function_[id].is(Opcode::kNewInstance) && can_go(type_of(function_[id])))
        objects.push_back(id);
    });
    if (objects.empty() || function_.has(ir::kMonitors)) return false;
    int count = 0;
    std::optional<ir::Uses> uses;
    for (const ValueId object : objects) {
      if (!uses) uses.emplace(function_);
      const ValueId call = local_construction(object, (*uses)[object]);
      if (call == kNone) continue;
      inline_constructors(object, call);
      replace_fields(object);
      ir::remove_dead_code(function_);
      uses.reset();
      if (++count == kMostObjects) break;
    }
    return count != 0;
  }

 private:
  bool can_go(dex::TypeId type) const {
    const ClassFacts* cls = world_[type];
    return cls != nullptr && !world_.has_finalizers &&
           !cls->own->cls->is(dex::kAccAbstract | dex::kAccInterface) &&
           !context_.needs_initialising(type) &&
           world_.program.resolver().can_access(context_.holder(), type);
  }

  /// The fields of arrays are left, since ART's verifier needs their declared types.
  bool is_own_access(const Instruction& user, ValueId object,
                     FunctionRef<ValueId(ValueId)> resolve) const {
    if (!is_field_access(user) || is_static_access(user) ||
        resolve(user.operands.back()) != object ||
        (is_field_write(user) && resolve(user.operands[0]) == object) ||
        context_.field_facts(user) == nullptr) {
      return false;
    }
    const char type = context_.symbols[context_.symbols[field_of(user)].type][0];
    return std::string_view("[BCS").find(type) == std::string_view::npos;
  }

  bool is_plain_constructor(const Instruction& call, int depth) const {
    if (context_.symbols[method_of(call)].holder == context_.symbols.common().object) return true;
    const MethodFacts* callee = world_[method_of(call)];
    if (callee == nullptr || callee->code == nullptr || callee->is_pinned ||
        callee->wave >= context_.wave || depth == kLongestChain ||
        callee->code->size > kLargestConstructor) {
      return false;
    }
    const ir::FrozenGraph graph = ir::unpack(callee->code->packed, function_.arena);
    return graph.blocks.size() == 1 &&
           std::ranges::all_of(graph.values, [&](const Instruction& in) {
             if (in.op == Op::kParameter || in.op == Op::kConstant || in.is(Opcode::kReturnVoid))
               return true;
             if (!context_.is_constructor_call(in))
               return is_own_access(in, 0, [](ValueId id) { return id; });
             return in.operands[0] == 0 && std::ranges::count(in.operands, 0) == 1 &&
                    is_plain_constructor(in, depth + 1);
           });
  }

  /// The call of the constructor, if all other uses of the object are accesses of its fields.
  ValueId local_construction(ValueId object, std::span<const ValueId> users) const {
    ValueId call = kNone;
    for (const ValueId id : users) {
      const Instruction& user = function_[id];
      if (context_.is_constructor_call(user) && function_.resolve(user.operands[0]) == object &&
          call == kNone) {
        call = id;
      } else if (!is_own_access(user, object,
                                [&](ValueId each) { return function_.resolve(each); })) {
        return kNone;
      }
    }
    return call != kNone && is_plain_constructor(function_[call], 0) ? call : kNone;
  }

  void inline_constructors(ValueId object, ValueId call) {
    while (const MethodFacts* callee = world_[method_of(function_[call])]) {
      const ValueId first = function_.values.size();
      ir::splice(function_, call, ir::unpack(callee->code->packed, function_.arena));
      for (call = first; !function_[call].is(Opcode::kInvokeDirect) ||
                         function_.resolve(function_[call].operands[0]) != object;)
        ++call;
    }
    remove(function_, call);
  }

  /// Gives each field a phi in every block. Most are trivial, and go with the dead code.
  void replace_fields(ValueId object) {
    std::vector<dex::FieldId> fields;
    const auto is_access = [&](const Instruction& in) {
      return is_field_access(in) && !is_static_access(in) &&
             function_.resolve(in.operands.back()) == object;
    };
    function_.for_each_instruction([&](ValueId id) {
      const dex::FieldId field =
          is_access(function_[id]) ? world_.resolved(field_of(function_[id])) : dex::FieldId::kNone;
      if (field != dex::FieldId::kNone && std::ranges::count(fields, field) == 0)
        fields.push_back(field);
    });
    for (const dex::FieldId field : fields) {
      replace_field(object, field, [&](const Instruction& in) {
        return is_access(in) && world_.resolved(field_of(in)) == field;
      });
    }
    remove(function_, object);
  }

  void replace_field(ValueId object, dex::FieldId field,
                     FunctionRef<bool(const Instruction&)> is_access) {
    const Instruction zero = constant_of(context_.symbols[context_.symbols[field].type][0], 0);
    const ValueId undefined = insert_before(function_, first_after_parameters(function_), zero);
    const ValueId initial = insert_before(function_, object, zero);
    std::vector<ValueId> phis(function_.blocks.size(), undefined);
    std::vector<ValueId> exits(function_.blocks.size(), undefined);
    for (const BlockId block : function_.order) {
      if (block != 0) {
        phis[block] = function_.add({.op = Op::kPhi,
                                     .kind = zero.kind,
                                     .origin = function_.terminator(block).origin,
                                     .block = block});
      }
      ValueId current = phis[block];
      for (const ValueId id : function_.blocks[block].code) {
        if (id == object) current = initial;
        if (!is_access(function_[id])) continue;
        if (is_field_write(function_[id])) current = function_[id].operands[0];
        function_.replace(id, current);
      }
      exits[block] = current;
    }
    for (const BlockId block : function_.order.span().subspan(1)) {
      const std::span<ValueId> operands =
          function_.arena.copy(function_.blocks[block].predecessors);
      for (ValueId& operand : operands) operand = exits[operand];
      function_[phis[block]].operands = operands;
      function_.blocks[block].phis.push_back(function_.arena, phis[block]);
    }
    function_.lost_edges = true;
    ir::tidy_control_flow(function_);
  }

  MethodContext& context_;
  const World& world_;
  ir::Function& function_;
};

}  // namespace

bool replace_local_objects(MethodContext& context) { return Replacer(context).run(); }

}  // namespace dexlab::shrink
