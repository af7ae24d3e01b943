// Gives the matches of rules their meaning.
#pragma once

#include "compiler/shrink/rules/rule_matcher.h"
#include "compiler/shrink/trace/trace.h"

namespace dexlab::keep_rules {
struct Modifiers;
}

namespace dexlab::shrink {

class Roots {
 public:
  explicit Roots(Trace& trace) : trace_(trace) {}

  /// Takes the matches of the -keep family, and passes over the others.
  void add(std::span<const Match> matches);
  /// For -dontshrink.
  void keep_everything();

  /// For a kStep fact: the match whose preconditions have come to hold.
  void apply(const Fact& step);

 private:
  struct Root {
    uint32_t rule;
    Item item;
    dex::TypeId matched_class{};
    /// The item is a desugared member, and all that is left to do is to keep it.
    bool is_ready = false;
  };

  Fact cause_of(const Match& match);
  Fact next_step(std::optional<Root> root);
  void pin(const Root& root);
  void keep_class(ProgramClass& own, const keep_rules::Modifiers& modifiers, const Cause& cause);

  Trace& trace_;
  /// By the number of a kStep fact; empty for a part of a condition.
  std::vector<std::optional<Root>> steps_;
};

}  // namespace dexlab::shrink
