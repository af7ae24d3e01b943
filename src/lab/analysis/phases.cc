#include "lab/analysis/phases.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lab/analysis/loop_times.h"

namespace dexlab::analysis {
namespace {

using history::Phase;
using history::PhaseKind;

/// Weights under which the samples sum to their trimmed mean. Trimming each phase on its own would
/// keep other iterations for each, and the parts would not add up to the whole.
std::vector<double> trimming_weights(std::vector<double> samples) {
  samples.resize(std::max<size_t>(samples.size(), 1));
  std::vector<size_t> order(samples.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return samples[i]; });
  const size_t cut = samples.size() / 5;
  const size_t kept = samples.size() - (2 * cut);
  std::vector<double> weights(samples.size());
  for (const size_t i : std::span(order).subspan(cut, kept))
    weights[i] = 1 / static_cast<double>(kept);
  return weights;
}

double sample_of(const Phase& phase, size_t iteration) {
  return iteration < phase.samples.size() ? phase.samples[iteration] : 0;
}

/// One tree's part in a comparison.
class Side {
 public:
  /// `phase` is null where this tree lacks it. `weights` give the wall time that a nanosecond of
  /// the phase takes in each iteration.
  Side(const Phase* phase, std::vector<double> weights)
      : phase_(phase),
        weights_(std::move(weights)),
        total_(weights_.size()),
        waited_(weights_.size()) {
    for (size_t i = 0; phase != nullptr && i < total_.size(); ++i) total_[i] = sample_of(*phase, i);
    for (const Phase& child : children()) {
      const double share = share_of(child);
      for (size_t i = 0; i < waited_.size(); ++i) waited_[i] += share * sample_of(child, i);
    }
  }

  bool has_phase() const { return phase_ != nullptr; }
  std::span<const Phase> children() const {
    return has_phase() ? std::span(phase_->children) : std::span<const Phase>();
  }
  const std::vector<double>& total() const { return total_; }

  std::vector<double> own() const {
    std::vector<double> samples = total_;
    for (size_t i = 0; i < samples.size(); ++i) samples[i] = std::max(0.0, samples[i] - waited_[i]);
    return samples;
  }

  double wall_time_of(Samples samples) const {
    return std::inner_product(samples.begin(), samples.end(), weights_.begin(), 0.0);
  }

  Side child(const Phase& like) const {
    for (const Phase& candidate : children()) {
      if (candidate.title != like.title || candidate.kind != like.kind) continue;
      std::vector<double> weights = weights_;
      const double share = share_of(candidate);
      for (size_t i = 0; i < weights.size(); ++i) {
        // Children can overlap, and then share the time that their parent took.
        weights[i] *= share * (waited_[i] > total_[i] ? total_[i] / waited_[i] : 1);
      }
      return {&candidate, std::move(weights)};
    }
    return {nullptr, weights_};
  }

 private:
  /// The share of a child's time that this phase waits for.
  double share_of(const Phase& child) const {
    if (child.kind == PhaseKind::kPlain) return 1;
    if (child.kind == PhaseKind::kSlowest) return 0;  // The merged node already counts it.
    if (child.threads > 0) {
      return 1.0 / (child.tasks > 0 ? std::min(child.threads, child.tasks) : child.threads);
    }
    const double work = mean(child.samples);
    return work > 0 ? std::min(1.0, mean(phase_->samples) / work) : 1;
  }

  const Phase* phase_;
  std::vector<double> weights_;
  std::vector<double> total_;
  std::vector<double> waited_;  ///< For the children.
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
  result.effect = after.wall_time_of(after.own()) - before.wall_time_of(before.own());
  result.wall_before = before.wall_time_of(before.total());
  result.wall_after = after.wall_time_of(after.total());
  for (const Phase& child : after.children()) {
    result.children.push_back(compare(child, before.child(child), after.child(child), noise));
  }
  for (const Phase& child : before.children()) {
    const Side now = after.child(child);
    if (!now.has_phase())
      result.children.push_back(compare(child, before.child(child), now, noise));
  }
  return result;
}

void flatten(const PhaseComparison& phase, std::vector<std::string>& path,
             std::vector<MovedPhase>& phases) {
  phases.push_back({path.empty() ? std::vector{phase.title} : path, !phase.children.empty(),
                    phase.own, phase.effect, false, path.empty()});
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
  const Phase old_tree = with_true_loop_times(before);
  const Phase new_tree = with_true_loop_times(after);
  return compare(new_tree, {&old_tree, trimming_weights(old_tree.samples)},
                 {&new_tree, trimming_weights(new_tree.samples)}, noise);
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
