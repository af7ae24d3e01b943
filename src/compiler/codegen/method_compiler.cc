#include "compiler/codegen/method_compiler.h"

#include "compiler/codegen/direct/direct.h"
#include "compiler/codegen/emit/machine.h"
#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/build/build.h"
#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/optimize/sdk_tests.h"
#include "compiler/ir/run_pass.h"
#include "compiler/program/device_classes.h"
#include "support/error.h"

namespace dexlab::codegen {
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

/// For code without try ranges.
[[maybe_unused]] bool is_same_code(const dex::Code& a, const dex::Code& b) {
  const auto parts_of = [](const dex::Code& code) {
    return std::tuple(code.registers, code.ins, code.outs, code.has_invoke_super, code.tries.size(),
                      as_text(raw_bytes(code.instructions)), as_text(raw_bytes(code.relocations)),
                      as_text(code.debug.program), as_text(raw_bytes(code.debug.relocations)));
  };
  return parts_of(a) == parts_of(b);
}

}  // namespace

struct MethodCompiler::State {
  State(dex::Symbols& symbols, const classfile::ClassFinder& class_path, const Options& options,
        Arena& arena, const program::Platform* platform)
      : options(options),
        function(symbols, options),
        device_classes(symbols, class_path, platform),
        arena(arena),
        call_sites{arena} {}

  /// Gives an error the method's name.
  template <typename Step>
  auto within(const classfile::Method& method, Step step) {
    try {
      return step();
    } catch (const Error& error) {
      fail("{}: {}: {}", origin, function.symbols.describe(method.id), error.what());
    }
  }

  void build_and_optimise(const classfile::Method& method, timing::Timing& timing) {
    timing.time("Build SSA", [&] { ir::build(function, method, call_sites); });
    timing.time("Optimise", [&] {
      if (device_classes.knows_levels()) run_pass(function, "sdk-tests", fold_sdk_tests);
      optimize(function);
    });
  }

  dex::Code generate(timing::Timing& timing) {
    timing.time("Lower", [&] { lower(function, device_classes); });
    const Allocation allocation =
        timing.time("Allocate registers", [&] { return allocate_registers(function); });

    const timing::Scope scope = timing.scope("Encode");
    MachineCode code = select_instructions(function, allocation);
    dump_after("select-instructions", code);
    arrange_blocks(function, code);
    dump_after("arrange-blocks", code);
    avoid_runtime_bugs(function, code);
    dump_after("runtime-bugs", code);
    return encode(function, code, buffers, arena);
  }

  /// A dump shows the passes, which give the same code.
  std::optional<dex::Code> compile_directly(const classfile::Method& method,
                                            timing::Timing& timing) {
    if (function.options.keeps_references || function.dump != nullptr ||
        method.is(dex::kAccSynchronized) || !may_be_direct(*method.body)) {
      return std::nullopt;
    }
    const timing::Scope scope = timing.scope("Compile directly");
    function.reset(method.id, !method.is(dex::kAccStatic));
    const std::span<const Step> found = find_steps(function, *method.body, device_classes, steps);
    return found.empty() ? std::nullopt : encode_steps(function, found, buffers, arena);
  }

  dex::Code compile(const classfile::Method& method, timing::Timing& timing) {
    const auto through_passes = [&] {
      build_and_optimise(method, timing);
      return generate(timing);
    };
    const std::optional<dex::Code> direct = compile_directly(method, timing);
    assert(!direct || is_same_code(*direct, through_passes()));
    return direct ? *direct : through_passes();
  }

  void dump_after(std::string_view pass, const MachineCode& code) const {
    if (function.dump != nullptr)
      *function.dump += fmt::format("# after {}\n{}\n", pass, to_text(function, code));
  }

  const Options options;
  std::string_view origin;
  Function function;
  DeviceClasses device_classes;
  Arena& arena;
  CallSites call_sites;
  EncoderBuffers buffers;
  Steps steps;
};

MethodCompiler::MethodCompiler(dex::Symbols& symbols, const classfile::ClassFinder& class_path,
                               const Options& options, Arena& arena,
                               const program::Platform* platform)
    : state_(std::make_unique<State>(symbols, class_path, options, arena, platform)) {}

MethodCompiler::~MethodCompiler() = default;

void MethodCompiler::begin_input(uint32_t position) {
  state_->call_sites.next_order = uint64_t{position} << 32;
}

void MethodCompiler::begin_class(const classfile::Class& cls) {
  state_->origin = cls.origin;
  Options& options = state_->function.options = state_->options;
  if (is_reachability_sensitive(cls, state_->function.symbols))
    options.debug = options.keeps_references = true;
  state_->function.own_members.reset(cls);
}

const dex::Code* MethodCompiler::compile(const classfile::Method& method, timing::Timing& timing,
                                         std::string* dump) {
  return finish(
      method, [](ir::Function&) { return false; }, timing, dump);
}

ir::Function& MethodCompiler::build(const classfile::Method& method, timing::Timing& timing) {
  state_->function.dump = nullptr;
  state_->within(method, [&] { state_->build_and_optimise(method, timing); });
  return state_->function;
}

const dex::Code* MethodCompiler::finish(const classfile::Method& method,
                                        FunctionRef<bool(ir::Function&)> load,
                                        timing::Timing& timing, std::string* dump) {
  state_->function.dump = dump;
  return state_->within(method, [&] {
    if (!load(state_->function)) return state_->arena.make(state_->compile(method, timing));
    end_pass(state_->function, "shrink");
    return state_->arena.make(state_->generate(timing));
  });
}

}  // namespace dexlab::codegen
