// A file of keep rules.
#include "formats/keep_rules/parser.h"
#include "fuzz/target.h"

namespace {

using namespace dexlab;
using namespace dexlab::keep_rules;

/// These would have the parser read whatever file the input names.
bool may_read_files(std::string_view text) {
  return text.find('@') != text.npos || text.find("-include") != text.npos ||
         text.find("dictionary") != text.npos;
}

void check(const Rule& rule) {
  Configuration alone;
  try {
    parse({rule.text, "rule"}, alone);
  } catch (const Error& error) {
    fuzz::require(false, error.what());
  }
  fuzz::require(alone.rules.size() == 1 && alone.rules[0].kind == rule.kind &&
                    alone.rules[0].modifiers == rule.modifiers &&
                    alone.rules[0].condition == rule.condition &&
                    alone.rules[0].target == rule.target,
                "a rule's text means the same alone");

  Captures captures(rule.capture_count);
  const auto try_names = [&](const Pattern& pattern) {
    for (const std::string_view name : {"a.a", "a.B$C", "a.b.C[]", "int", "getIt", "<init>"}) {
      if (!pattern.matches(name, &captures)) continue;
      fuzz::require(name.starts_with(pattern.prefix()), "a match begins with the prefix");
      for (const std::string_view literal : pattern.literals()) {
        fuzz::require(name.find(literal) != name.npos, "a match has every literal");
      }
      pattern.resolved(captures);
    }
  };
  if (rule.condition) for_each_pattern(*rule.condition, try_names);
  for_each_pattern(rule.target, try_names);
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text = as_text({data, size});
  Configuration configuration;
  try {
    parse({text, "rules.pro", "", may_read_files(text)}, configuration);
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("rules.pro:"), error.what());
  }
  for (const Rule& rule : configuration.rules) check(rule);
  configuration.dont_warn.matches("a.b.C");
  configuration.adapt_resource_file_names.matches("a/b/c.txt");
  configuration.keeps_attribute("Signature");
  for (const FilteredPath& jar : configuration.in_jars) jar.matches("a/B.class");
  return 0;
}
