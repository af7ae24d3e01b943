// Most methods only pass values along: getters, constructors, bridges and the like. The passes find
// nothing to do in those, so they go straight from JVM code to DEX, with no IR in between.
//
// The result is exactly what the passes would give, which builds with assertions check for every
// method. Wherever a pass might act, or the code is invalid, this declines and leaves it to them.
#pragma once

#include <optional>

#include "compiler/codegen/emit/machine.h"
#include "compiler/program/device_classes.h"

namespace dexlab::codegen {

/// One DEX instruction, with the move before a cast or the move-result after a call, and the value
/// that it gives. A parameter is a step that is not written.
struct Step {
  static constexpr uint8_t kNever = 0xff;

  dex::Opcode opcode = dex::Opcode::kNop;
  Kind kind = Kind::kVoid;
  uint8_t operand_count = 0;
  /// Earlier steps, in DEX's order.
  std::array<uint8_t, kMostListedRegisters> operands{};
  /// The last step that reads the value, or this one if none does.
  uint8_t last_user = 0;
  bool is_constant = false;
  /// For a parameter in a debug build: its name, if it has one.
  const classfile::LocalVariable* local = nullptr;
  uint32_t line = kNone;
  /// As for an ir::Instruction.
  dex::TypeId type{};
  /// The bits of a constant, or the id of a symbol.
  int64_t operand = 0;
};

/// Longer methods are rare, and each new step is compared with those before it.
constexpr size_t kMostSteps = 96;
using Steps = std::array<Step, kMostSteps>;

/// Labels mean branches or handlers, apart from the two around the scopes of the parameters.
inline bool may_be_direct(const classfile::Body& body) {
  return body.label_count == (body.locals.empty() ? 0 : 2) && body.exception_ranges.empty();
}

/// `function` has been reset for the method. Returns the steps that it filled, or none to decline.
std::span<Step> find_steps(const Function& function, const classfile::Body& body,
                           DeviceClasses& classes, Steps& room);

/// The result lies in `arena`. Nothing if the steps need more than 16 registers, or a copy that the
/// passes might avoid.
std::optional<dex::Code> encode_steps(const Function& function, std::span<const Step> steps,
                                      EncoderBuffers& buffers, Arena& arena);

}  // namespace dexlab::codegen
