// What a history must not hold, because histories get published: the output of failed commands,
// which may show tokens and paths. It lives in a hidden folder beside the file, `.NAME.local`,
// which git ignores and which no copy or wildcard of the file takes along.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace dexlab::history {

class LocalFolder {
 public:
  /// The folder is created when something is first written to it.
  explicit LocalFolder(const std::filesystem::path& history);

  void write_message(std::string_view run_uid, std::string_view benchmark,
                     std::string_view text) const;
  /// Empty if the result was made elsewhere.
  std::string read_message(std::string_view run_uid, std::string_view benchmark) const;
  void remove_message(std::string_view run_uid, std::string_view benchmark) const;

  /// Appends to hosts.tsv, which keeps the host names that a migration took out of the history.
  void add_hosts(std::string_view lines) const;

 private:
  std::filesystem::path message_file(std::string_view run_uid, std::string_view benchmark) const;
  void write(const std::filesystem::path& file, std::string_view text) const;

  std::filesystem::path folder_;
};

/// Gives a folder a .gitignore that covers all of it, unless it has one.
void keep_out_of_git(const std::filesystem::path& folder);

}  // namespace dexlab::history
