#include "codegen/method_compiler.h"

#include "ir/device_classes.h"
#include "codegen/emit/machine.h"
#include "ir/passes.h"
#include "support/error.h"

namespace dexlab::ir {
namespace {

/// The annotation on any member asks that no object of the class be collected while a method of the
/// class still has it in a local, as a finalizer could then free what native code is using.
bool is_reachability_sensitive(const classfile::Class& cls, const dex::Symbols& symbols) {
  const auto is_marked = [&](const classfile::Declaration& member) {
    return std::ranges::any_of(member.annotations, [&](const dex::Annotation& annotation) {
      return symbols[annotation.type] == "Ldalvik/annotation/optimization/ReachabilitySensitive;";
    });
  };
  return std::ranges::any_of(cls.fields, is_marked) || std::ranges::any_of(cls.methods, is_marked);
}

}  // namespace

struct MethodCompiler::State {
  State(dex::Symbols& symbols, const classfile::ClassPath& class_path, const Options& options,
        Arena& arena)
      : options(options),
        function(symbols, options),
        device_classes(symbols, class_path),
        arena(arena),
        call_sites{arena} {}

  /// These remove or reorder what the source says, so debug builds go without them.
  void shorten() {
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
    if (!function.options.debug && function.has.new_arrays) fill_new_arrays(function);
    remove_dead_code(function);
    if (infer_types(function)) remove_dead_code(function);
    narrow_returns_and_stores(function);
    if (function.options.avoids_returning_absent_classes())
      cast_returned_subtypes(function, device_classes);
    if (function.has.monitors && unlock_what_was_locked(function)) remove_dead_code(function);
    const uint32_t busy = function.method->body->max_locals + 2;
    if (share_constants(function, busy < kNarrowRegisters ? kNarrowRegisters - busy : 1))
      remove_dead_code(function);
    if (function.has.instance_tests) mark_misleading_tests(function);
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

  const Options options;
  Function function;
  DeviceClasses device_classes;
  Arena& arena;
  CallSites call_sites;
  EncoderBuffers buffers;
};

MethodCompiler::MethodCompiler(dex::Symbols& symbols, const classfile::ClassPath& class_path,
                               const Options& options, Arena& arena)
    : state_(std::make_unique<State>(symbols, class_path, options, arena)) {}

MethodCompiler::~MethodCompiler() = default;

void MethodCompiler::begin_input(uint32_t position) {
  state_->call_sites.next_order = uint64_t{position} << 32;
}

void MethodCompiler::begin_class(const classfile::Class& cls) {
  state_->function.cls = &cls;
  Options& options = state_->function.options = state_->options;
  if (is_reachability_sensitive(cls, state_->function.symbols))
    options.debug = options.keeps_references = true;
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
