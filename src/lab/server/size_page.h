// The page behind `size --html` and `diff --html`: a zoomable treemap and a searchable table.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace dexlab::server {

struct SizeRow {
  /// A dotted class name, a section, or a label in parentheses for bytes that no class owns.
  std::string name;
  /// For a row that covers part of a class: the method, or a label for the rest of the class.
  std::string member;
  int64_t before = 0;  ///< In the old build, if there is one.
  int64_t after = 0;
  int64_t shared = 0;  ///< The part of `after` that other classes use too.
  int64_t shared_before = 0;
};

struct SizePage {
  std::string name;                     ///< Of the build, such as its file.
  std::optional<std::string> old_name;  ///< Makes the page a comparison.
  /// Each list sums to the DEX bytes, so a comparison includes the rows that did not change.
  std::vector<SizeRow> classes;
  std::vector<SizeRow> sections;
  /// The whole app's breakdowns, each row named "LEVEL:NAME" as in "entry:assets/a.png".
  std::vector<SizeRow> parts;
  /// Of a comparison, by level: "3 added, 1 grown". Rows do not show empty files or other measures.
  std::map<std::string, std::string> counts;
};

/// One HTML file that needs no other.
std::string to_html(const SizePage& page);

}  // namespace dexlab::server
