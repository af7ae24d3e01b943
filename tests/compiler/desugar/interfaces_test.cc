#include "compiler/desugar/context.h"
#include "lab.h"
#include "support/error.h"

namespace dexlab::desugar {
namespace {

using namespace ::testing;

constexpr const char* kWho = "who(J)Ljava/lang/String;";

TEST(Companions, UseD8sNames) {
  Lab lab;
  const auto top = lab.desugar("Top");
  ASSERT_THAT(lab.helper_names(top), ElementsAre("Lt/Top$-CC;"));
  EXPECT_THAT(lab.methods(*top.helpers[0].cls),
              UnorderedElementsAre("$default$who(Lt/Top;J)Ljava/lang/String;",
                                   "$private$hidden(Lt/Top;)Ljava/lang/String;",
                                   "shared()Ljava/lang/String;"));
  EXPECT_THAT(lab.methods(*top.cls), UnorderedElementsAre(kWho, "<clinit>()V"));
  EXPECT_THAT(lab.references(*top.helpers[0].cls, "shared").at(0), "Lt/Top;.TABLE");
}

TEST(Companions, DescribeTheReceiverAsAParameter) {
  Lab lab;
  const auto top = lab.desugar("Top");
  const Method& moved = lab.method(*top.helpers[0].cls, "$default$who");
  ASSERT_EQ(moved.parameter_annotations.size(), 2U);
  EXPECT_TRUE(moved.parameter_annotations[0].empty());
  EXPECT_EQ(lab.symbols[moved.parameters[0].name], "_this");
  EXPECT_EQ(lab.symbols[moved.body->locals[0].name], "_this");

  const Method& left = lab.method(*top.cls, "who");
  EXPECT_TRUE(left.is(dex::kAccAbstract));
  EXPECT_EQ(left.annotations.size(), 1U);
  EXPECT_EQ(left.parameter_annotations.size(), 1U);
}

TEST(Companions, AreNotMadeFromApi24) {
  Lab lab({.options = {.min_api = 24}});
  EXPECT_THAT(lab.helper_names(lab.desugar("Top")), IsEmpty());
  EXPECT_THAT(lab.methods(*lab.desugar("First").cls), ElementsAre("<init>()V"));
}

TEST(Companions, TakeBridgesThatASuperinterfaceDeclares) {
  Lab lab;
  EXPECT_THAT(lab.methods(*lab.desugar("TextSource").cls), ElementsAre("get()Ljava/lang/String;"));
}

TEST(Companions, EncloseTheClassesOfMovedMethods) {
  Lab lab;
  EXPECT_EQ(lab.symbols.describe(lab.desugar("Top$1").cls->enclosing_method), "t.Top$-CC.shared()");
}

TEST(Companions, AreNotAssumedOfTheLibrary) {
  Lab lab;
  EXPECT_THAT(lab.references(*lab.desugar("StaticCalls").cls, "call"),
              IsSupersetOf({"Lt/Top$-CC;.shared()Ljava/lang/String;",
                            "Ljava/util/Comparator;.naturalOrder()Ljava/util/Comparator;"}));
}

TEST(ForwardingMethods, AppearOnlyWhereTheSelectionChanges) {
  Lab lab;
  const auto target = [&](const std::string& name) {
    const Class& cls = *lab.desugar(name).cls;
    return std::ranges::count(lab.methods(cls), kWho) == 0 ? "" : lab.references(cls, "who").at(0);
  };
  EXPECT_THAT(target("First"), StartsWith("Lt/Top$-CC;.$default$who("));
  EXPECT_THAT(target("Refines"), StartsWith("Lt/Left$-CC;.$default$who("));
  EXPECT_THAT(target("Diamond"), StartsWith("Lt/Left$-CC;.$default$who("));
  for (const char* name : {"Repeats", "ClassWins", "Reabstracts", "LibraryWins"}) {
    EXPECT_EQ(target(name), "") << name;
  }
}

// javac rejects both hierarchies, which arise when an interface changes later.
TEST(ForwardingMethods, ThrowWhatTheJvmThrows) {
  Lab lab;
  Class& conflicted = lab.read("First");
  conflicted.interfaces.push_back(lab.arena, lab.symbols.type("Lt/Other;"));
  lab.desugar(conflicted);
  EXPECT_THAT(lab.references(conflicted, "who"),
              ElementsAre("Ljava/lang/IncompatibleClassChangeError;.<init>()V"));

  Class& unimplemented = lab.read("Reabstracts");
  unimplemented.access &= ~dex::kAccAbstract;
  lab.desugar(unimplemented);
  EXPECT_THAT(lab.references(unimplemented, "who"),
              ElementsAre("Ljava/lang/AbstractMethodError;.<init>()V"));
}

TEST(ForwardingMethods, FollowAnInterfaceThatIsInDexAlready) {
  Lab lab({.missing = {"Other"}});
  dex::Symbols& symbols = lab.symbols;
  const dex::Method declared{symbols.method("Lt/Other;", "who", "(J)Ljava/lang/String;"),
                             dex::kAccPublic | dex::kAccAbstract};
  const dex::Method moved{
      symbols.method("Lt/Other$-CC;", "$default$who", "(Lt/Other;J)Ljava/lang/String;"),
      dex::kAccPublic | dex::kAccStatic};
  const dex::Class interface {
    .type = symbols.type("Lt/Other;"), .access = dex::kAccInterface, .methods = {&declared, 1},
    .origin = "old.dex"
  };
  const dex::Class companion{
      .type = symbols.type("Lt/Other$-CC;"), .methods = {&moved, 1}, .origin = "old.dex"};
  lab.class_path.add_program_class(interface);
  lab.class_path.add_program_class(companion);

  Class& cls = lab.read("First");
  cls.interfaces[0] = interface.type;
  lab.desugar(cls);
  EXPECT_EQ(lab.first(lab.method(cls, "who"), Op::kInvokestatic).method, moved.id);
}

TEST(ForwardingMethods, RefuseACircularHierarchy) {
  Lab lab({.missing = {"Right"}});
  const TypeId type = lab.symbols.type("Lt/Right;");
  const dex::Class circular{.type = type,
                            .interfaces = lab.symbols.type_list({&type, 1}),
                            .access = dex::kAccInterface,
                            .origin = "old.dex"};
  lab.class_path.add_program_class(circular);
  EXPECT_THAT([&] { lab.desugar("First"); },
              ThrowsMessage<Error>(HasSubstr("t.First: its supertypes form a cycle")));
}

TEST(MissingInterfaces, AreReportedByEveryClassBelowThem) {
  Lab lab({.missing = {"Top"}});
  for (const char* name : {"First", "Diamond", "StaticCalls", "Left"}) {
    EXPECT_THAT(lab.missing_names(lab.desugar(name)), ElementsAre("Lt/Top;")) << name;
  }
}

TEST(MissingInterfaces, DoNotMatterFromApi24) {
  Lab lab({.options = {.min_api = 24}, .has_library = false, .missing = {"Top"}});
  EXPECT_THAT(lab.missing_names(lab.desugar("First")), IsEmpty());
}

TEST(MissingInterfaces, IncludeThePlatformsWithoutALibrary) {
  Lab lab({.has_library = false});
  EXPECT_THAT(lab.missing_names(lab.desugar("StaticCalls")), ElementsAre("Ljava/util/Comparator;"));
  EXPECT_THAT(lab.missing_names(lab.desugar("First")), IsEmpty());
}

TEST(SuperCalls, ToTheLibraryNeedNoRelayIfTheMethodDoesNothingElse) {
  Lab lab;
  const auto removing = lab.desugar("Removing");
  EXPECT_THAT(removing.warnings, IsEmpty());
  EXPECT_THAT(lab.methods(*removing.cls), Each(Not(StartsWith("-super"))));
}

TEST(ArrayClone, LeavesInterfacesBelowApi36) {
  for (const int api : {24, 35, 36}) {
    Lab lab({.options = {.min_api = api, .enabled = false}});
    EXPECT_THAT(lab.references(*lab.desugar("Cloning").cls, "copy"),
                ElementsAre(StartsWith(api < 36 ? "Ldexlab/" : "[Ljava/lang/String;.clone")));
  }
}

}  // namespace
}  // namespace dexlab::desugar
