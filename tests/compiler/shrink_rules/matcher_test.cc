#include <gmock/gmock.h>

#include <set>

#include "compiler/program/lookup_log.h"
#include "compiler/shrink/rules/rule_matcher.h"
#include "compiler/shrink_rules/program.h"
#include "testing/paths.h"

namespace dexlab::shrink {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using Names = std::vector<std::string>;

class Matcher : public ::testing::Test {
 protected:
  /// "Dog" or "Dog.bone", without the fixtures' package.
  std::string name_of(Item item) {
    const dex::Symbols& symbols = zoo.symbols;
    const auto of_member = [&](const auto& ref) {
      return name_of(Item::of(ref.holder)) + "." + std::string(symbols[ref.name]);
    };
    if (item.kind == Item::Kind::kField) return of_member(symbols[item.field()]);
    if (item.kind == Item::Kind::kMethod) return of_member(symbols[item.method()]);
    const std::string name = symbols.describe(item.type());
    return name.substr(name.rfind('.') + 1);
  }

  Names names_of(const std::vector<Match>& matches) {
    Names names;
    for (const Match& match : matches) names.push_back(name_of(match.item));
    return names;
  }

  void start(std::string_view rules, bool is_compatibility_mode = false) {
    configuration = configuration_of(rules);
    configuration.is_compatibility_mode = is_compatibility_mode;
    matcher.emplace(configuration, zoo.types, zoo.hierarchy, zoo.symbols, Crew());
    live.clear();
  }

  Names matched(std::string_view rules, bool is_compatibility_mode = false) {
    start(rules, is_compatibility_mode);
    return names_of(matcher->match_unconditional());
  }

  Names classes(const std::string& specification) {
    return matched("-whyareyoukeeping " + specification);
  }

  std::vector<Match> make_live(const Names& names) {
    live.insert(names.begin(), names.end());
    return matcher->match_conditional(zoo.types,
                                      [&](Item item) { return live.contains(name_of(item)); });
  }

  TestProgram zoo{testing::program_path("dexlab-d8").parent_path().parent_path() /
                  "tests/shrink_rules/classes"};
  keep_rules::Configuration configuration;
  std::optional<RuleMatcher> matcher;
  std::set<std::string> live;
};

TEST_F(Matcher, ClassesByNameKindFlagsAndAnnotation) {
  EXPECT_THAT(classes("class !z.Dog, z.D*"), ElementsAre("DogAdapter"));
  EXPECT_THAT(classes("interface *"), ElementsAre("Named", "Other", "Tag"));
  EXPECT_THAT(classes("@interface *"), ElementsAre("Other", "Tag"));
  EXPECT_THAT(classes("final !enum *"), ElementsAre("Dog"));
  EXPECT_THAT(classes("@z.T* class *"), ElementsAre("Animal"));
  EXPECT_THAT(classes("class java.lang.String"), IsEmpty());
}

TEST_F(Matcher, ExtendsAndImplementsBothMeanAnySupertype) {
  EXPECT_THAT(classes("class * extends z.Named"), ElementsAre("Animal", "Dog"));
  EXPECT_THAT(classes("class * implements z.Animal"), ElementsAre("Dog"));
  EXPECT_THAT(classes("class * extends java.io.*"), ElementsAre("Kind"));
  EXPECT_THAT(classes("class * extends @z.Tag *"), ElementsAre("Dog"));
}

TEST_F(Matcher, FullModeSeesWhatAClassInheritsAndDoesNotOverride) {
  EXPECT_THAT(matched("-keepnames class z.Dog { void *(); <fields>; }"),
              UnorderedElementsAre("Dog", "Dog.bone", "Dog.<init>", "Dog.eat", "Dog.run",
                                   "Animal.LEGS", "Animal.shared", "Animal.age", "Animal.count"));
}

TEST_F(Matcher, CompatibilityModeSeesEveryMethodOfTheSuperclasses) {
  EXPECT_THAT(matched("-keepclassmembernames class z.Dog { void *(); }", true),
              UnorderedElementsAre("Dog.<init>", "Dog.eat", "Dog.run", "Animal.<init>",
                                   "Animal.eat", "Animal.dream", "Animal.count"));
}

TEST_F(Matcher, AnInheritedMemberNamesTheClassThatMatched) {
  start("-keepclassmembers class z.Dog { int age; }");
  const std::vector<Match> matches = matcher->match_unconditional();
  ASSERT_THAT(names_of(matches), ElementsAre("Animal.age"));
  EXPECT_EQ(name_of(Item::of(matches[0].matched_class)), "Dog");
  EXPECT_THAT(matched("-keepclassmembers class * { int age; }"), ElementsAre("Animal.age"));
}

TEST_F(Matcher, MethodsOfInterfacesCountWhereNoClassDefinesThem) {
  EXPECT_THAT(matched("-keepclassmembers class z.Dog { *** greet(); *** name(); }"),
              ElementsAre("Dog.name", "Named.greet"));
  EXPECT_THAT(matched("-keepclassmembernames class z.Dog { *** greet(); }"), IsEmpty());
}

TEST_F(Matcher, ConstructorsAndInitialisers) {
  EXPECT_THAT(matched("-keep class z.Animal"), ElementsAre("Animal", "Animal.<init>"));
  EXPECT_THAT(matched("-keepclassmembers class z.Animal { constructor *; }"),
              ElementsAre("Animal.<init>", "Animal.<init>"));
  EXPECT_THAT(matched("-checkdiscard class z.Animal { static <methods>; }"),
              ElementsAre("Animal.count"));
  EXPECT_THAT(matched("-checkdiscard class z.Animal { static *(); }"),
              ElementsAre("Animal.count", "Animal.<clinit>"));
}

TEST_F(Matcher, AnnotationsOnMembersAndParameters) {
  EXPECT_THAT(matched("-keepclassmembers class * { @z.Tag *; }"),
              ElementsAre("Dog.bone", "Dog.fetch"));
  EXPECT_THAT(matched("-keepclassmembers class * { @z.Tag @z.Other *; }"),
              ElementsAre("Dog.fetch"));
}

TEST_F(Matcher, Signatures) {
  EXPECT_THAT(matched("-keepclassmembers class * { void *(%, **[]); }"), ElementsAre("Dog.fetch"));
  EXPECT_THAT(matched("-keepclassmembers class * { z.* !*Bone(); }"), ElementsAre("Dog.getKind"));
}

TEST_F(Matcher, ClassesWithMembersMustDeclareThemAll) {
  EXPECT_THAT(matched("-keepclasseswithmembers class * { native <methods>; }"),
              ElementsAre("Bone", "Bone.crack"));
  EXPECT_THAT(matched("-keepclasseswithmembers class * { void run(); int age; }"), IsEmpty());
}

TEST_F(Matcher, SomeRulesReachTheLibrary) {
  EXPECT_THAT(matched("-assumenosideeffects class java.lang.Runnable { void run(); }"),
              ElementsAre("Runnable", "Runnable.run", "Dog.run"));
  EXPECT_THAT(matched("-identifiernamestring class java.lang.Class { *** getField(...); }"),
              ElementsAre("Class", "Class.getField"));
  EXPECT_THAT(matched("-keepclassmembers class z.Dog { int hashCode(); }"), IsEmpty());
}

TEST_F(Matcher, ARepeatedRuleHasItsOwnMatches) {
  start("-whyareyoukeeping class z.Dog -checkdiscard class z.Bone -whyareyoukeeping class z.Dog");
  const std::vector<Match> matches = matcher->match_unconditional();
  ASSERT_THAT(names_of(matches), ElementsAre("Dog", "Bone", "Dog"));
  EXPECT_EQ(matches[2].rule, 2u);
}

TEST_F(Matcher, ExactNamesReadNoOtherClass) {
  std::vector<dex::TypeId> lookups;
  {
    const program::LookupLog log(lookups);
    EXPECT_THAT(matched("-keepclassmembers class z.Bone, z.Gone { @z.Tag *; void crack(); }"),
                ElementsAre("Bone.crack"));
  }
  std::set<std::string> read;
  for (const dex::TypeId type : lookups) read.insert(name_of(Item::of(type)));
  EXPECT_THAT(read, ElementsAre("Bone", "Object"));
}

TEST_F(Matcher, AConditionWaitsForItsClassAndMembers) {
  start("-if class z.Dog { void run(); z.Bone bone; } -keep class z.Bone { native *; }");
  EXPECT_THAT(matcher->match_unconditional(), IsEmpty());
  EXPECT_THAT(make_live({"Dog", "Dog.run", "Dog.eat"}), IsEmpty());
  const std::vector<Match> matches = make_live({"Dog.bone"});
  ASSERT_THAT(names_of(matches), ElementsAre("Bone", "Bone.crack"));
  Names condition;
  for (const Item item : matches[1].condition) condition.push_back(name_of(item));
  EXPECT_THAT(condition, ElementsAre("Dog", "Dog.run", "Dog.bone"));
  EXPECT_THAT(make_live({"Dog.name"}), IsEmpty());
}

TEST_F(Matcher, BackReferencesTakeEachLiveMemberOnce) {
  start("-if class * { ** get*(); } -keep class <1>Adapter { void set<3>(<2>); }");
  EXPECT_THAT(names_of(make_live({"Dog", "Dog.getKind"})),
              ElementsAre("DogAdapter", "DogAdapter.setKind"));
  EXPECT_THAT(names_of(make_live({"Dog.getBone"})), ElementsAre("DogAdapter.setBone"));
}

TEST_F(Matcher, BackReferencesNameSupertypes) {
  start("-if interface * -keepclassmembers class * extends <1> { void eat(); }");
  EXPECT_THAT(names_of(make_live({"Named", "Animal"})), ElementsAre("Animal.eat", "Dog.eat"));
}

TEST_F(Matcher, ConstantsAndInheritedMembersFulfilNoCondition) {
  start(
      "-if class z.* { int LEGS; } -keep class z.Bone -if class z.Dog { int age; } -keep class *");
  EXPECT_THAT(make_live({"Animal", "Dog", "Animal.LEGS", "Animal.age"}), IsEmpty());
}

TEST_F(Matcher, TheClassPathCountsAsLive) {
  configuration = configuration_of("-if class java.** { void run(); } -keep class z.Bone");
  const dex::TypeId outside[] = {zoo.symbols.type("Ljava/lang/Runnable;")};
  matcher.emplace(configuration, zoo.types, zoo.hierarchy, zoo.symbols, Crew(), outside);
  EXPECT_THAT(names_of(make_live({})), ElementsAre("Bone", "Bone.<init>"));
}

}  // namespace
}  // namespace dexlab::shrink
