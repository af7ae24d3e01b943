#include <algorithm>
#include <utility>

#include "lab/bench/process/scratch_folder.h"
#include "lab/bench/workloads/class_files.h"
#include "lab/bench/workloads/outputs.h"
#include "lab/bench/workloads/workload.h"
#include "lab/history/metrics.h"
#include "lab/size/keep_report.h"
#include "support/files/files.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

constexpr const char* kKeepReportFlag = "--keep-report-output";

/// Shrinking drops the annotation that composable size is counted by. These rules keep it, and no
/// method that would otherwise go.
constexpr std::string_view kKeepComposable = R"(-keepattributes RuntimeInvisibleAnnotations
-keep @interface androidx.compose.runtime.Composable
-keepclassmembers,allowshrinking,allowoptimization,allowobfuscation class * {
  @androidx.compose.runtime.Composable <methods>;
}
)";

/// A dump numbers its DEX inputs from 0.
bool has_dex(const Words& program) {
  return has_entry(program, "classes.dex") || has_entry(program, "classes0.dex") ||
         std::ranges::any_of(program, [](auto& path) { return path.ends_with(".dex"); });
}

class CompileWorkload : public Workload {
 public:
  CompileWorkload(const WorkloadContext& context, const App& app, const Toolchain& toolchain)
      : scratch_(context.scratch) {
    const BenchmarkSpec& benchmark = context.benchmark;
    const Tool tool = benchmark.kind == BenchmarkSpec::Kind::kShrink ? Tool::kR8 : Tool::kD8;
    arguments_ = common_flags(app, benchmark, app.mode.empty() ? "release" : app.mode);
    append(arguments_, app.output_flags);
    append(arguments_, context.place.expand(benchmark.flags));
    append(arguments_, {"--output", add_code_folder()});
    for (const std::string& profile : app.art_profiles) {
      append(arguments_, {"--art-profile", profile, scratch_ / fs::path(profile).filename()});
    }
    if (tool == Tool::kR8) {
      add_shrinking(app, benchmark.compat.value_or(app.compat));
    } else {
      append(arguments_, app.d8_flags);
      append(arguments_, app.all_programs());
    }
    toolchain.require(tool, arguments_);
    if (tool == Tool::kR8 && toolchain.is_built_in()) {
      if (app.is_partial) toolchain.refuse("lacks partial shrinking");
      if (has_dex(app.program)) toolchain.refuse("does not shrink DEX input");
      reports_on_rules_ = std::ranges::count(arguments_, kKeepReportFlag) == 0;
    }
    compiler_ = toolchain.start(
        {tool, context.phases, context.timeout_seconds, app.system_properties, scratch_});
  }

  std::vector<Observation> iterate() override {
    for (const fs::path& folder : code_folders_) empty_folder(folder);
    for (const fs::path& archive : resource_archives_) fs::remove(archive);
    Observation observation = {.outputs = code_folders_};
    observation.set_cost(compiler_->compile(arguments_));
    if (fs::is_empty(code_folders_[0])) fail("the compiler succeeded, but wrote no output");
    if (std::exchange(reports_on_rules_, false)) rules_ = weigh_rules();
    observation.parts = rules_;

    double resource_bytes = 0;
    for (const fs::path& archive : resource_archives_) {
      resource_bytes += static_cast<double>(fs::file_size(archive));
    }
    if (!resource_archives_.empty()) {
      observation.set(history::metric::kResourceSize, history::unit::kBytes, resource_bytes);
    }
    return {observation};
  }

 private:
  /// The report takes time of its own, so it comes from a further call that is not measured.
  std::vector<history::Part> weigh_rules() {
    const fs::path report = scratch_ / "keep-report.json";
    Words arguments = arguments_;
    append(arguments, {kKeepReportFlag, report});
    compiler_->compile(arguments);
    std::vector<history::Part> parts;
    for (const RuleSize& rule : size::read_keep_report(report)) {
      parts.push_back({std::string(history::part_level::kRule), rule.name(), rule.bytes});
    }
    return parts;
  }

  std::string add_code_folder() {
    return code_folders_.emplace_back(scratch_ / fmt::format("output-{}", code_folders_.size()));
  }

  std::string add_resource_archive() {
    return resource_archives_.emplace_back(
        scratch_ / fmt::format("resources-{}.ap_", resource_archives_.size()));
  }

  void add_shrinking(const App& app, bool compat) {
    if (compat) arguments_.emplace_back("--pg-compat");
    append(arguments_, app.r8_flags);
    append(arguments_, each("--pg-conf", app.rules));
    if (has_entry(app.program, "androidx/compose/runtime/Composable.class")) {
      write_file(scratch_ / "composable.pro", kKeepComposable);
      append(arguments_, {"--pg-conf", scratch_ / "composable.pro"});
    }
    // The mapping gives the size breakdown its original class names.
    append(arguments_, {"--pg-map-output", code_folders_[0] / kMappingName});
    if (!app.resources.empty()) {
      append(arguments_, {"--android-resources", app.resources, add_resource_archive()});
    }
    for (const Feature& feature : app.features) {
      Words files = {feature.program, add_code_folder()};
      if (!feature.resources.empty()) {
        files[0] += ":" + feature.resources;
        files[1] += ":" + add_resource_archive();
      }
      append(arguments_, {"--feature", files[0], files[1]});
    }
    append(arguments_, app.program);
  }

  fs::path scratch_;
  Words arguments_;
  std::vector<fs::path> code_folders_;
  std::vector<fs::path> resource_archives_;
  std::unique_ptr<Compiler> compiler_;
  /// Until it has done so.
  bool reports_on_rules_ = false;
  std::vector<history::Part> rules_;
};

}  // namespace

std::unique_ptr<Workload> make_compile_workload(const WorkloadContext& context, const App& app,
                                                const Toolchain& toolchain) {
  return std::make_unique<CompileWorkload>(context, app, toolchain);
}

}  // namespace dexlab::bench
