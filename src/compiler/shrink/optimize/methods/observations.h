// The values that flow between methods, through arguments and fields. One step sees where each
// comes from, and the next step uses what can then arrive.
#pragma once

#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

/// A field, or an operand of a method.
struct Place {
  Item item;
  uint32_t operand = 0;
};

struct Flow {
  Place to;
  /// The place that the value was taken from, which may tell more of it.
  std::optional<Place> from;
  Value value;
};

/// What one method's code does with other methods and with fields.
struct Sightings {
  std::vector<Flow> flows;
  /// For a constructor or a class initialiser: the fields that it sets before any code can read
  /// them.
  std::vector<dex::FieldId> early_writes;
  /// For a constructor: it leaves that to another of its class.
  bool delegates = false;
  /// For a class initialiser: constants that it no longer stores, and that become initial values.
  std::vector<std::pair<dex::FieldId, Value>> initial_values;
};

class Observations {
 public:
  /// For a field, it leaves out the initial value if only the field's own initialiser can see that.
  Value at(const Place& place) const {
    const uint32_t first = numbers_.get(place.item);
    return first == 0 || values_[first + place.operand].is_nothing()
               ? Value::anything()
               : values_[first + place.operand];
  }

 private:
  friend class Observer;

  /// The positions in `values_` of a member's first place; 0 if unseen code can reach it.
  ItemTable<uint32_t> numbers_;
  std::vector<Value> values_;
};

class Observer {
 public:
  explicit Observer(World& world);

  void add(const MethodFacts& method, const Sightings& sightings);
  /// Call it once every method has been added. It also gives fields their new initial values.
  Observations finish();

 private:
  struct Edge {
    uint32_t from;
    uint32_t to;
    bool excludes_null;
  };

  /// Returns whether that changed what the place can hold.
  bool arrive(uint32_t place, const Value& value);
  bool is_set_before_use(const classfile::Field& field) const;
  void spread();

  World& world_;
  Observations result_;
  std::vector<Edge> edges_;
  IdTable<dex::FieldId, uint32_t> early_writes_;
  IdTable<dex::TypeId, uint32_t> constructors_;
  std::vector<std::pair<dex::FieldId, Value>> initial_values_;
};

}  // namespace dexlab::shrink
