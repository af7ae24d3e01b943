// What tests/art cannot reach: API levels below 21, and bootstrap methods that javac never calls.
#include "lab.h"
#include "testing/inputs.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab::desugar {
namespace {

namespace fs = std::filesystem;
using testing::output_of;

const char* const kAsm = "/usr/share/java/asm.jar";

class OnArt : public ::testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_ART();
    SKIP_WITHOUT(kAsm);
  }

  void copy_package(const std::string& name) {
    fs::create_directories(classes);
    fs::copy(fixture_classes() / name, classes / name, fs::copy_options::recursive);
  }

  void expect_same_as_jvm(const std::string& main, std::initializer_list<const char*> api_levels) {
    const std::string expected = output_of({java, "-cp", classes, main});
    for (const char* api : api_levels) {
      for (const char* mode : {"--debug", "--release"}) {
        output_of({testing::program_path("dexlab-d8"), mode, "--min-api", api, "--lib",
                   testing::jdk17_home(), "--output", folder.path(), classes});
        EXPECT_EQ(output_of({testing::art_tool("artrun"), "-cp", folder / "classes.dex", main}),
                  expected)
            << mode << " at API " << api;
      }
    }
  }

  testing::TempDir folder;
  fs::path classes = folder / "classes";
  fs::path java = testing::jdk17_home() / "bin/java";
};

TEST_F(OnArt, TheOldestApiLevelsAndAndroidsOwnClasses) {
  copy_package("old");
  copy_package("android");
  expect_same_as_jvm("old.Main", {"1", "19"});
}

TEST_F(OnArt, CallSitesAndConstantsOfOtherCompilers) {
  copy_package("odd");
  const fs::path main = classes / "odd/Main.class";
  output_of({java, "-XX:TieredStopAtLevel=1", "-cp", kAsm,
             testing::source_path("tests/compiler/desugar/Patch.java"), main, main});
  expect_same_as_jvm("odd.Main", {"21", "26"});
}

}  // namespace
}  // namespace dexlab::desugar
