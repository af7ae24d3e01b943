// The desugaring graph, and D8's and R8's build metadata.
#include <nlohmann/json.hpp>

#include "compiler/driver/api_levels.h"
#include "compiler/driver/reports/reports.h"
#include "formats/keep_rules/configuration.h"
#include "support/version.h"

namespace dexlab::compiler {
namespace {

using Json = nlohmann::ordered_json;
using Place = DesugarGraph::Place;

/// A path need not be UTF-8.
std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<DesugarGraph::Node> node_of(const Compilation& compilation, dex::TypeId type) {
  const classfile::Definition found = compilation.class_path.find(type, classfile::Detail::kHeader);
  const bool is_of_app = found && found.source != classfile::Source::kLibrary;
  if (!is_of_app && compilation.symbols[type].starts_with("Ljava/")) return std::nullopt;
  std::string name = compilation.symbols.describe(type);
  if (!found) return DesugarGraph::Node{std::move(name), Place::kMissing};
  return DesugarGraph::Node{std::move(name), is_of_app ? Place::kClassPath : Place::kLibrary,
                            std::string(found->origin)};
}

void add_shrinking_options(const keep_rules::Configuration& rules, Json& options) {
  using keep_rules::PackageMode;
  options["hasObfuscationDictionary"] = !rules.member_dictionary.empty();
  options["hasClassObfuscationDictionary"] = !rules.class_dictionary.empty();
  options["hasPackageObfuscationDictionary"] = !rules.package_dictionary.empty();
  for (const char* attribute :
       {"AnnotationDefault", "EnclosingMethod", "Exceptions", "InnerClasses", "MethodParameters",
        "PermittedSubclasses", "RuntimeInvisibleAnnotations",
        "RuntimeInvisibleParameterAnnotations", "RuntimeInvisibleTypeAnnotations",
        "RuntimeVisibleAnnotations", "RuntimeVisibleParameterAnnotations",
        "RuntimeVisibleTypeAnnotations", "Signature", "SourceDebugExtension", "SourceFile",
        "StackMapTable"}) {
    options["keepAttributes"][std::string("is") + attribute + "Kept"] =
        rules.keeps_attribute(attribute);
  }
  options["isAccessModificationEnabled"] = rules.allows_access_modification;
  options["isFlattenPackageHierarchyEnabled"] = rules.package_mode == PackageMode::kFlatten;
  options["isObfuscationEnabled"] = rules.obfuscates;
  // R8 means whole-program optimisation, of which there is none.
  options["isOptimizationsEnabled"] = false;
  options["isProGuardCompatibilityModeEnabled"] = rules.is_compatibility_mode;
  options["isProtoLiteOptimizationEnabled"] = false;
  options["isRepackageClassesEnabled"] =
      rules.obfuscates && (rules.package_mode == PackageMode::kDefault ||
                           rules.package_mode == PackageMode::kRepackage);
  options["isShrinkingEnabled"] = rules.shrinks;
}

}  // namespace

std::string json_quoted(std::string_view text) { return to_text(text); }

DesugarGraph graph_of(const Compilation& compilation,
                      std::span<const std::vector<dex::TypeId>> lookups) {
  std::unordered_map<dex::TypeId, std::optional<DesugarGraph::Node>> nodes;
  for (const ClassFile& file : compilation.class_files) {
    nodes.try_emplace(file.type, DesugarGraph::Node{compilation.symbols.describe(file.type),
                                                    Place::kCompiled, std::string(file.origin)});
  }
  for (const std::vector<dex::TypeId>& types : lookups) {
    for (const dex::TypeId type : types) {
      if (!nodes.contains(type)) nodes[type] = node_of(compilation, type);
    }
  }
  std::vector<dex::TypeId> order;
  for (const auto& [type, node] : nodes) {
    if (node) order.push_back(type);
  }
  std::ranges::sort(order, {},
                    [&](dex::TypeId type) -> std::string_view { return nodes[type]->name; });

  DesugarGraph graph;
  std::unordered_map<dex::TypeId, uint32_t> positions;
  for (const dex::TypeId type : order) {
    positions[type] = graph.nodes.size();
    graph.nodes.push_back(std::move(*nodes[type]));
  }
  for (size_t i = 0; i < lookups.size(); ++i) {
    const dex::TypeId dependent = compilation.class_files[i].type;
    std::vector<uint32_t>& dependencies = graph.nodes[positions[dependent]].dependencies;
    for (const dex::TypeId type : lookups[i]) {
      const auto found = positions.find(type);
      if (type != dependent && found != positions.end()) dependencies.push_back(found->second);
    }
    std::ranges::sort(dependencies);
    dependencies.erase(std::ranges::unique(dependencies).begin(), dependencies.end());
  }
  return graph;
}

/// Written piece by piece, a class to a line: a large nest has millions of edges.
std::string desugar_graph_json(const DesugarGraph& graph) {
  std::vector<std::string> names;
  for (const DesugarGraph::Node& node : graph.nodes) names.push_back(to_text(node.name));
  std::string dependencies;
  std::string origins;
  const auto begin_member = [&](std::string& object, size_t node) {
    object.append(object.empty() ? "\n" : ",\n").append(names[node]).append(":");
  };
  for (size_t i = 0; i < names.size(); ++i) {
    const DesugarGraph::Node& node = graph.nodes[i];
    begin_member(origins, i);
    origins += node.place == Place::kMissing ? "null" : to_text(node.origin);
    if (node.place != Place::kCompiled) continue;
    begin_member(dependencies, i);
    dependencies += '[';
    for (const uint32_t position : node.dependencies) {
      dependencies.append(position == node.dependencies[0] ? "" : ",").append(names[position]);
    }
    dependencies += ']';
  }
  return R"({"dependencies":{)" + dependencies + "\n},\"origins\":{" + origins + "\n}}\n";
}

WrittenFile describe_written(const OutputFile& file, Bytes content) {
  return {sha256_of(content), content.size(), file.startup_classes != 0};
}

std::string build_metadata_json(const Compilation& compilation,
                                std::span<const WrittenFile> files) {
  Json dex_files = Json::array();
  for (const WrittenFile& file : files) {
    dex_files.push_back(
        {{"checksum", file.sha256}, {"sizeInBytes", file.size}, {"startup", file.is_for_startup}});
  }
  Json options = Json::object();
  if (find_api_database(compilation.options)) options["apiModeling"] = Json::object();
  if (!compilation.core_library_identifier.empty()) {
    options["libraryDesugaring"]["identifier"] = compilation.core_library_identifier;
  }
  options["minApiLevel"] = std::to_string(compilation.min_api);
  options["isDebugModeEnabled"] = compilation.options.debug;
  if (compilation.rules) add_shrinking_options(*compilation.rules, options);
  return to_text({{"dexFiles", dex_files}, {"options", options}, {"version", version()}});
}

}  // namespace dexlab::compiler
