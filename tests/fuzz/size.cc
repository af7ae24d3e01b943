// DEX, a class file or an archive, through the size analyser to the rows of every level.
#include <sys/mman.h>
#include <unistd.h>

#include "formats/archive/zip_writer.h"
#include "fuzz/mend_checksums.h"
#include "fuzz/target.h"
#include "lab/size/breakdown.h"
#include "support/files/file_descriptor.h"

namespace dexlab::fuzz {
namespace {

void analyse(const std::string& path) {
  size::ProfileOptions options{.fold_synthetics = true};
  options.app.emplace().levels = {size::AppLevel::kDependency, size::AppLevel::kResource,
                                  size::AppLevel::kElfSection};
  const size::Profile profile = size::read_profile({&path, 1}, options);
  const size::AppProfile& app = profile.app.value();
  int64_t stored = 0;
  for (const size::Module& module : profile.modules) {
    for (const size::ContentSize& content : module.contents) stored += content.stored;
  }
  require(app.total.stored == stored, "the entries and the structure sum to the archives");
  require(
      sum_of(app[size::AppLevel::kDependency]) == app.total &&
          sum_of(app[size::AppLevel::kResource]) == app.content(size::Content::kResources) &&
          sum_of(app[size::AppLevel::kElfSection]) == app.content(size::Content::kNativeLibraries),
      "the rows of each level sum to the app");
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
  if (as_text(bytes).starts_with("\xca\xfe\xba\xbe")) {
    // A change within a jar would only break its CRC.
    ZipWriter jar;
    jar.add("A.class", bytes);
    const ByteBuffer archive = jar.finish();
    bytes.assign(archive.bytes().begin(), archive.bytes().end());
  }
  // The analyser takes paths.
  const FileDescriptor file(memfd_create("input", 0));
  fuzz::require(write(file.number(), bytes.data(), bytes.size()) == std::ssize(bytes),
                "the input is written");
  const std::string path = fmt::format("/proc/self/fd/{}", file.number());
  try {
    fuzz::analyse(path);
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with(path), error.what());
  }
  return 0;
}
