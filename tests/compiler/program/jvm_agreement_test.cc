// The resolver must predict what a real JVM does with the uses that RandomLinks.java makes.
#include <gtest/gtest.h>

#include <map>
#include <sstream>
#include <thread>

#include "compiler/program/resolver.h"
#include "formats/dex/model/descriptors.h"
#include "testing/inputs.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab::program {
namespace {

using classfile::Op;

constexpr int kHierarchies = 150;

/// One line of the JVM's report.
struct Trial {
  std::string line;
  dex::TypeId user{};
  classfile::Instruction use;
  dex::TypeId receiver{};
  std::string outcome;
};

std::string_view name_of(LinkError error) {
  switch (error) {
    case LinkError::kNone: return "no error";
    case LinkError::kNoClassDefFound: return "NoClassDefFoundError";
    case LinkError::kNoSuchField: return "NoSuchFieldError";
    case LinkError::kNoSuchMethod: return "NoSuchMethodError";
    case LinkError::kIllegalAccess: return "IllegalAccessError";
    case LinkError::kIncompatibleClassChange: return "IncompatibleClassChangeError";
    case LinkError::kAbstractMethod: return "AbstractMethodError";
  }
  return {};
}

class JvmAgreement : public ::testing::Test {
 protected:
  std::vector<Trial> run_on_jvm() {
    std::istringstream report(testing::output_of(
        {testing::jdk17_home() / "bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
         "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote", "-cp",
         "/usr/share/java/asm.jar", testing::source_path("tests/compiler/program/RandomLinks.java"),
         folder_.path(), std::to_string(kHierarchies)}));
    class_path_.add(folder_.path(), classfile::Source::kClassPath);
    class_path_.add(testing::jdk17_home(), classfile::Source::kLibrary);
    std::vector<Trial> trials;
    for (std::string line; std::getline(report, line);) trials.push_back(parse(line));
    return trials;
  }

  std::string_view predict(const Trial& trial) const {
    const Op op = trial.use.op;
    if (op == Op::kGetfield || op == Op::kGetstatic) {
      return outcome_of(resolver_.link_field(trial.user, trial.use));
    }
    const FoundMethod resolved = resolver_.link_call(trial.user, trial.use);
    if (!resolved || op == Op::kInvokestatic) return outcome_of(resolved);
    if (op == Op::kInvokespecial) {
      return outcome_of(resolver_.select_special(trial.user, symbols_[trial.use.method]));
    }
    return outcome_of(op == Op::kInvokevirtual
                          ? resolver_.select_virtual(resolved, trial.receiver)
                          : resolver_.select_interface(resolved, trial.receiver));
  }

  /// HotSpot departs from JVMS 6.5 in two cases. Where default methods conflict, invokeinterface
  /// throws AbstractMethodError. And a class with a private method does not select a default method
  /// of that signature anew, but keeps what its superclass had.
  bool is_hotspot_departure(const Trial& trial) const {
    const Op op = trial.use.op;
    if (op != Op::kInvokeinterface && op != Op::kInvokevirtual) return false;
    const FoundMethod resolved = resolver_.link_call(trial.user, trial.use);
    if (!resolved) return false;
    const FoundMethod selected = resolver_.select_virtual(resolved, trial.receiver);
    if (!selected) {
      return selected.error == LinkError::kIncompatibleClassChange && op == Op::kInvokeinterface &&
             trial.outcome == "AbstractMethodError";
    }
    const FoundMethod nearest =
        resolver_.find_in_superclasses(trial.receiver, signature_of(symbols_[trial.use.method]));
    return selected.holder->is_interface() && nearest && nearest->is(dex::kAccPrivate);
  }

 private:
  Trial parse(const std::string& line) {
    Trial trial{.line = line};
    int opcode = 0;
    std::string user;
    std::string named;
    std::string member;
    std::string receiver;
    std::istringstream(line) >> opcode >> user >> named >> member >> trial.use.is_interface >>
        receiver >> trial.outcome;
    trial.user = symbols_.class_type(user);
    trial.receiver = symbols_.class_type(receiver);
    trial.use.op = static_cast<Op>(opcode);
    if (member == "f") {
      trial.use.field = symbols_.field("L" + named + ";", member, "Ljava/lang/String;");
    } else {
      trial.use.method = symbols_.method("L" + named + ";", member, "()Ljava/lang/String;");
    }
    return trial;
  }

  template <typename Member>
  std::string_view outcome_of(const Found<Member>& found) const {
    return found ? dex::internal_name(symbols_[found.holder->type]) : name_of(found.error);
  }

  testing::TempDir folder_;
  dex::Symbols symbols_;
  classfile::ClassPath class_path_{symbols_};
  Hierarchy hierarchy_{symbols_, class_path_};
  Resolver resolver_{hierarchy_};
};

TEST_F(JvmAgreement, PredictsEachMemberAndErrorFromSeveralThreads) {
  const std::vector<Trial> trials = run_on_jvm();
  std::vector<std::string_view> predictions(trials.size());
  {
    constexpr size_t kThreads = 4;
    std::vector<std::jthread> threads;
    for (size_t first = 0; first < kThreads; ++first) {
      threads.emplace_back([&, first] {
        for (size_t i = first; i < trials.size(); i += kThreads)
          predictions[i] = predict(trials[i]);
      });
    }
  }

  std::map<std::string, int> agreements;
  size_t departures = 0;
  for (size_t i = 0; i < trials.size(); ++i) {
    const Trial& trial = trials[i];
    if (predictions[i] == trial.outcome) {
      ++agreements[trial.outcome.ends_with("Error") ? trial.outcome : "a member"];
    } else if (is_hotspot_departure(trial)) {
      ++departures;
    } else {
      ADD_FAILURE() << trial.line << ", but the resolver says " << predictions[i];
    }
  }
  RecordProperty("departures", std::to_string(departures));
  EXPECT_LT(departures, trials.size() / 50);
  for (const char* outcome :
       {"a member", "NoSuchFieldError", "NoSuchMethodError", "IllegalAccessError",
        "IncompatibleClassChangeError", "AbstractMethodError"}) {
    EXPECT_GT(agreements[outcome], 100) << outcome;
  }
}

}  // namespace
}  // namespace dexlab::program
