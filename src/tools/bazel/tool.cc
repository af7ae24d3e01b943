#include "tools/bazel/tool.h"

#include <algorithm>
#include <iostream>

#include "support/error.h"
#include "support/failure.h"
#include "support/platform/process.h"
#include "support/version.h"
#include "tools/bazel/action.h"
#include "tools/bazel/worker/worker.h"

namespace dexlab::bazel {
namespace {

WorkResponse perform(const Tool& tool, compiler::Engine& engine, const WorkRequest& request,
                     const std::atomic<bool>& cancelled) {
  Action action(tool.name, engine, request, cancelled);
  try {
    tool.run(action);
    return {.output = action.messages()};
  } catch (const timing::Cancelled&) {
    return {.was_cancelled = true};
  } catch (const std::exception& failure) {
    action.say(compiler::Level::kError, describe_failure(failure));
    return {.exit_code = 1, .output = action.messages()};
  }
}

int run_once(const Tool& tool, std::vector<std::string> arguments) {
  compiler::Engine engine(0);
  const std::atomic<bool> cancelled = false;
  const WorkResponse response =
      perform(tool, engine, {.arguments = std::move(arguments)}, cancelled);
  platform::write_text(stderr, response.output);
  return response.exit_code;
}

/// Bazel gives a worker those arguments of its actions that are not in the params file only once.
void run_worker(const Tool& tool, const std::vector<std::string>& common_arguments) {
  std::ios::sync_with_stdio(false);
  compiler::Engine engine;
  serve(*std::cin.rdbuf(), *std::cout.rdbuf(),
        [&](WorkRequest request, const std::atomic<bool>& cancelled) {
          request.arguments.insert(request.arguments.begin(), common_arguments.begin(),
                                   common_arguments.end());
          return perform(tool, engine, request, cancelled);
        });
}

}  // namespace

int run_main(const Tool& tool, int argc, char** argv) {
  std::vector<std::string> arguments = platform::begin_program(argc, argv);
  // Among other flags, CompatDexBuilder ignores --help.
  if (arguments.size() == 1 && (arguments[0] == "--help" || arguments[0] == "--version")) {
    const std::string name_and_version = fmt::format("{} {}\n", tool.name, version());
    return platform::write_text(stdout, arguments[0] == "--help" ? tool.usage : name_and_version)
               ? 0
               : 1;
  }
  // One response that cannot be sent must not end the process amid another action's output.
  platform::ignore_write_signals();
  try {
    if (std::erase(arguments, "--persistent_worker") == 0) {
      return run_once(tool, std::move(arguments));
    }
    run_worker(tool, arguments);
    return 0;
  } catch (const std::exception& failure) {
    platform::write_text(stderr,
                         fmt::format("{}: error: {}\n", tool.name, describe_failure(failure)));
    return 1;
  }
}

}  // namespace dexlab::bazel
