#include "compiler/shrink/rules/seeds.h"

#include <algorithm>

#include "compiler/program/hierarchy.h"
#include "formats/dex/model/mutf8.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

/// What a rule allows to be both removed and optimised is no seed.
bool pins(const keep_rules::Rule& rule, const keep_rules::Configuration& configuration) {
  return rule.is_keep() && (!rule.modifiers.allows_shrinking || !configuration.shrinks ||
                            !rule.modifiers.allows_optimization || !configuration.optimizes);
}

std::string describe_method(const dex::MethodRef& method, dex::TypeId holder,
                            const dex::Symbols& symbols) {
  const std::string class_name = symbols.describe(holder);
  std::string text = class_name + ": ";
  if (method.name == symbols.common().init) {
    text += class_name.substr(class_name.rfind('.') + 1);
  } else {
    text += symbols.describe(symbols[method.proto].return_type) + " " +
            dex::mutf8_to_utf8(symbols[method.name]);
  }
  text += '(';
  for (const dex::TypeId parameter : symbols.parameters(method.proto)) {
    text += (text.back() == '(' ? "" : ",") + symbols.describe(parameter);
  }
  return text + ')';
}

std::string describe(const Match& match, const program::Hierarchy& hierarchy) {
  const dex::Symbols& symbols = hierarchy.symbols();
  if (match.item.kind == Item::Kind::kClass) return symbols.describe(match.item.type());
  if (match.item.kind == Item::Kind::kField) {
    const dex::FieldRef& field = symbols[match.item.field()];
    return symbols.describe(field.holder) + ": " + symbols.describe(field.type) + " " +
           dex::mutf8_to_utf8(symbols[field.name]);
  }
  // R8 lists a method that a class has from an interface under the class.
  const dex::MethodRef& method = symbols[match.item.method()];
  const classfile::Definition holder = hierarchy.find(method.holder, classfile::Detail::kHeader);
  return describe_method(
      method, holder && holder->is_interface() ? match.matched_class : method.holder, symbols);
}

}  // namespace

std::string print_seeds(std::span<const Match> matches,
                        const keep_rules::Configuration& configuration,
                        const program::Hierarchy& hierarchy) {
  std::vector<std::pair<Item::Kind, std::string>> lines;
  for (const Match& match : matches) {
    if (pins(configuration.rules[match.rule], configuration)) {
      lines.emplace_back(match.item.kind, describe(match, hierarchy));
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  std::string text;
  for (const auto& [kind, line] : lines) text.append(line).push_back('\n');
  return text;
}

}  // namespace dexlab::shrink
