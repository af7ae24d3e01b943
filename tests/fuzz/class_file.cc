// A class file, through desugaring and code generation to DEX.
#include <array>

#include "formats/classfile/read/reader.h"
#include "fuzz/compile.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  // The minor version means nothing to the compiler, so it chooses the options.
  constexpr size_t kMinorVersion = 5;
  if (!classfile::has_class_magic({data, size}) || size <= kMinorVersion) return 0;
  const uint8_t choice = data[kMinorVersion];
  constexpr std::array kApiLevels = {1, 21, 28, 36};
  compiler::Options options{.min_api = kApiLevels[choice & 3],
                            .debug = (choice & 4) != 0,
                            .desugar = (choice & 24) != 24};
  if ((choice & 32) != 0) options.assertions = {{desugar::AssertionRule::Action::kEnable}};
  fuzz::compile_or_refuse({data, size}, options);
  return 0;
}
