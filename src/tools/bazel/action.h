// One run of a tool: its arguments, the files that it may touch, and what it has to say.
#pragma once

#include <atomic>

#include "compiler/driver/engine.h"
#include "support/files/input_files.h"
#include "tools/bazel/worker/protocol.h"

namespace dexlab::bazel {

class Action {
 public:
  /// Borrows all four.
  Action(std::string_view tool, compiler::Engine& engine, const WorkRequest& request,
         const std::atomic<bool>& cancelled);

  /// Takes the text of a params file to its arguments.
  using ParamsFormat = std::vector<std::string> (*)(std::string_view text,
                                                    const std::string& origin);
  /// Each "@file" is replaced by the arguments in it.
  std::vector<std::string> arguments(ParamsFormat format);

  /// Where an argument's path leads, which differs if the request has a sandbox.
  std::string locate(const std::string& path) const;
  /// Throws an Error unless a regular file is there: a pipe could hold up a worker for ever.
  compiler::Input input(const std::string& path);
  /// The same, but it may be a directory, such as a JDK.
  compiler::Input class_path_entry(const std::string& path);
  Bytes open(const compiler::Input& input) { return files_.open(input.name); }

  /// The result is in memory.
  compiler::Result compile(compiler::Options options);
  /// The archive appears whole or not at all. It replaces no input, and no file of another kind.
  void write(const std::string& path, std::string_view flag, Bytes archive);

  void say(compiler::Level level, std::string_view message);
  const std::string& messages() const { return messages_; }

 private:
  std::string_view tool_;
  compiler::Engine& engine_;
  const WorkRequest& request_;
  timing::Timing timing_;
  InputFiles files_;
  std::string messages_;
};

}  // namespace dexlab::bazel
