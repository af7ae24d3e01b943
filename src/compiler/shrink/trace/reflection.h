// Follows reflection whose classes and names are constants of the calling method. What it finds
// keeps its name, so that no string has to change. The rest goes to Trace::open_reflection.
#pragma once

#include <memory>

#include "compiler/shrink/rules/rule_matcher.h"
#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

class Reflection {
 public:
  /// Takes the matches of -identifiernamestring from `matches`.
  Reflection(Trace& trace, std::span<const Match> matches);
  ~Reflection();

  /// For each method of the program that can run, and has code.
  void trace(const classfile::Method& method, const Code& code);

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace dexlab::shrink
