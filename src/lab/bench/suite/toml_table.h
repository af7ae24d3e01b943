// Typed reading of a TOML file, in which every complaint names its line. toml++ stays in the .cc.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::bench {

/// Each getter returns nothing for an absent key, and throws for a value of the wrong type.
class TomlTable {
 public:
  /// `path` is what complaints call the text.
  static TomlTable parse(std::string_view text, const std::string& path);

  /// The last part of its header: "Guava" for [benchmark.Guava].
  const std::string& name() const { return name_; }

  bool has(const std::string& key) const;
  bool is_string(const std::string& key) const;
  std::vector<std::string> keys() const;

  std::optional<std::string> string(const std::string& key) const;
  /// A list of strings, or one string in place of it.
  std::optional<std::vector<std::string>> strings(const std::string& key) const;
  std::optional<std::string> choice(const std::string& key,
                                    const std::vector<std::string>& choices) const;
  std::optional<bool> boolean(const std::string& key) const;
  std::optional<int> integer(const std::string& key, int min, int max) const;
  /// A positive number of seconds.
  std::optional<double> seconds(const std::string& key, double max) const;
  std::optional<TomlTable> table(const std::string& key) const;
  /// The tables [key.A], [key.B]..., in the order of the file.
  std::vector<TomlTable> tables(const std::string& key) const;

  /// Refuses the first key that is not among `known`, suggesting the nearest one that is.
  void allow_only(const std::vector<std::string>& known) const;

  /// Throws "suite.toml:12: message", with the line of `key` if it is present, else the header's.
  [[noreturn]] void reject(const std::string& key, const std::string& message) const;

 private:
  struct Node;

  TomlTable(std::shared_ptr<const Node> node, std::string name, std::string header);

  std::shared_ptr<const Node> node_;
  std::string name_;
  std::string header_;
};

/// `text` in quotes, with the escapes that TOML needs.
std::string toml_string(const std::string& text);

}  // namespace dexlab::bench
