#include "compiler/driver/shrink/data_resources.h"

#include "compiler/driver/shrink/resource_names.h"
#include "compiler/driver/shrink/services.h"
#include "compiler/shrink/kotlin/module.h"
#include "formats/keep_rules/configuration.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

using classfile::DataFile;

class ResourceList {
 public:
  explicit ResourceList(Compilation& compilation)
      : compilation_(compilation), rules_(*compilation.rules), names_(compilation) {}

  std::vector<OutputResource> make() {
    for (const DataFile& file : compilation_.data_resources->files) {
      if (file.is_directory()) {
        add_directory(file);
      } else if (is_passed_on(file)) {
        add_file(file);
      }
    }
    std::ranges::move(rewritten_services(compilation_, names_), std::back_inserter(resources_));
    return std::move(resources_);
  }

 private:
  /// A manifest describes its own jar, and not the program.
  static bool is_passed_on(const DataFile& file) {
    return !file.is_rules_of_aar && file.name != "META-INF/MANIFEST.MF" &&
           !is_service_file(file.name);
  }

  void add_directory(const DataFile& file) {
    if (!rules_.keep_directories.matches(file.name)) return;
    std::string name = names_.adapt_path(file.name);
    if (!name.empty() && sources_.emplace(name, &file).second) {
      resources_.push_back({std::move(name)});
    }
  }

  void add_file(const DataFile& file) {
    OutputResource resource{rules_.adapt_resource_file_names.matches(file.name)
                                ? names_.adapt_path(file.name)
                                : std::string(file.name),
                            &file};
    if (const auto [known, is_new] = sources_.emplace(resource.name, &file); !is_new) {
      report_duplicate(resource.name, *known->second, file);
      return;
    }
    if (std::optional<std::string> content = adapted_content(file)) {
      // A Kotlin module may have no class left.
      if (content->empty()) return;
      resource.source = nullptr;
      resource.content = std::move(*content);
    }
    resources_.push_back(std::move(resource));
  }

  /// Nothing if it stays as it is.
  std::optional<std::string> adapted_content(const DataFile& file) {
    const bool is_module = shrink::kotlin::is_module_file(file.name);
    if (!is_module && !rules_.adapt_resource_file_contents.matches(file.name)) return std::nullopt;
    scratch_.reset();
    const std::string_view content = as_text(file.load(scratch_));
    if (!is_module) return names_.adapt_text(content);
    try {
      return shrink::kotlin::rewrite_module(content, [&](std::string_view name) {
        std::string renamed = names_.class_named(name).value_or("");
        std::ranges::replace(renamed, '.', '/');
        return renamed;
      });
    } catch (const Error& error) {
      compilation_.diagnostics.warn(Diagnostics::kOther,
                                    fmt::format("{} is copied unchanged, as it cannot be read: {}",
                                                file.origin(), error.what()));
      return std::nullopt;
    }
  }

  void report_duplicate(std::string_view name, const DataFile& first, const DataFile& second) {
    Arena arena;
    if (as_text(first.load(arena)) == as_text(second.load(arena))) return;
    if (first.name != second.name) {
      fail(
          "-adaptresourcefilenames would give both {} and {} the name {}; keep their packages "
          "apart with -keeppackagenames",
          first.origin(), second.origin(), name);
    }
    // A class loader, too, finds the one that comes first.
    compilation_.diagnostics.warn(
        Diagnostics::kOther,
        fmt::format("{} is left out, as {} has the same name", second.origin(), first.origin()));
  }

  Compilation& compilation_;
  const keep_rules::Configuration& rules_;
  const ResourceNames names_;
  std::vector<OutputResource> resources_;
  std::unordered_map<std::string, const DataFile*> sources_;
  Arena scratch_;
};

}  // namespace

std::vector<OutputResource> output_resources(Compilation& compilation) {
  const std::optional<ShrinkOptions>& flags = compilation.options.shrink;
  if (!flags || !flags->writes_data_resources || compilation.data_resources->files.empty()) {
    return {};
  }
  const timing::Scope scope = compilation.timing.scope("Choose resources");
  return ResourceList(compilation).make();
}

}  // namespace dexlab::compiler
