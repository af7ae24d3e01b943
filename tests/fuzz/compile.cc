#include "fuzz/compile.h"

#include <sys/mman.h>

#include "compiler/driver/compilation.h"
#include "fuzz/target.h"
#include "support/files/file_descriptor.h"
#include "support/files/files.h"

namespace dexlab::fuzz {
namespace {

using compiler::Options;

/// The compiler's output, removed when the program ends.
struct OutputArchive {
  OutputArchive() = default;
  OutputArchive(const OutputArchive&) = delete;
  OutputArchive& operator=(const OutputArchive&) = delete;
  ~OutputArchive() { unlink(path.c_str()); }

  const std::string path = fmt::format("/dev/shm/dexlab-fuzz-{}.zip", getpid());
};

void run_passes(const Options& options, void (*passes)(compiler::Compilation&)) {
  timing::Timing timing;
  compiler::Diagnostics diagnostics({}, [](compiler::Level, std::string_view) {});
  compiler::Compilation compilation(options, diagnostics, timing);
  passes(compilation);
}

}  // namespace

void compile_or_refuse(Bytes input, Options options) {
  static const OutputArchive output;
  const FileDescriptor file(memfd_create("input", 0));
  require(write(file.number(), input.data(), input.size()) == std::ssize(input), "input is saved");
  options.inputs = {fmt::format("/proc/self/fd/{}", file.number())};
  options.output = output.path;
  options.threads = 1;
  try {
    run_passes(options, compiler::run);
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with(options.inputs[0]), error.what());
    return;
  }
  run_passes({.inputs = {output.path}, .threads = 1}, compiler::read_inputs);
}

}  // namespace dexlab::fuzz
