#include "lab/common/rule_changes.h"

#include <gtest/gtest.h>

namespace dexlab {
namespace {

TEST(RuleChanges, ARuleIsKnownByItsText) {
  const std::vector<RuleSize> before = {{"-keep class Moved", "a-1.jar", 10},
                                        {"-keep class Grown", "app.pro:1", 10},
                                        {"-keep class Gone", "app.pro:2", 7}};
  const std::vector<RuleSize> after = {{"-keep class Moved", "a-2.jar", 10},
                                       {"-keep class Grown", "app.pro:5", 15},
                                       {"-keep class New", "b.jar", 99},
                                       {"-keep class Idle", "b.jar", 0}};
  const std::vector<RuleChange> expected = {{"-keep class New", "b.jar", 0, 99, true, false},
                                            {"-keep class Gone", "app.pro:2", 7, 0, false, true},
                                            {"-keep class Grown", "app.pro:5", 10, 15}};
  EXPECT_EQ(compare_rules(before, after), expected);
}

TEST(RuleChanges, ANameHoldsAnyPlace) {
  const RuleSize rule = RuleSize::named(RuleSize{"-keep class A", "a # b.pro:1"}.name(), 3);
  EXPECT_EQ(rule.rule, "-keep class A");
  EXPECT_EQ(rule.place, "a # b.pro:1");
}

}  // namespace
}  // namespace dexlab
