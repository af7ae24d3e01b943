#include "support/files/overwriting.h"

#include "support/error.h"
#include "support/files/files.h"
#include "support/files/paths.h"
#include "support/platform/file.h"

namespace dexlab {
namespace {

/// A link does not lend its extension to a file that has another.
std::string real_extension_of(const std::string& path) {
  const std::string found = extension_of(platform::real_path(path).value_or(path));
  return found.empty() ? extension_of(path) : found;
}

}  // namespace

void check_overwrite(const std::string& path, const TextOutput& output,
                     std::span<const std::string> inputs) {
  const std::optional<FileIdentity> existing = FileIdentity::of(path);
  if (!existing || !platform::is_regular_file(path)) return;
  for (const std::string& input : inputs) {
    if (FileIdentity::of(input) == existing) refuse_to_replace_input(path, output.flag, input);
  }
  constexpr size_t kTellingLength = 12;
  const std::string old = beginning_of_replaced(path);
  if (old.empty() || old.starts_with(output.beginning.substr(0, kTellingLength))) return;
  // JSON is the syntax of many kinds of file, so there the extension proves nothing.
  const bool has_fitting_name =
      output.extension.empty() ||
      (output.extension != ".json" && real_extension_of(path) == output.extension);
  if (is_binary(old) || !has_fitting_name) {
    refuse_to_replace_other(path, output.flag, output.kind);
  }
}

std::string beginning_of_replaced(const std::string& path) {
  if (!platform::is_regular_file(path) || is_stream(path)) return {};
  const platform::File file = platform::File::open(path);
  uint8_t beginning[512];
  const std::optional<size_t> count = file.is_open() ? file.read(beginning) : std::nullopt;
  if (!count) fail_with_errno(path, "read the file that would be replaced");
  return std::string(as_text({beginning, *count}));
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
