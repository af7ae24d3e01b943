#include "fuzz/compile.h"

#include "compiler/driver/engine.h"
#include "fuzz/target.h"
#include "support/error.h"

namespace dexlab::fuzz {
namespace {

constexpr const char* kName = "the input";

compiler::Result compile(Bytes input, compiler::Options options) {
  // One engine serves every input, so that whatever a failure left behind in it would show.
  static compiler::Engine engine;
  options.inputs = {{kName, input}};
  options.output = compiler::Destination::memory();
  options.threads = 1;
  timing::Timing timing;
  return engine.compile(std::move(options), {}, timing);
}

}  // namespace

void compile_or_refuse(Bytes input, compiler::Options options) {
  compiler::Result result;
  try {
    result = compile(input, std::move(options));
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with(kName), error.what());
    return;
  }
  for (const compiler::MemoryFile& file : result.dex_files) {
    compile(file.content.bytes(), {.intermediate = true});
  }
}

}  // namespace dexlab::fuzz
