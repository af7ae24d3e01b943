// What whole-program work relies on: the front half's result can be kept, and compiled again.
#include <gtest/gtest.h>

#include "compiler/driver/back_half.h"
#include "compiler/driver/fixture_classes.h"
#include "compiler/driver/front_half.h"
#include "formats/dex/write/writer.h"
#include "testing/inputs.h"

namespace dexlab::compiler {
namespace {

constexpr int kMinApi = 21;

/// The parameter is whether the build is a debug build.
class Halves : public ::testing::TestWithParam<bool> {
 protected:
  Halves() {
    for (const auto& [name, content] : contents_) {
      const Bytes bytes = as_bytes(content);
      const dex::TypeId type =
          classfile::read_class(bytes, name, classfile::Detail::kHeader, symbols_, arena_)->type;
      files_.push_back({type, bytes, name, static_cast<uint32_t>(files_.size())});
      class_path_.add_program_class(type, bytes, name);
    }
    class_path_.add(testing::jdk17_home(), classfile::Source::kLibrary);
  }

  std::vector<const dex::Class*> compile(const DesugaredFile& file, BackHalf& back) {
    std::vector<const dex::Class*> classes;
    classes.reserve(file.classes.size());
    for (const DesugaredClass& item : file.classes) {
      classes.push_back(back.compile(*item.cls, timing_));
    }
    return classes;
  }

  /// A DEX file for each class, which holds all its code and metadata.
  std::vector<std::string> written(const std::vector<const dex::Class*>& classes) {
    dex::SymbolSet scratch(symbols_);
    dex::Writer writer(symbols_, {});
    std::vector<std::string> files;
    for (const dex::Class* cls : classes) {
      const dex::CollectedClass collected = collect_references(*cls, symbols_, scratch, arena_);
      files.emplace_back(as_text(writer.write({{&collected, 1}}, timing_).bytes()));
    }
    return files;
  }

  const Options options_{.debug = GetParam()};
  const Files contents_ = files_in(fixture_classes());
  dex::Symbols symbols_;
  classfile::ClassPath class_path_{symbols_};
  Arena arena_;
  timing::Timing timing_;
  std::vector<ClassFile> files_;
};

TEST_P(Halves, KeptResultsCompileToTheSameCodeEveryTime) {
  const FrontHalf front(options_, kMinApi, symbols_, class_path_);
  Arena kept_arena;
  std::vector<DesugaredFile> kept;
  kept.reserve(files_.size());
  for (const ClassFile& file : files_) kept.push_back(front.desugar(file, kept_arena, timing_));

  BackHalf back(options_, kMinApi, symbols_, class_path_, arena_);
  size_t classes = 0;
  for (size_t i = 0; i < files_.size(); ++i) {
    SCOPED_TRACE(files_[i].origin);
    const std::vector<std::string> first = written(compile(kept[i], back));
    EXPECT_EQ(written(compile(kept[i], back)), first);
    classes += first.size();

    // D8 mode frees the front half's result long before the classes are written.
    std::vector<const dex::Class*> at_once;
    {
      Arena scratch;
      at_once = compile(front.desugar(files_[i], scratch, timing_), back);
    }
    EXPECT_EQ(written(at_once), first);
  }
  EXPECT_GT(classes, files_.size()) << "the fixture has no helpers";
}

INSTANTIATE_TEST_SUITE_P(DebugAndRelease, Halves, ::testing::Bool());

}  // namespace
}  // namespace dexlab::compiler
