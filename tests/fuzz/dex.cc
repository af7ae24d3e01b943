// A DEX file or container, through to merged output.
#include <vector>

#include "dex/checksums.h"
#include "dex/file.h"
#include "fuzz/compile.h"
#include "fuzz/target.h"

namespace dexlab::fuzz {
namespace {

/// Otherwise nearly every changed input would stop at the checksum.
void mend_checksums(std::span<uint8_t> rest) {
  while (rest.size() >= sizeof(dex::Header)) {
    const size_t size = load<dex::Header>(rest.data()).file_size;
    if (size < sizeof(dex::Header) || size > rest.size()) return;
    store(&rest[offsetof(dex::Header, checksum)], dex::checksum_of(rest.first(size)));
    rest = rest.subspan(size);
  }
}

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
