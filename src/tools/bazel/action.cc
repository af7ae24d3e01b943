#include "tools/bazel/action.h"

#include <algorithm>

#include "formats/archive/zip_reader.h"
#include "support/error.h"
#include "support/files/files.h"
#include "support/files/overwriting.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"
#include "support/text.h"

namespace dexlab::bazel {
namespace {

/// Neither tool writes class files, so an archive that has any is somebody's input.
bool may_replace(const std::string& path) {
  const std::string beginning = beginning_of_replaced(path);
  if (beginning.empty()) return true;
  if (!beginning.starts_with("PK")) return false;
  const MappedFile file(path);
  try {
    const ZipReader archive(file.bytes(), path);
    return std::ranges::none_of(
        archive.entries(), [](const ZipEntry& entry) { return entry.name.ends_with(".class"); });
  } catch (const Error&) {
    return true;  // Google's tools leave half an archive when they fail.
  }
}

}  // namespace

Action::Action(std::string_view tool, compiler::Engine& engine, const WorkRequest& request,
               const std::atomic<bool>& cancelled)
    : tool_(tool), engine_(engine), request_(request) {
  timing_.cancel_on(cancelled);
}

std::vector<std::string> Action::arguments(ParamsFormat format) {
  std::vector<std::string> expanded;
  for (const std::string& argument : request_.arguments) {
    if (!argument.starts_with('@')) {
      expanded.push_back(argument);
      continue;
    }
    const std::string path = input(argument.substr(1)).name;
    std::ranges::move(format(read_text_file(path), path), std::back_inserter(expanded));
  }
  return expanded;
}

std::string Action::locate(const std::string& path) const {
  if (path.find('\0') != std::string::npos) fail("a path has a NUL character");
  return resolve_path(request_.sandbox_dir, path);
}

compiler::Input Action::input(const std::string& path) {
  std::string located = locate(path);
  if (!files_.watch(located)) {
    fail("{}: {}", located, platform::exists(located) ? "is not a regular file" : "no such file");
  }
  const auto digest = request_.digests.find(path);
  return {.name = std::move(located),
          .digest = digest == request_.digests.end() ? "" : digest->second};
}

compiler::Input Action::class_path_entry(const std::string& path) {
  if (platform::is_folder(locate(path))) return {locate(path)};
  return input(path);
}

compiler::Result Action::compile(compiler::Options options) {
  options.output = compiler::Destination::memory();
  // A file beside the library is not among the action's inputs, so it must not change the output.
  options.uses_api_levels = false;
  const auto diagnostic = [&](compiler::Level level, std::string_view text) { say(level, text); };
  return engine_.compile(std::move(options), {.diagnostic = diagnostic}, timing_);
}

void Action::write(const std::string& path, std::string_view flag, Bytes archive) {
  const std::string located = locate(path);
  // A worker's standard output carries the protocol.
  if (is_stream(located)) fail("{}: {} must name a file", located, flag);
  if (const auto identity = FileIdentity::of(located)) {
    if (const std::string* input = files_.find(*identity)) {
      refuse_to_replace_input(located, flag, *input);
    }
    if (!may_replace(located)) refuse_to_replace_other(located, flag, "a DEX archive");
  }
  StagedFiles staged;
  staged.add(located, archive);
  files_.check_unchanged();
  timing_.check_cancelled();
  staged.commit();
}

void Action::say(compiler::Level level, std::string_view message) {
  const char* label = level == compiler::Level::kError     ? "error"
                      : level == compiler::Level::kWarning ? "warning"
                                                           : "info";
  // Names from the input may hold anything, and a message is one line.
  std::string line(message);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' '; }, '?');
  messages_ += fmt::format("{}: {}: {}\n", tool_, label, line);
}

}  // namespace dexlab::bazel
