#pragma once

#include "compiler/driver/options.h"
#include "support/bytes.h"

namespace dexlab::fuzz {

/// Runs the whole compiler on one input file. A refusal must name that file, and output must be
/// DEX that the compiler can read again.
void compile_or_refuse(Bytes input, compiler::Options options);

}  // namespace dexlab::fuzz
