// Keeps an output from replacing a file that a slip on the command line has put in its place, as in
// "--html mapping.txt app.apk".
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace dexlab {

struct TextOutput {
  /// The flag that names it.
  std::string_view flag;
  /// As in "a trace".
  std::string_view kind;
  /// As in ".json"; empty if any text may be replaced.
  std::string_view extension;
  /// The output itself, or as much of its start as is always the same.
  std::string_view beginning;
};

/// Throws an Error if `path` is one of `inputs`, or a file that is plainly not this kind of output:
/// a binary one, or text that has neither the output's extension nor its beginning.
void check_overwrite(const std::string& path, const TextOutput& output,
                     std::span<const std::string> inputs = {});

/// The first bytes of the file that an output to `path` would replace; empty if it replaces none.
std::string beginning_of_replaced(const std::string& path);

/// Text has no NUL, unless it is UTF-16.
bool is_binary(std::string_view beginning);

[[noreturn]] void refuse_to_replace_input(const std::string& path, std::string_view flag,
                                          const std::string& input);
[[noreturn]] void refuse_to_replace_other(const std::string& path, std::string_view flag,
                                          std::string_view kind);

}  // namespace dexlab
