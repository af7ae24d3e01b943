#include "compiler/shrink/optimize/methods/waves.h"

#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/run_pass.h"
#include "compiler/shrink/optimize/methods/method_context.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;

/// The methods whose summaries would help with this one.
std::vector<MethodFacts*> callees_of(const World& world, const MethodFacts& caller) {
  std::vector<MethodFacts*> callees;
  const auto add_initialisers = [&](TypeId type) {
    const ClassFacts* cls = world[type];
    if (cls == nullptr) return;
    // An initialiser calls methods of its class, which need not wait for it.
    for (const MethodFacts* each : cls->initialisers) {
      const auto& own = world[caller.holder->type()]->initialisers;
      if (std::ranges::count(own, each) == 0) callees.push_back(world[each->id()]);
    }
  };
  for (const Reference& each : caller.code->references) {
    MethodFacts* target = each.is_call() ? world.target_of(each, caller.holder->type()) : nullptr;
    if (target != nullptr) callees.push_back(target);
    if (each.kind == Reference::Kind::kNew) add_initialisers(each.type());
    if (each.kind == Reference::Kind::kStaticCall)
      add_initialisers(world.symbols[each.method()].holder);
  }
  if (world.symbols[caller.id()].name == world.symbols.common().clinit) {
    for (const MethodFacts* each : world[caller.holder->type()]->initialisers)
      callees.push_back(world[each->id()]);
  }
  return callees;
}

/// A method's wave is one more than its callees' highest. A cycle is cut where the search closes
/// it.
std::vector<std::vector<MethodFacts*>> find_waves(World& world) {
  struct Visit {
    MethodFacts* method;
    std::vector<MethodFacts*> callees;
    size_t next = 0;
  };
  std::vector<bool> is_seen(world.methods.size());
  std::vector<Visit> path;
  std::vector<std::vector<MethodFacts*>> waves;
  const auto enter = [&](MethodFacts* method) {
    if (method->code == nullptr || is_seen[method - world.methods.data()]) return;
    is_seen[method - world.methods.data()] = true;
    path.push_back({method, callees_of(world, *method)});
  };
  for (MethodFacts& root : world.methods) {
    for (enter(&root); !path.empty();) {
      Visit& visit = path.back();
      if (visit.next < visit.callees.size()) {
        enter(visit.callees[visit.next++]);
        continue;
      }
      uint32_t highest = 0;
      for (const MethodFacts* callee : visit.callees) highest = std::max(highest, callee->wave);
      visit.method->wave = highest + 1;
      if (waves.size() == highest) waves.emplace_back();
      waves[highest].push_back(visit.method);
      path.pop_back();
    }
  }
  return waves;
}

/// The optimisations of one method need to know which fields are not volatile, and can now be told
/// of other classes' fields too.
void tell_plain_fields(MethodContext& context) {
  classfile::Class known;
  context.function.for_each_instruction([&](ValueId id) {
    const ir::Instruction& in = context.function[id];
    const FieldFacts* facts = is_field_access(in) ? context.field_facts(in) : nullptr;
    // Two references to one field would hide from each other what they store.
    if (facts == nullptr || facts->field->id != field_of(in)) return;
    const TypeId holder = context.symbols[field_of(in)].holder;
    if (is_static_access(in) && holder != context.holder() &&
        !context.world[holder]->initialisers.empty())
      return;
    known.fields.push_back(context.function.arena, {{facts->field->access}, field_of(in)});
  });
  context.function.own_members.reset(known);
}

void tidy(MethodContext& context, std::string_view after) {
  ir::Function& function = context.function;
  ir::end_pass(function, after);
  function.lost_edges |= function.order.size() > 1;
  ir::remove_dead_code(function);
  join_blocks(function);
  tell_plain_fields(context);
  ir::optimize(function);
  ir::remove_dead_code(function);
}

void optimise(MethodContext& context, Sightings& sightings) {
  ir::Function& function = context.function;
  const auto propagate = [&] {
    constexpr int kMostRounds = 3;
    for (int round = 0; round < kMostRounds && propagate_values(context); ++round)
      tidy(context, "propagate");
  };
  if (context.allows(Pass::kRebind)) rebind_references(context);
  propagate();
  // What a call was passed can make the calls in its inlined code certain.
  for (int round = 0; round < 2 && context.allows(Pass::kInline) && inline_calls(context);
       ++round) {
    tidy(context, "inline");
    propagate();
  }
  if (context.allows(Pass::kLocalObjects) && replace_local_objects(context)) {
    tidy(context, "local-objects");
    propagate();
  }
  const Effect effect = remove_unused_values(context);
  if (function.lost_uses) tidy(context, "unused-values");
  join_blocks(function);
  const bool is_quiet = evaluate_initialiser(context, sightings);
  ir::remove_dead_code(function);
  if (!context.world.switches.is_full()) return;
  Summary& summary = context.self.code->summary;
  summarise(context, summary, sightings);
  // A loop may never end.
  summary.effect = summary.has_loop ? Effect::kAny : effect;
  summary.is_quiet = is_quiet;
}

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

class Observer {
 public:
  explicit Observer(World& world) : world_(world) {}

  void add(const MethodFacts& method, const Sightings& sightings) {
    for (const auto& [callee, values] : sightings.calls) {
      std::vector<Value>& joined = result_.operands[callee];
      joined.resize(values.size());
      for (size_t i = 0; i < values.size(); ++i) joined[i] = joined[i].join(values[i]);
    }
    for (const auto& [field, value] : sightings.writes) {
      result_.fields[field].written = result_.fields[field].written.join(value);
    }
    for (const auto& [field, value] : sightings.initial_values) {
      result_.fields[field].written = result_.fields[field].written.join(value);
      initial_values_.emplace_back(field, value);
    }
    for (const dex::FieldId field : sightings.early_writes) ++early_writes_[field];
    if (world_.symbols[method.id()].name == world_.symbols.common().init && !sightings.delegates) {
      ++constructors_[method.holder->type()];
    }
  }

  Observations finish() {
    for (const auto& [id, count] : early_writes_) {
      const classfile::Field& field = *world_[id]->field;
      const TypeId holder = world_.symbols[id].holder;
      // Reflection and object streams can make an object without its constructors.
      const auto is_exposed = [&](const ProgramClass* each) {
        return world_[each->type()]->is_exposed;
      };
      result_.fields[id].is_set_before_use =
          field.is(dex::kAccStatic) ||
          (field.is(dex::kAccFinal) && count == constructors_[holder] &&
           std::ranges::none_of(world_[holder]->subtypes, is_exposed));
    }
    std::erase_if(result_.fields,
                  [](const auto& entry) { return entry.second.written.is_nothing(); });
    for (const auto& [id, value] : initial_values_) {
      const char type = world_.symbols[world_.symbols[id].type][0];
      world_[id]->field->value =
          value.is_zero() ? nullptr : world_.program.arena().make(encoded(value, type));
    }
    return std::move(result_);
  }

 private:
  World& world_;
  Observations result_;
  std::unordered_map<dex::FieldId, uint32_t> early_writes_;
  std::unordered_map<TypeId, uint32_t> constructors_;
  std::vector<std::pair<dex::FieldId, Value>> initial_values_;
};

void remove_empty_initialisers(World& world) {
  std::vector<std::pair<classfile::Class*, dex::MethodId>> empty;
  for (const MethodFacts& each : world.methods) {
    if (each.code != nullptr && each.code->size == 0 && each.code->summary.is_quiet)
      empty.emplace_back(each.holder->cls, each.id());
  }
  for (const auto& entry : empty) {
    entry.first->methods.erase_if(
        [&](const classfile::Method& method) { return method.id == entry.second; });
  }
}

}  // namespace

void optimise_methods(World& world, std::span<const Match> matches, Observations& observed,
                      bool is_last) {
  const KnownMethods known(world, matches);
  Observer observer(world);
  constexpr size_t kMethodsPerTask = 8;
  for (const std::vector<MethodFacts*>& wave : find_waves(world)) {
    std::vector<Sightings> sightings(wave.size());
    world.program.host().for_each(
        "Optimise a wave", (wave.size() + kMethodsPerTask - 1) / kMethodsPerTask,
        [&](size_t task, unsigned worker, Arena&) {
          for (size_t i = task * kMethodsPerTask;
               i < std::min(wave.size(), (task + 1) * kMethodsPerTask); ++i) {
            MethodFacts& self = *wave[i];
            ir::Function& function = world.program.function_of(worker);
            self.code->load(*self.method, function);
            MethodContext context{world,    known,         observed,  self,
                                  function, world.symbols, self.wave, is_last};
            if (self.code->is_debug) {
              Summary unused;
              summarise(context, unused, sightings[i]);
            } else {
              optimise(context, sightings[i]);
              self.code->store(function);
            }
          }
        });
    for (size_t i = 0; i < wave.size(); ++i) observer.add(*wave[i], sightings[i]);
  }
  observed = observer.finish();
  remove_empty_initialisers(world);
}

}  // namespace dexlab::shrink
