// An archive's directory, and the content of each entry.
#include "formats/archive/zip_reader.h"
#include "fuzz/target.h"

namespace dexlab::fuzz {
namespace {

void read_entries(const ZipReader& zip) {
  Arena arena;
  for (const ZipEntry& entry : zip.entries()) {
    arena.reset();
    try {
      require(zip.read(entry, arena).size() == entry.size, "an entry has its stated size");
    } catch (const Error& error) {
      require(std::string_view(error.what()).starts_with("input.zip!"), error.what());
    }
  }
}

}  // namespace
}  // namespace dexlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  if (!ZipReader::is_zip({data, size})) return 0;
  try {
    fuzz::read_entries(ZipReader({data, size}, "input.zip"));
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("input.zip"), error.what());
  }
  return 0;
}
