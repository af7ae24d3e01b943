// Java 9 gave the subclasses of Buffer overrides that return their own type. Devices below API 29
// have only the methods that return Buffer.
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

bool is_specific_buffer(std::string_view type) {
  constexpr std::string_view kPrefix = "Ljava/nio/";
  constexpr std::string_view kSuffix = "Buffer;";
  constexpr std::string_view kKinds[] = {"Byte", "MappedByte", "Char",  "Short",
                                         "Int",  "Long",       "Float", "Double"};
  if (!type.starts_with(kPrefix) || !type.ends_with(kSuffix)) return false;
  type = type.substr(kPrefix.size(), type.size() - kPrefix.size() - kSuffix.size());
  return std::ranges::count(kKinds, type) != 0;
}

bool is_declared_by_buffer(std::string_view name, std::string_view shorty) {
  if (shorty == "LI") return name == "position" || name == "limit";
  return shorty == "L" && (name == "mark" || name == "reset" || name == "clear" || name == "flip" ||
                           name == "rewind");
}

}  // namespace

void widen_buffer_call(Context& context, Site& site) {
  if (site.op() != Op::kInvokevirtual || !context.lacks(kCovariantBuffersApi)) return;
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = site.callee();
  if (!is_specific_buffer(symbols[holder])) return;
  const TypeId result = symbols[proto].return_type;
  if (!is_specific_buffer(symbols[result]) ||
      !is_declared_by_buffer(symbols[name], symbols.shorty(proto))) {
    return;
  }
  const ProtoId general =
      symbols.proto(symbols.type("Ljava/nio/Buffer;"), symbols[proto].parameters);
  const bool is_unused = !site.following().empty() && site.following()[0].op == Op::kPop;
  Emitter code = site.replace();
  code.invoke(Op::kInvokevirtual, symbols.method({holder, name, general}));
  if (!is_unused) code.add(Op::kCheckcast, result);
}

}  // namespace dexlab::desugar
