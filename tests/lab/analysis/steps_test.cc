#include "lab/analysis/steps/steps.h"

#include <gmock/gmock.h>

#include "noise.h"

namespace dexlab::analysis {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Values = std::vector<double>;

std::vector<size_t> indices(const std::vector<Step>& steps) {
  std::vector<size_t> result;
  result.reserve(steps.size());
  for (const Step& step : steps) result.push_back(step.index);
  return result;
}

Values scaled_from(Values values, size_t index, double factor) {
  for (size_t i = index; i < values.size(); ++i) values[i] *= factor;
  return values;
}

/// Runs of ten samples each, which differ by as much again as their samples do.
std::vector<Estimate> runs_at(Noise& noise, const Values& levels) {
  std::vector<Estimate> runs;
  runs.reserve(levels.size());
  for (const double level : levels) {
    runs.push_back(trimmed_mean(noise.around(noise.around(level, 0.01, 1)[0], 0.01, 10)));
  }
  return runs;
}

TEST(Steps, HaveAPlaceASizeAndAnInterval) {
  const Values values = scaled_from(scaled_from(Noise(1).around(50, 0.01, 200), 60, 1.1), 150, 0.8);
  const std::vector<Step> steps = find_steps(values);
  ASSERT_THAT(indices(steps), ElementsAre(60, 150));
  EXPECT_NEAR(steps[0].ratio.before, 50, 0.3);
  EXPECT_TRUE(steps[0].ratio.interval.value_or(Interval()).contains(1.1));
  EXPECT_NEAR(steps[1].ratio.value, 0.8, 0.005);
  EXPECT_TRUE(steps[1].confirmed);
}

TEST(Steps, SmallOnesComeWithARangeThatHoldsThem) {
  Noise noise(2);
  int held = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<Step> steps = find_steps(scaled_from(noise.around(7, 0.02, 200), 90, 1.03));
    held += steps.size() == 1 && steps[0].earliest <= 90 && 90 <= steps[0].latest ? 1 : 0;
  }
  EXPECT_GE(held, 90);
}

TEST(Steps, AreNotOutliersOrSecondModes) {
  Noise noise(3);
  for (const double share : {0.02, 0.1, 0.3, 0.5}) {
    for (int trial = 0; trial < 10; ++trial) {
      Values values = noise.around(100, 0.01, 300);
      for (double& value : values) value *= noise.uniform() < share ? 1.4 : 1;
      EXPECT_THAT(indices(find_steps(values)), IsEmpty()) << share;
    }
  }
}

TEST(Steps, ShowThroughASecondMode) {
  Noise noise(4);
  Values values = noise.around(100, 0.01, 300);
  for (double& value : values) value *= noise.uniform() < 0.25 ? 1.1 : 1;
  const std::vector<Step> steps = find_steps(scaled_from(values, 120, 1.05));
  ASSERT_THAT(indices(steps), ElementsAre(120));
  EXPECT_NEAR(steps[0].ratio.value, 1.05, 0.015);
}

TEST(Steps, AreRareInCorrelatedOrUnevenNoiseAndInShortSeries) {
  Noise noise(5);
  size_t correlated = 0;
  size_t uneven = 0;
  size_t brief = 0;
  for (size_t trial = 0; trial < 100; ++trial) {
    Values values;
    for (double drift = 0; values.size() < 300;) {
      drift = 0.6 * drift + noise.normal();
      values.push_back(100 + drift);
    }
    correlated += find_steps(values).size();
    for (size_t i = 0; i < 300; ++i) values[i] = 100 + (i < 200 ? 0.5 : 5) * noise.normal();
    uneven += find_steps(values).size();
    brief += find_steps(noise.around(100, 0.02, 3 + trial % 12)).size();
  }
  EXPECT_LE(correlated, 3);
  EXPECT_LE(uneven, 6);
  EXPECT_LE(brief, 3);
}

TEST(Steps, InAnExactSeriesAreAllChangesFromTheFloorUp) {
  const Values sizes{10000, 10000, 10009, 10009, 20000, 20020, 20000, 20000, 20000, 19000};
  EXPECT_THAT(indices(find_steps(sizes)), ElementsAre(4, 5, 9));
  EXPECT_THAT(indices(find_steps(sizes, {.floor = 0})), ElementsAre(2, 4, 5, 6, 9));
  EXPECT_THAT(indices(find_steps(Values{100, 101}, {.kind = SeriesKind::kExact})), ElementsAre(1));
  EXPECT_THAT(indices(find_steps(Values{0, 0, 0, 64, 64})), ElementsAre(3));
}

TEST(Steps, AreNotTheFlickerOfACoarseTimer) {
  Noise noise(6);
  Values values;
  while (values.size() < 200) values.push_back(std::round(12.2 + 0.3 * noise.normal()));
  EXPECT_THAT(find_steps(values), IsEmpty());
  for (size_t i = 80; i < values.size(); ++i) values[i] += 2;
  EXPECT_THAT(indices(find_steps(values)), ElementsAre(80));
}

TEST(Steps, SkipGaps) {
  Values values = scaled_from(Noise(7).around(5, 0.01, 60), 30, 1.5);
  values[0] = values[29] = values[30] = values[31] = NAN;
  const std::vector<Step> steps = find_steps(values);
  ASSERT_THAT(indices(steps), ElementsAre(32));
  EXPECT_EQ(steps[0].previous, 28);
}

TEST(Steps, AreAbsentFromDegenerateSeries) {
  for (const Values& values : {Values{}, Values{1}, Values{NAN, NAN}, Values(50, 3.5),
                               Values(50, 0), Values{1, 2}, Values{-1e308, 1e308, 0, 1e-308}}) {
    EXPECT_THAT(find_steps(values), IsEmpty());
    EXPECT_THAT(find_steps(values, {.kind = SeriesKind::kNoisy}), IsEmpty());
  }
}

TEST(Steps, CrossZero) {
  Noise noise(8);
  Values values;
  while (values.size() < 100) values.push_back((values.size() < 40 ? -5 : 3) + noise.normal());
  EXPECT_THAT(indices(find_steps(values)), ElementsAre(40));
}

TEST(Steps, ShowAnywhereInAShortSweep) {
  Noise noise(9);
  for (size_t length = 2; length <= 10; ++length) {
    for (size_t at = 1; at < length; ++at) {
      const std::vector<Step> steps =
          find_steps(runs_at(noise, scaled_from(Values(length, 9), at, 1.5)));
      EXPECT_THAT(indices(steps), ::testing::Contains(at)) << length;
    }
  }
}

TEST(Steps, AtTheLastPointAreUnconfirmed) {
  Noise noise(10);
  const std::vector<Step> steps = find_steps(runs_at(noise, scaled_from(Values(50, 9), 49, 1.2)));
  ASSERT_THAT(indices(steps), ElementsAre(49));
  EXPECT_FALSE(steps[0].confirmed);
}

}  // namespace
}  // namespace dexlab::analysis
