#include "compiler/shrink/optimize/optimizer.h"

#include "compiler/shrink/optimize/classes/passes.h"
#include "compiler/shrink/optimize/enums/constants.h"
#include "compiler/shrink/optimize/enums/unbox.h"
#include "compiler/shrink/optimize/methods/waves.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {

Optimizer::Optimizer(const Job& job)
    : job_(job),
      switches_(job.disabled_passes, job.optimisation == Optimisation::kFull && job.shrinks,
                job.symbols) {
  using enum Step;
  if (switches_.is_full()) {
    // What one round of methods sees of arguments and fields, the next can use.
    steps_ = {kMethods,         kMethods,           kEnums,  kSignatures,
              kMergeVertically, kMergeHorizontally, kMethods};
  } else if (job.optimisation != Optimisation::kNone) {
    steps_ = {kMethods};
  }
}

bool Optimizer::take_step(const Trace& trace, std::span<const Match> matches) {
  if (is_done()) return false;
  const timing::Scope scope = job_.timing.scope("Optimise");
  const Step step = steps_[next_++];
  World world = job_.timing.time("Survey", [&] { return World(trace, switches_, ordinals_); });
  if (next_ == 1 && switches_.is_full()) {
    // ProGuard's rules count on access staying as it is, unless they say otherwise.
    if (!job_.rules.is_compatibility_mode || job_.rules.allows_access_modification)
      widen_access(world);
    ordinals_ = read_ordinals(world);
    remove_switch_maps(world);
  }
  if (step != Step::kMethods) observed_ = {};
  switch (step) {
    case Step::kMethods: optimise_methods(world, matches, observed_, is_done()); break;
    case Step::kEnums:
      if (unbox_enums(world, matches)) break;
      // Nothing has changed, so the next step needs no trace of its own.
      ++next_;
      [[fallthrough]];
    case Step::kSignatures: shorten_signatures(world, matches); break;
    case Step::kMergeVertically: merge_vertically(world); break;
    case Step::kMergeHorizontally: merge_horizontally(world, job_.renames); break;
  }
  trace.program.close(
      [&](dex::TypeId type) { return world[type] != nullptr && !world[type]->is_merged_away; });
  return true;
}

}  // namespace dexlab::shrink
