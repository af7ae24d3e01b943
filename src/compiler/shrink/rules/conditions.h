// The conditions of -if rules: which are fulfilled, as more of the program becomes live.
#pragma once

#include <tsl/robin_map.h>

#include <unordered_set>

#include "compiler/shrink/item.h"
#include "compiler/shrink/rules/class_index.h"
#include "compiler/shrink/rules/specification_matcher.h"

namespace dexlab::shrink {

struct Fulfilment {
  uint32_t rule = 0;
  /// They borrow from the matchers.
  keep_rules::Captures captures;
  /// The class, then a member for each that the condition lists.
  std::vector<Item> items;
};

class Conditions {
 public:
  /// Borrows all. There is a matcher for each thread. The classes of the index from `program_size`
  /// on are those of the class path, which count as live with all their members.
  Conditions(std::span<const keep_rules::Rule> rules, ClassIndex& index, size_t program_size,
             std::span<SpecificationMatcher> matchers);

  /// In the order of the rules. A rule is fulfilled once for each text that the back-references of
  /// its target can have, and so only once if it has none.
  std::vector<Fulfilment> fulfil(std::span<const dex::TypeId> changed,
                                 FunctionRef<bool(Item)> is_live, const Crew& crew);

 private:
  struct Condition {
    uint32_t rule = 0;
    /// The wildcards that the target refers to.
    std::vector<uint32_t> wanted = {};
    /// Their texts, joined, for each fulfilment so far.
    std::unordered_set<std::string> seen = {};

    bool is_spent() const { return wanted.empty() && !seen.empty(); }
  };
  class Search;

  void watch(uint32_t rule);

  std::span<const keep_rules::Rule> rules_;
  ClassIndex& index_;
  const size_t program_size_;
  std::span<SpecificationMatcher> matchers_;
  std::vector<Condition> conditions_;
  /// For each class, the conditions that it may fulfil, apart from the broad ones.
  std::vector<std::vector<uint32_t>> watchers_;
  /// Those that too many classes may fulfil to list them.
  std::vector<uint32_t> broad_;
  tsl::robin_map<dex::TypeId, uint32_t> positions_;
  bool has_seen_class_path_ = false;
};

}  // namespace dexlab::shrink
