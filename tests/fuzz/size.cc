// A DEX file or container, through the size analyser's own reader to a row for each method.
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz/mend_checksums.h"
#include "fuzz/target.h"
#include "lab/size/breakdown.h"
#include "support/files/file_descriptor.h"

namespace dexlab::fuzz {
namespace {

void analyse(const std::string& path) {
  const size::Profile profile = size::read_profile({&path, 1}, {.fold_synthetics = true});
  for (const std::string_view level : size::kLevelNames) {
    int64_t total = 0;
    for (const size::Row& row : breakdown(profile, size::level_named(level))) total += row.bytes();
    require(total == profile.total, "the rows of each level sum to the file");
  }
}

}  // namespace
}  // namespace dexlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  std::vector<uint8_t> bytes(data, data + size);
  if (dex::has_dex_magic(bytes)) fuzz::mend_checksums(bytes);
  // The analyser takes paths.
  const FileDescriptor file(memfd_create("input", 0));
  fuzz::require(write(file.number(), bytes.data(), size) == std::ssize(bytes),
                "the input is written");
  const std::string path = fmt::format("/proc/self/fd/{}", file.number());
  try {
    fuzz::analyse(path);
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with(path), error.what());
  }
  return 0;
}
