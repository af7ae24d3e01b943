// Summaries of samples, and the comparison of two sets of them. All functions are pure.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace dexlab::analysis {

/// Finite values, in any order. A summary of none is NaN.
using Samples = std::span<const double>;

/// Interpolates between the closest ranks: 0 is the minimum and 100 the maximum.
double percentile(Samples samples, double percent);
double median(Samples samples);
double mean(Samples samples);

/// A value with its standard error.
struct Estimate {
  double value = 0;
  double error = 0;
  double freedom = 0;  ///< The degrees of freedom behind `error`; 0 when it is unknown.

  /// A value that has no error, such as a size.
  static Estimate exact(double value);
};

/// The 20% trimmed mean with Yuen's standard error (Biometrika 61, 1974): nearly as precise as the
/// mean, and unmoved by the slow outliers that timings have.
Estimate trimmed_mean(Samples samples);

struct Interval {
  double low = 0;
  double high = 0;

  bool contains(double value) const { return low <= value && value <= high; }
};

inline constexpr double kConfidence = 0.95;

struct Ratio {
  double before = 0;
  double after = 0;
  double value = 1;                  ///< after / before; infinite for a change from zero.
  std::optional<Interval> interval;  ///< Of `value`; absent when either error is unknown.
  double p_value = 1;                ///< Two-sided, against a ratio of 1; 1 without an interval.

  double percent() const { return (value - 1) * 100; }
  bool significant() const { return interval && !interval->contains(1); }
  /// Whether there is a change, up or down, of at least this fraction.
  bool reaches(double floor) const;
};

/// Welch's test and interval, on a logarithmic scale where both values are positive.
Ratio ratio_of(const Estimate& before, const Estimate& after, double confidence = kConfidence);

/// The ratio of the trimmed means. An interval needs two samples a side.
Ratio ratio_of(Samples before, Samples after, double confidence = kConfidence);

/// For interleaved runs, where sample i of both sides was taken at one time: drift that both
/// share cancels. Equals `ratio_of` unless the sides are positive and equally many.
Ratio paired_ratio_of(Samples before, Samples after, double confidence = kConfidence);

/// Holm's adjusted p-values, in the order given. Rejecting those under a level keeps the chance of
/// any false rejection under that level, however the tests depend on each other.
std::vector<double> holm_adjusted(std::span<const double> p_values);

}  // namespace dexlab::analysis
