#include "compiler/shrink/optimize/methods/waves.h"

#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/run_pass.h"
#include "compiler/shrink/optimize/methods/method_context.h"
#include "compiler/shrink/optimize/methods/outline.h"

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

class MethodOptimiser {
 public:
  explicit MethodOptimiser(MethodContext& context)
      : context_(context), function_(context.function) {}

  /// Returns whether the code has changed.
  bool run(Sightings& sightings) {
    is_changed_ = context_.allows(Pass::kRebind) && rebind_references(context_);
    propagate();
    // What a call was passed can make the calls in its inlined code certain.
    for (int round = 0; round < 2 && context_.allows(Pass::kInline) && inline_calls(context_);
         ++round) {
      tidy("inline");
      propagate();
    }
    if (context_.allows(Pass::kLocalObjects) && replace_local_objects(context_)) {
      tidy("local-objects");
      propagate();
    }
    const Effect effect = remove_unused_values(context_);
    if (function_.lost_uses) tidy("unused-values");
    const size_t blocks = function_.order.size();
    join_blocks(function_);
    const bool is_quiet = evaluate_initialiser(context_, sightings);
    if (function_.lost_uses || function_.order.size() != blocks) note_change();
    ir::remove_dead_code(function_);
    if (needs_summary()) {
      Summary& summary = context_.self.code->summary;
      summarise(context_, summary, sightings);
      // A loop may never end.
      summary.effect = summary.has_loop ? Effect::kAny : effect;
      summary.is_quiet = is_quiet;
    } else {
      context_.self.code->summary =
          is_changed_ ? Summary{.is_bound = context_.self.earlier_summary.is_bound}
                      : context_.self.earlier_summary;
    }
    return is_changed_;
  }

 private:
  /// In the last step it serves only the callers.
  bool needs_summary() const {
    return context_.world.switches.is_full() &&
           (!context_.is_last_step || context_.self.calls != 0 ||
            context_.is_named(context_.symbols.common().clinit));
  }

  void note_change() {
    is_changed_ = true;
    context_.tree = {};
  }

  void tidy(std::string_view after) {
    note_change();
    ir::end_pass(function_, after);
    function_.lost_edges |= function_.order.size() > 1;
    ir::remove_dead_code(function_);
    join_blocks(function_);
    tell_plain_fields(context_);
    ir::optimize(function_);
    ir::remove_dead_code(function_);
  }

  void propagate() {
    constexpr int kMostRounds = 3;
    for (int round = 0; round < kMostRounds && propagate_values(context_); ++round)
      tidy("propagate");
  }

  MethodContext& context_;
  ir::Function& function_;
  bool is_changed_ = false;
};

/// Positions in the wave, for each task. No thread can go on before the slowest is done, so small
/// waves are divided finely, and large methods go first.
std::vector<std::pair<size_t, size_t>> divide(std::span<MethodFacts* const> wave) {
  constexpr size_t kWordsPerTask = 512;
  std::vector<std::pair<size_t, size_t>> large;
  std::vector<std::pair<size_t, size_t>> small;
  size_t words = kWordsPerTask;
  for (size_t i = 0; i < wave.size(); ++i) {
    const size_t size = wave[i]->code->packed.size();
    if (size >= kWordsPerTask) {
      large.emplace_back(i, i + 1);
      words = kWordsPerTask;
    } else if (words >= kWordsPerTask) {
      small.emplace_back(i, i + 1);
      words = size;
    } else {
      small.back().second = i + 1;
      words += size;
    }
  }
  std::ranges::stable_sort(large, std::greater(),
                           [&](const auto& task) { return wave[task.first]->code->packed.size(); });
  large.insert(large.end(), small.begin(), small.end());
  return large;
}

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
  for (const std::vector<MethodFacts*>& wave : find_waves(world)) {
    std::vector<Sightings> sightings(wave.size());
    const std::vector<std::pair<size_t, size_t>> tasks = divide(wave);
    world.program.host().for_each(
        "Optimise a wave", tasks.size(), [&](size_t task, unsigned worker, Arena&) {
          for (size_t i = tasks[task].first; i < tasks[task].second; ++i) {
            MethodFacts& self = *wave[i];
            ir::Function& function = world.program.function_of(worker);
            self.code->load(*self.method, function);
            MethodContext context{world,    known,         observed,  self,
                                  function, world.symbols, self.wave, is_last};
            if (self.code->is_debug) {
              Summary unused;
              summarise(context, unused, sightings[i]);
            } else if (MethodOptimiser(context).run(sightings[i])) {
              self.code->store(function);
            }
          }
        });
    for (size_t i = 0; i < wave.size(); ++i) observer.add(*wave[i], sightings[i]);
  }
  observed = observer.finish();
  if (is_last && world.switches.is_full()) outline_strings(world);
  remove_empty_initialisers(world);
}

}  // namespace dexlab::shrink
