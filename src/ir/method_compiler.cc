#include "ir/method_compiler.h"

#include "ir/machine.h"
#include "ir/passes.h"
#include "support/error.h"

namespace dexlab::ir {

struct MethodCompiler::State {
  State(dex::Symbols& symbols, const Options& options, Arena& arena)
      : function(symbols, options), arena(arena), call_sites{arena} {}

  /// What a debugger would notice.
  void shorten() {
    if (function.has.new_arrays) fill_new_arrays(function);
    if (function.has.new_string_builders) shorten_string_builders(function);
    if (function.order.size() > 1) simplify_conditions(function);
    remove_redundancy(function);
  }

  void optimize() {
    tidy_control_flow(function);
    simplify(function);
    if (!function.options.debug) shorten();
    if (function.lost_edges) {
      tidy_control_flow(function);
      simplify(function);
    }
    remove_dead_code(function);
    if (infer_types(function)) remove_dead_code(function);
    const uint32_t busy = function.method->body->max_locals + 2;
    if (share_constants(function, busy < kNarrowRegisters ? kNarrowRegisters - busy : 1))
      remove_dead_code(function);
    if (function.options.avoids_bare_forwarding_constructor())
      give_forwarding_constructor_a_local(function);
  }

  dex::Code compile(const classfile::Method& method, timing::Timing& timing) {
    function.reset(method);
    timing.time("Build SSA", [&] {
      const uint32_t lock_slot =
          prepare_body(*function.cls, method, function.options, function.arena);
      build_ssa(function, lock_slot, call_sites);
    });
    verify(function);
    timing.time("Optimise", [&] { optimize(); });
    verify(function);
    const Allocation allocation =
        timing.time("Allocate registers", [&] { return allocate_registers(function); });

    const timing::Scope scope = timing.scope("Encode");
    MachineCode code = select_instructions(function, allocation);
    arrange_blocks(function, code);
    avoid_runtime_bugs(function, code);
    return encode(function, code, buffers, arena);
  }

  Function function;
  Arena& arena;
  CallSites call_sites;
  EncoderBuffers buffers;
};

MethodCompiler::MethodCompiler(dex::Symbols& symbols, const Options& options, Arena& arena)
    : state_(std::make_unique<State>(symbols, options, arena)) {}

MethodCompiler::~MethodCompiler() = default;

void MethodCompiler::begin_input(uint32_t position) {
  state_->call_sites.next_order = uint64_t{position} << 32;
}

void MethodCompiler::begin_class(const classfile::Class& cls) {
  state_->function.cls = &cls;
  state_->function.own_members.reset(cls);
}

const dex::Code* MethodCompiler::compile(const classfile::Method& method, timing::Timing& timing) {
  // The passes edit the body with memory that ends with the method, so they get a copy of it.
  classfile::Body body = *method.body;
  classfile::Method copy = method;
  copy.body = &body;
  try {
    return state_->arena.make(state_->compile(copy, timing));
  } catch (const Error& error) {
    const Function& function = state_->function;
    fail("{}: {}: {}", function.cls->origin, function.symbols.describe(method.id), error.what());
  }
}

}  // namespace dexlab::ir
