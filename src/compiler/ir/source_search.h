// Finds whether a value may come, through phis and copies, from an instruction of some sort. All
// the questions to one search together take time linear in the size of the method.
#pragma once

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// What the search makes of one instruction.
struct Clue {
  bool is_match = false;
  /// If it is no match: the values that it passes on.
  std::span<const ValueId> sources;
};

/// `Examine` takes a ValueId and returns a Clue. Values that are added to the function after the
/// first question may not be asked about.
template <typename Examine>
class SourceSearch {
 public:
  SourceSearch(Function& function, Examine examine) : function_(function), examine_(examine) {}

  bool finds(ValueId value) {
    value = function_.resolve(value);
    if (nodes_.empty()) {
      const Clue clue = examine_(value);
      if (clue.sources.empty()) return clue.is_match;
      nodes_ = function_.arena.array<Node>(function_.values.size());
    }
    walk_back_from(value);
    spread_matches();
    return nodes_[value].is_match;
  }

 private:
  struct User {
    ValueId value;
    const User* next;
  };

  struct Node {
    const User* users = nullptr;
    bool is_seen = false;
    bool is_match = false;
  };

  void walk_back_from(ValueId start) {
    Arena& arena = function_.arena;
    work_.push_back(arena, start);
    while (!work_.empty()) {
      const ValueId id = work_.back();
      work_.pop_back();
      if (std::exchange(nodes_[id].is_seen, true)) continue;
      const Clue clue = examine_(id);
      if (clue.is_match) matches_.push_back(arena, id);
      for (const ValueId operand : clue.sources) {
        const ValueId source = function_.resolve(operand);
        if (nodes_[source].is_match) matches_.push_back(arena, id);
        nodes_[source].users = arena.make<User>({id, nodes_[source].users});
        work_.push_back(arena, source);
      }
    }
  }

  void spread_matches() {
    while (!matches_.empty()) {
      Node& node = nodes_[matches_.back()];
      matches_.pop_back();
      if (std::exchange(node.is_match, true)) continue;
      for (const User* user = node.users; user != nullptr; user = user->next)
        matches_.push_back(function_.arena, user->value);
    }
  }

  Function& function_;
  Examine examine_;
  /// By value. Most questions are answered by the value itself, so this is made on demand.
  std::span<Node> nodes_;
  ArenaVector<ValueId> work_;
  ArenaVector<ValueId> matches_;
};

}  // namespace dexlab::ir
