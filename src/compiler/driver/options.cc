#include "compiler/driver/options.h"

#include "support/error.h"

namespace dexlab::compiler {
namespace {

using Action = desugar::AssertionRule::Action;

std::string flag_for(const desugar::AssertionRule& rule) {
  const std::string scope = rule.scope.empty() ? "" : ":" + rule.scope;
  switch (rule.action) {
    case Action::kDisable: return "--force-disable-assertions" + scope;
    case Action::kEnable: return "--force-enable-assertions" + scope;
    case Action::kPassThrough: return "--force-passthrough-assertions" + scope;
    case Action::kHandler: break;
  }
  return "--force-assertions-handler:" + rule.handler + scope;
}

void validate(const Destination& destination, std::string_view flag) {
  if (!destination.is_memory && destination.path.empty()) fail("{} needs a value", flag);
}

void validate(const std::optional<Destination>& destination, std::string_view flag) {
  if (destination) validate(*destination, flag);
}

void validate_values(const Options& options) {
  for (const auto* inputs :
       {&options.inputs, &options.libraries, &options.class_path, &options.globals}) {
    for (const Input& input : *inputs) {
      if (input.name.empty()) fail("an input has no name");
    }
  }
  for (const Input* input : options.text_inputs()) {
    if (input->name.empty()) fail("an input has no name");
  }
  validate(options.output, "--output");
  validate(options.globals_output, "--globals-output");
  validate(options.main_dex_list_output, "--main-dex-list-output");
  validate(options.mapping_output, "--pg-map-output");
  validate(options.partition_map_output, "--partition-map-output");
  validate(options.build_metadata_output, "--build-metadata-output");
  validate(options.desugar_graph_output, "--desugar-graph-output");
  validate(options.dump_output,
           options.dumps_to_directory ? "--dumpinputtodirectory" : "--dumpinputtofile");
  for (const ProfileRewrite& profile : options.art_profiles) {
    validate(profile.output, "--art-profile");
  }
  if (options.min_api && (*options.min_api < 1 || *options.min_api > kMaxApiLevel)) {
    fail("--min-api takes a number from 1 to {}, not '{}'", kMaxApiLevel, *options.min_api);
  }
  if (options.threads > kMaxThreads) {
    fail("--thread-count takes a number from 1 to {}, not '{}'", kMaxThreads, options.threads);
  }
  for (const desugar::AssertionRule& rule : options.assertions) {
    compiler::validate(rule, flag_for(rule));
  }
}

void validate_shrinking(const Options& options, const ShrinkOptions& shrink) {
  for (const Input& file : shrink.rule_files) {
    if (file.name.empty()) fail("an input has no name");
  }
  validate(shrink.configuration_output, "--pg-conf-output");
  validate(shrink.keep_report_output, "--keep-report-output");
  if (options.intermediate || !options.globals.empty() || options.checksums ||
      options.desugar_graph_output) {
    fail("shrinking needs the whole program, and so cannot be a step of an incremental build");
  }
  if (options.mapping) fail("--pg-map cannot be used with shrinking");
}

}  // namespace

std::vector<const Input*> Options::text_inputs() const {
  std::vector<const Input*> texts;
  for (const auto* list : {&main_dex_lists, &main_dex_rules, &startup_profiles}) {
    for (const Input& input : *list) texts.push_back(&input);
  }
  for (const ProfileRewrite& profile : art_profiles) texts.push_back(&profile.input);
  if (mapping) texts.push_back(&*mapping);
  return texts;
}

void validate(const desugar::AssertionRule& rule, std::string_view flag) {
  if (rule.action == Action::kHandler && rule.handler.find('.') == std::string::npos) {
    const std::string_view name = flag.substr(0, flag.find(':'));
    fail("{} needs a method, as in {}:a.b.C.handle", name, name);
  }
  if (flag.ends_with(':') || rule.scope.find_first_of("/;[") != std::string::npos) {
    fail("{}: a scope is a class, a.b.C, or a package, a.b...", flag);
  }
}

void validate(const Options& options) {
  validate_values(options);
  if (options.shrink) validate_shrinking(options, *options.shrink);
  // Rules can name inputs.
  const bool has_rules = options.shrink && !options.shrink->rule_files.empty();
  if (options.inputs.empty() && options.globals.empty() && !has_rules) {
    fail("there is no input; see --help");
  }
  if (options.desugared_libraries.size() > 1) fail("--desugared-lib is given twice");
  if (!options.desugared_libraries.empty() && !options.desugar) {
    fail("--desugared-lib and --no-desugaring cannot be used together");
  }
  if (options.globals_output && !options.intermediate) {
    fail("--globals-output needs --intermediate, --file-per-class or --file-per-class-file");
  }
  if (options.api_database && !options.uses_api_levels) {
    fail("--api-database and --no-api-levels cannot be used together");
  }
  const bool has_main_dex = !options.main_dex_lists.empty() || !options.main_dex_rules.empty();
  const std::string_view main_dex_flag =
      options.main_dex_lists.empty() ? "--main-dex-rules" : "--main-dex-list";
  if (options.intermediate && has_main_dex) {
    fail("{} applies to final output, not to an intermediate build", main_dex_flag);
  }
  if (options.intermediate && !options.startup_profiles.empty()) {
    fail("--startup-profile applies to final output, not to an intermediate build");
  }
  if (!options.desugared_libraries.empty() && options.platform_build) {
    fail("--desugared-lib and --android-platform-build cannot be used together");
  }
  if (options.main_dex_list_output && !has_main_dex) {
    fail("--main-dex-list-output needs --main-dex-list or --main-dex-rules");
  }
  if (has_main_dex && !options.startup_profiles.empty()) {
    fail("{} and --startup-profile cannot be used together", main_dex_flag);
  }
}

}  // namespace dexlab::compiler
