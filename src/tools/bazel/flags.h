// The command lines of rules_android's tools, and Bazel's two formats of params files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::bazel {

/// An argument a line.
std::vector<std::string> split_multiline(std::string_view text, const std::string& origin);
/// Arguments between white space, quoted as Bazel quotes them for a shell: 'it'\''s'.
std::vector<std::string> split_shell_quoted(std::string_view text, const std::string& origin);

/// Steps through flags. A value follows its flag after "=", after a space, or as the next argument.
class Flags {
 public:
  explicit Flags(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {}

  /// Moves to the next flag, if there is one.
  bool next();
  bool is(std::string_view name) const { return name_ == name; }

  /// These throw an Error that names the flag.
  std::string value();
  int number(int least, int most);
  [[noreturn]] void refuse() const;

  /// For a flag that has no effect, and no value apart from one after "=".
  void ignore() { attached_.reset(); }

 private:
  std::vector<std::string> arguments_;
  size_t next_ = 0;
  std::string_view name_;
  /// The value in the flag's own argument, until it is taken.
  std::optional<std::string_view> attached_;
};

}  // namespace dexlab::bazel
