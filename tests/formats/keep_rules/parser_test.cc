#include "formats/keep_rules/parser.h"

#include <gmock/gmock.h>

#include "testing/errors.h"
#include "testing/paths.h"

namespace dexlab::keep_rules {
namespace {

using ::testing::ElementsAre;
using testing::error_of;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using testing::TempDir;
using MemberKind = MemberSpecification::Kind;

Configuration parsed(std::string_view text) {
  Configuration configuration;
  parse({text, "r.pro", "base"}, configuration);
  return configuration;
}

Configuration parsed_file(const std::string& path) {
  Configuration configuration;
  parse_file(path, configuration);
  return configuration;
}

TEST(Parser, ARuleKnowsWhereItIsAndHowItWasWritten) {
  const Rule rule = parsed("# é\r\n\r\n-verbose -keep class A { # Why\n *; } # Tail\n").rules.at(0);
  EXPECT_EQ(rule.origin, "r.pro");
  EXPECT_EQ(rule.line, 3u);
  EXPECT_EQ(rule.column, 10u);
  EXPECT_EQ(rule.text, "-keep class A { # Why\n *; }");
}

TEST(Parser, ClassSpecification) {
  const Rule rule = parsed(
                        "-keepclasseswithmembernames,allowobfuscation , includedescriptorclasses "
                        "public @a.A !final !@interface !a.B, 'a.*' implements @a.C a.**")
                        .rules.at(0);
  EXPECT_EQ(rule.kind, RuleKind::kKeepClassesWithMembers);
  EXPECT_EQ(rule.modifiers, (Modifiers{.allows_shrinking = true,
                                       .allows_obfuscation = true,
                                       .allows_repackaging = true,
                                       .includes_descriptor_classes = true}));
  const ClassSpecification& target = rule.target;
  EXPECT_EQ(target.access, (AccessCondition{0x1, 0x10}));
  EXPECT_EQ(target.annotations.at(0).text, "a.A");
  EXPECT_EQ(target.kind, ClassSpecification::Kind::kAnnotation);
  EXPECT_TRUE(target.is_kind_negated);
  EXPECT_TRUE(target.names.matches("a.C"));
  EXPECT_FALSE(target.names.matches("a.B"));
  EXPECT_EQ(target.supertype_annotations.at(0).text, "a.C");
  EXPECT_EQ(target.supertype->text, "a.**");
  EXPECT_THAT(target.members, IsEmpty());
}

TEST(Parser, Members) {
  const auto members = parsed(R"(-keep class A {
      public*; @B !static <fields>; native<methods>; <init>(...); void <clinit>();
      final_kind.T !x*; *** get*( int , a.B[] ); *(); })")
                           .rules.at(0)
                           .target.members;
  std::vector<MemberKind> kinds;
  for (const MemberSpecification& member : members) kinds.push_back(member.kind);
  using enum MemberKind;
  ASSERT_THAT(kinds, ElementsAre(kAll, kAllFields, kAllMethods, kMethod, kMethod, kField, kMethod,
                                 kMethod));
  EXPECT_EQ(members[1].access.forbidden, 0x8u);
  EXPECT_TRUE(members[3].takes_any_parameters);
  EXPECT_EQ(members[5].type->text, "final_kind.T");
  EXPECT_TRUE(members[5].name.is_negated);
  EXPECT_EQ(members[6].parameters.at(1).text, "a.B[]");
  EXPECT_FALSE(members[7].type);
}

TEST(Parser, ARuleWithoutMembersMeansTheDefaultConstructor) {
  const auto rules =
      parsed("-keep class A -keepclassmembers class A {} -checkdiscard class A").rules;
  EXPECT_EQ(rules[0].target.members.at(0).name.text, "<init>");
  EXPECT_TRUE(rules[1].target.members.at(0).is_implicit);
  EXPECT_THAT(rules[2].target.members, IsEmpty());
}

TEST(Parser, AssumedValues) {
  const auto members = parsed(R"(-assumevalues class A {
      int a return -1..5; boolean b(int, java.lang.String = "x\n\101") return true;
      A c() return @NonNull; A d() return _NONNULL_ a.B.C; })")
                           .rules.at(0)
                           .target.members;
  using enum AssumedValue::Kind;
  EXPECT_EQ(members[0].result, (AssumedValue{.kind = kRange, .min = -1, .max = 5}));
  EXPECT_EQ(members[1].result, (AssumedValue{.kind = kBoolean, .min = 1, .max = 1}));
  EXPECT_EQ(members[1].arguments.at(0).first, 1u);
  EXPECT_EQ(members[1].arguments.at(0).second.text, "x\nA");
  EXPECT_EQ(members[2].result->kind, kNonNull);
  EXPECT_EQ(members[3].result,
            (AssumedValue{.kind = kField, .text = "a.B.C", .is_non_null = true}));
}

TEST(Parser, WildcardsAreNumberedUpToTheFirstBackReference) {
  const Rule rule =
      parsed("-if @*A class **.R$? { <fields>; % get**(...); } -keepnames class <2>.*").rules.at(0);
  EXPECT_EQ(rule.capture_count, 6u);
  EXPECT_EQ(rule.condition->members[1].name.first_wildcard, 4u);
  EXPECT_TRUE(rule.modifiers.allows_shrinking);
  EXPECT_EQ(parsed("-if class * -keep class A").rules.at(0).capture_count, 0u);
}

TEST(Parser, Options) {
  const Configuration all = parsed(R"(
      -dontshrink -dontobfuscate -dontoptimize -allowaccessmodification -keepparameternames
      -ignorewarnings -renamesourcefileattribute -printseeds -printmapping 'a b/map.txt'
      -basedirectory more -applymapping old.txt -libraryjars /x.jar:y.jar -keepkotlinmetadata
      -processkotlinnullchecks remove -processkotlinnullchecks keep
      -maximumremovedandroidloglevel 5 -maximumremovedandroidloglevel DEBUG
      -maximumremovedandroidloglevel 2 class A { <methods>; })");
  EXPECT_FALSE(all.shrinks || all.obfuscates || all.optimizes);
  EXPECT_TRUE(all.allows_access_modification && all.keeps_parameter_names && all.ignores_warnings);
  EXPECT_EQ(all.source_file_name, "");
  EXPECT_EQ(all.print_seeds, "");
  EXPECT_EQ(all.print_mapping, "base/a b/map.txt");
  EXPECT_FALSE(all.print_usage);
  EXPECT_EQ(all.apply_mapping, "base/more/old.txt");
  EXPECT_EQ(all.library_jars.at(0).path, "/x.jar");
  EXPECT_EQ(all.library_jars.at(1).path, "base/more/y.jar");
  EXPECT_TRUE(all.rules.at(0).target.names.matches("kotlin.Metadata"));
  EXPECT_TRUE(all.keeps_attribute("RuntimeVisibleAnnotations"));
  EXPECT_EQ(all.kotlin_null_checks, KotlinNullChecks::kRemove);
  EXPECT_EQ(all.maximum_removed_log_level, 3);
  EXPECT_EQ(all.rules.at(1).log_level, 2);
  EXPECT_THAT(all.warnings, IsEmpty());
}

TEST(Parser, PackageOptions) {
  EXPECT_EQ(parsed("").package_mode, PackageMode::kDefault);
  EXPECT_EQ(parsed("-repackageclasses '' -dontrepackage").package_mode,
            PackageMode::kKeepStructure);
  EXPECT_EQ(parsed("-flattenpackagehierarchy -verbose").package_mode, PackageMode::kFlatten);
  for (const char* text : {"-repackageclasses a.b -flattenpackagehierarchy c",
                           "-flattenpackagehierarchy c -repackageclasses \"a.b\""}) {
    const Configuration both = parsed(text);
    EXPECT_EQ(both.package_mode, PackageMode::kRepackage);
    EXPECT_EQ(both.package_prefix, "a.b");
    EXPECT_THAT(both.warnings, ElementsAre(HasSubstr("overrides -flattenpackagehierarchy")));
  }
}

TEST(Parser, IgnoresWhatR8Ignores) {
  const Configuration all = parsed(
      "-optimizations !code/simplification/arithmetic,!field/* , class/merging/*\n"
      "-optimizationpasses 5 -dontpreverify -target 1.8 -dontusemixedcaseclassnames\n"
      "-assumenoexternalsideeffects class A { int f() return 1; } -dump\n"
      "-keep,includecode, class B");
  EXPECT_EQ(all.rules.size(), 1u);
  EXPECT_THAT(all.warnings, ElementsAre("r.pro:3:1: -assumenoexternalsideeffects is ignored",
                                        "r.pro:3:60: -dump is ignored"));
}

TEST(Parser, AMistakeGetsItsPlaceAndCause) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"\n  -keepclass A", "2:3: unknown option -keepclass"},
      {"-dontwarnings", "1:1: unknown option -dontwarnings"},
      {"keep class A", "1:1: expected an option, which begins with '-', but found 'keep'"},
      {"- keep class A", "1:1: expected an option"},
      {"-keep,allowoptimisation class A", "1:7: unknown modifier allowoptimisation"},
      {"-keep é.A", "1:7: expected class, interface, @interface or enum, but found 'é.A'"},
      {"-keep class é.A { int x }", "1:25: expected ';', but found '}'"},
      {"-keep class A {\r*;\r", "2:3: expected a member or '}', but the file ends"},
      {"-keep class A { *;\n-keep class B", "2:1: expected a member or '}', but found '-keep'"},
      {"-keep class a/B", "1:13: write this name with dots, not slashes"},
      {"-keep class A { List<String> x; }", "1:17: 'List<String>' has angle brackets"},
      {"-keep class A { int <init>(); }", "1:21: <init> can only have the type void"},
      {"-keep class A { <init>; }", "1:23: expected '('"},
      {"-keep class A { void f(int x); }", "1:28: expected ')', but found 'x);'"},
      {"-keep class A { !int x; }", "1:17: only a flag or a member's name can be negated"},
      {"-keep class A { int x return 1; }", "1:23: only the -assume rules can give a value"},
      {"-dontwarn a.**,\n-dontobfuscate", "2:1: expected a class name"},
      {"-keepattributes\n-dontobfuscate", "2:1: expected the name of an attribute"},
      {"-if class A -dontwarn", "1:13: expected a -keep rule after the -if"},
      {"-if class * -keep class <2>", "1:1: <2> names no wildcard: this rule has 1 before"},
      {"-if class * -keep class <0>", "1:25: back-references count from <1>"},
      {"-if class !*A -keep class <1>", "1:1: <1> names a wildcard of a negated name"},
      {"-printmapping 'a", "1:15: this quote is not closed"},
      {"-repackageclasses a/b", "1:19: expected the name of a package"},
      {"-injars a.jar(**.jar;**.class)", "1:21: filters for nested archives"},
      {"-injars <sdk>/a.jar", "1:9: <sdk> has no value"},
      {"-skipnonpubliclibraryclasses", "1:1: -skipnonpubliclibraryclasses is not supported"},
      {"-include nowhere.pro", "1:1: base/nowhere.pro: cannot"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { parsed(mistake.first); }),
                StartsWith(std::string("r.pro:") + mistake.second));
  }
}

TEST(Parser, HalfOfTheNestingAttributesIsRefusedInFullMode) {
  Configuration configuration = parsed("-keepattributes InnerClasses");
  const auto check = [&] { check_consistency(configuration); };
  EXPECT_THAT(error_of(check), HasSubstr("add -keepattributes EnclosingMethod"));
  configuration.is_compatibility_mode = true;
  EXPECT_EQ(error_of(check), "no error");
}

TEST(Parser, TextAsPeopleSaveIt) {
  const ClassSpecification expected = parsed("-keep class A { int x; }").rules.at(0).target;
  for (const char* text :
       {"\ufeff-keep class A { int x; }", "# Why\r-keep\tclass A{int x;}\r",
        "-keep\u00a0class\u00a0A {\u2003int x; }", "# \xe9\n-keep class A{int x;}"}) {
    EXPECT_EQ(parsed(text).rules.at(0).target, expected) << text;
  }
  EXPECT_THAT(error_of([] { parsed(std::string_view("-\0k\0", 4)); }), HasSubstr("UTF-16"));
}

TEST(Parser, IncludesFollowTheFileAndResolveAgainstIt) {
  const TempDir folder;
  const std::string main = folder.write("main.pro", "-include sub/a.pro\n-keep class Main");
  const std::string a = folder.write("sub/a.pro", "@b.pro -keep class A");
  const std::string b = folder.write("sub/b.pro", "-obfuscationdictionary words.txt");
  const std::string words = folder.write("sub/words.txt", "# Names\nif \r\n1x\n\nfor # Why\nif\nä");
  const Configuration all = parsed_file(main);
  EXPECT_THAT(all.files_read, ElementsAre(main, a, b, words));
  EXPECT_EQ(all.rules.at(1).origin, a);
  EXPECT_THAT(all.member_dictionary, ElementsAre("if", "for", "ä"));
  EXPECT_THAT(all.warnings, ElementsAre(StartsWith(words + ":3:1: ")));
  EXPECT_THAT(all.text,
              StartsWith("# The proguard configuration file for the following section is " + main +
                         "\n\n-keep class Main\n# End of content from " + main));
}

TEST(Parser, EndlessIncludesAreRefused) {
  const TempDir folder;
  const std::string a = folder.write("a.pro", "@b.pro");
  const std::string b = folder.write("b.pro", "\n@./a.pro");
  EXPECT_THAT(error_of([&] { parsed_file(a); }),
              ::testing::AllOf(StartsWith(b + ":2:1: "), HasSubstr("a.pro includes itself")));

  for (int i = 0; i < 40; ++i) folder.write(std::to_string(i), fmt::format("@{0} @{0}", i + 1));
  folder.write("40", "");
  EXPECT_THAT(error_of([&] { parsed_file(folder / "0"); }), HasSubstr("more than 1000 files"));
}

TEST(Parser, ALibraryCanNameNoFile) {
  Configuration configuration;
  const auto add = [&](const std::string& text) {
    parse({text, "lib.jar!a.pro", "", true}, configuration);
  };
  for (const std::string option : {"@", "-include ", "-injars ", "-libraryjars ", "-applymapping ",
                                   "-basedirectory ", "-classobfuscationdictionary "}) {
    EXPECT_THAT(error_of([&] { add(option + "x"); }),
                StartsWith("lib.jar!a.pro:1:1: a library's rules cannot name a file"));
  }
  add("-printmapping out.txt");
  EXPECT_FALSE(configuration.print_mapping);
  EXPECT_THAT(configuration.warnings, ElementsAre(HasSubstr("-printmapping is ignored")));
}

TEST(Parser, ThePrintedConfigurationMeansTheSame) {
  const Configuration first =
      parsed_file(testing::source_path("tests/fuzz/samples/keep_rules.txt"));
  const Configuration second = parsed(first.text);
  ASSERT_GT(first.rules.size(), 10u);
  ASSERT_EQ(second.rules.size(), first.rules.size());
  for (size_t i = 0; i < first.rules.size(); ++i) {
    EXPECT_EQ(second.rules[i].target, first.rules[i].target);
  }
}

}  // namespace
}  // namespace dexlab::keep_rules
