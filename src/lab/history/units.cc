#include "lab/history/units.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "lab/history/metrics.h"
#include "support/text.h"

namespace dexlab::history {

namespace {

using Scales = std::map<std::string, double, std::less<>>;

std::optional<double> scale_in(const Scales& scales, std::string_view written) {
  std::string word = lower_case(written);
  auto found = scales.find(word);
  if (found == scales.end() && word.size() > 3 && word.ends_with('s')) {
    found = scales.find(word.substr(0, word.size() - 1));
  }
  return found == scales.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> nanoseconds_in(std::string_view word) {
  static const Scales scales = {{"ps", 1e-3},      {"ns", 1},        {"nsec", 1},
                                {"nanosecond", 1}, {"us", 1e3},      {"µs", 1e3},
                                {"μs", 1e3},       {"usec", 1e3},    {"microsecond", 1e3},
                                {"ms", 1e6},       {"msec", 1e6},    {"millisecond", 1e6},
                                {"s", 1e9},        {"sec", 1e9},     {"second", 1e9},
                                {"min", 60e9},     {"minute", 60e9}, {"h", 3600e9},
                                {"hr", 3600e9},    {"hour", 3600e9}, {"day", 86400e9}};
  return scale_in(scales, word);
}

std::optional<double> bytes_in(std::string_view word) {
  static const Scales scales = {
      {"b", 1},         {"byte", 1},           {"kb", 1e3},      {"kilobyte", 1e3},
      {"mb", 1e6},      {"megabyte", 1e6},     {"gb", 1e9},      {"gigabyte", 1e9},
      {"kib", 1 << 10}, {"kibibyte", 1 << 10}, {"mib", 1 << 20}, {"mebibyte", 1 << 20},
      {"gib", 1 << 30}, {"gibibyte", 1 << 30}};
  return scale_in(scales, word);
}

bool is_operation(std::string_view word) {
  static const Scales names = {{"", 1},     {"op", 1},        {"ops", 1}, {"operation", 1},
                               {"iter", 1}, {"iteration", 1}, {"it", 1}};
  return scale_in(names, word).has_value();
}

Unit rate(std::string_view what, double nanoseconds) {
  const std::optional<double> bytes = bytes_in(what);
  std::string name = std::string(what) + "/s";
  if (is_operation(what)) name = unit::kPerSecond;
  if (bytes) name = "bytes/s";
  return {name, bytes.value_or(1) * std::max(1e9 / nanoseconds, 1.0),
          std::max(nanoseconds / 1e9, 1.0), Better::kHigher};
}

}  // namespace

double Unit::convert(double value) const {
  const double converted = value * multiplier / divisor;
  // 1.1 us is 1100 ns, not 1100.0000000000002.
  const double whole = std::round(converted);
  const bool is_scaled = multiplier != divisor;
  return is_scaled && std::abs(converted - whole) <= std::abs(whole) * 4e-16 ? whole : converted;
}

Unit parse_unit(std::string_view written) {
  written = trim(written);
  const size_t slash = written.find('/');
  const std::string_view above = trim(written.substr(0, slash));
  const std::string_view below =
      slash == std::string_view::npos ? "" : trim(written.substr(slash + 1));
  if (is_operation(below)) {
    if (auto scale = nanoseconds_in(above)) return {std::string(unit::kNanoseconds), *scale};
    if (auto scale = bytes_in(above)) return {std::string(unit::kBytes), *scale};
  } else if (auto scale = nanoseconds_in(below); scale && !nanoseconds_in(above)) {
    return rate(above, *scale);
  }
  if (written == "Hz") return rate("", 1e9);
  if (written == "fps" || written == "rps" || written == "qps") {
    return {.name = std::string(written), .better = Better::kHigher};
  }
  return {std::string(written)};
}

Unit unit_for(std::string_view metric_name, std::string_view written) {
  if (!trim(written).empty()) return parse_unit(written);
  using namespace metric;
  auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, metric_name) > 0;
  };
  std::string_view name;
  if (is_among({kWallTime, kCpuTime, kGcYoungTime, kGcOldTime, kClassTimeP50, kClassTimeP90,
                kClassTimeP99, kClassTimeMax})) {
    name = unit::kNanoseconds;
  } else if (is_among({kPeakMemory, kDexSize, kResourceSize, kOatSize, kOutputSize, kAppStored,
                       kAppUncompressed, kAppDownload}) ||
             metric_name.starts_with(kSectionPrefix)) {
    name = unit::kBytes;
  } else if (is_among({kInstructionSize, kComposableSize})) {
    name = unit::kCodeUnits;
  } else if (is_among({kInstructions, kGcYoungCount, kGcOldCount})) {
    name = unit::kCount;
  }
  return {std::string(name)};
}

std::string metric_for(const Unit& unit) {
  if (unit.name == unit::kNanoseconds) return std::string(metric::kWallTime);
  if (unit.name == unit::kBytes) return "size";
  return unit.name.ends_with("/s") ? "throughput" : "value";
}

}  // namespace dexlab::history
