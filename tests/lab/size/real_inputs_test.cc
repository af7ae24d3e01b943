#include <gmock/gmock.h>

#include <set>

#include "lab/size/diff.h"
#include "lab/size/programs.h"
#include "support/files/files.h"
#include "testing/inputs.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab::size {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using testing::shared_data;

Profile profile_at(const std::string& path, const ProfileOptions& options = {}) {
  return read_profile({&path, 1}, options);
}

std::string r8_segments(std::string_view name) {
  return read_file(shared_data(fmt::format("d8/segments/{}.segments.txt", name)));
}

TEST(RealApks, SegmentsEqualR8s) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string_view name : testing::kApks) {
    SKIP_WITHOUT(testing::apk_path(name));
    const Profile profile = profile_at(testing::apk_path(name), {.detail = Detail::kFiles});
    EXPECT_EQ(segments_text(profile.segments), r8_segments(name));
  }
}

TEST(RealApks, SumsAreExactAndEveryItemHasAUser) {
  const std::vector<std::pair<std::string_view, int64_t>> apks{
      {testing::kSettings7Apk, 6'558'656},
      {testing::kSettings8Apk, 7'203'764},
      {testing::kUiAutomatorApk, 14'485'128},
      {testing::kEspressoApk, 23'966'208}};
  for (const auto& [name, bytes] : apks) {
    SKIP_WITHOUT(testing::apk_path(name));
    const Profile profile = profile_at(testing::apk_path(name));
    expect_exact_sums(profile, bytes);
    EXPECT_EQ(overhead(profile, "unused items"), 0) << name;
  }
}

TEST(RealApks, SpreadingTheClassesDifferentlyChangesOnlyOverhead) {
  const std::string apk = testing::apk_path(testing::kEspressoApk);
  SKIP_WITHOUT(apk);
  const testing::TempDir folder;
  testing::output_of({testing::program_path("dexlab-d8"), "--intermediate", "--min-api", "26",
                      "--output", folder / "merged.zip", apk});
  const Profile before = profile_at(apk);
  const Profile after = profile_at(folder / "merged.zip");
  EXPECT_LT(after.files.size(), before.files.size());
  EXPECT_LT(overhead(after, "copies"), overhead(before, "copies"));
  EXPECT_THAT(largest_first(
                  match_rows(owned_rows(before, Level::kMethod), owned_rows(after, Level::kMethod)))
                  .size(),
              0);
}

TEST(Samples, AContainerCountsItsStringsOnceAndSumsToItsLength) {
  SKIP_WITHOUT_SHARED_DATA();
  const Profile profile = profile_at(shared_data("d8/container-041.zip"));
  std::string expected = r8_segments("container-041");
  expected.replace(expected.find("Maps: 392"), 9, "Maps: 272");  // R8 adds the second header.
  EXPECT_EQ(segments_text(profile.segments), expected);
  EXPECT_EQ(profile.files.size(), 2);
  EXPECT_EQ(profile.classes.size(), 3);
  expect_exact_sums(profile, 1'094'164);
}

TEST(Samples, CallSitesAndMethodHandlesGetRows) {
  SKIP_WITHOUT_SHARED_DATA();
  const Profile profile = profile_at(shared_data("android/art-dexdump/invoke-custom.dex"));
  ASSERT_EQ(profile.segments.size(), 20);
  EXPECT_EQ(profile.segments[18].name, "CallSites");
  EXPECT_EQ(profile.segments[18].bytes, 4 * profile.segments[18].items);
  EXPECT_EQ(profile.segments[19].name, "MethodHandles");
}

TEST(Samples, EachHasExactSumsOrAClearMessage) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::set<std::string> archives_with_dex{"all-dex-files.jar", "one.apk", "three.apk",
                                                "test.aab", "test.apk"};
  int read = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(shared_data("android"))) {
    if (!file.is_regular_file()) continue;
    const std::string path = file.path();
    SCOPED_TRACE(path);
    if (path.ends_with(".dex")) {
      // The sections of this one end in runs of zeros.
      const int64_t gap_bytes = path.ends_with("/bytecodes.dex") ? 1800 : 0;
      expect_exact_sums(profile_at(path), static_cast<int64_t>(file.file_size()), gap_bytes);
    } else if (archives_with_dex.contains(file.path().filename())) {
      expect_exact_sums(profile_at(path),
                        std::ssize(testing::output_of({"unzip", "-p", path, "*.dex"})));
    } else if (path.ends_with(".jar") || path.ends_with(".aar")) {
      const Profile profile = profile_at(path);
      EXPECT_FALSE(profile.jars.empty());
      EXPECT_EQ(total_bytes(breakdown(profile, Level::kMethod)), profile.total);
      EXPECT_EQ(profile.app.value().total.stored, file.file_size());
    } else {
      EXPECT_THAT([&] { profile_at(path); },
                  ::testing::ThrowsMessage<Error>(HasSubstr(": not a DEX file or an archive")));
      continue;
    }
    ++read;
  }
  EXPECT_GE(read, 18);
}

TEST(Samples, AShrunkAppShowsGuavasNames) {
  SKIP_WITHOUT_SHARED_DATA();
  const Profile profile = profile_at(shared_data("d8/shrunk/classes.dex"),
                                     {.mapping_path = shared_data("d8/shrunk/mapping.txt")});
  EXPECT_TRUE(profile.warnings.empty());
  const std::vector<std::string> names = names_at(profile, Level::kMethod);
  EXPECT_THAT(names, Contains("com.google.common.base.Joiner#join(java.lang.Iterable)"));
  for (const std::string& name : names) {
    EXPECT_TRUE(name.starts_with("com.google.common.") || name.starts_with("Main")) << name;
    EXPECT_GT(name.find('(', name.find('#') + 2) - name.find('#'), 2)
        << name << " is still obfuscated";
  }
  expect_exact_sums(profile, 32'492);
}

}  // namespace
}  // namespace dexlab::size
