// Answers questions from the derivations that tracing recorded.
#pragma once

#include <string>
#include <unordered_map>

#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

class Reasons {
 public:
  /// The trace must have recorded its derivations.
  explicit Reasons(const Trace& trace);

  /// The shortest chain from a rule to a live item, as lines for people. Desugaring or optimising
  /// may have given the item another form.
  std::string explain(Item original, Item form);

  /// Whether the item was live in the trace.
  bool has_chain(Item form) const { return trace_.facts.holds({Fact::Kind::kLive, form}); }

  /// The rules without any one of which the fact would not hold, in order.
  std::span<const uint32_t> needed_rules(Fact fact);

 private:
  using Node = uint32_t;
  static constexpr uint32_t kNone = ~0U;

  struct Step {
    Node fact;
    Node premise;
    Node condition;
  };

  Node node_of(Fact fact);
  void find_shortest_steps();
  void find_needed_rules();
  std::string describe_rule(uint32_t number) const;

  const Trace& trace_;
  std::unordered_map<uint64_t, Node> nodes_;
  std::vector<Fact> facts_;
  /// Parallel to the trace's derivations.
  std::vector<Step> steps_;
  /// By node: the steps of which it is a premise.
  std::vector<std::vector<uint32_t>> consequences_;
  /// These two are by node, and are filled when first needed.
  std::vector<uint32_t> shortest_steps_;
  std::vector<std::optional<std::vector<uint32_t>>> needed_rules_;
};

}  // namespace dexlab::shrink
