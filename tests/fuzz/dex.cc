// A DEX file or container, through to merged output.
#include <vector>

#include "formats/dex/read/file.h"
#include "fuzz/compile.h"
#include "fuzz/mend_checksums.h"
#include "fuzz/target.h"

namespace dexlab::fuzz {
namespace {

void merge(Bytes input) {
  if (!dex::has_dex_magic(input) || input.size() < sizeof(dex::Header)) return;
  std::vector<uint8_t> bytes(input.begin(), input.end());
  mend_checksums(bytes);
  // No reader looks at the signature, so it chooses the options.
  const uint8_t choice = load<dex::Header>(bytes.data()).signature[0];
  compiler::Options options;
  if ((choice & 1) != 0) options.min_api = 36;
  if ((choice & 2) != 0) options.mode = compiler::OutputMode::kContainer;
  if ((choice & 6) == 4) options.mode = compiler::OutputMode::kFilePerClass;
  options.intermediate = options.is_per_class();
  compile_or_refuse(bytes, options);
}

}  // namespace
}  // namespace dexlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  dexlab::fuzz::merge({data, size});
  return 0;
}
