#include "compiler/desugar/context.h"
#include "lab.h"
#include "support/error.h"

namespace dexlab::desugar {
namespace {

using namespace ::testing;
using Action = AssertionRule::Action;

bool is_enabled(const std::vector<AssertionRule>& rules) {
  Lab lab({.options = {.assertions = rules}});
  const Class& cls = *lab.desugar("Asserts$Nested").cls;
  return lab.first(lab.method(cls, "check"), Op::kConstInt).number == 0;
}

TEST(Assertions, AreRemovedByDefault) {
  EXPECT_FALSE(is_enabled({}));
  Lab lab;
  const Class& cls = *lab.desugar("Asserts$Nested").cls;
  EXPECT_THAT(lab.references(cls, "<clinit>"), IsEmpty());
  EXPECT_EQ(cls.fields[0].value->bits, 1U);
}

TEST(Assertions, ScopesAreThoseOfTheJvm) {
  for (const char* scope : {"", "t...", "t.Asserts", "t.Asserts$Nested"}) {
    EXPECT_TRUE(is_enabled({{Action::kEnable, scope}})) << scope;
  }
  for (const char* scope : {"...", "t", "t.Assert", "t.Asserts...", "u..."}) {
    EXPECT_FALSE(is_enabled({{Action::kEnable, scope}})) << scope;
  }
}

TEST(Assertions, TheLastRuleThatMatchesWins) {
  EXPECT_FALSE(is_enabled({{Action::kEnable, "t.Asserts"}, {Action::kDisable, "t..."}}));
  EXPECT_TRUE(is_enabled({{Action::kDisable}, {Action::kEnable, "t..."}, {Action::kDisable, "u"}}));
}

TEST(Assertions, PassThroughUntouched) {
  Lab lab({.options = {.assertions = {{Action::kPassThrough}}}});
  EXPECT_EQ(lab.listing(*lab.desugar("Asserts$Nested").cls),
            lab.listing(lab.read("Asserts$Nested")));
}

TEST(Assertions, AHandlerNeedsAClassAndAMethod) {
  Lab lab({.options = {.assertions = {{Action::kHandler, "", "handle"}}}});
  EXPECT_THAT([&] { lab.desugar("Asserts$Nested"); }, ThrowsMessage<Error>(HasSubstr("'handle'")));
}

}  // namespace
}  // namespace dexlab::desugar
