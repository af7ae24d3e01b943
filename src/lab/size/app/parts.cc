#include "lab/size/app/parts.h"

#include <fnmatch.h>

#include <algorithm>
#include <numeric>

namespace dexlab::size {
namespace {

template <typename Enum>
std::optional<Enum> find_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::optional<Measure> measure_named(std::string_view name) {
  return find_named<Measure>(kMeasureNames, name);
}

std::optional<AppLevel> app_level_named(std::string_view name) {
  return find_named<AppLevel>(kAppLevelNames, name);
}

Sizes sum_of(std::span<const Part> parts) {
  Sizes sum;
  for (const Part& part : parts) sum.add(part.sizes);
  return sum;
}

std::vector<int64_t> apportion(int64_t whole, std::span<const int64_t> weights) {
  __extension__ using Wide = __int128;
  const int64_t total = std::accumulate(weights.begin(), weights.end(), int64_t{0});
  std::vector<int64_t> shares;
  int64_t weight_so_far = 0;
  int64_t given = 0;
  for (const int64_t weight : weights) {
    weight_so_far += weight;
    const auto due = total == 0 ? 0 : static_cast<int64_t>(Wide{whole} * weight_so_far / total);
    shares.push_back(due - given);
    given = due;
  }
  if (!shares.empty()) shares.back() += whole - given;
  return shares;
}

bool covers(const std::string& pattern, const std::string& name, std::string_view separators) {
  const auto is_separator = [&](char c) { return separators.find(c) != std::string_view::npos; };
  if (pattern.empty()) return false;
  if (name.starts_with(pattern)) {
    return name.size() == pattern.size() || is_separator(pattern.back()) ||
           is_separator(name[pattern.size()]);
  }
  if (pattern.find_first_of("*?[") == std::string::npos) return false;
  if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0) return true;
  if (separators.empty()) return false;
  const std::string inside =
      is_separator(pattern.back()) ? pattern + "*" : pattern + "[" + std::string(separators) + "]*";
  return fnmatch(inside.c_str(), name.c_str(), 0) == 0;
}

std::string_view separators_of(AppLevel level) {
  if (level == AppLevel::kDependency) return ".:";
  return level == AppLevel::kOwner || level == AppLevel::kConfiguration ? "" : "/!";
}

}  // namespace dexlab::size
