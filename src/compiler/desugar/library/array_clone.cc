// Below API 36, ART can refuse an array's clone() to code in an interface, taking it for Object's
// protected method. The call moves to a class.
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {

void outline_array_clone(Context& context, Site& site) {
  if (site.place() != Place::kInterface || site.op() != Op::kInvokevirtual ||
      context.options.min_api >= kArrayCloneInInterfacesApi) {
    return;
  }
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = site.callee();
  std::string_view array = symbols[holder];
  if (array[0] != '[' || symbols[name] != "clone" || symbols.shorty(proto) != "L") return;
  // The element's class may be hidden from the helper.
  if (dex::is_reference(array[1])) array = "[Ljava/lang/Object;";

  const ProtoId outlined = with_receiver(symbols, symbols.type(array), proto);
  site.call_static(static_helper(context, array, name, outlined, [&](Emitter& code) {
    code.load('L', 0);
    code.invoke(Op::kInvokevirtual, array, "clone", "()Ljava/lang/Object;");
    code.add(Op::kAreturn);
  }));
}

}  // namespace dexlab::desugar
