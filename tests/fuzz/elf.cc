// A native library.
#include "formats/elf/sections.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  try {
    int64_t sum = 0;
    for (const elf::Section& section : elf::read_sections({data, size}, "input")) {
      fuzz::require(section.bytes >= 0, "no section is negative");
      sum += section.bytes;
    }
    fuzz::require(sum == static_cast<int64_t>(size), "the sections sum to the file");
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("input"), error.what());
  }
  return 0;
}
