#include <gmock/gmock.h>

#include "formats/archive/zip_format.h"
#include "formats/archive/zip_writer.h"
#include "lab/size/archive_layout.h"
#include "lab/size/programs.h"
#include "testing/paths.h"

namespace dexlab::size {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string dex_with(std::string_view descriptor) {
  TestProgram program;
  program.add_class(descriptor, {{.name = "f"}});
  return program.dex();
}

std::string apk_with(Entries entries) {
  entries.emplace_back("AndroidManifest.xml", "manifest");
  return zip_of(entries);
}

int64_t stored_bytes(const Profile& profile) {
  int64_t sum = 0;
  for (size_t i = 0; i < kContentNames.size(); ++i)
    sum += profile.content(static_cast<Content>(i)).stored;
  return sum;
}

TEST(Archives, AnApksContentsSumToItsLength) {
  const std::string dex = dex_with("LA;");
  const std::string apk = apk_with({{"classes.dex", dex},
                                    {"res/a.png", std::string(100, 'r')},
                                    {"resources.arsc", "table"},
                                    {"lib/arm64-v8a/libx.so", std::string(200, 'l')},
                                    {"assets/data", std::string(300, 'a')},
                                    {"META-INF/CERT.SF", "signed"}});
  const Profile profile = profile_of({apk});
  EXPECT_EQ(profile.content(Content::kCode).uncompressed, dex.size());
  EXPECT_EQ(profile.content(Content::kResources).uncompressed, 100 + 5 + 8);
  EXPECT_EQ(profile.content(Content::kNativeLibraries).uncompressed, 200);
  EXPECT_EQ(profile.content(Content::kAssets).uncompressed, 300);
  EXPECT_LT(profile.content(Content::kAssets).stored, 30);
  EXPECT_EQ(profile.content(Content::kOther).files, 1);
  EXPECT_EQ(stored_bytes(profile), apk.size());
}

TEST(Archives, DexUnderAssetsIsListedApart) {
  const std::string dex = dex_with("LApp;");
  const Profile profile = profile_of({apk_with({{"assets/plugin.dex", dex_with("LPlugin;")},
                                                {"assets/encrypted.dex", "dex\n035 not really"},
                                                {"classes.dex", dex}})});
  expect_exact_sums(profile, std::ssize(dex));
  EXPECT_THAT(names_at(profile, Level::kClass), ElementsAre("App"));
  ASSERT_EQ(profile.other_files.size(), 1);
  EXPECT_EQ(profile.other_files[0].name, "assets/plugin.dex");
  EXPECT_EQ(profile.content(Content::kAssets).files, 2);
}

TEST(Archives, AnEntryThatOnlyBeginsLikeDexIsNotParsed) {
  const Profile profile = profile_of({zip_of({{"classes.dex", dex_with("LA;")},
                                              {"notes.txt", "dex\n035 is a format"},
                                              {"copy.bin", dex_with("LB;")},
                                              {"__MACOSX/._classes.dex", "attributes"}})});
  EXPECT_THAT(names_at(profile, Level::kClass), ElementsAre("A"));
  EXPECT_TRUE(profile.other_files.empty());
}

TEST(Archives, AZipWithAFileForEachClassHasNoAssets) {
  const Profile profile = profile_of(
      {zip_of({{"a/B.dex", dex_with("La/B;")}, {"assets/C.dex", dex_with("Lassets/C;")}})});
  EXPECT_THAT(names_at(profile, Level::kClass), ElementsAre("a.B", "assets.C"));
}

TEST(Archives, FilesAreInLoadingOrder) {
  const Profile profile = profile_of({apk_with({{"classes10.dex", dex_with("LC;")},
                                                {"classes2.dex", dex_with("LB;")},
                                                {"classes.dex", dex_with("LA;")}})});
  EXPECT_EQ(profile.files.at(0).name, "classes.dex");
  EXPECT_EQ(profile.files.at(2).name, "classes10.dex");
}

TEST(Archives, TheKindComesFromTheContent) {
  const testing::TempDir folder;
  const std::string apk = apk_with({{"classes.dex", dex_with("LA;")}});
  for (const std::string path :
       {folder.write("app.aab/base.apk", apk), folder / "app.aab", folder.write("APP.APK", apk),
        folder.write("zip.dex", apk), folder.write("dex.apk", dex_with("LA;"))}) {
    EXPECT_THAT(names_at(read_profile({&path, 1}), Level::kClass), ElementsAre("A")) << path;
  }
}

TEST(Archives, ABundleHasModulesAndItsOwnMapping) {
  const std::string base = dex_with("La;");
  const std::string feature = dex_with("Lfeature/b;");
  const std::string bundle = zip_of({{"BundleConfig.pb", "config"},
                                     {std::string(kBundleMapping), "com.example.Main -> a:\n"},
                                     {"base/dex/classes.dex", base},
                                     {"base/assets/extra.dex", base},
                                     {"camera/dex/classes.dex", feature},
                                     {"camera/lib/x86/libc.so", "native"}});
  const Profile profile = profile_of({bundle});
  expect_exact_sums(profile, std::ssize(base + feature));
  EXPECT_THAT(breakdown(profile, Level::kModule),
              ElementsAre(Row{"base", std::ssize(base)}, Row{"camera", std::ssize(feature)}));
  EXPECT_EQ(profile.modules.at(2)[Content::kNativeLibraries].uncompressed, 6);
  EXPECT_EQ(stored_bytes(profile), bundle.size());
  EXPECT_THAT(names_at(profile, Level::kClass), ElementsAre("com.example.Main", "feature.b"));
  EXPECT_THAT(names_at(profile_of({bundle}, {}, "Given -> a:"), Level::kClass),
              ElementsAre("Given", "feature.b"));
}

TEST(Archives, SplitApksAreModulesAsFilesInAFolderOrInAZip) {
  const Entries splits{{"base.apk", apk_with({{"classes.dex", dex_with("LA;")}})},
                       {"config.xxhdpi.apk", apk_with({{"res/a.png", "image"}})},
                       {"feature.apk", apk_with({{"classes.dex", dex_with("LB;")}})}};
  const testing::TempDir folder;
  std::vector<std::string> files;
  for (const auto& [name, content] : splits)
    files.push_back(folder.write("splits/" + name, content));
  const std::vector<std::string> as_folder{folder / "splits"};
  const std::vector<std::string> as_zip{folder.write("app.apks", zip_of(splits))};
  for (const auto& paths : {files, as_folder, as_zip}) {
    const Profile profile = read_profile(paths);
    EXPECT_EQ(profile.modules.size(), 3);
    EXPECT_THAT(names_at(profile, Level::kFile),
                ElementsAre("base.apk!classes.dex", "feature.apk!classes.dex"));
    expect_exact_sums(profile, 2 * std::ssize(dex_with("LA;")));
  }
}

TEST(Archives, Zip64IsReadWhole) {
  ZipWriter zip;
  for (int i = 0; i < 66'000; ++i) zip.add("res/" + std::to_string(i), as_bytes("x"));
  zip.add("classes.dex", as_bytes(dex_with("LA;")));
  const Profile profile = profile_of({std::string(as_text(zip.finish().bytes()))});
  EXPECT_EQ(profile.content(Content::kResources).files, 66'000);
  EXPECT_THAT(names_at(profile, Level::kClass), ElementsAre("A"));
}

TEST(Archives, TheDirectoryIsBelievedAndASigningBlockIsStructure) {
  const std::string dex = dex_with("LA;");
  std::string apk = apk_with({{"classes.dex", dex}});
  const int64_t plain_structure = profile_of({apk}).content(Content::kZip).stored;

  constexpr uint16_t kHasDataDescriptor = 8;
  auto local = load<zip::LocalHeader>(apk.data());
  local.entry.flags |= kHasDataDescriptor;
  local.entry.crc = local.entry.size = local.entry.stored_size = 0;
  store(apk.data(), local);
  auto end = load<zip::End>(&apk[apk.size() - sizeof(zip::End)]);
  const std::string block = std::string(4080, '\0') + "APK Sig Block 42";
  apk.insert(end.directory_offset, block);
  end.directory_offset += block.size();
  store(&apk[apk.size() - sizeof end], end);

  const Profile profile = profile_of({apk});
  expect_exact_sums(profile, std::ssize(dex));
  EXPECT_EQ(profile.content(Content::kZip).stored, plain_structure + 4096);
}

TEST(DexFiles, Version040IsReadAndTrailingBytesAreCounted) {
  std::string dex = dex_with("LA;") + "tail";
  dex.replace(4, 3, "040");
  const Profile profile = profile_of({dex});
  EXPECT_EQ(profile.files.at(0).version, 40);
  expect_exact_sums(profile, std::ssize(dex));
}

TEST(BadInput, TheMessageNamesTheFileAndTheCause) {
  const std::string dex = dex_with("LA;");
  const std::string apk = apk_with({{"classes.dex", dex}});
  const Entries cases{{"", "input0: the file is empty"},
                      {"hello", "input0: not a DEX file or an archive"},
                      {"\xca\xfe\xba\xbe....", "input0: a class file"},
                      {dex.substr(0, 200), "input0: cut short"},
                      {apk.substr(0, apk.size() - 30), "input0: the zip directory is missing"},
                      {zip_of({{"A.class", "x"}}), "input0!A.class: not a class file"},
                      {apk_with({{"classes.dex", dex}, {"classes2.dex", "text"}}),
                       "input0!classes2.dex: not a DEX file"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { profile_of({entry.first}); }, ThrowsMessage<Error>(HasSubstr(entry.second)));
  }
}

TEST(BadInput, WhereDexIsNeededTheMessageSaysWhatIsThereInstead) {
  const Entries cases{{zip_of({{"A.class", "x"}}), "input0: holds class files but no DEX"},
                      {apk_with({{"assets/a.dex", dex_with("LA;")}}),
                       "input0: holds no DEX code, only assets/a.dex"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { profile_of({entry.first}, {.expect = Build::Expect::kDex}); },
                ThrowsMessage<Error>(HasSubstr(entry.second)));
  }
}

TEST(Archives, EntriesThatInflateTooFarTogetherAreRefusedUnread) {
  std::string zip = zip_of({{"classes.dex", "a"}, {"classes2.dex", "b"}});
  // Each claims 100 MiB, which alone is allowed.
  constexpr size_t kSizeInDirectory = 24;
  for (size_t at = 0; (at = zip.find("PK\1\2", at)) != std::string::npos; ++at) {
    zip.replace(at + kSizeInDirectory, 4, std::string_view("\0\0\x40\6", 4));
  }
  EXPECT_THAT([&] { profile_of({zip}); }, ThrowsMessage<Error>(HasSubstr("would inflate to over")));
}

}  // namespace
}  // namespace dexlab::size
