// The control workload and the digests that each result records.
#include "lab/bench/conditions.h"

#include "lab_fixture.h"

namespace dexlab::bench {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::Gt;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class ConditionsTest : public LabTest {
 protected:
  ConditionsTest() { write_zip("app.jar", {{"notes.txt", "one"}}); }

  history::Conditions digests(const std::string& benchmark_keys = "") const {
    const Suite suite = read_suite(dir.write(
        "suite.toml",
        "toolchain.T.builtin = 'tool'\n[benchmark.A]\nprogram = 'app.jar'\nlibrary = []\n" +
            benchmark_keys));
    const Job job = plan_trials(suite, {}, {}).at(0).at(0);
    const Place place(dir.path());
    return {
        .tool_digest = tool_digest(job, place),
        .input_digest = input_digest(job, load_app(*job.benchmark, place, dir / "scratch"), place)};
  }
};

TEST_F(ConditionsTest, TheControlIsStoredUnlessTheSuiteTurnsItOff) {
  measure("benchmark.A.command = 'true'\n[benchmark.B]\ncommand = 'true'\ncontrol = false");
  const std::vector<history::Result> stored = store.results(store.runs().at(0).id);
  EXPECT_THAT(stored.at(0).conditions.control_wall, AllOf(SizeIs(6), Each(Gt(0))));
  EXPECT_THAT(stored.at(0).conditions.control_cpu, AllOf(SizeIs(6), Each(Gt(0))));
  EXPECT_THAT(stored.at(0).conditions.tool_digest, IsEmpty());
  EXPECT_EQ(stored.at(1).conditions, history::Conditions());
}

TEST_F(ConditionsTest, DigestsFollowTheToolTheInputsAndTheFlags) {
  dir.write("tool", "one program");
  const history::Conditions first = digests();
  EXPECT_EQ(digests(), first);
  EXPECT_NE(digests("flags = ['--no-desugaring']").input_digest, first.input_digest);
  EXPECT_NE(digests("min_api = 30").input_digest, first.input_digest);

  dir.write("tool", "another program");
  EXPECT_NE(digests().tool_digest, first.tool_digest);
  EXPECT_EQ(digests().input_digest, first.input_digest);
  write_zip("app.jar", {{"notes.txt", "two"}});
  EXPECT_NE(digests().input_digest, first.input_digest);
}

TEST_F(ConditionsTest, WhatMayReadOtherFilesHasNoDigest) {
  write_script("tool", "exec other-tool");
  dir.write("rules.txt", "");
  EXPECT_THAT(digests().tool_digest, IsEmpty());
  EXPECT_THAT(digests("flags = ['--main-dex-rules', 'rules.txt']").input_digest, IsEmpty());
}

}  // namespace
}  // namespace dexlab::bench
