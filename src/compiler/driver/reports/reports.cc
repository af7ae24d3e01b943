#include "compiler/driver/reports/reports.h"

#include "compiler/driver/output/class_lists.h"
#include "compiler/driver/output/output_guard.h"
#include "compiler/driver/reports/mapping_output.h"
#include "compiler/driver/shrink/shrink_reports.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/error.h"
#include "support/files/overwriting.h"
#include "support/platform/digest.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

std::string main_dex_list(const Compilation& compilation) {
  std::vector<dex::TypeId> types;
  for (const size_t position : compilation.main_dex_classes) {
    types.push_back(compilation.classes[position].cls->type);
  }
  std::ranges::sort(types,
                    [&](dex::TypeId a, dex::TypeId b) { return compilation.symbols.less(a, b); });
  std::string text;
  for (const dex::TypeId type : types) {
    text += dex::mutf8_to_utf8(dex::internal_name(compilation.symbols[type])) + ".class\n";
  }
  return text;
}

/// Whether the file is text from which `parse` gets at least one item.
template <auto kParse>
bool parses(const std::string& path) {
  if (is_binary(beginning_of_replaced(path))) return false;
  try {
    return !kParse(read_text_file(path), path).empty();
  } catch (const Error&) {
    return false;
  }
}

bool begins_with(const std::string& path, std::string_view text) {
  return beginning_of_replaced(path).starts_with(text);
}

constexpr ReportKind kArtProfile = {"--art-profile", "a profile", parses<parse_profile>};
constexpr ReportKind kMainDexList = {"--main-dex-list-output", "a main-dex list",
                                     parses<parse_main_dex_list>};
/// R8's mapping is the only key to a released app's stack traces, so that is not replaced.
constexpr ReportKind kMapping = {
    "--pg-map-output", "a mapping of D8 or dexlab-d8", [](const std::string& path) {
      return begins_with(path, "# compiler: dexlab-d8") || begins_with(path, "# compiler: D8");
    }};
constexpr ReportKind kShrunkMapping = {
    "--pg-map-output", "a mapping of R8 or dexlab-r8", [](const std::string& path) {
      return begins_with(path, "# compiler: dexlab-r8") || begins_with(path, "# compiler: R8");
    }};
constexpr ReportKind kPartitionMap = {
    "--partition-map-output", "a partitioned mapping",
    [](const std::string& path) { return is_archive_with(path, kPartitionMetadata); }};
constexpr ReportKind kBuildMetadata = {
    "--build-metadata-output", "build metadata",
    [](const std::string& path) { return begins_with(path, R"({"dexFiles":)"); }};
constexpr ReportKind kDesugarGraph = {
    "--desugar-graph-output", "a desugaring graph",
    [](const std::string& path) { return begins_with(path, R"({"dependencies":{)"); }};

}  // namespace

const ReportKind& mapping_kind(const Compilation& compilation) {
  return compilation.options.shrink ? kShrunkMapping : kMapping;
}

void make_reports(Compilation& compilation) {
  const Options& options = compilation.options;
  if (options.shrink) make_shrink_reports(compilation);
  Reports& reports = compilation.result.reports;
  if (!options.art_profiles.empty()) reports.art_profiles = rewrite_art_profiles(compilation);
  if (options.main_dex_list_output) reports.main_dex_list = main_dex_list(compilation);
  if (options.writes_mapping() && !compilation.shrunk) {
    report_mapping(compilation, map_output(compilation));
  }
}

void stage_reports(const Compilation& compilation, StagedFiles& staged) {
  const auto stage = [&](const std::optional<Destination>& destination, const ReportKind& kind,
                         Bytes content) {
    if (!destination || destination->is_memory) return;
    check_replaceable(compilation, destination->path, kind);
    staged.add(destination->path, content);
  };
  const Options& options = compilation.options;
  const Reports& reports = compilation.result.reports;
  for (size_t i = 0; i < options.art_profiles.size(); ++i) {
    stage(options.art_profiles[i].output, kArtProfile, as_bytes(reports.art_profiles[i]));
  }
  stage(options.main_dex_list_output, kMainDexList, as_bytes(reports.main_dex_list));
  stage(options.mapping_output, mapping_kind(compilation), as_bytes(reports.mapping));
  stage(options.partition_map_output, kPartitionMap, reports.partition_map.bytes());
  stage(options.build_metadata_output, kBuildMetadata, as_bytes(reports.build_metadata));
  if (options.shrink) stage_shrink_reports(compilation, staged);
  if (options.desugar_graph_output && !options.desugar_graph_output->is_memory) {
    stage(options.desugar_graph_output, kDesugarGraph,
          as_bytes(desugar_graph_json(reports.desugar_graph)));
  }
}

std::string sha256_of(Bytes bytes) {
  const auto digest = platform::Sha256().add(bytes).digest();
  std::string text;
  for (const unsigned byte : digest) text += fmt::format("{:02x}", byte);
  return text;
}

}  // namespace dexlab::compiler
