#include "tools/bazel/action.h"

#include <algorithm>
#include <unordered_set>

#include "formats/archive/zip_reader.h"
#include "support/error.h"
#include "support/files/files.h"
#include "support/files/overwriting.h"
#include "support/files/paths.h"
#include "support/platform/file_system.h"
#include "support/text.h"

namespace dexlab::bazel {
namespace {

/// Whether the file is an earlier output of either tool, or holds nothing that `replacement` lacks.
bool may_replace(const std::string& path, Bytes replacement) {
  const std::string beginning = beginning_of_replaced(path);
  if (beginning.empty()) return true;
  if (!beginning.starts_with("PK")) return false;
  const MappedFile file(path);
  try {
    const ZipReader archive(file.bytes(), path);
    const auto has_any = [&](std::string_view ending) {
      return std::ranges::any_of(
          archive.entries(), [&](const ZipEntry& entry) { return entry.name.ends_with(ending); });
    };
    if (has_any(".class")) return false;
    const ZipReader next(replacement, path);
    std::unordered_set<std::string_view> written;
    for (const ZipEntry& entry : next.entries()) written.insert(entry.name);
    return has_any(".class.dex") ||
           std::ranges::all_of(archive.entries(), [&](const ZipEntry& entry) {
             return entry.name.ends_with(".dex") || written.contains(entry.name);
           });
  } catch (const Error&) {
    return true;  // Google's tools leave half an archive when they fail.
  }
}

/// The compiler's messages name the flags of dexlab-d8.
std::string with_own_flags(std::string_view message) {
  constexpr std::pair<std::string_view, std::string_view> kFlags[] = {
      {" --min-api ", " --min_sdk_version "},
      {" --lib or --classpath", " --bootclasspath_entry or --classpath_entry"},
  };
  std::string text(message);
  for (const auto& [theirs, ours] : kFlags) {
    if (const size_t at = text.rfind(theirs); at != std::string::npos)
      text.replace(at, theirs.size(), ours);
  }
  return text;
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
    if (!may_replace(located, archive)) refuse_to_replace_other(located, flag, "a DEX archive");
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
  std::string line = with_own_flags(message);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' '; }, '?');
  messages_ += fmt::format("{}: {}: {}\n", tool_, label, line);
}

}  // namespace dexlab::bazel
