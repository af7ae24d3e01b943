#include "lab/size/build.h"
#include "lab/size/items/segments.h"
#include "tools/dexlab/chosen_flag.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/render/size/size_data.h"
#include "tools/dexlab/size_options.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

Exit print_segments(const Arguments& arguments) {
  const std::string_view format = chosen_flag(arguments, {"--csv", "--json"});
  const size::Build build(arguments.list("FILE"), size::Build::Expect::kDex,
                          device_from(arguments));
  const std::vector<size::Segment> segments = size::measure_segments(build);
  if (format == "--json") {
    print(segments_json(segments));
  } else {
    print(format == "--csv" ? size::segments_csv(segments) : size::segments_text(segments));
  }
  return Exit::kSuccess;
}

}  // namespace

Command segments_command() {
  return {.name = "segments",
          .summary = "Show the sizes of the DEX sections, as R8's DexSegments does",
          .details =
              "Sums each section's bytes and items over all the files. Padding belongs to the\n"
              "section before it, so the sizes sum to the uncompressed DEX bytes.",
          .options = {argument("FILE", "A DEX file, APK, bundle, zip or folder").repeated(),
                      device_option(), flag("--csv", "Print R8's CSV"), json_flag()},
          .examples = {{"dexlab segments app.apk", "All the DEX files of an app"}},
          .run = print_segments};
}

}  // namespace dexlab::cli
