#include <charconv>

#include "compiler/program/api_levels.h"
#include "formats/archive/zip_writer.h"
#include "support/error.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"
#include "support/split.h"
#include "support/text.h"
#include "tools/bazel/action.h"
#include "tools/bazel/flags.h"
#include "tools/bazel/tool.h"

namespace dexlab::bazel {
namespace {

constexpr std::string_view kUsage =
    R"(Usage: dexlab-dexmerger --input ZIP [--input ZIP]... --output ZIP [options]

Merges archives of DEX files, as DexFileMerger of rules_android does. Of two classes with one name,
the first is kept. An argument @FILE stands for the words of that file, with a shell's quotes.

  --input, -i ZIP                 May be repeated.
  --output, -o ZIP                Default: classes.dex.jar.
  --multidex MODE                 off: one DEX file (default).
                                  minimal, best_effort: as many as it takes.
                                  given_shard: one, with the number of the input N.shard.zip.
  --dex_prefix NAME               In place of "classes" in the names of the DEX files.
  --min_sdk_version N             The oldest Android API level to run on.
  --main-dex-list FILE            Classes for the first DEX file; ignored from API 21 on.
  --global_synthetics_path FILE   Global classes, as --globals-output of D8 writes them.
  --persistent_worker             Serve Bazel's work requests, as protocol buffers or JSON.
  --version, --help
)";

enum class Multidex : uint8_t { kOff, kGivenShard, kAsNeeded };

struct Command {
  std::string output = "classes.dex.jar";
  std::string prefix = "classes";
  Multidex multidex = Multidex::kOff;
  /// That of the first DEX file.
  unsigned first_number = 1;
  compiler::Options options;
};

Multidex multidex_named(const std::string& text) {
  const std::string name = lower_case(text);
  if (name == "off") return Multidex::kOff;
  if (name == "given_shard") return Multidex::kGivenShard;
  if (name == "minimal" || name == "best_effort") return Multidex::kAsNeeded;
  fail("--multidex takes off, given_shard, minimal or best_effort, not '{}'", text);
}

/// Bazel's format `multiline`, which workers need, has no quotes. There a flag's value is the whole
/// of the next line.
std::vector<std::string> split_params(std::string_view text, const std::string& origin) {
  if (text.find('\'') != std::string_view::npos) return split_shell_quoted(text, origin);
  std::vector<std::string> arguments;
  bool follows_flag = false;
  for (const std::string& line : split_multiline(text, origin)) {
    const bool is_value = follows_flag && line[0] != '-' && line.find(" -") == std::string::npos;
    const std::vector<std::string> words =
        is_value ? std::vector{line} : split_shell_quoted(line, origin);
    arguments.insert(arguments.end(), words.begin(), words.end());
    follows_flag = line[0] == '-' && words.size() == 1;
  }
  return arguments;
}

/// DexFileMerger splits the value at commas, but a file's name may have one too.
void add_inputs(Action& action, const std::string& value, std::vector<compiler::Input>& inputs) {
  std::vector<std::string> paths = split(value, ',');
  if (paths.size() > 1 && platform::exists(action.locate(value))) paths = {value};
  for (const std::string& path : paths) {
    inputs.push_back(action.input(path));
    // The archive has the resources of its jar, which may make it look like an APK or an AAR.
    inputs.back().entries = classfile::CodeEntries::kClassAndDexFiles;
  }
}

unsigned shard_number(const std::string& path) {
  const std::string name = name_of(path);
  unsigned number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error != std::errc() || *end != '.' || number == 0) {
    fail("{}: for --multidex=given_shard, the name must begin with a number from 1, as in 2.zip",
         path);
  }
  return number;
}

void choose_layout(Command& command) {
  compiler::Options& options = command.options;
  const bool has_list = !options.main_dex_lists.empty();
  if (has_list && command.multidex != Multidex::kAsNeeded) {
    fail("--main-dex-list needs --multidex=minimal or best_effort");
  }
  if (has_list && options.inputs.size() != 1) fail("--main-dex-list needs exactly one --input");
  if (options.min_api >= compiler::kNativeMultidexApi) options.main_dex_lists.clear();

  if (command.multidex != Multidex::kAsNeeded) {
    options.multidex = false;
  } else if (!options.min_api) {
    options.multidex = true;
  }
  if (command.multidex == Multidex::kGivenShard) {
    if (options.inputs.size() != 1) fail("--multidex=given_shard needs exactly one --input");
    command.first_number = shard_number(options.inputs[0].name);
  }
}

Command parse(Action& action) {
  Command command;
  compiler::Options& options = command.options;
  for (Flags flags(action.arguments(split_params)); flags.next();) {
    if (flags.is("--input") || flags.is("-i")) {
      add_inputs(action, flags.value(), options.inputs);
    } else if (flags.is("--output") || flags.is("-o")) {
      command.output = flags.value();
    } else if (flags.is("--multidex")) {
      command.multidex = multidex_named(flags.value());
    } else if (flags.is("--dex_prefix")) {
      command.prefix = flags.value();
    } else if (flags.is("--min_sdk_version")) {
      options.min_api = flags.number(1, compiler::kMaxApiLevel);
    } else if (flags.is("--main-dex-list")) {
      options.main_dex_lists.push_back(action.input(flags.value()));
    } else if (flags.is("--global_synthetics_path")) {
      options.globals.push_back(action.input(flags.value()));
    } else if (flags.is("--verbose") || flags.is("--noverbose") || flags.is("--minimal-main-dex")) {
      flags.ignore();
    } else {
      flags.refuse();
    }
  }
  if (options.inputs.empty()) fail("--input is missing; see --help");
  choose_layout(command);
  options.desugar = false;
  options.first_definition_wins = true;
  // rules_android keeps no global classes of its jars, so the merge is expected to add them.
  options.diagnostic_mappings = {{std::string(compiler::Diagnostics::kMissingGlobals),
                                  compiler::Level::kWarning, compiler::Level::kNone}};
  return command;
}

void merge(Action& action) {
  Command command = parse(action);
  const std::vector<compiler::MemoryFile> files =
      action.compile(std::move(command.options)).dex_files;
  std::vector<DeflatedEntry> deflated(files.size());
  parallel_for(files.size(), default_thread_count(), [&](size_t i, unsigned) {
    deflated[i] = Deflater().deflate(files[i].content.bytes());
  });
  ZipWriter zip;
  for (size_t i = 0; i < files.size(); ++i) {
    const size_t number = command.first_number + i;
    zip.add_deflated(command.prefix + (number == 1 ? "" : std::to_string(number)) + ".dex",
                     deflated[i]);
  }
  action.write(command.output, "--output", zip.finish().bytes());
}

}  // namespace

constinit const Tool kDexMerger = {"dexlab-dexmerger", kUsage, merge};

}  // namespace dexlab::bazel
