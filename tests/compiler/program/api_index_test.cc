#include "compiler/program/api/api_index.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "testing/errors.h"

namespace dexlab::program {
namespace {

class Indexed {
 public:
  explicit Indexed(const std::string& classes, const std::string& root = "<api version='3'>")
      : bytes_(ApiIndex::build(parse_api_versions(as_bytes(root + classes + "</api>"), "f"), 7)),
        index_(*ApiIndex::open(bytes_, 7)) {}

  const ApiIndex& index() const { return index_; }
  const ApiIndex::Class& operator[](std::string_view name) const { return *index_.find(name); }
  /// 0 if it is not listed.
  int level(std::string_view cls, std::string_view member) const {
    return index_.find((*this)[cls], member_key(member)).level.value_or(0);
  }

 private:
  std::vector<uint8_t> bytes_;
  ApiIndex index_;
};

TEST(ApiIndex, AMemberIsAsOldAsItsClassUnlessItSaysOtherwise) {
  const Indexed api(
      "<class name='a/A' since='11'><method name='f()V'/><field name='x' since='14'/></class>");
  EXPECT_EQ(api.level("a/A", "f()V"), 11);
  EXPECT_EQ(api.level("a/A", "x"), 14);
  EXPECT_EQ(api.level("a/A", "f(I)V"), 0);
  EXPECT_EQ(api.index().find("a/B"), nullptr);
}

TEST(ApiIndex, NewSpellings) {
  const Indexed api(R"(<sdk id="30" name="R"/>
    <class name="a/A" module="m" since="33" sdks="30:2,0:33">
      <method name="minor()V" since="36.1"/><method name="whole()V" since="36.0"/>
      <method name="coming()V" since="10000"/></class>)",
                    "<api version='4'>");
  EXPECT_EQ(api["a/A"].level(), 33);
  EXPECT_EQ(api.level("a/A", "minor()V"), 37);
  EXPECT_EQ(api.level("a/A", "whole()V"), 36);
  EXPECT_EQ(api.level("a/A", "coming()V"), kUnreleasedLevel);
}

TEST(ApiIndex, WhatIsAtTheFirstLevelOfAFileMayBeOlder) {
  const Indexed api("<class name='A' since='26'><field name='x' since='27'/></class>",
                    "<api version='3' min='26'>");
  EXPECT_EQ(api["A"].level(), 1);
  EXPECT_EQ(api.level("A", "x"), 27);
}

TEST(ApiIndex, ASupertypeThatCameLater) {
  const Indexed api(R"(
    <class name="Closeable"><method name="close()V"/></class>
    <class name="Base" since="21"><method name="get()I"/><method name="put()V"/></class>
    <class name="Bundle"><extends name="Base" since="21"/><implements name="Closeable" since="16"/>
      <method name="get()I" removed="21"/></class>
    <class name="Newer" since="28"><extends name="Bundle"/></class>)");
  EXPECT_EQ(api.level("Bundle", "close()V"), 16);
  EXPECT_EQ(api.level("Bundle", "put()V"), 21);
  EXPECT_EQ(api.level("Bundle", "get()I"), 1);
  EXPECT_EQ(api.level("Newer", "get()I"), 28);
  EXPECT_TRUE(api.index().may_be_newer(member_key("close()V"), 15));
  EXPECT_FALSE(api.index().may_be_newer(member_key("close()V"), 16));
  EXPECT_TRUE(api["Base"].is(ApiIndex::Class::kHasOlderSubclass));
  EXPECT_FALSE(api["Bundle"].is(ApiIndex::Class::kHasOlderSubclass));
  EXPECT_FALSE(api.index().find_declared(api["Newer"], member_key("get()I")).level);
}

TEST(ApiIndex, WhatWasRemovedIsNeverSure) {
  const Indexed api(R"(
    <class name="Hidden" removed="29"><method name="length()I"/></class>
    <class name="Builder"><extends name="Hidden" removed="29"/><field name="x" removed="23"/></class>)");
  EXPECT_EQ(api["Hidden"].level(), kNeverSure);
  EXPECT_EQ(api.level("Builder", "x"), kNeverSure);
  EXPECT_EQ(api.level("Builder", "length()I"), 1);
}

/// The plain way to tell is to list what a device of each level has. There may be cycles.
TEST(ApiIndex, AgreesWithASearchOfEachLevel) {
  constexpr int kClasses = 7;
  constexpr int kLevels = 6;
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const auto level = [&] { return static_cast<int>(1 + (random() % kLevels)); };
    std::vector<ApiClass> classes(kClasses);
    for (int i = 0; i < kClasses; ++i) {
      classes[i] = {{std::to_string(i), level()}};
      if (random() % 3 == 0) classes[i].members.push_back({"x", level()});
      while (random() % 3 != 0) {
        classes[i].interfaces.push_back({std::to_string(random() % kClasses), level()});
      }
    }
    const auto has_member = [&](const auto& self, int cls, int device, int depth) -> bool {
      const auto exists = [&](const ApiEntry& entry) { return entry.since <= device; };
      if (std::ranges::any_of(classes[cls].members, exists)) return true;
      return depth < kClasses && std::ranges::any_of(classes[cls].interfaces, [&](const auto& up) {
               return exists(up) && self(self, std::stoi(up.name), device, depth + 1);
             });
    };
    const std::vector<uint8_t> bytes = ApiIndex::build(classes, 0);
    const ApiIndex index = *ApiIndex::open(bytes, 0);
    for (int i = 0; i < kClasses; ++i) {
      std::optional<int> expected;
      for (int device = kLevels; device >= classes[i].since; --device) {
        if (has_member(has_member, i, device, 1)) expected = device;
      }
      ASSERT_EQ(index.find(*index.find(classes[i].name), member_key("x")).level, expected) << round;
    }
  }
}

TEST(ApiIndex, OpensOnlyWholeAndForItsOwnSource) {
  std::vector<uint8_t> bytes = ApiIndex::build(std::vector<ApiClass>{{{"A"}}}, 7);
  EXPECT_TRUE(ApiIndex::open(bytes, 7));
  EXPECT_FALSE(ApiIndex::open(bytes, 8));
  EXPECT_FALSE(ApiIndex::open(Bytes(bytes).first(bytes.size() - 1), 7));
  for (size_t i = 0; i < 100; ++i) {
    bytes[i] ^= 1;
    EXPECT_FALSE(ApiIndex::open(bytes, 7)) << i;
    bytes[i] ^= 1;
  }
}

TEST(ApiVersions, DamageIsNamed) {
  const std::pair<std::string, std::string> cases[] = {
      {"<api><class name='A'>", "f, line 1: the API database is not the XML"},
      {"<manifest/>", "f, line 1: an API database begins with <api>, not <manifest>"},
      {"<api/>", "f: the API database lists no class"},
      {"<api>\n<class/></api>", "f, line 2: <class> has no name"},
      {"<api><class name='a.B'/></api>", "f, line 1: 'a.B' is not a class"},
      {"<api><class name='A'/><class name='A'/></api>", "f, line 1: class A is listed twice"},
      {"<api><class name='A' since='S'/></api>", "f, line 1: since=\"S\" is not an API level"},
      {"<api><class name='A' since='-1'/></api>", "f, line 1: since=\"-1\" is not an API level"},
      {"<api><field name='x'/></api>", "f, line 1: <field> must be inside <class>"},
      {"<api><class name='A'><method name='f(I'/></class></api>", "f, line 1: 'f(I' is not a"},
      {"<!DOCTYPE api [<!ENTITY a 'b'>]><api/>", "f, line 1: an API database has no DOCTYPE"},
      {"\x1f\x8b", "f: the API database is gzipped"},
  };
  for (const auto& item : cases) {
    const std::string error =
        testing::error_of([&] { parse_api_versions(as_bytes(item.first), "f"); });
    EXPECT_EQ(error.substr(0, item.second.size()), item.second);
  }
}

}  // namespace
}  // namespace dexlab::program
