// A mapping for retracing. A trace names a few dozen classes among a hundred thousand, so opening
// only finds where each class is, and its methods are parsed when a frame asks for them.
#pragma once

#include <unordered_map>

#include "formats/mapping/lines.h"
#include "lab/retrace/metadata.h"

namespace dexlab::retrace {

/// One line of the mapping, with the comments below it.
struct Entry {
  MappingLine line;
  std::optional<LineRange> lines;
  std::optional<LineRange> original_lines;
  Metadata metadata;
};

/// Entries in a row with the same lines are a chain of inlined calls, the innermost first.
struct Method {
  std::vector<Entry> entries;
  bool is_synthesized = false;
  bool is_outline = false;
};

class MappingIndex {
 public:
  /// `origin` names the text in messages. This and methods() throw an Error for a malformed line.
  MappingIndex(std::string text, std::string origin);
  MappingIndex(const MappingIndex&) = delete;
  MappingIndex& operator=(const MappingIndex&) = delete;

  const std::string& origin() const { return origin_; }
  /// R8's pg_map_id; several if mappings were joined.
  const std::vector<std::string_view>& ids() const { return ids_; }
  /// Whether it has a pg_map_hash, and does not match it.
  bool is_altered() const;

  std::optional<std::string_view> original_name(std::string_view new_name) const;
  std::optional<std::string> source_file(std::string_view original_name) const;
  /// Those that have this name in the output.
  const std::vector<Method>& methods(std::string_view class_name, std::string_view name);

 private:
  struct Class {
    std::string_view original_name;
    /// The text after its own line.
    std::string_view body;
    std::unordered_map<std::string, std::vector<Method>> methods;
  };

  std::string_view take_line(std::string_view& text) const;
  MappingLine parse(std::string_view line) const;
  [[noreturn]] void refuse(std::string_view line, std::string_view cause) const;
  std::vector<Entry> entries_of(const Class& cls, std::string_view name) const;

  const std::string text_;
  const std::string origin_;
  const char line_end_;
  std::vector<std::string_view> ids_;
  std::unordered_map<std::string_view, Class> classes_;
  std::unordered_map<std::string_view, const Class*> by_original_name_;
  const std::vector<Method> no_methods_;
};

}  // namespace dexlab::retrace
