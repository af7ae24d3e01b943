// Names for results that share a benchmark but differ in how they were run. Their samples must
// never be pooled, so what they differ in joins the name: "sort (size=10, threads=4)".
#pragma once

#include <span>
#include <string>
#include <vector>

namespace dexlab::history {

struct Trait {
  std::string key;
  std::string value;

  auto operator<=>(const Trait&) const = default;
};

struct Variant {
  std::string benchmark;
  /// Always part of the name, so that results from separate files stay apart too.
  std::vector<Trait> parameters;
  /// Part of the name only where they tell variants of one list apart.
  std::vector<Trait> circumstances;
};

std::string name_with(const std::string& benchmark, std::span<const Trait> traits);

/// One name for each variant. Only variants that are equal in everything get the same.
std::vector<std::string> names_of(std::span<const Variant> variants);

/// For a harness that may already have put the values of its parameters into the name.
Variant variant_with_parameters(const std::string& benchmark, std::vector<Trait> parameters);

/// The name of a benchmark's `number`th namesake, counting from 1: "sort", "sort #2".
std::string numbered(const std::string& benchmark, size_t number);

}  // namespace dexlab::history
