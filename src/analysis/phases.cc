#include "analysis/phases.h"

#include <algorithm>
#include <cmath>

namespace dexlab::analysis {
namespace {

using history::Phase;
using history::PhaseKind;

/// One tree's part in a comparison.
struct Side {
  const Phase* phase;  ///< Null where this tree lacks the phase.
  size_t iterations;
  double weight = 1;  ///< The wall time that a nanosecond of this phase takes.

  std::vector<double> total() const {
    std::vector<double> samples = phase != nullptr ? phase->samples : std::vector<double>();
    samples.resize(iterations);
    return samples;
  }

  /// The share of a child's time that this phase waits for.
  double share_of(const Phase& child) const {
    if (child.kind != PhaseKind::kMerge) return 1;
    if (child.threads > 0) {
      return 1.0 / (child.tasks > 0 ? std::min(child.threads, child.tasks) : child.threads);
    }
    const double work = mean(child.samples);
    return work > 0 ? std::min(1.0, mean(phase->samples) / work) : 1;
  }

  std::vector<double> own() const {
    std::vector<double> samples = total();
    if (phase == nullptr) return samples;
    for (const Phase& child : phase->children) {
      if (child.kind == PhaseKind::kSlowest) continue;
      const double share = share_of(child);
      for (size_t i = 0; i < std::min(iterations, child.samples.size()); ++i) {
        samples[i] = std::max(0.0, samples[i] - share * child.samples[i]);
      }
    }
    return samples;
  }

  Side child(const Phase& like) const {
    if (phase != nullptr) {
      for (const Phase& candidate : phase->children) {
        if (candidate.title == like.title && candidate.kind == like.kind) {
          // The merged node already counts its slowest task.
          const double share = like.kind == PhaseKind::kSlowest ? 0 : share_of(candidate);
          return {&candidate, iterations, weight * share};
        }
      }
    }
    return {nullptr, iterations, weight};
  }
};

Ratio compare_times(Samples before, Samples after, const std::optional<RunNoise>& noise) {
  if (!noise) return ratio_of(before, after);
  return noise->ratio(noise->widen(trimmed_mean(before)), noise->widen(trimmed_mean(after)));
}

/// `phase` is that of either side.
PhaseComparison compare(const Phase& phase, const Side& before, const Side& after,
                        const std::optional<RunNoise>& noise) {
  PhaseComparison result{phase.title, phase.kind,
                         compare_times(before.total(), after.total(), noise),
                         compare_times(before.own(), after.own(), noise)};
  result.effect = result.own.after * after.weight - result.own.before * before.weight;
  if (after.phase != nullptr) {
    for (const Phase& child : after.phase->children) {
      result.children.push_back(compare(child, before.child(child), after.child(child), noise));
    }
  }
  if (before.phase != nullptr) {
    for (const Phase& child : before.phase->children) {
      const Side now = after.child(child);
      if (now.phase != nullptr) continue;
      result.children.push_back(compare(child, before.child(child), now, noise));
    }
  }
  return result;
}

void flatten(const PhaseComparison& phase, std::vector<std::string>& path,
             std::vector<MovedPhase>& phases) {
  phases.push_back({path.empty() ? std::vector{phase.title} : path, !phase.children.empty(),
                    phase.own, phase.effect});
  for (const PhaseComparison& child : phase.children) {
    if (child.kind == PhaseKind::kSlowest) continue;
    path.push_back(child.title);
    flatten(child, path, phases);
    path.pop_back();
  }
}

}  // namespace

PhaseComparison compare_phases(const Phase& before, const Phase& after,
                               const std::optional<RunNoise>& noise) {
  return compare(after, {&before, std::max<size_t>(before.samples.size(), 1)},
                 {&after, std::max<size_t>(after.samples.size(), 1)}, noise);
}

std::vector<MovedPhase> rank_phases(const PhaseComparison& root) {
  std::vector<MovedPhase> phases;
  std::vector<std::string> path;
  flatten(root, path, phases);

  std::vector<double> p_values;
  p_values.reserve(phases.size());
  for (const MovedPhase& phase : phases) p_values.push_back(phase.own.p_value);
  p_values = holm_adjusted(p_values);
  for (size_t i = 0; i < phases.size(); ++i) phases[i].significant = p_values[i] < 1 - kConfidence;

  const double least = std::max(root.total.before, root.total.after) / 1000;
  std::erase_if(phases, [&](const MovedPhase& phase) { return std::abs(phase.effect) <= least; });
  std::ranges::stable_sort(phases, {}, [](auto& phase) { return -std::abs(phase.effect); });
  return phases;
}

}  // namespace dexlab::analysis
