#include "lab/size/app/app_profile.h"

#include <algorithm>

#include "lab/size/app/app_files.h"
#include "lab/size/app/delivery.h"
#include "lab/size/app/dependencies.h"
#include "lab/size/app/device_warnings.h"
#include "lab/size/app/owners.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

using android::ResourceTable;

constexpr size_t kNone = std::string_view::npos;
constexpr const char* kManifest = "(manifest)";
constexpr const char* kTableOverhead = "(table overhead)";
constexpr const char* kUnreadable = "(unreadable)";

/// Divides a file's sizes among its parts. One that is not `delivered` has no share of the
/// download.
std::vector<Sizes> divide(const Sizes& whole, std::vector<int64_t> weights,
                          const std::vector<bool>& delivered = {}) {
  const std::vector<int64_t> stored = apportion(whole.stored, weights);
  const std::vector<int64_t> uncompressed = apportion(whole.uncompressed, weights);
  for (size_t i = 0; i < delivered.size(); ++i) weights[i] *= delivered[i] ? 1 : 0;
  const std::vector<int64_t> download = apportion(whole.download, weights);
  std::vector<Sizes> shares;
  for (size_t i = 0; i < weights.size(); ++i) {
    shares.push_back({stored[i], uncompressed[i], download[i]});
  }
  return shares;
}

/// With its last slash. A file at the root stands for itself, and so do the kinds of structure.
std::string folder_of(const AppFile& file) {
  if (file.content == Content::kZip) return "(zip structure)";
  const size_t slash = file.name.rfind('/');
  const size_t bang = file.name.rfind('!');
  if (slash == kNone || (bang != kNone && bang > slash)) return file.name;
  return file.name.substr(0, slash + 1);
}

std::vector<Part> overview_of(const std::vector<AppFile>& files) {
  std::map<std::string, Part> groups;
  for (const AppFile& file : files) {
    if (file.content == Content::kCode || file.content == Content::kZip) continue;
    const size_t top = file.name.find('/', file.name.size() - file.path.size());
    Part& group = groups.try_emplace(file.name.substr(0, top), Part{file.name}).first->second;
    if (!file.name.starts_with(group.name) ||
        (!group.name.ends_with('/') && file.name != group.name)) {
      const size_t common = std::ranges::mismatch(group.name, file.name).in1 - group.name.begin();
      group.name.resize(group.name.substr(0, common).rfind('/') + 1);
    }
    group.sizes.add(file.sizes);
  }
  std::vector<Part> parts;
  for (auto& [top, group] : groups) parts.push_back(std::move(group));
  return parts;
}

std::string configuration_name(const ResourceTable& table, uint32_t index) {
  if (index == ResourceTable::kEveryConfiguration) return "(names and flags)";
  const std::string& name = table.configurations[index].name;
  return name.empty() ? "(default)" : name;
}

/// Books each piece of the app under its row of every level.
class Ledger {
 public:
  Ledger(const Build& build, const std::vector<AppFile>& files, const AppOptions& options,
         const std::string& own_package)
      : device_(build.device()), wanted_(options.levels) {
    wanted_.insert({AppLevel::kContent, AppLevel::kFolder, AppLevel::kEntry, AppLevel::kAbi});
    if (options.needs_classes()) dependencies_.emplace(build, options.jars, own_package);
    if (!options.owners_path.empty()) {
      owners_ = Owners(read_text_file(options.owners_path), options.owners_path);
    }
    // An owner of nothing is a row too, so that its series and its budget go on.
    for (const std::string& owner : owners_.names()) book(AppLevel::kOwner, owner, {});
    for (const AppFile& file : files) {
      if (file.table && !file.table->files.empty()) tables_[file.module] = file.table.get();
    }
  }

  void add_file(const AppFile& file) {
    book(AppLevel::kContent, std::string(kContentNames[static_cast<size_t>(file.content)]),
         file.sizes);
    book(AppLevel::kFolder, folder_of(file), file.sizes);
    book(AppLevel::kEntry, file.name, file.sizes);
    if (file.content == Content::kCode) {
      code_.add(file.sizes);
    } else if (file.table) {
      add_table(file);
    } else if (file.content == Content::kResources) {
      add_resource_file(file);
    } else {
      if (file.content == Content::kNativeLibraries) add_library(file);
      if (!dependencies_) return;
      assign({.entry = &file.name, .path = &file.path}, dependencies_->of_file(file), file.sizes);
    }
  }

  /// After all files.
  void add_classes(std::span<const Row> classes) {
    if (!dependencies_ || code_ == Sizes()) return;
    if (classes.empty()) assign({}, "(shared overhead)", code_);
    std::vector<int64_t> weights;
    for (const Row& row : classes) weights.push_back(row.bytes());
    const std::vector<Sizes> shares = divide(code_, std::move(weights));
    for (size_t i = 0; i < classes.size(); ++i) {
      const std::string& name = classes[i].name;
      assign({.class_name = &name}, dependencies_->of_class(name), shares[i]);
    }
  }

  void write_to(AppProfile& app) const {
    for (size_t level = 0; level < rows_.size(); ++level) {
      for (const auto& [name, sizes] : rows_[level]) app.levels[level].push_back({name, sizes});
      std::ranges::sort(app.levels[level], {}, &Part::name);
    }
    app.total = sum_of(app[AppLevel::kContent]);
    for (const Part& part : app[AppLevel::kDependency]) {
      std::string version = dependencies_->version_of(part.name);
      if (!version.empty()) app.versions[part.name] = std::move(version);
    }
    if (wanted_.contains(AppLevel::kOwner)) app.unused_owner_rules = owners_.unused_rules();
  }

 private:
  void book(AppLevel level, const std::string& name, const Sizes& sizes) {
    if (wanted_.contains(level)) rows_[static_cast<size_t>(level)][name].add(sizes);
  }

  void assign(Belongings belongings, const std::string& dependency, const Sizes& sizes) {
    belongings.dependency = &dependency;
    book(AppLevel::kDependency, dependency, sizes);
    book(AppLevel::kOwner, std::string(owners_.owner_of(belongings)), sizes);
  }

  void add_resource(const AppFile& file, const std::string& name, const Sizes& sizes) {
    book(AppLevel::kResourceType, name.substr(0, name.find('/')), sizes);
    book(AppLevel::kResource, name, sizes);
    if (!dependencies_) return;
    assign({.entry = &file.name, .path = &file.path, .resource = &name},
           dependencies_->of_resource(name), sizes);
  }

  void add_table(const AppFile& file) {
    const ResourceTable& table = *file.table;
    std::vector<int64_t> weights;
    for (const ResourceTable::Value& value : table.values) weights.push_back(value.bytes);
    weights.push_back(table.overhead);
    const std::vector<Sizes> shares = divide(
        file.sizes, std::move(weights),
        file.archive->layout.is_bundle() ? delivered_values(table, device_) : std::vector<bool>());

    std::vector<Sizes> by_name(table.names.size());
    std::map<uint32_t, Sizes> by_configuration;
    for (size_t i = 0; i < table.values.size(); ++i) {
      by_name[table.values[i].name].add(shares[i]);
      by_configuration[table.values[i].configuration].add(shares[i]);
    }
    for (size_t i = 0; i < by_name.size(); ++i) add_resource(file, table.names[i], by_name[i]);
    for (const auto& [index, sizes] : by_configuration) {
      book(AppLevel::kConfiguration, configuration_name(table, index), sizes);
    }
    add_resource(file, kTableOverhead, shares.back());
    book(AppLevel::kConfiguration, kTableOverhead, shares.back());
  }

  /// Its name and its configuration. Only the table knows those of a path that was shortened.
  std::pair<std::string, std::string> resource_of(const AppFile& file) const {
    if (file.is_manifest()) return {kManifest, kManifest};
    if (!file.path.starts_with("res/")) return {kUnreadable, kUnreadable};
    if (const auto table = tables_.find(file.module); table != tables_.end()) {
      const ResourceTable& known = *table->second;
      if (const auto found = known.files.find(file.path); found != known.files.end()) {
        const ResourceTable::Value& value = known.values[found->second];
        return {known.names[value.name], configuration_name(known, value.configuration)};
      }
    }
    auto [name, configuration] = resource_of_path(file.path);
    return {std::move(name), configuration.empty() ? "(default)" : configuration};
  }

  void add_resource_file(const AppFile& file) {
    const auto [name, configuration] = resource_of(file);
    add_resource(file, name, file.sizes);
    book(AppLevel::kConfiguration, configuration, file.sizes);
  }

  void add_library(const AppFile& file) {
    book(AppLevel::kAbi, file.abi().empty() ? "(no ABI)" : std::string(file.abi()), file.sizes);
    const std::string library = file.path.substr(file.path.find('/') + 1) + "/";
    if (file.sections.empty()) {
      book(AppLevel::kElfSection, library + (file.fault.empty() ? "(not ELF)" : kUnreadable),
           file.sizes);
    }
    std::vector<int64_t> weights;
    for (const elf::Section& section : file.sections) weights.push_back(section.bytes);
    const std::vector<Sizes> shares = divide(file.sizes, std::move(weights));
    for (size_t i = 0; i < shares.size(); ++i) {
      book(AppLevel::kElfSection, library + file.sections[i].name, shares[i]);
    }
  }

  const Device& device_;
  std::set<AppLevel> wanted_;
  std::optional<Dependencies> dependencies_;
  Owners owners_;
  std::map<size_t, const ResourceTable*> tables_;
  Sizes code_;
  std::array<std::unordered_map<std::string, Sizes>, kAppLevelNames.size()> rows_;
};

}  // namespace

Sizes AppProfile::content(Content kind) const {
  const std::vector<Part>& parts = (*this)[AppLevel::kContent];
  const auto found =
      std::ranges::find(parts, kContentNames[static_cast<size_t>(kind)], &Part::name);
  return found == parts.end() ? Sizes() : found->sizes;
}

std::string AppProfile::version_of(const std::string& dependency) const {
  const auto found = versions.find(dependency);
  return found == versions.end() ? "" : found->second;
}

AppProfile read_app_profile(const Build& build, std::span<const Row> classes,
                            const AppOptions& options) {
  const auto wants = [&](AppLevel level) { return options.levels.contains(level); };
  const bool has_bundle = std::ranges::any_of(
      build.archives(), [](const Archive& archive) { return archive.layout.is_bundle(); });
  std::vector<AppFile> files = read_app_files(
      build, {.tables = has_bundle || options.needs_classes() || wants(AppLevel::kResourceType) ||
                        wants(AppLevel::kResource) || wants(AppLevel::kConfiguration),
              .sections = wants(AppLevel::kElfSection)});
  const int64_t undelivered = limit_downloads(files, build.device());

  AppProfile app{.overview = overview_of(files), .left_out = build.left_out()};
  if (has_bundle) app.undelivered = undelivered;
  app.warnings = device_warnings(build, files);
  if (!build.device().is_every_device && (has_bundle || !app.left_out.empty())) {
    app.device = build.device().text();
  }
  for (const AppFile& file : files) {
    if (file.manifest) app.manifests.push_back({build.modules()[file.module].name, *file.manifest});
    if (!file.fault.empty()) app.warnings.push_back(file.fault);
  }
  std::ranges::stable_partition(
      app.manifests, [](const ModuleManifest& one) { return one.manifest.split.empty(); });

  Ledger ledger(build, files, options,
                app.manifests.empty() ? "" : app.manifests[0].manifest.package);
  for (const AppFile& file : files) ledger.add_file(file);
  ledger.add_classes(classes);
  ledger.write_to(app);
  return app;
}

std::vector<std::string> manifest_facts(const AppProfile& app) {
  std::set<std::string> facts;
  const auto add = [&](std::string_view kind, const std::string& value) {
    if (!value.empty()) facts.insert(fmt::format("{} {}", kind, value));
  };
  for (const auto& [module, manifest] : app.manifests) {
    if (manifest.split.empty() || &manifest == &app.manifests[0].manifest) {
      add("package", manifest.package);
      add("versionName", manifest.version_name);
      add("versionCode", manifest.version_code);
      add("minSdkVersion", manifest.min_sdk);
      add("targetSdkVersion", manifest.target_sdk);
      add("debuggable", manifest.is_debuggable ? "true" : "false");
    }
    for (const std::string& permission : manifest.permissions) add("permission", permission);
    for (const std::string& feature : manifest.features) add("feature", feature);
    for (const auto& [kind, name, is_exported] : manifest.components) {
      add(kind, is_exported ? name + " (exported)" : name);
    }
  }
  return {facts.begin(), facts.end()};
}

}  // namespace dexlab::size
