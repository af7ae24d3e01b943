// What the optimiser takes for granted about methods: those of Java's core library and Kotlin's
// null checks, and what the rules tell it to assume.
#pragma once

#include "compiler/shrink/optimize/world.h"
#include "compiler/shrink/rules/rule_matcher.h"

namespace dexlab::shrink {

enum Trait : uint16_t {
  /// Given a receiver, it has no effect and cannot throw.
  kPure = 1,
  /// As kPure, but it changes its receiver, and keeps no other operand where others could see it.
  kChangesReceiver = 1 << 1,
  kReturnsObject = 1 << 2,
  /// It only throws NullPointerException if its first operand is null, and returns that if
  /// anything.
  kChecksNull = 1 << 3,
  /// Of those, one whose further operands only word the message.
  kHasMessage = 1 << 4,
  /// The rules allow a call to go if nothing needs its result.
  kAssumedPure = 1 << 5,
  kGivesOrdinal = 1 << 6,
};

class KnownMethods {
 public:
  /// Also pins, in the world, the methods that the rules speak of.
  KnownMethods(World& world, std::span<const Match> matches);

  /// Traits, by a reference.
  unsigned traits_of(dex::MethodId method) const { return traits_.get(world_.resolved(method)); }
  /// What the rules say that a call gives or a field holds; nothing if they do not.
  Value assumed(Item reference) const;

 private:
  void add_library();
  void add_kotlin();
  void add_assumption(const Match& match);
  void add_log_calls(int level);

  World& world_;
  IdTable<dex::MethodId, uint16_t> traits_;
  ItemTable<uint8_t> has_value_;
  std::unordered_map<uint64_t, Value> values_;
};

}  // namespace dexlab::shrink
