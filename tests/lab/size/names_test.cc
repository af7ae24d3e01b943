#include "lab/size/names.h"

#include <gmock/gmock.h>

#include "lab/size/budget.h"
#include "lab/size/programs.h"

namespace dexlab::size {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// The names that `mapping` gives the methods of class "a".
std::vector<std::string> restored(const std::vector<MethodSpec>& methods,
                                  std::string_view mapping) {
  TestProgram program;
  program.add_class("La;", methods);
  std::vector<std::string> names =
      names_at(profile_of({program.dex()}, {}, mapping), Level::kMethod);
  std::erase_if(names, [](const std::string& name) { return name.ends_with(kRestOfClass); });
  return names;
}

constexpr std::string_view kR8Mapping = R"map(# compiler: R8
# {"id":"com.android.tools.r8.mapping","version":"2.2"}
com.example.Main -> a:
# {"id":"sourceFile","fileName":"Main.kt"}
    com.example.Item item -> a
      # {"id":"com.android.tools.r8.residualsignature","signature":"I"}
    1:4:void com.example.Log.write(int):10:13 -> a
    1:4:void helper():20 -> a
    1:4:void start():30 -> a
    5:9:void start():31:35 -> a
    10:12:void show(com.example.Item[],long):40:42 -> a
    13:15:int draw(java.lang.String,boolean):50:52 -> a
      # {"id":"com.android.tools.r8.residualsignature","signature":"(Z)V"}
    16:17:int draw(java.lang.String,boolean):53:54 -> a
    1:2:void com.example.Util.moved():5:6 -> b
      # {"id":"com.android.tools.r8.synthesized"}

com.example.Item -> b:
)map";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (size_t at = 0; (at = result.find(from, at)) != std::string::npos; at += to.size()) {
    result.replace(at, from.size(), to);
  }
  return result;
}

TEST(Mappings, RestoreOverloadsInlinersAndMovedMethodsHoweverTheyAreSaved) {
  const std::vector<MethodSpec> methods{
      {"a", "()V"}, {"a", "([Lb;J)V"}, {"a", "(Z)V"}, {"b", "()V"}, {"kept", "(Lb;)V"}};
  const std::string clean(kR8Mapping);
  for (const std::string& mapping :
       {clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xef\xbb\xbf" + clean,
        replaced(clean, "    ", "\t"), replaced(clean, "    ", ""), replaced(clean, "\n", " \n\n"),
        replaced(clean, "\"", "'"), clean.substr(0, clean.size() - 1)}) {
    EXPECT_THAT(restored(methods, mapping),
                ElementsAre("com.example.Main#draw(java.lang.String, boolean)",
                            "com.example.Main#kept(com.example.Item)",
                            "com.example.Main#show(com.example.Item[], long)",
                            "com.example.Main#start()", "com.example.Util#moved()"))
        << mapping;
  }
}

TEST(Mappings, ProGuardsMethodsOnOneLineAreNotInlining) {
  EXPECT_THAT(restored({{"a", "(I)V"}, {"a", "(J)V"}, {"b", "()V"}},
                       "Main -> a:\n  7:7:void first(int) -> a\n  7:7:void second(long) -> a\n"
                       "  void third() -> b\n"),
              ElementsAre("Main#first(int)", "Main#second(long)", "Main#third()"));
}

TEST(Mappings, AnUnstatedChangeOfSignatureIsRestoredOnlyIfUnambiguous) {
  const std::string_view mapping = "Main -> a:\n  void run(int,int) -> a\n";
  EXPECT_THAT(restored({{"a", "(I)V"}}, mapping), ElementsAre("Main#run(int, int)"));
  EXPECT_THAT(restored({{"a", "(I)V"}, {"a", "(II)V"}}, mapping),
              ElementsAre("Main#a(int)", "Main#run(int, int)"));
  EXPECT_THAT(restored({{"a", "(I)V"}, {"a", "(J)V"}}, mapping),
              ElementsAre("Main#a(int)", "Main#a(long)"));
}

TEST(Mappings, OtherTextIsRefusedWithItsLine) {
  const Entries cases{{"A -> a:\nsome words\n", "line 2: it has no '->'"},
                      {"  void f() -> a\n", "line 1: a member comes before any class"},
                      {"A -> a:\nB -> b\n", "line 2: a class's line must end with ':'"},
                      {"A -> a:\n  void f( -> a\n", "line 2: the method is not of the form"},
                      {"A -> a:\n  void f() ->\n", "line 2: a name is missing"},
                      {"A -> a:\r\n\r\nB -> a:\r\n", "line 3: both A and B are renamed to a"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { const Mapping mapping(entry.first, "map.txt"); },
                ThrowsMessage<Error>(HasSubstr("map.txt, " + entry.second)));
  }
}

TEST(Mappings, AnotherBuildsMappingGetsAWarning) {
  TestProgram program;
  program.add_class("La;");
  const auto files = program.write({.marker = R"(~~R8{"pg-map-id":"abc123"})"});
  EXPECT_TRUE(profile_of(files).lacks_mapping());
  EXPECT_THAT(profile_of(files, {}, "# pg_map_id: abc123\nA -> a:").warnings, ElementsAre());
  EXPECT_THAT(profile_of(files, {}, "# pg_map_id: def456\nA -> a:").warnings,
              ElementsAre(HasSubstr("another build's mapping")));
  EXPECT_THAT(profile_of(files, {}, "# nothing").warnings,
              ElementsAre(HasSubstr("lists no class")));
}

TEST(Mappings, ACutMappingIsNoticed) {
  TestProgram program;
  program.add_class("La;");
  program.add_class("Lb;");
  const std::string dex = program.dex();
  const std::string header =
      "# pg_map_hash: SHA-256 ed070c23da18904656c014bc9f942736361244dd436ec30858e9e74aa1c650aa\n";
  const std::string whole = header + "A -> a:\nB -> b:\n";
  for (const std::string& mapping :
       {whole, replaced(whole, "\n", "\r\n"), whole + "j.X -> j.x:\n"}) {
    EXPECT_THAT(profile_of({dex}, {}, mapping).warnings, ElementsAre()) << mapping;
  }
  EXPECT_THAT(profile_of({dex}, {}, header + "A -> a:\n").warnings,
              ElementsAre(HasSubstr("pg_map_hash")));
  const Profile cut = profile_of({dex}, {}, "A -> a:\n");
  EXPECT_THAT(cut.warnings, ElementsAre(HasSubstr("lacks the class b")));
  EXPECT_THAT([&] { Budget("A=1").judge(cut, cut); },
              ThrowsMessage<Error>(HasSubstr("whole mapping")));
}

TEST(Mappings, MovedAndMergedCodeCountsForTheClassThatItCameFrom) {
  const auto profile = [](size_t length, std::string_view methods, Detail detail) {
    TestProgram program;
    program.add_class("La;", {{.name = "f"}, {.name = "g", .strings = {std::string(length, 'x')}}});
    const std::string dex = program.dex();
    Profile result = profile_of({dex}, {.detail = detail},
                                fmt::format("one.Host -> a:\n  void f() -> f\n{}", methods));
    if (detail == Detail::kMethods) expect_exact_sums(result, std::ssize(dex));
    return result;
  };
  const auto growth = [&](std::string_view methods, std::string_view package, Detail detail) {
    return row_named(profile(110, methods, detail), Level::kPackage, package).bytes() -
           row_named(profile(10, methods, detail), Level::kPackage, package).bytes();
  };
  for (const Detail detail : {Detail::kClasses, Detail::kMethods}) {
    const std::string_view moved = "  1:1:void two.Guest.run() -> g\n";
    EXPECT_EQ(growth(moved, "one", detail), 0);
    EXPECT_EQ(growth(moved, "two", detail), 100);
    const std::string_view merged =
        "  1:1:void run():5 -> g\n  2:4:void two.Guest.run():7:9 -> g\n";
    EXPECT_NEAR(growth(merged, "two", detail), 75, 1);
    EXPECT_EQ(growth("  void two.G$$InternalSyntheticLambda$1$9f$0.run() -> g\n", "two", detail),
              100);
  }
}

TEST(Mappings, R8sOwnClassesKeepTheirMethods) {
  EXPECT_THAT(restored({{"f", "()V"}},
                       "p.A$0 -> a:\n# {'id':'com.android.tools.r8.synthesized'}\n"
                       "  1:7:void A$0.f():0:0 -> f\n"),
              ElementsAre("p.A$0#f()"));
}

TEST(Synthetics, TheOriginFollowsFromEachCompilersNames) {
  for (const char* name :
       {"a.B$$ExternalSyntheticLambda0", "a.B$-CC", "a.B$-CC$$ExternalSyntheticBackport1", "a.B-IA",
        "a.B$-0", "a.B$0", "a.B$$Lambda$1", "a.-$$Lambda$B$x2Tq", "a.B$WhenMappings"}) {
    EXPECT_EQ(origin_by_name(name), "a.B") << name;
  }
  EXPECT_EQ(origin_by_name("a.B$C$$ExternalSyntheticLambda0"), "a.B$C");
  EXPECT_EQ(origin_by_name("a$b.RecordTag"), "");
  EXPECT_EQ(origin_by_name("a.$Proxy"), "");
}

TEST(Synthetics, OnlyCompilerMadeClassesAreFolded) {
  TestProgram program;
  program.add_class("La/B;", {{.name = "f"}});
  program.add_class("La/B$1;");
  program.add_class("La/B$$ExternalSyntheticLambda0;", {{.name = "run"}}, dex::kAccSynthetic);
  program.add_class("La/B$f$1;", {{.name = "run"}}, dex::kAccSynthetic);
  program.add_class("Lx;");
  const std::string dex = program.dex();
  const std::string_view mapping = "a.B$2 -> x:\n# {\"id\":\"com.android.tools.r8.synthesized\"}\n";

  EXPECT_EQ(profile_of({dex}, {}, mapping).classes.size(), 5);
  const Profile folded = profile_of({dex}, {.fold_synthetics = true}, mapping);
  EXPECT_THAT(names_at(folded, Level::kMethod),
              ElementsAre("a.B#(class and fields)", "a.B#f()", "a.B#run() (synthetic)",
                          "a.B$1#(class and fields)"));
  expect_exact_sums(folded, std::ssize(dex));
}

}  // namespace
}  // namespace dexlab::size
