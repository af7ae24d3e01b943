#include "lab/history/model.h"

#include <algorithm>
#include <array>
#include <span>

#include "support/error.h"

namespace dexlab::history {

namespace {

using Names = std::span<const std::string_view>;

Names names(Line /*tag*/) {
  static constexpr std::array<std::string_view, 3> kNames = {"main", "branch", "try"};
  return kNames;
}

Names names(Better /*tag*/) {
  static constexpr std::array<std::string_view, 2> kNames = {"lower", "higher"};
  return kNames;
}

Names names(PhaseKind /*tag*/) {
  static constexpr std::array<std::string_view, 3> kNames = {"plain", "merge", "slowest"};
  return kNames;
}

Names names(Status /*tag*/) {
  static constexpr std::array<std::string_view, 5> kNames = {"ok", "failed", "timed out",
                                                             "unsupported", "build failed"};
  return kNames;
}

}  // namespace

std::string_view name_of(Line line) { return names(line)[static_cast<size_t>(line)]; }
std::string_view name_of(Better better) { return names(better)[static_cast<size_t>(better)]; }
std::string_view name_of(PhaseKind kind) { return names(kind)[static_cast<size_t>(kind)]; }
std::string_view name_of(Status status) { return names(status)[static_cast<size_t>(status)]; }

template <typename Enum>
Enum from_name(std::string_view name) {
  const Names all = names(Enum{});
  std::string choices;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i] == name) return static_cast<Enum>(i);
    choices += fmt::format("{}{}", i == 0 ? "" : ", ", all[i]);
  }
  fail("'{}' is not one of {}", name, choices);
}

template Line from_name<Line>(std::string_view);
template Better from_name<Better>(std::string_view);
template PhaseKind from_name<PhaseKind>(std::string_view);
template Status from_name<Status>(std::string_view);

const Measurement* Result::find(std::string_view metric) const {
  auto found = std::ranges::find(measurements, metric, &Measurement::metric);
  return found == measurements.end() ? nullptr : &*found;
}

bool Result::is_nondeterministic() const {
  return std::ranges::adjacent_find(output_hashes, std::not_equal_to()) != output_hashes.end();
}

std::string short_hash(std::string_view hash) {
  const bool is_git_hash =
      hash.size() >= 40 && hash.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return std::string(is_git_hash ? hash.substr(0, 10) : hash);
}

}  // namespace dexlab::history
