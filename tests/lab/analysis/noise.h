// Seeded noise that is the same with every standard library.
#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

namespace dexlab::analysis {

class Noise {
 public:
  explicit Noise(unsigned seed) : engine_(seed) {}

  double uniform() { return (static_cast<double>(engine_()) + 0.5) / 0x1p32; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  /// Log-normal values around `level`, with a relative deviation.
  std::vector<double> around(double level, double deviation, size_t count) {
    std::vector<double> values(count);
    for (double& value : values) value = level * std::exp(deviation * normal());
    return values;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace dexlab::analysis
