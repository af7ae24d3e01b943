#include "support/files/overwriting.h"

#include <fcntl.h>
#include <strings.h>

#include <filesystem>

#include "support/error.h"
#include "support/files/file_descriptor.h"
#include "support/files/files.h"

namespace dexlab {
namespace {

/// A link does not lend its extension to a file that has another.
bool has_extension(const std::string& path, std::string_view extension) {
  std::string found = std::filesystem::canonical(path).extension();
  if (found.empty()) found = std::filesystem::path(path).extension();
  return strcasecmp(found.c_str(), std::string(extension).c_str()) == 0;
}

}  // namespace

void check_overwrite(const std::string& path, const TextOutput& output,
                     std::span<const std::string> inputs) {
  const std::optional<FileIdentity> existing = FileIdentity::of(path);
  if (!existing || !std::filesystem::is_regular_file(path)) return;
  for (const std::string& input : inputs) {
    if (FileIdentity::of(input) == existing) refuse_to_replace_input(path, output.flag, input);
  }
  constexpr size_t kTellingLength = 12;
  const std::string old = beginning_of_replaced(path);
  if (old.empty() || old.starts_with(output.beginning.substr(0, kTellingLength))) return;
  // JSON is the syntax of many kinds of file, so there the extension proves nothing.
  const bool has_fitting_name = output.extension.empty() || (output.extension != ".json" &&
                                                             has_extension(path, output.extension));
  if (is_binary(old) || !has_fitting_name) {
    refuse_to_replace_other(path, output.flag, output.kind);
  }
}

std::string beginning_of_replaced(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || is_stream(path)) return {};
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string beginning(512, '\0');
  const ssize_t count =
      file.is_open() ? read(file.number(), beginning.data(), beginning.size()) : -1;
  if (count < 0) fail_with_errno(path, "read the file that would be replaced");
  beginning.resize(count);
  return beginning;
}

bool is_binary(std::string_view beginning) {
  return beginning.find('\0') != std::string_view::npos && !beginning.starts_with("\xff\xfe") &&
         !beginning.starts_with("\xfe\xff");
}

void refuse_to_replace_input(const std::string& path, std::string_view flag,
                             const std::string& input) {
  fail("{}: {} would overwrite {}; choose another path", path, flag,
       input == path ? "an input" : "the input " + input);
}

void refuse_to_replace_other(const std::string& path, std::string_view flag,
                             std::string_view kind) {
  fail("{}: {} would overwrite a file that is not {}; choose another path, or remove the file",
       path, flag, kind);
}

}  // namespace dexlab
