// Turns the origins of encoded instructions into a debug_info_item.
#pragma once

#include "compiler/codegen/emit/machine.h"

namespace dexlab::codegen {

/// From this instruction on, the code comes from this origin.
struct OriginMark {
  dex::Assembler::Label label;
  uint32_t origin;
};

/// The assembler has finished. Empty if there is neither a line nor a local to describe.
dex::DebugInfo write_debug_info(Function& function, const MachineCode& code,
                                std::span<const OriginMark> marks, EncoderBuffers& buffers,
                                Arena& arena);

}  // namespace dexlab::codegen
