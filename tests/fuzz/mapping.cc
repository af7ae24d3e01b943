// An R8 or ProGuard mapping file.
#include "formats/mapping/mapping.h"

#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  const std::string_view text = as_text({data, size});
  try {
    const Mapping mapping(std::string(text), "mapping.txt");
    const ClassMapping* found = mapping.find("a.a");
    if (found == nullptr) return 0;
    const auto is_from_text = [&](std::string_view part) { return text.find(part) != text.npos; };
    fuzz::require(is_from_text(found->name), "a class's name is in the file");
    for (const MethodMapping& method : found->methods) {
      fuzz::require(is_from_text(method.name) && is_from_text(method.new_name),
                    "a method's names are in the file");
    }
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("mapping.txt"), error.what());
  }
  return 0;
}
