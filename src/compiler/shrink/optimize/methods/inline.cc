// Inlines the calls whose callees are tiny, or would go away. Callees have been optimised already.
#include "compiler/ir/packed_graph.h"
#include "compiler/shrink/optimize/methods/value_walk.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using dex::TypeId;
using ir::FrozenGraph;
using ir::Instruction;
using ir::kNone;
using ir::Op;

// In code units.
/// What a method takes besides its code: its id, its definition and the header of its code.
constexpr int kMethodOverhead = 14;
constexpr int kNullCheckSize = 3;
constexpr int kFieldReadSize = 2;
/// Larger methods run out of the short registers, and ART compiles them late or badly.
constexpr uint32_t kLargestResult = 1000;
/// A long chain of calls with nothing between them would otherwise take quadratic time and space.
constexpr size_t kMostPositions = 1500;
/// Before it, a constructor must be called through the class that is being made.
constexpr int kConstructorInliningApi = 21;

struct Site {
  ValueId call;
  const MethodFacts* callee;
  /// The call has to check its receiver, or to initialise its class.
  bool has_duty;
};

class Inliner {
 public:
  explicit Inliner(MethodContext& context)
      : context_(context),
        world_(context.world),
        function_(context.function),
        symbols_(context.symbols),
        size_(context.self.code->size) {}

  bool run() {
    if (std::ranges::none_of(function_.values,
                             [&](const Instruction& in) { return candidate_of(in) != nullptr; }))
      return false;
    std::vector<Site> sites;
    ValueWalk walk(context_);
    walk.run([&](ValueId id) {
      const Instruction& in = function_[id];
      tests_version_ |=
          in.is(Opcode::kSget) && symbols_[symbols_[field_of(in)].name].starts_with("SDK_INT");
      if (const MethodFacts* callee = candidate_of(in))
        sites.push_back({id, callee, has_duty(in, *callee, walk)});
    });
    bool is_changed = false;
    for (const Site& site : sites) is_changed |= try_to_inline(site);
    return is_changed;
  }

 private:
  const MethodFacts* candidate_of(const Instruction& in) const {
    const MethodFacts* callee = is_call(in) ? context_.target_of(in) : nullptr;
    return callee != nullptr && callee->code != nullptr && !callee->is_pinned &&
                   callee->wave < context_.wave && is_worth_it(in, *callee, 0)
               ? callee
               : nullptr;
  }

  bool has_duty(const Instruction& call, const MethodFacts& callee, const ValueWalk& walk) const {
    if (!call.is(Opcode::kInvokeStatic)) return !walk.is_object(call.operands[0]);
    const TypeId holder = callee.holder->type();
    // A class that has an object has been initialised.
    const auto shows_initialised = [&](ValueId operand) {
      const TypeId type = walk.is_object(operand) ? declared_type(function_, operand) : TypeId();
      return world_[type] != nullptr && !world_[type]->own->cls->is_interface() &&
             !world_.needs_initialising(holder, type, context_.wave);
    };
    return walk.needs_initialising(holder) &&
           std::ranges::none_of(call.operands, shows_initialised);
  }

  /// A read that does nothing but initialise the class.
  std::optional<Instruction> initialising_read(const classfile::Class& cls) const {
    for (const classfile::Field& field : cls.fields) {
      constexpr uint32_t kWanted = dex::kAccPublic | dex::kAccStatic;
      const TypeId type = symbols_[field.id].type;
      const size_t variant = std::string_view("IJLZ").find(symbols_[type][0]);
      if (cls.is(dex::kAccPublic) && (field.access & (kWanted | dex::kAccVolatile)) == kWanted &&
          world_[field.id]->is_read && variant != std::string_view::npos) {
        return Instruction{.opcode = Opcode::kSget + static_cast<int>(variant),
                           .kind = ir::kind_of(symbols_[type][0]),
                           .symbol = {raw(field.id)},
                           .type = type};
      }
    }
    return std::nullopt;
  }

  bool can_move(const MethodFacts& callee) const {
    const Summary& summary = callee.code->summary;
    const TypeId from = callee.holder->type();
    const bool is_initialiser = symbols_[context_.self.id()].name == symbols_.common().clinit;
    // A test of the version guards what follows it. ART only interprets class initialisers.
    if (summary.is_bound || summary.has_locks || (summary.uses_android && tests_version_) ||
        (summary.has_loop && is_initialiser) ||
        (summary.has_handlers && context_.is_named(symbols_.common().init)) ||
        !world_.switches.allows(Pass::kInline, callee.id())) {
      return false;
    }
    // Desugaring took the cloning of arrays out of interfaces, where ART can refuse it.
    const auto clones_array = [&](const Reference& each) {
      return each.is_call() && symbols_[symbols_[each.method()].holder][0] == '[';
    };
    if (context_.self.holder->cls->is_interface() &&
        std::ranges::any_of(callee.code->references, clones_array))
      return false;
    return from == context_.holder() ||
           (!summary.needs_class && world_[from]->is_portable &&
            (!summary.needs_package ||
             world_.program.hierarchy().in_same_package(from, context_.holder())));
  }

  /// As in `this(...)`.
  bool is_own_chain(const Instruction& call, const MethodFacts& callee) const {
    return callee.holder == context_.self.holder &&
           function_[function_.resolve(call.operands[0])].op == Op::kParameter;
  }

  /// Only a class's own constructors may store into an object that is not yet initialised.
  static bool begins_with_super_call(const FrozenGraph& graph) {
    const auto first_use = std::ranges::find_if(graph.values, [](const Instruction& in) {
      return std::ranges::count(in.operands, 0) != 0;
    });
    return first_use != graph.values.end() && first_use->is(Opcode::kInvokeDirect) &&
           first_use->block == 0;
  }

  bool can_inline_constructor(const Instruction& call, const MethodFacts& callee) const {
    if (is_own_chain(call, callee)) return true;
    const Instruction& object = function_[function_.resolve(call.operands[0])];
    const bool is_chained = object.op == Op::kParameter;
    if (world_.program.min_api() < kConstructorInliningApi || callee.code->summary.has_handlers ||
        (!is_chained && (!context_.is_last_step || !object.is(Opcode::kNewInstance)))) {
      return false;
    }
    // A stack trace leaves out the constructors of its exception, which it would no longer see.
    const auto is_throwable = [&](TypeId type) {
      return symbols_[type] == "Ljava/lang/Throwable;";
    };
    if (!is_chained && std::ranges::any_of(callee.holder->supertypes, is_throwable)) return false;
    // Final fields are published at the end of their class's constructor.
    return std::ranges::none_of(callee.holder->cls->fields, [](const classfile::Field& field) {
      return field.is(dex::kAccFinal) && !field.is(dex::kAccStatic);
    });
  }

  /// Where two kinds of array meet, ART's verifier may forget what their elements are.
  bool keeps_array_types(const Instruction& call, const FrozenGraph& graph,
                         dex::ProtoId proto) const {
    const auto fits = [&](TypeId wanted, TypeId given) {
      return symbols_[wanted][0] != '[' || given == wanted ||
             (symbols_[wanted] == "[Ljava/lang/Object;" && given != TypeId::kNone);
    };
    const std::span<const TypeId> parameters = symbols_.parameters(proto);
    const std::span<const ValueId> arguments = call.operands.last(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (symbols_[parameters[i]][0] == '[' &&
          !fits(parameters[i], declared_type(function_, arguments[i])))
        return false;
    }
    return call.kind == ir::Kind::kVoid ||
           std::ranges::all_of(graph.values, [&](const Instruction& in) {
             if (!in.is(Opcode::kReturnObject)) return true;
             const Instruction& value = graph.values[in.operands[0]];
             return fits(symbols_[proto].return_type,
                         value.op == Op::kConstant ? TypeId::kNone : value.type);
           });
  }

  /// The callee's first instruction that can throw, if the caller's handlers are the only ones for
  /// it.
  static ValueId first_effect(const FrozenGraph& graph) {
    const ir::Block& entry = graph.blocks[0];
    const auto* found = std::ranges::find_if(entry.code, [&](ValueId id) {
      return graph.values[id].can_throw() && !graph.values[id].is(Opcode::kConstString);
    });
    return found == entry.code.end() || !entry.catches.empty() ? kNone : *found;
  }

  /// Whether that instruction does what the call did first: check the receiver, or initialise the
  /// class.
  bool stands_in(const Instruction& first, const MethodFacts& callee) const {
    if (callee.method->is(dex::kAccStatic)) {
      return is_static_access(first) &&
             symbols_[world_.resolved(field_of(first))].holder == callee.holder->type();
    }
    const bool is_check =
        first.is(Opcode::kInvokeVirtual) && symbols_[symbols_[method_of(first)].name] == "getClass";
    return (is_check || (is_field_access(first) && !is_static_access(first))) &&
           first.operands.back() == 0;
  }

  bool is_worth_it(const Instruction& call, const MethodFacts& callee, int extra) const {
    const int size = static_cast<int>(callee.code->size);
    const int growth = size + extra - (call.kind == ir::Kind::kVoid ? 3 : 4);
    if (growth <= 0) return true;
    if (callee.is_open || callee.calls == 0 || size_ + size > kLargestResult) return false;
    return growth * static_cast<int64_t>(callee.calls) <= size + kMethodOverhead;
  }

  bool try_to_inline(const Site& site) {
    const MethodFacts& callee = *site.callee;
    const Instruction call = function_[site.call];
    const TypeId holder = callee.holder->type();
    if (!is_worth_it(call, callee, 0) || !can_move(callee) ||
        function_.positions.size() > kMostPositions + context_.self.code->size ||
        (context_.is_constructor_call(call) && !can_inline_constructor(call, callee))) {
      return false;
    }
    // The verifier must see that the receiver is of the callee's class.
    if (!call.is(Opcode::kInvokeStatic) && !callee.holder->cls->is_interface() &&
        symbols_[method_of(call)].holder != holder &&
        !world_.is_subtype(declared_type(function_, call.operands[0]), holder)) {
      return false;
    }
    const FrozenGraph graph = ir::unpack(callee.code->packed, function_.arena);
    if (graph.positions.size() > kMostPositions ||
        !keeps_array_types(call, graph, symbols_[callee.id()].proto))
      return false;

    if (context_.is_constructor_call(call) && !is_own_chain(call, callee) &&
        !begins_with_super_call(graph))
      return false;

    const ValueId first = first_effect(graph);
    const bool is_covered =
        site.has_duty && first != kNone && stands_in(graph.values[first], callee);
    if (site.has_duty && !is_covered) {
      const bool is_static = call.is(Opcode::kInvokeStatic);
      const std::optional<Instruction> duty = is_static
                                                  ? initialising_read(*callee.holder->cls)
                                                  : null_check_of(function_, call.operands[0]);
      if (!duty || !is_worth_it(call, callee, is_static ? kFieldReadSize : kNullCheckSize))
        return false;
      insert_before(function_, site.call, *duty);
    }
    // Splitting the call's block adds one value before those of the callee.
    const ValueId first_value = function_.values.size() + 1;
    ir::splice(function_, site.call, graph);
    // What fails there would have failed before the callee had a frame.
    if (is_covered) function_[first_value + first].origin = call.origin;
    size_ += callee.code->size;
    return true;
  }

  MethodContext& context_;
  const World& world_;
  ir::Function& function_;
  dex::Symbols& symbols_;
  uint32_t size_;
  bool tests_version_ = false;
};

}  // namespace

bool inline_calls(MethodContext& context) { return Inliner(context).run(); }

}  // namespace dexlab::shrink
