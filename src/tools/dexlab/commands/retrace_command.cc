#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <sstream>

#include "lab/retrace/retrace.h"
#include "support/error.h"
#include "support/text.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

std::string read_standard_input() {
  std::ostringstream text;
  text << std::cin.rdbuf();
  return checked_text(std::move(text).str(), "standard input");
}

/// Returns the ids whose frames must stay as they are.
std::vector<std::string_view> check_ids(std::string_view trace,
                                        const retrace::MappingIndex& mapping) {
  const retrace::TraceIds ids = retrace::ids_of(trace, mapping);
  if (!ids.has_own && !ids.foreign.empty()) {
    fail(
        "the trace is from another build: its map id is {}, and that of {} is {}; "
        "--ignore-map-id retraces it anyway",
        ids.foreign.front(), mapping.origin(), mapping.ids().front());
  }
  for (const std::string_view id : ids.foreign) {
    print_warning(
        fmt::format("the frames with the map id {} are from another build than {}, and "
                    "are left as they are",
                    id, mapping.origin()));
  }
  return ids.foreign;
}

Exit print_restored(const Arguments& arguments) {
  const std::string& mapping_path = arguments.text("MAPPING");
  retrace::MappingIndex mapping(read_text_file(mapping_path), mapping_path);
  if (mapping.is_altered()) {
    print_warning(mapping_path + " does not match its own hash: it is cut short or was edited");
  }
  const std::string& path = arguments.text("TRACE");
  const std::string trace =
      path.empty() || path == "-" ? read_standard_input() : read_text_file(path);
  std::vector<std::string_view> skipped;
  if (!arguments.has("--ignore-map-id")) skipped = check_ids(trace, mapping);
  std::string restored = retrace::restore(trace, mapping, skipped);
  // A crash report is a stranger's text, and print() lets escapes through for the sake of colours.
  if (isatty(STDOUT_FILENO) == 1) std::ranges::replace(restored, '\x1b', ' ');
  print(restored);
  return Exit::kSuccess;
}

}  // namespace

Command retrace_command() {
  return {.name = "retrace",
          .summary = "Restore the names and lines of a shrunk app's stack trace",
          .details =
              "Reads the mappings of dexlab-r8, R8 and ProGuard. Text around the trace, such as\n"
              "logcat's, passes through. Where a frame could mean several, <OR> marks the others.",
          .options = {argument("MAPPING", "The mapping of the build that made the trace"),
                      argument("TRACE", "A text file; by default the standard input").optional(),
                      flag("--ignore-map-id", "Retrace frames that name another mapping too")},
          .examples = {{"dexlab retrace mapping.txt crash.txt", "A saved trace"}},
          .run = print_restored};
}

}  // namespace dexlab::cli
