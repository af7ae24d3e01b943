// An owners file.
#include "lab/size/app/owners.h"

#include <algorithm>

#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  try {
    size::Owners owners(as_text({data, size}), "input");
    const std::string name = "com.example.Main";
    const std::string_view owner = owners.owner_of({.class_name = &name, .dependency = &name});
    fuzz::require(owner == size::kNoOwner || std::ranges::count(owners.names(), owner) == 1,
                  "an owner is one of the file's");
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("input"), error.what());
  }
  return 0;
}
