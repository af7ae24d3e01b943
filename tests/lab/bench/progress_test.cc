#include "lab/bench/progress.h"

#include <gmock/gmock.h>

#include <thread>

namespace dexlab::bench {
namespace {

TEST(Progress, EstimatesFromTheStepsSoFar) {
  std::vector<Activity> shown;
  Progress progress([&](const Activity& activity) { shown.push_back(activity); });
  const std::vector<Trial> trials = {{{.toolchain = "a", .warmups = 0, .iterations = 3}},
                                     {{.toolchain = "b", .warmups = 0, .iterations = 2}}};
  progress.expect_commits(2);
  progress.begin_commit(trials);
  const auto start = std::chrono::steady_clock::now();
  progress.begin_step(trials[0][0], "first");
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  progress.begin_step(trials[0][0], "second");
  const std::chrono::duration<double> longest = std::chrono::steady_clock::now() - start;

  EXPECT_FALSE(shown.at(0).seconds_left);
  EXPECT_EQ(shown[1].commit_count, 2);
  // One of ten steps is done.
  EXPECT_GE(shown[1].seconds_left, 9 * 0.010);
  EXPECT_LE(shown[1].seconds_left, 9 * longest.count());
}

}  // namespace
}  // namespace dexlab::bench
