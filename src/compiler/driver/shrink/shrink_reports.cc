#include "compiler/driver/shrink/shrink_reports.h"

#include "compiler/driver/output/output_guard.h"
#include "compiler/driver/reports/reports.h"
#include "compiler/driver/shrink/keep_report.h"
#include "compiler/driver/shrink/resource_names.h"
#include "formats/keep_rules/configuration.h"
#include "support/files/overwriting.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

/// Whether the file begins as -printseeds and -printusage write: each line with a class, which may
/// be followed by a colon, or else indented under a line that ends in one.
bool lists_classes(const std::string& path) {
  const std::string beginning = beginning_of_replaced(path);
  const std::vector<std::string_view> lines = split_lines(beginning);
  const auto is_of_name = [](char c) { return c == '.' || c == '-' || is_identifier_part(c); };
  bool expects_members = false;
  for (const std::string_view& line : lines) {
    if (expects_members && line.starts_with(' ')) continue;
    const std::string_view name = line.substr(0, line.find(':'));
    if (name.empty() || name.starts_with('-') || !std::ranges::all_of(name, is_of_name)) {
      return false;
    }
    const std::string_view member = line.substr(std::min(name.size() + 1, line.size()));
    if (!member.empty() && (!member.starts_with(' ') || &line == lines.data())) return false;
    expects_members = line.ends_with(':');
  }
  return true;
}

bool is_printed_configuration(const std::string& path) {
  return beginning_of_replaced(path).starts_with("# The proguard configuration file for");
}

constexpr ReportKind kSeeds = {"-printseeds", "a list of classes and members", lists_classes};
constexpr ReportKind kUsage = {"-printusage", "a list of classes and members", lists_classes};
constexpr ReportKind kConfiguration = {"--pg-conf-output", "a printed configuration",
                                       is_printed_configuration};
constexpr ReportKind kKeepReport = {
    "--keep-report-output", "a report on rules",
    [](const std::string& path) { return is_keep_report(beginning_of_replaced(path)); }};

ReportKind under_option(ReportKind kind, std::string_view option) {
  kind.flag = option;
  return kind;
}

bool is_same_path(const std::optional<Destination>& destination, const std::string& path) {
  const auto resolved = [](const std::string& name) {
    const std::string folder = folder_of(name);
    return platform::real_path(folder + ".").value_or(folder) + "/" + name_of(name);
  };
  return destination && !destination->is_memory && resolved(destination->path) == resolved(path);
}

}  // namespace

void make_shrink_reports(Compilation& compilation) {
  const ShrinkOptions& flags = compilation.options.shrink.value();
  Reports& reports = compilation.result.reports;
  if (flags.configuration_output || compilation.rules->print_configuration) {
    reports.configuration = compilation.rules->text;
  }
  if (flags.keep_report_output) {
    const timing::Scope scope = compilation.timing.scope("Weigh rules");
    const std::vector<WeighedRule> rules = weigh_rules(compilation);
    const bool is_text = has_extension(flags.keep_report_output->path, ".txt");
    reports.keep_report = is_text ? keep_report_text(rules) : keep_report_json(rules);
  }
}

void stage_shrink_reports(const Compilation& compilation, StagedFiles& staged) {
  const ShrinkOptions& flags = compilation.options.shrink.value();
  const keep_rules::Configuration& rules = *compilation.rules;
  const Reports& reports = compilation.result.reports;
  const auto stage = [&](const std::optional<Destination>& destination, const ReportKind& kind,
                         std::string_view content) {
    if (!destination || destination->is_memory) return;
    check_replaceable(compilation, destination->path, kind);
    staged.add(destination->path, as_bytes(content));
  };
  // A flag and a rule may both name a place for one report.
  const auto print = [&](const std::optional<std::string>& path, const ReportKind& kind,
                         std::string_view content, const std::optional<Destination>& by_flag) {
    if (path && path->empty()) {
      if (compilation.listener.print) compilation.listener.print(content);
    } else if (path && !is_same_path(by_flag, *path)) {
      stage(Destination{*path}, kind, content);
    }
  };
  stage(flags.configuration_output, kConfiguration, reports.configuration);
  stage(flags.keep_report_output, kKeepReport, reports.keep_report);
  print(rules.print_configuration, under_option(kConfiguration, "-printconfiguration"),
        reports.configuration, flags.configuration_output);
  print(rules.print_seeds, kSeeds, reports.seeds, std::nullopt);
  print(rules.print_usage, kUsage, reports.usage, std::nullopt);
  print(rules.print_mapping, under_option(mapping_kind(compilation), "-printmapping"),
        reports.mapping, compilation.options.mapping_output);
}

std::vector<std::string> output_paths(const Options& options) {
  const ShrinkOptions& flags = options.shrink.value();
  std::vector<std::string> paths = {options.output.path, options.trace_file};
  for (const std::optional<Destination>* destination :
       {&options.main_dex_list_output, &options.mapping_output, &options.partition_map_output,
        &options.build_metadata_output, &options.dump_output, &flags.configuration_output,
        &flags.keep_report_output}) {
    if (*destination) paths.push_back((*destination)->path);
  }
  for (const ProfileRewrite& profile : options.art_profiles) paths.push_back(profile.output.path);
  return paths;
}

}  // namespace dexlab::compiler
