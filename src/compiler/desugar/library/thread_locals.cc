// ThreadLocal.withInitial is the one backport that needs a class, which templates cannot have.
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr int kWithInitialApi = 26;
constexpr std::string_view kThreadLocal = "Ljava/lang/ThreadLocal;";
constexpr std::string_view kSupplier = "Ljava/util/function/Supplier;";
constexpr std::string_view kTakesSupplier = "(Ljava/util/function/Supplier;)V";

void fill_subclass(Context& context, Class& cls) {
  dex::Symbols& symbols = context.symbols;
  const std::string_view type = symbols[cls.type];
  cls.superclass = symbols.type(kThreadLocal);
  const FieldId supplier = add_field(context, cls, "supplier", symbols.type(kSupplier),
                                     dex::kAccPrivate | dex::kAccFinal);

  Emitter init =
      add_method(context, cls, symbols.method(type, "<init>", kTakesSupplier), dex::kAccPublic);
  init.load('L', 0);
  init.invoke(Op::kInvokespecial, kThreadLocal, "<init>", "()V");
  init.require_non_null(1);
  init.load('L', 0);
  init.load('L', 1);
  init.add(Op::kPutfield, supplier);
  init.add(Op::kReturn);

  Emitter value =
      add_method(context, cls, symbols.method(type, "initialValue", "()Ljava/lang/Object;"),
                 dex::kAccProtected);
  value.load('L', 0);
  value.add(Op::kGetfield, supplier);
  value.invoke(Op::kInvokeinterface, kSupplier, "get", "()Ljava/lang/Object;");
  value.add(Op::kAreturn);
}

}  // namespace

void replace_with_initial(Context& context, Site& site) {
  if (site.op() != Op::kInvokestatic || !context.lacks(kWithInitialApi)) return;
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = site.callee();
  if (symbols[name] != "withInitial" || symbols[holder] != kThreadLocal ||
      proto != symbols.proto("(Ljava/util/function/Supplier;)Ljava/lang/ThreadLocal;") ||
      is_left_to_platform(context, holder, name)) {
    return;
  }
  const TypeId type =
      library_class(context, kThreadLocal, [&](Class& cls) { fill_subclass(context, cls); });
  site.replace().construct(symbols.method(symbols[type], "<init>", kTakesSupplier));
}

}  // namespace dexlab::desugar
