#include "compiler/shrink/optimize/methods/observations.h"

namespace dexlab::shrink {
namespace {

dex::Value encoded(const Value& value, char type) {
  using dex::ValueType;
  if (value.kind == Value::Kind::kString)
    return dex::Value::of(static_cast<dex::StringId>(value.bits));
  switch (type) {
    case 'Z': return {.type = ValueType::kBoolean, .bits = static_cast<uint64_t>(value.bits & 1)};
    case 'F': return {.type = ValueType::kFloat, .bits = static_cast<uint32_t>(value.bits)};
    case 'D': return {.type = ValueType::kDouble, .bits = static_cast<uint64_t>(value.bits)};
    default:
      return {.type = type == 'J' ? ValueType::kLong : ValueType::kInt,
              .bits = static_cast<uint64_t>(value.bits)};
  }
}

}  // namespace

Observer::Observer(World& world) : world_(world) {
  uint32_t count = 1;
  for (const FieldFacts& each : world.fields) {
    if (!each.is_open) result_.numbers_[Item::of(each.field->id)] = count++;
  }
  for (const MethodFacts& each : world.methods) {
    if (each.is_open) continue;
    result_.numbers_[Item::of(each.id())] = count;
    count += world.symbols.shorty(world.symbols[each.id()].proto).size();
  }
  result_.values_.resize(count);
}

bool Observer::arrive(uint32_t place, const Value& value) {
  Value& held = result_.values_[place];
  const Value before = std::exchange(held, held.join(value));
  return before != held;
}

void Observer::add(const MethodFacts& method, const Sightings& sightings) {
  for (const Flow& flow : sightings.flows) {
    const uint32_t to = result_.numbers_.get(flow.to.item);
    const uint32_t from = flow.from ? result_.numbers_.get(flow.from->item) : 0;
    if (to == 0) continue;
    if (from == 0) {
      arrive(to + flow.to.operand, flow.value);
    } else {
      edges_.push_back({from + flow.from->operand, to + flow.to.operand, flow.value.is_object()});
    }
  }
  std::ranges::copy(sightings.initial_values, std::back_inserter(initial_values_));
  for (const dex::FieldId field : sightings.early_writes) ++early_writes_[field];
  if (world_.symbols[method.id()].name == world_.symbols.common().init && !sightings.delegates)
    ++constructors_[method.holder->type()];
}

bool Observer::is_set_before_use(const classfile::Field& field) const {
  const uint32_t count = early_writes_.get(field.id);
  if (count == 0 || field.is(dex::kAccStatic)) return count != 0;
  const dex::TypeId holder = world_.symbols[field.id].holder;
  // Reflection and object streams can make an object without its constructors.
  return field.is(dex::kAccFinal) && count == constructors_.get(holder) &&
         std::ranges::none_of(world_[holder]->subtypes, [&](const ProgramClass* each) {
           return world_[each->type()]->is_exposed;
         });
}

/// A place changes at most four times, as Value::join has no longer chain.
void Observer::spread() {
  std::ranges::sort(edges_, {}, &Edge::from);
  std::vector<uint32_t> changed;
  const auto follow = [&](const Edge& edge) {
    const Value value = result_.values_[edge.from];
    if (arrive(edge.to, edge.excludes_null ? value.unless_null() : value))
      changed.push_back(edge.to);
  };
  std::ranges::for_each(edges_, follow);
  while (!changed.empty()) {
    const uint32_t place = changed.back();
    changed.pop_back();
    std::ranges::for_each(std::ranges::equal_range(edges_, place, {}, &Edge::from), follow);
  }
}

Observations Observer::finish() {
  for (const FieldFacts& each : world_.fields) {
    const uint32_t place = result_.numbers_.get(Item::of(each.field->id));
    if (place != 0 && !is_set_before_use(*each.field)) arrive(place, each.initial);
  }
  for (const auto& [id, value] : initial_values_) {
    arrive(result_.numbers_.get(Item::of(id)), value);
    const char type = world_.symbols[world_.symbols[id].type][0];
    world_[id]->field->value =
        value.is_zero() ? nullptr : world_.program.arena().make(encoded(value, type));
  }
  spread();
  return std::move(result_);
}

}  // namespace dexlab::shrink
