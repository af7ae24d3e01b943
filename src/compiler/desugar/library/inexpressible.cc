// Old DEX versions have no instructions for java.lang.invoke. Libraries use it behind a test of the
// platform, so, as with D8, such an instruction is a warning, and throws if it is ever reached.
#include <fmt/core.h>

#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"
#include "formats/dex/model/mutf8.h"

namespace dexlab::desugar {
namespace {

using classfile::kHandleConstantsApi;

void replace_with_throw(Context& context, Site& site, std::string_view what, int api) {
  const std::string message = fmt::format("{} needs --min-api {}", what, api);
  context.warn(dex::mutf8_to_utf8(message) + ", and throws RuntimeException if it runs");
  site.replace().throw_new("Ljava/lang/RuntimeException;", message);
}

/// Whether the platform's bootstrap method makes the call site, as for a lambda.
bool is_of_the_language(const dex::Symbols& symbols, const Dynamic& site) {
  const Instruction call = use_of(symbols, site.bootstrap);
  return is_invoke(call.op) && symbols[symbols[call.method].holder].starts_with("Ljava/lang/");
}

}  // namespace

void stub_polymorphic_call(Context& context, Site& site) {
  const dex::Symbols& symbols = context.symbols;
  if (context.options.min_api >= kMethodHandlesApi || site.op() != Op::kInvokevirtual ||
      classfile::polymorphic_descriptor(site.callee(), symbols).empty()) {
    return;
  }
  const std::string what = fmt::format("a call of {}.{}", symbols.describe(site.callee().holder),
                                       symbols[site.callee().name]);
  replace_with_throw(context, site, what, kMethodHandlesApi);
}

void stub_linkage(Context& context, Site& site) {
  if (site.op() != Op::kInvokedynamic) {
    if (context.options.min_api >= kHandleConstantsApi) return;
    replace_with_throw(context, site, "a method handle or method type constant",
                       kHandleConstantsApi);
  } else if (context.options.min_api < kMethodHandlesApi) {
    // Under --no-desugaring a lambda stays an error: no program guards one with a platform test.
    if (!context.options.enabled &&
        is_of_the_language(context.symbols, *site.instruction().dynamic))
      return;
    const std::string_view name = context.symbols[site.instruction().dynamic->name];
    replace_with_throw(context, site, fmt::format("invokedynamic of '{}'", name),
                       kMethodHandlesApi);
  }
}

}  // namespace dexlab::desugar
