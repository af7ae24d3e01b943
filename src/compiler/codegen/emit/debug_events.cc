#include "compiler/codegen/emit/debug_events.h"

namespace dexlab::codegen {
namespace {

using dex::IndexKind;

/// Starts and ends locals as the code passes the bounds of their scopes. Debug builds keep the
/// order of the JVM code, so each scope is one run of addresses.
class LocalEvents {
 public:
  LocalEvents(Function& function, const MachineCode& code, dex::DebugInfoBuilder& out)
      : function_(function),
        scopes_(function.scopes),
        registers_(code.scope_registers),
        out_(out),
        first_argument_(code.registers - function.ins) {
    if (scopes_.empty()) return;
    by_start_ = sorted_by(&Scope::start);
    by_end_ = sorted_by(&Scope::end);
    states_ = function.arena.array<RegisterState>(code.registers);
  }

  /// The header has a name for each parameter, but no room for a generic type.
  void write_parameter_names() {
    const std::span<dex::StringId> names =
        function_.arena.array<dex::StringId>(scopes_.empty() ? 0 : function_.ins);
    for (uint32_t i = 0; i < scopes_.size(); ++i) {
      const Scope& scope = scopes_[i];
      if (scope.argument == kNone || registers_[i] != first_argument_ + scope.argument ||
          scope.signature != dex::StringId::kNone) {
        continue;
      }
      names[scope.argument] = scope.name;
      states_[registers_[i]] = {i, true};
    }
    const std::string_view parameters =
        function_.symbols.shorty(function_.symbols[function_.method].proto).substr(1);
    out_.bytes().uleb128(parameters.size());
    uint32_t argument = function_.has_receiver ? 1 : 0;
    for (const char type : parameters) {
      out_.index(IndexKind::kString, names.empty() ? 0 : raw(names[argument]));
      argument += width(kind_of(type));
    }
  }

  void reach(uint32_t origin, uint32_t address) {
    // A local that takes over a register ends the one before it, so starts come first.
    for (; !by_start_.empty() && scopes_[by_start_[0]].start <= origin;
         by_start_ = by_start_.subspan(1)) {
      if (scopes_[by_start_[0]].end > origin) start(by_start_[0], address);
    }
    for (; !by_end_.empty() && scopes_[by_end_[0]].end <= origin; by_end_ = by_end_.subspan(1))
      end(by_end_[0], address);
  }

 private:
  struct RegisterState {
    /// The last that was started in the register.
    uint32_t scope = kNone;
    bool is_live = false;
  };

  std::span<uint32_t> sorted_by(uint32_t Scope::*bound) const {
    ArenaVector<uint32_t> order;
    order.reserve(function_.arena, scopes_.size());
    for (uint32_t i = 0; i < scopes_.size(); ++i) {
      if (registers_[i] != kNone && scopes_[i].name != dex::StringId::kNone)
        order.push_back(function_.arena, i);
    }
    std::ranges::sort(order, {}, [&](uint32_t i) { return std::pair(scopes_[i].*bound, i); });
    return order.span();
  }

  void event(dex::DebugOpcode opcode, uint32_t reg, uint32_t address) {
    out_.advance_to(address);
    out_.bytes().u8(opcode);
    out_.bytes().uleb128(reg);
  }

  void start(uint32_t scope, uint32_t address) {
    const Scope& local = scopes_[scope];
    const RegisterState before = std::exchange(states_[registers_[scope]], {scope, true});
    const Scope* last = before.scope == kNone ? nullptr : &scopes_[before.scope];
    if (last != nullptr && last->name == local.name && last->type == local.type &&
        last->signature == local.signature) {
      if (!before.is_live) event(dex::kDebugRestartLocal, registers_[scope], address);
      return;
    }
    // Debuggers take `this` to be where it arrived, and would list a copy beside it.
    if (scopes_[scope].argument == 0 && registers_[scope] != first_argument_ &&
        function_.has_receiver) {
      event(dex::kDebugEndLocal, first_argument_, address);
    }
    const bool is_generic = local.signature != dex::StringId::kNone;
    event(is_generic ? dex::kDebugStartLocalExtended : dex::kDebugStartLocal, registers_[scope],
          address);
    out_.index(IndexKind::kString, raw(local.name));
    out_.index(IndexKind::kType, raw(local.type));
    if (is_generic) out_.index(IndexKind::kString, raw(local.signature));
  }

  void end(uint32_t scope, uint32_t address) {
    RegisterState& state = states_[registers_[scope]];
    if (state.scope == scope && std::exchange(state.is_live, false))
      event(dex::kDebugEndLocal, registers_[scope], address);
  }

  Function& function_;
  const std::span<const Scope> scopes_;
  const std::span<const uint32_t> registers_;
  dex::DebugInfoBuilder& out_;
  const uint32_t first_argument_;
  std::span<uint32_t> by_start_;
  std::span<uint32_t> by_end_;
  std::span<RegisterState> states_;
};

}  // namespace

dex::DebugInfo write_debug_info(Function& function, const MachineCode& code,
                                std::span<const OriginMark> marks, EncoderBuffers& buffers,
                                Arena& arena) {
  const auto line_of = [&](const OriginMark& mark) { return function.line_of(mark.origin); };
  const auto first =
      std::ranges::find_if(marks, [&](const OriginMark& mark) { return line_of(mark) != kNone; });
  if (first == marks.end() && function.scopes.empty()) return {};

  dex::DebugInfoBuilder& out = buffers.debug_info;
  uint32_t line = first == marks.end() ? 0 : line_of(*first);
  out.bytes().uleb128(line);
  LocalEvents locals(function, code, out);
  locals.write_parameter_names();
  for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
    const uint32_t address = buffers.assembler.address(mark->label);
    // The position is written first, because its opcode also advances the address.
    if (line_of(*mark) != kNone && (mark == first || line_of(*mark) != line)) {
      // Nothing before the first mark of a release build can throw. With the row at the start, more
      // methods have equal tables, and a stack overflow on entry has a line too.
      const bool begins = mark == marks.begin() && !function.options.debug;
      out.position(begins ? 0 : address, static_cast<int32_t>(line_of(*mark) - line));
      line = line_of(*mark);
    }
    locals.reach(mark->origin, address);
  }
  out.bytes().u8(dex::kDebugEndSequence);
  return out.finish(arena);
}

}  // namespace dexlab::codegen
