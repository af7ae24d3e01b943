#pragma once

#include "formats/classfile/bytecode.h"
#include "support/byte_reader.h"

namespace dexlab::classfile {

/// Replaces each jsr with a jump to a copy of its subroutine, and each ret with a jump back.
/// Errors are reported at `place`.
void inline_subroutines(Body& body, const ByteReader& place, Arena& arena);

}  // namespace dexlab::classfile
