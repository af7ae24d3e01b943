#include "lab/analysis/statistics.h"

#include <gmock/gmock.h>

#include <cmath>

#include "noise.h"

namespace dexlab::analysis {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using Values = std::vector<double>;

/// An interval that contains nothing stands in for a missing one.
Interval interval_of(const Ratio& ratio) { return ratio.interval.value_or(Interval{NAN, NAN}); }

TEST(Percentile, SortsAsNumbersAndInterpolates) {
  const Values values{100, 9, 20, 1000};
  EXPECT_EQ(percentile(values, 0), 9);
  EXPECT_EQ(percentile(values, 50), 60);
  EXPECT_NEAR(percentile(values, 90), 730, 1e-9);
  EXPECT_EQ(percentile(values, 100), 1000);
  EXPECT_EQ(percentile(Values{7}, 95), 7);
  EXPECT_TRUE(std::isnan(percentile({}, 50)));
}

TEST(TrimmedMean, FollowsYuen) {
  // Winsorized: 2 2 3 4 4, whose squared distances from their mean sum to 4.
  const Estimate estimate = trimmed_mean(Values{4, 1, 100, 3, 2});
  EXPECT_DOUBLE_EQ(estimate.value, 3);
  EXPECT_DOUBLE_EQ(estimate.error, std::sqrt(4.0 / 6));
  EXPECT_EQ(estimate.freedom, 2);
}

TEST(Ratio, UsesStudentsDistribution) {
  // The 97.5% point with 10 degrees of freedom is 2.228139.
  const Ratio ratio = ratio_of(Estimate::exact(100), Estimate{110, 1.1, 10});
  EXPECT_DOUBLE_EQ(ratio.value, 1.1);
  EXPECT_NEAR(interval_of(ratio).high, 1.1 * std::exp(0.02228139), 1e-7);
  EXPECT_NEAR(
      ratio_of(Estimate::exact(1), Estimate{std::exp(2.228139), std::exp(2.228139), 10}).p_value,
      0.05, 1e-6);
}

TEST(Ratio, OfEqualSamplesIsExact) {
  const Ratio same = ratio_of(Values{0.1, 0.1, 0.1}, Values{0.1, 0.1});
  EXPECT_EQ(same.value, 1);
  EXPECT_FALSE(same.significant());
  const Ratio grown = ratio_of(Values{200, 200}, Values{202, 202});
  EXPECT_EQ(interval_of(grown).low, 1.01);
  EXPECT_EQ(grown.p_value, 0);
}

TEST(Ratio, OfOneSampleHasNoInterval) {
  const Ratio ratio = ratio_of(Values{10}, Values{20, 21});
  EXPECT_DOUBLE_EQ(ratio.value, 2.05);
  EXPECT_FALSE(ratio.interval);
  EXPECT_EQ(ratio.p_value, 1);
}

TEST(Ratio, HandlesZeroAndNegativeValues) {
  EXPECT_EQ(ratio_of(Values{0, 0}, Values{0, 0}).value, 1);
  EXPECT_EQ(ratio_of(Values{0, 0}, Values{4, 4}).value, INFINITY);
  EXPECT_TRUE(ratio_of(Values{0, 0}, Values{4, 4}).significant());
  EXPECT_FALSE(ratio_of(Values{0, 0, 0}, Values{0, 0, 1}).significant());
  EXPECT_EQ(ratio_of(Values{4, 4}, Values{0, 0}).percent(), -100);
  EXPECT_EQ(ratio_of(Values{-4, -4}, Values{-2, -2}).percent(), 50);
}

TEST(Ratio, IntervalsCoverTheTruthDespiteOutliers) {
  Noise noise(1);
  int covered = 0;
  int found = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Values before = noise.around(100, 0.02, 10);
    Values after = noise.around(110, 0.03, 15);
    for (Values* side : {&before, &after}) {
      for (double& value : *side) value *= noise.uniform() < 0.03 ? 3 : 1;
    }
    const Ratio ratio = ratio_of(before, after);
    covered += interval_of(ratio).contains(1.1) ? 1 : 0;
    found += ratio.significant() ? 1 : 0;
  }
  EXPECT_NEAR(covered, 1900, 30);
  EXPECT_GT(found, 1950);
}

TEST(Ratio, PairingCancelsDrift) {
  Noise noise(2);
  const Values before = noise.around(100, 0.3, 12);
  Values after = noise.around(1.02, 0.003, 12);
  for (size_t i = 0; i < after.size(); ++i) after[i] *= before[i];
  EXPECT_FALSE(ratio_of(before, after).significant());
  EXPECT_TRUE(paired_ratio_of(before, after).significant());
  EXPECT_NEAR(paired_ratio_of(before, after).value, 1.02, 0.003);
}

TEST(Holm, AdjustsInStepsAndKeepsTheOrder) {
  EXPECT_THAT(holm_adjusted(Values{0.04, 0.01, 0.03, 0.005, 0.9}),
              ElementsAre(DoubleEq(0.09), DoubleEq(0.04), DoubleEq(0.09), DoubleEq(0.025), 0.9));
}

}  // namespace
}  // namespace dexlab::analysis
