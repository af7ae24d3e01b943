#include <gmock/gmock.h>

#include <random>
#include <regex>

#include "formats/keep_rules/parser.h"

namespace dexlab::keep_rules {
namespace {

using ::testing::ElementsAre;
using enum Pattern::Subject;

bool matches(std::string_view pattern, Pattern::Subject subject, std::string_view name) {
  return Pattern::of(pattern, subject).matches(name);
}

Configuration parsed(std::string_view text) {
  Configuration configuration;
  parse({text, "rules.pro"}, configuration);
  return configuration;
}

TEST(Patterns, OneStarStaysInItsPackageUnlessItStandsAlone) {
  EXPECT_TRUE(matches("a.*", kClass, "a.B$C"));
  EXPECT_FALSE(matches("a.*", kClass, "a.b.C"));
  EXPECT_FALSE(matches("*Test", kClass, "a.BTest"));
  EXPECT_TRUE(matches("**Test", kClass, "a.BTest"));
  EXPECT_TRUE(matches("*", kClass, "a.b.C"));
  EXPECT_FALSE(matches("a?B", kClass, "a.B"));
  EXPECT_TRUE(matches("a.?", kClass, "a.é"));
}

TEST(Patterns, TypesAreToldApartByKind) {
  const auto taken_by = [](std::string_view pattern) {
    std::vector<std::string> names;
    for (const char* name : {"void", "int", "int[]", "a.B", "a.B[]", "a.B[][]"}) {
      if (matches(pattern, kType, name)) names.emplace_back(name);
    }
    return names;
  };
  EXPECT_THAT(taken_by("%"), ElementsAre("int"));
  EXPECT_THAT(taken_by("*"), ElementsAre("a.B"));
  EXPECT_THAT(taken_by("**"), ElementsAre("a.B"));
  EXPECT_THAT(taken_by("a.**"), ElementsAre("a.B"));
  EXPECT_THAT(taken_by("**[]"), ElementsAre("int[]", "a.B[]"));
  EXPECT_THAT(taken_by("a.***"), ElementsAre("a.B", "a.B[]", "a.B[][]"));
  EXPECT_EQ(taken_by("***").size(), 6u);
}

TEST(Patterns, WildcardsCaptureAsLittleAsTheyCanFromTheLeft) {
  Captures captures(3);
  ASSERT_TRUE(Pattern::of("**$?*", kClass).matches("a.B$Cd$E", &captures));
  EXPECT_THAT(captures, ElementsAre("a.B", "C", "d$E"));
  EXPECT_EQ(Pattern::of("<1>_<2>*", kClass).resolved(captures).text, "a.B_C*");
  ASSERT_FALSE(Pattern::of("**$?*x", kClass).matches("a.B$Cd$E", &captures));
  EXPECT_EQ(captures[0].data(), nullptr);
}

TEST(Patterns, ANameMayRepeatItsOwnPart) {
  Captures captures(2);
  EXPECT_TRUE(Pattern::of("*_*_<1>", kMember).matches("a_b_c_a_b", &captures));
  EXPECT_THAT(captures, ElementsAre("a_b", "c"));
}

TEST(Patterns, AgreeWithRegularExpressions) {
  const std::pair<std::string, std::string> parts[] = {
      {"a", "a"}, {"b", "b"}, {".", "\\."}, {"?", "([^.])"}, {"*", "([^.]*?)"}, {"**", "(.*?)"}};
  std::mt19937 random(1);
  size_t found = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text = "a";
    std::string expression = "a";
    for (int i = 0; i < 6; ++i) {
      const auto& [wildcard, translation] = parts[random() % (text.back() == '*' ? 4 : 6)];
      text += wildcard;
      expression += translation;
    }
    const Pattern pattern = Pattern::of(text, kClass);
    const std::regex regex(expression);
    for (int i = 0; i < 50; ++i) {
      std::string name = "a";
      for (size_t length = 4 + random() % 5; length-- > 0;) name += "aab."[random() % 4];
      std::smatch groups;
      Captures captures(pattern.numbered_wildcards());
      const bool is_match = std::regex_match(name, groups, regex);
      ASSERT_EQ(pattern.matches(name, &captures), is_match) << text << " " << name;
      for (size_t group = 1; is_match && group < groups.size(); ++group) {
        ASSERT_EQ(captures[group - 1], groups.str(group)) << text << " " << name;
      }
      found += is_match ? 1 : 0;
    }
  }
  EXPECT_GT(found, 100u);
}

TEST(Patterns, ManyStarsTakeNoExponentialTime) {
  std::string pattern;
  for (int i = 0; i < 30; ++i) pattern += "**a";
  const std::string name(5000, 'a');
  EXPECT_FALSE(matches(pattern + "b", kClass, name));
  EXPECT_FALSE(parsed("-keepdirectories " + pattern + "b").keep_directories.matches(name));
}

TEST(Filters, TheFirstNameOfAListDecidesAndAnyListMayTakeAClass) {
  const ClassFilter filter = parsed("-dontwarn !a.b.**, a.**  -dontwarn a.b.C").dont_warn;
  EXPECT_TRUE(filter.matches("a.X"));
  EXPECT_FALSE(filter.matches("a.b.X"));
  EXPECT_TRUE(filter.matches("a.b.C"));
  EXPECT_FALSE(filter.matches("b.X"));
  EXPECT_TRUE(parsed("-dontwarn !a.**").dont_warn.matches("b.X"));
  EXPECT_TRUE(parsed("-dontwarn\n-dontnote x").dont_warn.matches("b.X"));
  EXPECT_FALSE(parsed("").dont_warn.matches("b.X"));
}

TEST(Filters, Paths) {
  const Configuration all =
      parsed("-adaptresourcefilenames !a/*.txt,**.txt,?.xml -keepdirectories");
  EXPECT_FALSE(all.adapt_resource_file_names.matches("a/x.txt"));
  EXPECT_TRUE(all.adapt_resource_file_names.matches("a/b/x.txt"));
  EXPECT_TRUE(all.adapt_resource_file_names.matches("x.xml"));
  EXPECT_FALSE(all.adapt_resource_file_names.matches("xy.xml"));
  EXPECT_TRUE(all.keep_directories.matches("a/b"));
  EXPECT_FALSE(all.adapt_resource_file_contents.matches("a/b"));

  const auto jars = parsed("-injars a.jar(!a/**):b.jar(b/*.class, c/**)").in_jars;
  EXPECT_FALSE(jars[0].matches("a/A.class"));
  EXPECT_TRUE(jars[0].matches("b/B.class"));
  EXPECT_TRUE(jars[1].matches("b/B.class"));
  EXPECT_FALSE(jars[1].matches("a/A.class"));
}

TEST(Filters, Attributes) {
  Configuration configuration =
      parsed("-keepattributes !SourceDebug*,Source*,*Annotation*,RuntimeInvisibleAnnotations");
  EXPECT_TRUE(configuration.keeps_attribute("SourceFile"));
  EXPECT_FALSE(configuration.keeps_attribute("SourceDebugExtension"));
  EXPECT_TRUE(configuration.keeps_attribute("AnnotationDefault"));
  EXPECT_TRUE(configuration.keeps_attribute("RuntimeInvisibleAnnotations"));
  EXPECT_FALSE(configuration.keeps_attribute("RuntimeInvisibleParameterAnnotations"));

  configuration.obfuscates = false;
  EXPECT_FALSE(configuration.keeps_attribute("Signature"));
  configuration.is_compatibility_mode = true;
  EXPECT_TRUE(configuration.keeps_attribute("Signature"));
}

TEST(Filters, PackageNamesMatchClassesTooInFullMode) {
  Configuration configuration = parsed("-keeppackagenames a.b.**, c");
  EXPECT_TRUE(configuration.keeps_package_of("c.C"));
  EXPECT_FALSE(configuration.keeps_package_of("c.d.C"));
  EXPECT_TRUE(configuration.keeps_package_of("a.b.C"));
  configuration.is_compatibility_mode = true;
  EXPECT_FALSE(configuration.keeps_package_of("a.b.C"));
  EXPECT_TRUE(configuration.keeps_package_of("a.b.c.C"));
}

}  // namespace
}  // namespace dexlab::keep_rules
