// The options that take a list of names with wildcards. In each list the first name that matches
// decides, and one that begins with '!' decides against. All may be asked from several threads.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/keep_rules/pattern.h"

namespace dexlab::keep_rules {

/// The lists of every use of one option, such as -dontwarn. A name passes if any list takes it.
class ClassFilter {
 public:
  void add(PatternList list);
  bool empty() const { return lists_.empty(); }
  /// The name of a class or package is written with dots: "a.b.C$D".
  bool matches(std::string_view name) const;

 private:
  std::vector<PatternList> lists_;
  /// Each list's position, under the hash of each text that a name it takes may begin with.
  std::unordered_multimap<size_t, uint32_t> by_prefix_;
  /// The lengths of those texts, ascending.
  std::vector<size_t> prefix_lengths_;
};

/// The same for paths in an archive, such as "a/b/c.txt". With no list, nothing passes.
class PathFilter {
 public:
  /// An empty list takes every path.
  void add(std::vector<std::string> list) { lists_.push_back(std::move(list)); }
  bool empty() const { return lists_.empty(); }
  bool matches(std::string_view path) const;

 private:
  std::vector<std::vector<std::string>> lists_;
};

/// -keepattributes.
class AttributeFilter {
 public:
  void add(std::string pattern);
  /// The name is the class file's, such as "Signature". As in R8, the RuntimeInvisible attributes
  /// are kept only where they are named without a wildcard.
  bool matches(std::string_view attribute) const;

 private:
  std::vector<std::string> patterns_;
};

/// One entry of -injars or -libraryjars.
struct FilteredPath {
  /// Whether the archive's entry of this name, such as "a/B.class", is read.
  bool matches(std::string_view entry) const;

  std::string path;
  /// Empty if every entry is read.
  std::vector<std::string> filter;
};

}  // namespace dexlab::keep_rules
