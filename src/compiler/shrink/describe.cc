#include "compiler/shrink/describe.h"

#include <fmt/core.h>

#include "formats/dex/model/mutf8.h"
#include "formats/keep_rules/rule.h"

namespace dexlab::shrink {
namespace {

std::string describe_member(Item member, const std::string& prefix, const dex::Symbols& symbols) {
  if (member.kind == Item::Kind::kField) {
    const dex::FieldRef& field = symbols[member.field()];
    return fmt::format("{} {}{}", symbols.describe(field.type), prefix,
                       dex::mutf8_to_utf8(symbols[field.name]));
  }
  const dex::MethodRef& method = symbols[member.method()];
  std::string parameters;
  for (const dex::TypeId type : symbols.parameters(method.proto)) {
    parameters += (parameters.empty() ? "" : ",") + symbols.describe(type);
  }
  const bool has_type = !prefix.empty() || !symbols[method.name].starts_with('<');
  return fmt::format("{}{}{}({})",
                     has_type ? symbols.describe(symbols[method.proto].return_type) + " " : "",
                     prefix, dex::mutf8_to_utf8(symbols[method.name]), parameters);
}

}  // namespace

dex::TypeId holder_of(Item item, const dex::Symbols& symbols) {
  if (item.kind == Item::Kind::kClass) return item.type();
  return item.kind == Item::Kind::kField ? symbols[item.field()].holder
                                         : symbols[item.method()].holder;
}

std::string describe(Item item, const dex::Symbols& symbols) {
  std::string holder = symbols.describe(holder_of(item, symbols));
  if (item.kind == Item::Kind::kClass) return holder;
  return describe_member(item, holder + ".", symbols);
}

std::string describe_member(Item member, const dex::Symbols& symbols) {
  return describe_member(member, "", symbols);
}

std::string position_of(const keep_rules::Rule& rule) {
  return fmt::format("{}:{}:{}", rule.origin, rule.line, rule.column);
}

}  // namespace dexlab::shrink
