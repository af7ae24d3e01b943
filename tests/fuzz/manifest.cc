// AndroidManifest.xml, as binary XML, a protocol buffer or text.
#include "formats/android/manifest.h"

#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  try {
    for (const android::Component& one : android::read_manifest({data, size}, "input").components) {
      fuzz::require(one.name.find('.') != std::string::npos, "a component's name has a package");
    }
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("input"), error.what());
  }
  return 0;
}
