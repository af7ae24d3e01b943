#include "compiler/driver/shrink/shrink_dump.h"

#include <map>
#include <set>

#include "compiler/driver/shrink/read_rules.h"
#include "compiler/driver/shrink/services.h"
#include "formats/keep_rules/configuration.h"
#include "support/error.h"
#include "support/files/files.h"

namespace dexlab::compiler {

constexpr auto kDeflated = ZipWriter::Method::kDeflated;

void dump_rules(Compilation& compilation, ZipWriter& dump) {
  const keep_rules::Configuration& rules = *compilation.rules;
  dump.add("proguard.config", as_bytes(rules.text), kDeflated);
  if (rules.apply_mapping.empty()) return;
  if (is_stream(rules.apply_mapping)) {
    fail("{}: for a dump, this must be a file and not a pipe", rules.apply_mapping);
  }
  dump.add("proguard_input.map", as_bytes(read_file(rules.apply_mapping)), kDeflated);
}

void dump_data_resources(Compilation& compilation, ZipWriter& program) {
  std::set<std::string_view> names;
  std::map<std::string_view, std::string> services;
  Arena arena;
  for (const classfile::DataFile& file : compilation.data_resources->files) {
    if (file.is_rules_of_aar || is_rule_file(file.name)) continue;
    arena.reset();
    const Bytes content = file.load(arena);
    if (is_service_file(file.name)) {
      services[file.name].append(as_text(content)).push_back('\n');
    } else if (names.insert(file.name).second) {
      program.add(file.name, content, content.empty() ? ZipWriter::Method::kStored : kDeflated);
    }
  }
  for (const auto& [name, text] : services) program.add(name, as_bytes(text), kDeflated);
}

}  // namespace dexlab::compiler
