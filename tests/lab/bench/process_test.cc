#include "lab/bench/process/process.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "lab/bench/suite/place.h"
#include "testing/paths.h"

namespace dexlab::bench {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

constexpr double kMiB = 1 << 20;

Process shell(const std::string& line) { return {.words = {"sh", "-c", line}}; }

TEST(Launcher, ATinyChildDoesNotInheritOurPeakMemory) {
  const std::vector<char> ballast(200 << 20, 1);
  EXPECT_LT(Launcher().run({.words = {"true"}}, "it").peak_bytes, 4 * kMiB);
  EXPECT_EQ(ballast.back(), 1);
}

TEST(Launcher, CountsTheMemoryAndTimeOfDescendants) {
  const Cost cost =
      Launcher().run(shell("dd if=/dev/zero of=/dev/null bs=64M count=1; sleep 0.05"), "it");
  EXPECT_GE(cost.peak_bytes, 64 * kMiB);
  EXPECT_LT(cost.peak_bytes, 80 * kMiB);
  EXPECT_GE(cost.wall_ns, 50e6);
  EXPECT_GT(cost.cpu_ns, 0);
  EXPECT_LT(cost.cpu_ns, cost.wall_ns);
}

TEST(Launcher, AFailureHasTheEndOfTheOutput) {
  EXPECT_THAT([] { Launcher().run(shell("seq 1 5000; echo last >&2; exit 3"), "the tool"); },
              ThrowsMessage<Failure>(AllOf(HasSubstr("the tool exited with status 3"),
                                           EndsWith("5000\nlast"), Not(HasSubstr("\n4000\n")))));
  EXPECT_THAT([] { Launcher().run(shell("kill -SEGV $$"), "it"); },
              ThrowsMessage<Failure>(HasSubstr("signal 11")));
}

TEST(Launcher, NamesAProgramThatCannotStart) {
  const testing::TempDir dir;
  Launcher launcher;
  EXPECT_THAT([&] { launcher.run({.words = {"no-such-program"}}, "it"); },
              ThrowsMessage<Error>(HasSubstr("no-such-program: there is no such program")));
  EXPECT_THAT([&] { launcher.run({.words = {dir.write("plain", "")}}, "it"); },
              ThrowsMessage<Error>(HasSubstr("Permission denied")));
  EXPECT_GT(launcher.run({.words = {"true"}}, "it").wall_ns, 0);
}

/// A background grandchild that holds a pipe open for as long as it lives.
class Grandchild {
 public:
  Grandchild() { mkfifo(pipe_.c_str(), 0600); }
  Process parent() const { return shell(fmt::format("sleep 1000 > '{}' & wait", pipe_)); }
  void await_start() { reader_.emplace(open(pipe_.c_str(), O_RDONLY | O_CLOEXEC)); }
  bool await_end() const {
    char byte = 0;
    return read(reader_->number(), &byte, 1) == 0;
  }

 private:
  testing::TempDir dir_;
  std::string pipe_ = dir_ / "pipe";
  std::optional<FileDescriptor> reader_;
};

TEST(Launcher, DestructionEndsTheWholeProcessGroup) {
  Grandchild grandchild;
  {
    Launcher launcher;
    launcher.start(grandchild.parent());
    grandchild.await_start();
  }
  EXPECT_TRUE(grandchild.await_end());
}

TEST(Launcher, ATimeoutEndsTheWholeProcessGroup) {
  // Every descendant inherits the pipe, so its end shows that all of them are gone.
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const FileDescriptor reader(ends[0]);
  {
    const FileDescriptor original(ends[1]);
    const FileDescriptor inherited(fcntl(ends[1], F_DUPFD, 100));
    Process process = shell("sleep 1000 & sleep 1000 & wait");
    process.timeout_seconds = 0.2;
    Launcher launcher;
    launcher.start(process);
    const Ending ending = launcher.wait();
    EXPECT_EQ(launcher.failure("it", ending, 0.2).status(), history::Status::kTimedOut);
  }
  char byte = 0;
  EXPECT_EQ(read(reader.number(), &byte, 1), 0);
}

TEST(Place, ExpandsVariablesOnce) {
  const Place place("/base", {{"A", "${B} x"}});
  EXPECT_EQ(place.expand("${A}/Outer$Inner/$${A}/${DEXLAB_UNSET:-z}"), "${B} x/Outer$Inner/${A}/z");
  EXPECT_EQ(place.expand("${DEXLAB_UNSET:-${A}/y}/z"), "${B} x/y/z");
  EXPECT_EQ(place.path("a/b"), "/base/a/b");
  EXPECT_EQ(place.path("/a"), "/a");
  EXPECT_THAT([&] { place.expand("${DEXLAB_UNSET}"); },
              ThrowsMessage<Error>(HasSubstr("DEXLAB_UNSET is not set")));
  EXPECT_THROW(place.expand("${A"), Error);
}

TEST(Place, ValuesStayTextInShellLines) {
  const Place place("/", {{"A", "$(echo no); `x` *"}});
  Process process = place.process({{"printf '%s|' \"$A\"\n"}, true}, 0, true);
  process.words.emplace_back("b; c");
  Launcher launcher;
  launcher.run(process, "it");
  EXPECT_EQ(launcher.log(), "$(echo no); `x` *|b; c|");
}

}  // namespace
}  // namespace dexlab::bench
