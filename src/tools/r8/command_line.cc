#include "tools/r8/command_line.h"

#include <algorithm>
#include <array>

#include "formats/flags/unsupported_flags.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

/// These serve builds that compile a program in pieces, and a shrinker needs all of it.
constexpr auto kFlagsOfD8Alone = std::to_array<std::string_view>(
    {"--checksums", "--desugar-graph-output", "--file-per-class", "--file-per-class-file",
     "--globals", "--globals-output", "--intermediate"});

void refuse_if_lacking(std::string_view flag) {
  if (const auto* lacking = flags::find_unsupported_r8_flag(flag)) {
    fail("{} is a flag of R8 that dexlab-r8 does not support ({})", flag, lacking->feature);
  }
  if (std::ranges::count(kFlagsOfD8Alone, flag) != 0) {
    fail("{} is a flag of dexlab-d8; dexlab-r8 compiles a whole program at once", flag);
  }
}

bool parse_flag(std::string_view flag, FlagValues& values, Options& options) {
  refuse_if_lacking(flag);
  ShrinkOptions& shrink = options.shrink.value();
  if (flag == "--pg-conf") {
    shrink.rule_files.push_back({values.value()});
  } else if (flag == "--pg-compat") {
    shrink.is_compat = true;
  } else if (flag == "--no-tree-shaking") {
    shrink.shrinks = false;
  } else if (flag == "--no-minification") {
    shrink.renames = false;
  } else if (flag == "--no-data-resources") {
    shrink.writes_data_resources = false;
  } else if (flag == "--source-file-template") {
    shrink.source_file_template = values.only_value();
  } else if (flag == "--map-id-template") {
    shrink.map_id_template = values.only_value();
  } else if (flag == "--pg-conf-output") {
    shrink.configuration_output = Destination{values.only_value()};
  } else if (flag == "--disable-pass") {
    shrink.disabled_passes.push_back(values.value());
  } else if (flag == "--keep-report-output") {
    shrink.keep_report_output = Destination{values.only_value()};
  } else {
    // DEX is the only kind of output.
    return flag == "--dex";
  }
  return true;
}

}  // namespace

CommandLine parse_r8_command_line(std::span<const std::string> arguments) {
  Dialect dialect{.parse_flag = parse_flag};
  dialect.defaults.debug = false;
  dialect.defaults.shrink.emplace();
  return parse_dialect(arguments, dialect);
}

}  // namespace dexlab::compiler
