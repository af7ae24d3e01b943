// The engine as a long-lived caller meets it: in memory, many times over, and after failures.
#include "compiler/driver/engine.h"

#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "compiler/driver/fixture_classes.h"
#include "formats/archive/zip_writer.h"
#include "support/files/file_version.h"
#include "testing/errors.h"
#include "testing/inputs.h"

namespace dexlab::compiler {
namespace {

using Action = desugar::AssertionRule::Action;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

Files contents_of(const std::vector<MemoryFile>& files) {
  Files contents;
  for (const MemoryFile& file : files) contents[file.name] = as_text(file.content.bytes());
  return contents;
}

std::vector<Input> in_memory(const Files& files) {
  std::vector<Input> inputs;
  for (const auto& [name, content] : files) inputs.push_back({name, as_bytes(content)});
  return inputs;
}

std::string zip_of(const Files& files) {
  ZipWriter zip;
  for (const auto& [name, content] : files) zip.add(name, as_bytes(content));
  return std::string(as_text(zip.finish().bytes()));
}

class EngineTest : public ::testing::Test {
 protected:
  /// Compiles the fixture from memory to memory.
  Options defaults() const {
    return {.inputs = in_memory(classes_),
            .libraries = {{testing::jdk17_home()}},
            .output = Destination::memory(),
            .min_api = 21,
            .threads = 3};
  }

  Result compile(const Options& options) {
    timing::Timing timing;
    warnings_.clear();
    const auto note = [&](Level, std::string_view text) { warnings_.emplace_back(text); };
    return engine_->compile(options, {.diagnostic = note}, timing);
  }

  Files dex_of(const Options& options) { return contents_of(compile(options).dex_files); }

  std::string refusal(const Options& options) {
    return testing::error_of([&] { compile(options); });
  }

  const Files classes_ = files_in(fixture_classes());
  std::optional<Engine> engine_{std::in_place};
  std::vector<std::string> warnings_;
  testing::TempDir folder_;
};

TEST_F(EngineTest, OutputInMemoryEqualsTheFiles) {
  const std::string jar = zip_of(classes_);
  for (const OutputMode mode : {OutputMode::kIndexed, OutputMode::kContainer,
                                OutputMode::kFilePerClass, OutputMode::kFilePerClassFile}) {
    const testing::TempDir dex;
    const testing::TempDir globals;
    Options options = defaults();
    options.mode = mode;
    const bool has_globals = mode != OutputMode::kContainer;
    if (has_globals) options.globals_output = Destination::memory();
    // The other modes with global classes imply it.
    options.intermediate = mode == OutputMode::kIndexed;
    options.min_api = has_globals ? 21 : 36;
    const Result from_classes = compile(options);
    options.inputs = {{"app.jar", as_bytes(jar)}};
    const Result from_jar = compile(options);

    options.inputs = {{fixture_classes()}};
    options.output = {dex.path()};
    if (has_globals) options.globals_output = Destination{globals.path()};
    EXPECT_THAT(dex_of(options), IsEmpty());
    ASSERT_THAT(files_in(dex.path()), Not(IsEmpty()));
    ASSERT_EQ(files_in(globals.path()).empty(), !has_globals);
    for (const Result* result : {&from_classes, &from_jar}) {
      EXPECT_EQ(contents_of(result->dex_files), files_in(dex.path()));
      EXPECT_EQ(contents_of(result->globals_files), files_in(globals.path()));
    }
  }
}

TEST_F(EngineTest, ReportsInMemoryEqualTheFiles) {
  const std::string cls = classes_.begin()->first;
  const std::string rule = "L" + cls.substr(0, cls.rfind('.')) + ";\n";
  const auto compile_to = [&](auto destination) {
    Options options = defaults();
    options.libraries.clear();
    options.main_dex_lists = {{"list", as_bytes(cls)}};
    options.art_profiles = {{{"profile", as_bytes(rule)}, destination("profile")}};
    options.main_dex_list_output = destination("list");
    options.mapping_output = destination("mapping");
    options.partition_map_output = destination("partitions");
    options.build_metadata_output = destination("metadata");
    options.dump_output = destination("dump");
    return compile(options);
  };
  const Result result = compile_to([](const char*) { return Destination::memory(); });
  compile_to(
      [&](const char* name) { return Destination{std::string(folder_.path()) + "/" + name}; });
  const Reports& reports = result.reports;
  EXPECT_THAT(reports.art_profiles.at(0), StartsWith(rule));
  EXPECT_EQ(files_in(folder_.path()),
            (Files{{"profile", reports.art_profiles.at(0)},
                   {"list", reports.main_dex_list},
                   {"mapping", reports.mapping},
                   {"partitions", std::string(as_text(reports.partition_map.bytes()))},
                   {"metadata", reports.build_metadata},
                   {"dump", std::string(as_text(result.dump.bytes()))}}));
}

TEST_F(EngineTest, DesugarGraphNamesInputsAsTheCallerDid) {
  Options options = defaults();
  options.desugar_graph_output = Destination::memory();
  const DesugarGraph graph = compile(options).reports.desugar_graph;
  std::set<std::string> compiled;
  size_t edges = 0;
  for (const DesugarGraph::Node& node : graph.nodes) {
    if (node.place == DesugarGraph::Place::kCompiled) compiled.insert(node.origin);
    for (const uint32_t position : node.dependencies) {
      edges += classes_.count(graph.nodes.at(position).origin);
    }
  }
  EXPECT_THAT(compiled, SizeIs(classes_.size()));
  EXPECT_GT(edges, 0U);
}

TEST_F(EngineTest, MergesFromMemoryAsFromFiles) {
  Options options = defaults();
  options.mode = OutputMode::kFilePerClassFile;
  options.globals_output = Destination::memory();
  const Result compiled = compile(options);
  const Files dex = contents_of(compiled.dex_files);
  const Files globals = contents_of(compiled.globals_files);
  for (const auto& [name, content] : dex) folder_.write("dex/" + name, content);
  for (const auto& [name, content] : globals) folder_.write("globals/" + name, content);
  compile({.inputs = {{folder_ / "dex"}},
           .globals = {{folder_ / "globals"}},
           .output = {folder_ / "out"}});

  Options merge{.inputs = in_memory(dex), .output = Destination::memory()};
  compile(merge);
  EXPECT_THAT(warnings_, Contains(HasSubstr("RecordTag, which no input has")));
  merge.globals = in_memory(globals);
  EXPECT_EQ(dex_of(merge), files_in(folder_ / "out"));
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(EngineTest, ClassPathInMemoryServesAsTheFilesDo) {
  Options options = defaults();
  const std::string name = "p/Shapes$Square.class";
  options.inputs = {{name, as_bytes(classes_.at(name))}};
  const Files without = dex_of(options);
  EXPECT_THAT(warnings_, Contains(StartsWith(name + ": class p.Shapes$Shape was not found")));

  options.class_path = {{fixture_classes()}};
  const Files expected = dex_of(options);
  EXPECT_NE(expected, without);
  const std::string jar = zip_of(classes_);
  for (const auto& path : {in_memory(classes_), std::vector<Input>{{"app.jar", as_bytes(jar)}}}) {
    options.class_path = path;
    EXPECT_EQ(dex_of(options), expected);
    EXPECT_THAT(warnings_, IsEmpty());
  }
}

TEST_F(EngineTest, FailuresLeaveNothingBehind) {
  const Files expected = dex_of(defaults());
  ASSERT_THAT(expected, Contains(Key("classes.dex")));

  const std::string cut = classes_.at("p/Shapes.class").substr(0, 100);
  Options damaged = defaults();
  damaged.inputs.push_back({"Cut.class", as_bytes(cut)});
  Options strict = defaults();
  strict.inputs = {{"Square.class", as_bytes(classes_.at("p/Shapes$Square.class"))}};
  strict.diagnostic_mappings = {{"", Level::kWarning, Level::kError}};
  // This one fails after it has staged its DEX file.
  Options unwritable = defaults();
  unwritable.output = {folder_ / "out"};
  unwritable.trace_file = folder_.write("file", "") / "trace.json";

  for (const auto& [options, message] : {std::pair(damaged, "Cut.class"),
                                         {strict, "--map-diagnostics made errors"},
                                         {unwritable, "trace.json"}}) {
    EXPECT_THAT(refusal(options), HasSubstr(message));
    EXPECT_EQ(dex_of(defaults()), expected);
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));

  const std::atomic<bool> cancelled = true;
  timing::Timing timing;
  timing.cancel_on(cancelled);
  EXPECT_THROW(engine_->compile(defaults(), {}, timing), timing::Cancelled);
  EXPECT_EQ(dex_of(defaults()), expected);
}

TEST_F(EngineTest, FilesMayChangeBetweenCompilations) {
  Options options = defaults();
  options.output = {folder_ / "out"};
  for (const auto& [name, content] : classes_) {
    options.inputs = {{folder_.write("Input.class", content)}};
    compile(options);
    Options alone = defaults();
    alone.inputs = {{name, as_bytes(content)}};
    EXPECT_EQ(files_in(folder_ / "out"), dex_of(alone));
  }
}

TEST_F(EngineTest, CompilationsMayRunAtOnce) {
  std::vector<Options> jobs(4, defaults());
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i].min_api = 21 + (3 * i);
  std::vector<Files> outputs(jobs.size());
  parallel_for(jobs.size(), jobs.size(), [&](size_t i, unsigned) {
    timing::Timing timing;
    outputs[i] = contents_of(engine_->compile(jobs[i], {}, timing).dex_files);
  });
  for (size_t i = 0; i < jobs.size(); ++i) EXPECT_EQ(outputs[i], dex_of(jobs[i]));
}

TEST_F(EngineTest, InvalidOptionsAreRefused) {
  const auto expect = [&](const char* message, void (*change)(Options&)) {
    Options options = defaults();
    change(options);
    EXPECT_THAT(refusal(options), StartsWith(message));
  };
  expect("there is no input", [](Options& it) { it.inputs.clear(); });
  expect("an input has no name", [](Options& it) { it.inputs[0].name.clear(); });
  expect("--output needs a value", [](Options& it) { it.output = {}; });
  expect("--min-api takes a number from 1 to 10000, not '0'", [](Options& it) { it.min_api = 0; });
  expect("--thread-count takes a number from 1 to 1024", [](Options& it) { it.threads = 1025; });
  expect("--container needs --min-api 36", [](Options& it) { it.mode = OutputMode::kContainer; });
  expect("--globals-output needs --intermediate",
         [](Options& it) { it.globals_output = Destination::memory(); });
  expect("--main-dex-list applies to final output", [](Options& it) {
    it.mode = OutputMode::kFilePerClass;
    it.main_dex_lists = {{"list"}};
  });
  expect("--main-dex-list and --startup-profile cannot",
         [](Options& it) { it.main_dex_lists = it.startup_profiles = {{"list"}}; });
  expect("--force-assertions-handler needs a method",
         [](Options& it) { it.assertions = {{Action::kHandler}}; });
  expect("--force-enable-assertions:a/B: a scope is a class", [](Options& it) {
    it.assertions = {{Action::kEnable, "a/B"}};
  });
}

/// Compiles a class that needs its interface from a jar on the class path.
class EngineCache : public EngineTest {
 protected:
  Options with_class_path(std::vector<Input> class_path) const {
    Options options = defaults();
    options.inputs = {{"Square.class", as_bytes(classes_.at("p/Shapes$Square.class"))}};
    options.class_path = std::move(class_path);
    return options;
  }

  /// A file is kept only once the file system's clock has moved on.
  std::string settled(std::string_view name, std::string_view content) const {
    std::string path = folder_.write(name, content);
    while (!FileVersion::of(path)->has_settled) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return path;
  }

  /// As long as `jar_`, but the interface is not under its name.
  std::string jar_without_interface() const {
    Files renamed = classes_;
    auto node = renamed.extract("p/Shapes$Shape.class");
    node.key() = "a/Shapes$Shape.class";
    renamed.insert(std::move(node));
    return zip_of(renamed);
  }

  static Input digested(const std::string& jar, std::string digest) {
    return {.name = "a.jar", .content = as_bytes(jar), .digest = std::move(digest)};
  }

  size_t hits() const { return engine_->cache_statistics().hits; }

  const std::string jar_ = zip_of(classes_);
  const Files expected_ = dex_of(with_class_path({{fixture_classes()}}));
};

TEST_F(EngineCache, KnowsAFileAgainUntilItChanges) {
  const std::string path = settled("a.jar", jar_without_interface());
  const Options options = with_class_path({{path}});
  const Files without = dex_of(options);
  EXPECT_NE(without, expected_);
  EXPECT_EQ(dex_of(options), without);
  EXPECT_EQ(hits(), 1);

  // The file keeps its place, its size and its time of modification.
  const auto modified = std::filesystem::last_write_time(path);
  for (int round = 0; round < 20; ++round) {
    const bool has_interface = round % 2 == 0;
    folder_.write("a.jar", has_interface ? jar_ : jar_without_interface());
    std::filesystem::last_write_time(path, modified);
    EXPECT_EQ(dex_of(options), has_interface ? expected_ : without);
  }
}

TEST_F(EngineCache, FollowsALinkThatLeadsElsewhere) {
  const std::string link = folder_ / "link.jar";
  std::filesystem::create_symlink(settled("old.jar", jar_without_interface()), link);
  const std::string target = settled("new.jar", jar_);
  EXPECT_NE(dex_of(with_class_path({{link}})), expected_);
  std::filesystem::remove(link);
  std::filesystem::create_symlink(target, link);
  EXPECT_EQ(dex_of(with_class_path({{link}})), expected_);
}

TEST_F(EngineCache, KnowsCopiesByTheirDigest) {
  const std::string other = jar_without_interface();
  EXPECT_NE(dex_of(with_class_path({digested(other, "1")})), expected_);
  EXPECT_EQ(dex_of(with_class_path({digested(jar_, "2")})), expected_);
  EXPECT_EQ(hits(), 0);
  EXPECT_EQ(dex_of(with_class_path({{.name = folder_.write("copy.jar", jar_), .digest = "2"}})),
            expected_);
  EXPECT_EQ(dex_of(with_class_path({digested(jar_, "2")})), expected_);
  EXPECT_EQ(hits(), 2);
}

TEST_F(EngineCache, StaysWithinItsBudgetWhileCompilationsRunAtOnce) {
  constexpr size_t kBudget = 2000;
  engine_.emplace(kBudget);
  parallel_for(60, 4, [&](size_t i, unsigned) {
    timing::Timing timing;
    const Options options =
        with_class_path({digested(jar_, std::to_string(i)), digested(jar_, "common")});
    EXPECT_EQ(contents_of(engine_->compile(options, {}, timing).dex_files), expected_);
  });
  EXPECT_GE(hits(), 40);
  EXPECT_THAT(engine_->cache_statistics().bytes,
              AllOf(::testing::Gt(kBudget / 2), ::testing::Le(kBudget)));
}

class EngineThreads : public EngineTest {
 protected:
  using Ids = std::set<std::string>;

  static Ids all_threads() {
    Ids ids;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task")) {
      ids.insert(entry.path().filename());
    }
    return ids;
  }

  // ThreadSanitizer starts a thread of its own along with the program's first.
  EngineThreads() {
    std::thread([] {}).join();
    earlier_ = all_threads();
  }

  Ids new_threads() const {
    Ids ids = all_threads();
    std::erase_if(ids, [&](const std::string& id) { return earlier_.contains(id); });
    return ids;
  }

  Ids earlier_;
};

TEST_F(EngineThreads, OneClassStartsNone) {
  Options options = defaults();
  options.inputs.resize(1);
  compile(options);
  EXPECT_THAT(new_threads(), IsEmpty());
}

TEST_F(EngineThreads, StayWithinTheCountAndAreReusedUntilTheEngineEnds) {
  Options options = defaults();
  options.mode = OutputMode::kFilePerClass;
  options.globals_output = Destination::memory();
  options.threads = 1;
  compile(options);
  EXPECT_THAT(new_threads(), IsEmpty());
  options.threads = 2;
  compile(options);
  const Ids first = new_threads();
  EXPECT_THAT(first, SizeIs(1));
  options.threads = 3;
  compile(options);
  const Ids second = new_threads();
  ASSERT_THAT(second, AllOf(SizeIs(2), ::testing::IsSupersetOf(first)));
  compile(options);
  EXPECT_EQ(new_threads(), second);

  engine_.reset();
  // The kernel lists a thread for a moment after it was joined.
  for (int tries = 0; tries < 10000 && !new_threads().empty(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  EXPECT_THAT(new_threads(), IsEmpty());
}

}  // namespace
}  // namespace dexlab::compiler
