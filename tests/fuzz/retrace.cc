// A mapping, and after a form feed a stack trace.
#include "lab/retrace/retrace.h"

#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  const std::string_view text = as_text({data, size});
  const std::string_view trace = text.substr(text.find('\f') + 1);
  try {
    retrace::MappingIndex mapping(std::string(text.substr(0, text.find('\f'))), "mapping.txt");
    const std::string restored =
        retrace::restore(trace, mapping, retrace::ids_of(trace, mapping).foreign);
    fuzz::require(restored.empty() || restored.ends_with('\n'), "every line is whole");
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("mapping.txt"), error.what());
  }
  return 0;
}
