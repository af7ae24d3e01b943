#include <map>

#include "compiler/desugar/context.h"
#include "lab.h"

namespace dexlab::desugar {
namespace {

using namespace ::testing;

using Listings = std::map<std::string, std::string>;

/// Fails if one name comes with two contents.
void collect(const Lab& lab, const Class& cls, const Result& result, Listings& listings) {
  const auto add = [&](const Class& each) {
    const std::string listing = lab.listing(each);
    EXPECT_EQ(listings.emplace(lab.symbols[each.type], listing).first->second, listing);
  };
  add(cls);
  for (const Helper& helper : result.helpers) add(*helper.cls);
}

TEST(Helpers, DoNotDependOnOrderOrOnWhatElseIsCompiled) {
  for (const bool intermediate : {false, true}) {
    const LabSetup setup{.options = {.min_api = 21, .intermediate = intermediate}};
    Lines names = Lab::fixture_names();
    Listings alone;
    for (const std::string& name : names) {
      Lab lab(setup);
      const auto desugared = lab.desugar(name);
      collect(lab, *desugared.cls, desugared, alone);
    }
    for (int pass = 0; pass < 2; ++pass, std::ranges::reverse(names)) {
      Lab lab(setup);
      Listings together;
      for (const std::string& name : names) {
        const auto desugared = lab.desugar(name);
        collect(lab, *desugared.cls, desugared, together);
      }
      EXPECT_EQ(together, alone);
    }
  }
}

TEST(Helpers, AreSharedInAFinalBuild) {
  Lab lab;
  const auto more = lab.desugar("MoreLambdas");
  const Lines shared = lab.helper_names(more);
  ASSERT_THAT(shared, ElementsAre(StartsWith("Lt/-$"), StartsWith("Ldexlab/-$")));
  EXPECT_THAT(lab.helper_names(lab.desugar("Lambdas")), IsSupersetOf(shared));
  for (const Helper& helper : more.helpers) {
    EXPECT_EQ(helper.ownership, Ownership::kShared);
    EXPECT_TRUE(is_shared_helper(lab.symbols[helper.cls->type]));
  }
}

TEST(Helpers, ForAnotherApiLevelHaveOtherNames) {
  Lab older;
  Lab newer({.options = {.min_api = 23}});
  EXPECT_THAT(newer.helper_names(newer.desugar("MoreLambdas")),
              Each(Not(AnyOfArray(older.helper_names(older.desugar("MoreLambdas"))))));
}

// The reference is the same, but the class for it has a forwarding method only in one case.
TEST(Helpers, WithOtherCodeHaveOtherNames) {
  Lab whole;
  Lab partial({.missing = {"Measure"}});
  EXPECT_NE(whole.helper_names(whole.desugar("Measures")).at(0),
            partial.helper_names(partial.desugar("Measures")).at(0));
}

TEST(Helpers, ForSerializableLambdasHaveOneNameInEveryBuild) {
  std::set<std::string> names;
  for (const Options& options : {Options{.min_api = 21, .debug = false},
                                 Options{.min_api = 30, .debug = true, .intermediate = true}}) {
    Lab lab({.options = options});
    const auto lambdas = lab.desugar("Lambdas");
    names.insert(lab.references(*lambdas.cls, "serializable").at(0));
  }
  EXPECT_THAT(names, ElementsAre(MatchesRegex(R"(Lt/Lambdas\$-\w{11};.*)")));
}

TEST(Helpers, BelongToOneClassInAnIntermediateBuild) {
  Lab lab({.options = {.min_api = 21, .intermediate = true}});
  const auto more = lab.desugar("MoreLambdas");
  EXPECT_THAT(lab.helper_names(more), ElementsAre("Lt/MoreLambdas$-0;", "Lt/MoreLambdas$-1;"));
  for (const Helper& helper : more.helpers) EXPECT_EQ(helper.ownership, Ownership::kOwned);
}

TEST(Helpers, AreToldFromOtherClassesByName) {
  EXPECT_TRUE(is_shared_helper("Lcom/android/tools/r8/RecordTag;"));
  EXPECT_TRUE(is_shared_helper("L-$0123456789a;"));
  for (const char* other : {"La/B$-0;", "La/B$-CC;", "La/B-IA;", "La/-$$Lambda$B$ab;", "I",
                            "La/-$0123456789;", "La/B-$0123456789a;"}) {
    EXPECT_FALSE(is_shared_helper(other)) << other;
  }
}

TEST(RecordTag, IsGlobalAndReplacesRecordBelowApi35) {
  Lab lab({.options = {.min_api = 34, .intermediate = true}});
  const auto point = lab.desugar("Point");
  ASSERT_THAT(lab.helper_names(point), ElementsAre("Lcom/android/tools/r8/RecordTag;"));
  EXPECT_EQ(point.helpers[0].ownership, Ownership::kGlobal);
  EXPECT_FALSE(point.cls->is_record);
  EXPECT_THAT(lab.listing(*point.cls), Not(HasSubstr("Ljava/lang/Record;")));
}

TEST(RecordTag, ReachesForwardingMethods) {
  Lab lab;
  EXPECT_THAT(lab.methods(*lab.desugar("TakesRecords").cls),
              Contains("accept(Lcom/android/tools/r8/RecordTag;)V"));
}

TEST(RecordTag, IsNotNeededFromApi35) {
  Lab lab({.options = {.min_api = 35}});
  const auto point = lab.desugar("Point");
  EXPECT_THAT(lab.helper_names(point), IsEmpty());
  EXPECT_TRUE(point.cls->is_record);
  EXPECT_THAT(lab.references(*point.cls, "hashCode"), Contains("Lt/Point;.x"));
}

TEST(SealedClasses, KeepTheirAttributeFromApi34) {
  for (const int api : {33, 34}) {
    Lab lab({.options = {.min_api = api}});
    EXPECT_EQ(lab.desugar("Shape").cls->permitted_subclasses.size(), api == 34 ? 1U : 0U);
  }
}

}  // namespace
}  // namespace dexlab::desugar
