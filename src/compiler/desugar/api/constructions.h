// Pairs a `new` with the call of its constructor. Any code may compute the arguments between them.
#pragma once

#include <optional>

#include "compiler/desugar/context.h"

namespace dexlab::desugar {

/// By positions in the code.
struct Construction {
  uint32_t allocation;
  uint32_t call;
  /// Whether a `dup` follows the `new`, so that the object is left on the stack.
  bool keeps_object;
  /// Whether the code between the two can neither throw nor have an effect.
  bool is_direct;
};

class ConstructionFinder {
 public:
  ConstructionFinder(Context& context, const Body& body);

  /// Empty unless the object rests on the stack, untouched, until one constructor call takes it.
  std::optional<Construction> find(uint32_t allocation);

 private:
  struct Step {
    uint32_t position;
    /// The stack's words above the object.
    uint32_t depth;
  };

  Context& context_;
  const std::span<const Instruction> code_;
  /// By label.
  std::span<uint32_t> positions_;
  /// By position: the allocation whose search was here last, plus one.
  std::span<uint32_t> visitors_;
  /// Constructions can nest, so without a limit the searches could take quadratic time.
  size_t steps_left_;
};

}  // namespace dexlab::desugar
