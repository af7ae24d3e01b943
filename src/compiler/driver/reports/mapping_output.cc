#include "compiler/driver/reports/mapping_output.h"

#include "formats/keep_rules/configuration.h"
#include "formats/mapping/mapping_hash.h"
#include "support/error.h"
#include "support/version.h"

namespace dexlab::compiler {

OutputMapping::OutputMapping(std::vector<MappedClass> mapped, std::string_view compiler,
                             int min_api, const std::optional<std::string>& id_template)
    : classes(std::move(mapped)) {
  std::vector<std::string_view> parts;
  parts.reserve(classes.size());
  for (const MappedClass& item : classes) parts.push_back(item.text);
  hash = mapping_hash(parts);
  id = id_template ? fill_template(*id_template, "%MAP_HASH", hash) : hash;
  header = fmt::format(R"(# compiler: {}
# compiler_version: {}
# min_api: {}
# common_typos_disable
# {{"id":"com.android.tools.r8.mapping","version":"{}"}}
# pg_map_id: {}
# pg_map_hash: SHA-256 {}
)",
                       compiler, version(), min_api, kMappingVersion, id, hash);
}

std::string OutputMapping::text() const {
  size_t size = header.size();
  for (const MappedClass& item : classes) size += item.text.size();
  std::string whole;
  whole.reserve(size);
  whole += header;
  for (const MappedClass& item : classes) whole += item.text;
  return whole;
}

void report_mapping(Compilation& compilation, const OutputMapping& mapping) {
  Reports& reports = compilation.result.reports;
  compilation.mapping_id = mapping.id;
  const bool is_printed = compilation.rules && compilation.rules->print_mapping;
  if (compilation.options.mapping_output || is_printed) reports.mapping = mapping.text();
  if (compilation.options.partition_map_output) reports.partition_map = partition(mapping);
}

std::string fill_template(std::string text, std::string_view variable, std::string_view value) {
  for (size_t at = text.find(variable); at != std::string::npos;
       at = text.find(variable, at + value.size())) {
    text.replace(at, variable.size(), value);
  }
  return text;
}

}  // namespace dexlab::compiler
