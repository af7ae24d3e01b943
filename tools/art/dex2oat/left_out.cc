// Parts of ART that dex2oat names but does not need here. Compression would take the LZMA SDK,
// which Debian lacks, and the others would lengthen the build.

#include "dexlayout.h"
#include "elf/xz_utils.h"
#include "scheduler.h"

namespace art {

void XzCompress(ArrayRef<const uint8_t>, std::vector<uint8_t>*, int) {
  LOG(FATAL) << "this dex2oat cannot write compressed debug information";
}

void XzDecompress(ArrayRef<const uint8_t>, std::vector<uint8_t>*) {
  LOG(FATAL) << "this dex2oat cannot read compressed debug information";
}

bool HInstructionScheduling::Run(bool, bool) {
  LOG(FATAL) << "instructions are scheduled only for ARM";
  return false;
}

bool DexLayout::ProcessDexFile(const char*, const DexFile*, size_t, std::unique_ptr<DexContainer>*,
                               std::string*) {
  LOG(FATAL) << "this dex2oat takes no profile, and cannot write compact DEX";
  return false;
}

}  // namespace art
