#include "lab/analysis/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace dexlab::analysis {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

using StudentsT = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

double square(double value) { return value * value; }

struct Test {
  Interval interval;
  double p_value;
};

/// Student's interval around `estimate`, and the p-value of its being zero.
Test test_against_zero(const Estimate& estimate, double confidence) {
  const double value = estimate.value;
  if (estimate.error == 0) return {{value, value}, value == 0 ? 1.0 : 0.0};
  const StudentsT distribution(estimate.freedom);
  const double margin = estimate.error * quantile(distribution, (1 + confidence) / 2);
  return {{value - margin, value + margin},
          2 * cdf(distribution, -std::abs(value) / estimate.error)};
}

void set_from_logarithm(Ratio& ratio, const Estimate& logarithm, double confidence) {
  const Test test = test_against_zero(logarithm, confidence);
  ratio.interval = {ratio.value * std::exp(test.interval.low - logarithm.value),
                    ratio.value * std::exp(test.interval.high - logarithm.value)};
  ratio.p_value = test.p_value;
}

/// `estimate` with a further, independent source of error.
Estimate with_error(const Estimate& estimate, double error, double freedom) {
  if (estimate.freedom == 0 || freedom == 0) return {.value = estimate.value};
  const double total = std::hypot(estimate.error, error);
  if (total == 0) return {estimate.value, 0, estimate.freedom + freedom};
  // The Welch-Satterthwaite equation.
  return {estimate.value, total,
          1 / (std::pow(estimate.error / total, 4) / estimate.freedom +
               std::pow(error / total, 4) / freedom)};
}

}  // namespace

double percentile(Samples samples, double percent) {
  if (samples.empty()) return kNaN;
  std::vector<double> values(samples.begin(), samples.end());
  const double rank =
      std::clamp(percent, 0.0, 100.0) / 100 * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), below, values.end());
  if (below + 1 == values.end()) return *below;
  return std::lerp(*below, *std::min_element(below + 1, values.end()), rank - std::floor(rank));
}

double median(Samples samples) { return percentile(samples, 50); }

double mean(Samples samples) {
  if (samples.empty()) return kNaN;
  // Summing the distances from one sample makes the mean of equal samples exact.
  double sum = 0;
  for (const double value : samples) sum += value - samples.front();
  return samples.front() + sum / static_cast<double>(samples.size());
}

Estimate Estimate::exact(double value) { return {value, 0, kInfinity}; }

Estimate trimmed_mean(Samples samples) {
  if (samples.size() < 2) return {.value = mean(samples)};
  std::vector<double> values(samples.begin(), samples.end());
  std::ranges::sort(values);
  const size_t cut = values.size() / 5;
  const Samples kept = Samples(values).subspan(cut, values.size() - 2 * cut);

  for (double& value : values) value = std::clamp(value, kept.front(), kept.back());
  const double winsorized_mean = mean(values);
  double squares = 0;
  for (const double value : values) squares += square(value - winsorized_mean);
  const auto count = static_cast<double>(kept.size());
  return {mean(kept), std::sqrt(squares / (count * (count - 1))), count - 1};
}

bool Ratio::reaches(double floor) const {
  // A change of exactly the floor counts, however the division rounds.
  return value != 1 && std::abs(value - 1) >= floor * (1 - 1e-9);
}

Ratio ratio_of(const Estimate& before, const Estimate& after, double confidence) {
  const auto relative = [&](double difference) {
    return difference == 0 ? 1 : 1 + difference / std::abs(before.value);
  };
  const bool positive = before.value > 0 && after.value > 0;
  Ratio ratio{before.value, after.value,
              positive ? after.value / before.value : relative(after.value - before.value)};
  if (before.freedom == 0 || after.freedom == 0) return ratio;

  if (positive) {
    const Estimate logarithm{std::log(ratio.value), after.error / after.value, after.freedom};
    set_from_logarithm(ratio, with_error(logarithm, before.error / before.value, before.freedom),
                       confidence);
  } else {
    const Estimate difference{after.value - before.value, after.error, after.freedom};
    const Test test =
        test_against_zero(with_error(difference, before.error, before.freedom), confidence);
    ratio.interval = {relative(test.interval.low), relative(test.interval.high)};
    ratio.p_value = test.p_value;
  }
  return ratio;
}

Ratio ratio_of(Samples before, Samples after, double confidence) {
  return ratio_of(trimmed_mean(before), trimmed_mean(after), confidence);
}

Ratio paired_ratio_of(Samples before, Samples after, double confidence) {
  const auto positive = [](double value) { return value > 0; };
  if (before.size() != after.size() || before.size() < 2 ||
      !std::ranges::all_of(before, positive) || !std::ranges::all_of(after, positive)) {
    return ratio_of(before, after, confidence);
  }
  std::vector<double> logarithms;
  logarithms.reserve(before.size());
  for (size_t i = 0; i < before.size(); ++i) logarithms.push_back(std::log(after[i] / before[i]));
  const Estimate logarithm = trimmed_mean(logarithms);
  Ratio ratio{trimmed_mean(before).value, trimmed_mean(after).value, std::exp(logarithm.value)};
  set_from_logarithm(ratio, logarithm, confidence);
  return ratio;
}

std::vector<double> holm_adjusted(std::span<const double> p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t index) { return p_values[index]; });

  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  size_t remaining = p_values.size();
  for (const size_t index : order) {
    highest = std::max(highest, p_values[index] * static_cast<double>(remaining--));
    adjusted[index] = std::min(highest, 1.0);
  }
  return adjusted;
}

}  // namespace dexlab::analysis
