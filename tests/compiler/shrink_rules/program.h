// A program and a JDK, for rules to be matched on.
#pragma once

#include <algorithm>

#include "compiler/program/hierarchy.h"
#include "compiler/program/inputs.h"
#include "formats/keep_rules/parser.h"
#include "testing/inputs.h"

namespace dexlab::shrink {

inline keep_rules::Configuration configuration_of(std::string_view text) {
  keep_rules::Configuration configuration;
  keep_rules::parse({text, "rules.pro"}, configuration);
  return configuration;
}

struct TestProgram {
  /// A jar or a folder of class files.
  explicit TestProgram(const std::string& path) {
    std::vector<classfile::Resource> resources;
    inputs.scan(path, resources);
    for (const classfile::Resource& resource : resources) {
      const Bytes bytes = resource.load(arena);
      const std::string_view origin = arena.copy_text(resource.origin());
      types.push_back(
          classfile::read_class(bytes, origin, classfile::Detail::kHeader, symbols, arena)->type);
      class_path.add_program_class(types.back(), bytes, origin);
    }
    std::ranges::sort(types, [&](dex::TypeId a, dex::TypeId b) { return symbols.less(a, b); });
    class_path.add(testing::jdk17_home(), classfile::Source::kLibrary);
  }

  Arena arena;
  classfile::Inputs inputs;
  dex::Symbols symbols;
  classfile::ClassPath class_path{symbols};
  program::Hierarchy hierarchy{symbols, class_path};
  std::vector<dex::TypeId> types;
};

}  // namespace dexlab::shrink
