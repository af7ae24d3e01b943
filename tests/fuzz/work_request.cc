// A stream of Bazel's work requests, and a response that quotes each.
#include <sstream>

#include "fuzz/target.h"
#include "tools/bazel/worker/protocol.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  std::stringbuf input{std::string(as_text({data, size}))};
  try {
    bazel::RequestReader reader(input);
    for (size_t count = 1; const auto request = reader.next(); ++count) {
      fuzz::require(count <= size, "each request takes some of the input");
      bazel::WorkResponse response{.output = request->damage, .id = request->id};
      for (const std::string& argument : request->arguments) response.output += argument;
      const std::string line = bazel::encode(response, bazel::Encoding::kJson);
      fuzz::require(line.find('\n') == line.size() - 1, "a response in JSON is one line");
      fuzz::require(!bazel::encode(response, reader.encoding()).empty(), "there is a response");
    }
  } catch (const Error&) {
  }
  return 0;
}
