#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::size {

/// How the name of a row begins when no class owns its bytes.
inline constexpr std::string_view kOverheadPrefix = "(shared overhead: ";

/// A named part of the DEX bytes.
struct Row {
  std::string name;
  /// Bytes that only one class uses.
  int64_t exclusive = 0;
  /// A share of the bytes that several classes use.
  int64_t shared = 0;

  int64_t bytes() const { return exclusive + shared; }
  void add(const Row& other) {
    exclusive += other.exclusive;
    shared += other.shared;
  }
  void subtract(const Row& other) {
    exclusive -= other.exclusive;
    shared -= other.shared;
  }
  bool operator==(const Row&) const = default;
};

/// Sorts by name, and makes one row of those with the same name.
void join_by_name(std::vector<Row>& rows);

}  // namespace dexlab::size
