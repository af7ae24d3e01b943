#include "compiler/desugar/context.h"
#include "lab.h"

namespace dexlab::desugar {
namespace {

using namespace ::testing;

TEST(Nests, BridgeExactlyWhatMatesUseUnderD8sNames) {
  Lab lab;
  const auto outer = lab.desugar("Outer");
  Lines bridges = lab.methods(*outer.cls);
  bridges.erase(bridges.begin(), bridges.begin() + lab.read("Outer").methods.size());
  EXPECT_THAT(bridges,
              UnorderedElementsAre("-$$Nest$sfgetcount()I", "-$$Nest$sfputcount(I)V",
                                   "-$$Nest$fgetwide(Lt/Outer;)J", "-$$Nest$fputwide(Lt/Outer;J)V",
                                   "-$$Nest$mmethod(Lt/Outer;)V", "-$$Nest$smfunction(D)V"));
  EXPECT_THAT(lab.references(*lab.desugar("Outer$Inner").cls, "use"),
              Each(StartsWith("Lt/Outer;.-$$Nest$")));
}

TEST(Nests, HaveOneConstructorMarkerWhichTheHostOwns) {
  Lab lab;
  const auto outer = lab.desugar("Outer");
  const auto inner = lab.desugar("Outer$Inner");
  EXPECT_THAT(lab.helper_names(outer), ElementsAre("Lt/Outer-IA;"));
  EXPECT_THAT(lab.helper_names(inner), IsEmpty());
  EXPECT_THAT(lab.methods(*inner.cls), Contains("<init>(Lt/Outer-IA;)V"));
  EXPECT_THAT(lab.references(*outer.cls, "make"),
              ElementsAre("Lt/Outer$Inner;.<init>(Lt/Outer-IA;)V"));
}

TEST(Nests, BridgeEverythingForAMateThatIsMissing) {
  Lab lab({.missing = {"Outer$Inner"}});
  const auto outer = lab.desugar("Outer");
  EXPECT_THAT(lab.missing_names(outer), ElementsAre("Lt/Outer$Inner;"));
  EXPECT_THAT(lab.methods(*outer.cls),
              IsSupersetOf({"-$$Nest$fgetunused(Lt/Outer;)I", "<init>(Lt/Outer-IA;)V"}));
}

TEST(Nests, ReportAMissingHost) {
  Lab lab({.missing = {"Outer"}});
  EXPECT_THAT(lab.missing_names(lab.desugar("Outer$Inner")), ElementsAre("Lt/Outer;"));
}

TEST(Nests, RedirectMethodHandles) {
  Lab lab({.options = {.min_api = 28}});
  dex::Symbols& symbols = lab.symbols;
  Class& inner = lab.read("Outer$Inner");
  Instruction& load = lab.first(lab.method(inner, "use"), Op::kAload);
  load = {.op = Op::kConstMethodHandle};
  load.method_handle = symbols.method_handle(
      {dex::MethodHandleKind::kInvokeInstance, raw(symbols.method("Lt/Outer;", "method", "()V"))});
  lab.desugar(inner);
  const auto [kind, member] =
      symbols[lab.first(lab.method(inner, "use"), Op::kConstMethodHandle).method_handle];
  EXPECT_EQ(kind, dex::MethodHandleKind::kInvokeStatic);
  EXPECT_EQ(symbols.describe(MethodId{member}), "t.Outer.-$$Nest$mmethod(t.Outer)");
}

TEST(OwnCalls, ToPrivateMethodsAreDirectEvenWithoutDesugaring) {
  Lab lab({.options = {.min_api = 26, .enabled = false}});
  const auto outer = lab.desugar("Outer");
  EXPECT_EQ(lab.first(lab.method(*outer.cls, "own"), Op::kInvokespecial).method,
            lab.method(*outer.cls, "method").id);
  EXPECT_THAT(lab.methods(*outer.cls), Each(Not(HasSubstr("Nest"))));
}

TEST(OwnCalls, WithoutDispatchReachAPrivateTwin) {
  Lab lab({.options = {.enabled = false}});
  Class& cls = lab.read("Library");
  lab.first(lab.method(cls, "special"), Op::kInvokevirtual).op = Op::kInvokespecial;
  lab.desugar(cls);
  EXPECT_THAT(lab.references(cls, "special"), ElementsAre("Lt/Library;.-special$empty()V"));
  EXPECT_THAT(lab.references(cls, "empty"), ElementsAre("Lt/Library;.-special$empty()V"));
  EXPECT_TRUE(lab.method(cls, "-special$empty").is(dex::kAccPrivate));
}

}  // namespace
}  // namespace dexlab::desugar
