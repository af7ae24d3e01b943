// What tracing knows, and why. Each fact follows from one or two others, so the same record answers
// "why is this kept?" and "what does this rule alone keep?".
#pragma once

#include <deque>
#include <unordered_map>

#include "compiler/shrink/id_table.h"

namespace dexlab::shrink {

struct Fact {
  enum class Kind : uint8_t {
    kNone,
    /// The output has the class or member, if it is the program's.
    kLive,
    /// The item keeps the annotations and attributes that -keepattributes names.
    kAttributes,
    /// Code names the field, or calls the method without dispatch. The id may name a subclass.
    kUse,
    /// As kUse, with dispatch.
    kVirtualCall,
    /// The method can run.
    kCode,
    /// Code has the class's java.lang.Class.
    kClassObject,
    /// There can be objects of exactly this class.
    kInstances,
    /// There can be objects of this type or a subtype.
    kSubtypeInstances,
    kInitialised,
    /// About Serializable: objects can be written to streams, or read from them.
    kSerialization,
    // The ids of the rest are plain numbers, and nothing can wait for them.
    /// A position in the rules, or kNoRule.
    kRule,
    /// A part of the condition of an -if rule is fulfilled.
    kStep,
    /// A position in Trace::annotations.
    kAnnotation,
  };
  /// For what is kept whatever the rules say.
  static constexpr uint32_t kNoRule = ~0U;

  template <typename Id>
  static Fact of(Kind kind, Id id) {
    return {kind, Item::of(id)};
  }
  static Fact numbered(Kind kind, uint32_t number) { return {kind, {.id = number}}; }

  bool is_about_item() const { return kind != Kind::kNone && kind < Kind::kRule; }
  uint64_t key() const {
    return uint64_t{dex::raw(kind)} << 34 | uint64_t{dex::raw(item.kind)} << 32 | item.id;
  }

  Kind kind = Kind::kNone;
  Item item;
};

/// How a fact follows from its premise.
enum class Why : uint8_t {
  /// Both say the same to a reader, so a chain of reasons leaves the step out.
  kSame,
  kRule,
  /// The rule applies because the second premise holds.
  kCondition,
  kCalled,
  kAccessed,
  kNamed,
  kInstantiated,
  kSupertype,
  kHolder,
  kOverrides,
  kOverridesLibrary,
  kInitialises,
  kReflection,
  kAnnotates,
  kService,
  kRuntime,
};

struct Cause {
  Why why;
  Fact premise;
  /// A second premise, or none.
  Fact condition{};
};

struct Derivation {
  Fact fact;
  Cause cause;
};

class Facts {
 public:
  /// Only if `records` is set are derivations kept, and then also those of facts already known.
  explicit Facts(bool records) : records_(records) {}

  bool records() const { return records_; }

  bool holds(Fact fact) const { return (bits_.get(fact.item) & bit_of(fact)) != 0; }
  template <typename Id>
  bool holds(Fact::Kind kind, Id id) const {
    return holds(Fact::of(kind, id));
  }

  void derive(Fact fact, const Cause& cause) {
    if (records_) derivations_.push_back({fact, cause});
    if (fact.is_about_item()) {
      uint16_t& bits = bits_[fact.item];
      if ((bits & bit_of(fact)) != 0) return;
      bits |= bit_of(fact);
    }
    queue_.push_back(fact);
  }
  template <typename Id>
  void derive(Fact::Kind kind, Id id, const Cause& cause) {
    derive(Fact::of(kind, id), cause);
  }
  /// Derives the fact as soon as the cause's condition holds.
  void derive_when(Fact fact, const Cause& cause);

  bool has_news() const { return !queue_.empty(); }
  /// Each fact once, in the order in which they became known.
  Fact take_news();

  const std::vector<Derivation>& derivations() const { return derivations_; }

 private:
  static constexpr uint16_t kHasWaiters = 1;
  static uint16_t bit_of(Fact fact) { return 1U << dex::raw(fact.kind); }

  const bool records_;
  ItemTable<uint16_t> bits_;
  std::deque<Fact> queue_;
  std::unordered_map<uint64_t, std::vector<Derivation>> waiters_;
  std::vector<Derivation> derivations_;
};

}  // namespace dexlab::shrink
