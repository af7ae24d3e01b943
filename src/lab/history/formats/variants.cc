#include "lab/history/formats/variants.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace dexlab::history {

namespace {

bool holds_word(std::string_view text, std::string_view word) {
  const auto is_boundary = [&](size_t at) {
    return at >= text.size() || std::isalnum(static_cast<unsigned char>(text[at])) == 0;
  };
  // Digits count beside letters too, as in "-j4".
  const auto is_digit = [&](size_t at) {
    return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
  };
  const auto splits = [&](size_t outside, size_t inside) {
    return is_boundary(outside) || is_boundary(inside) || is_digit(outside) != is_digit(inside);
  };
  if (word.empty()) return true;
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || splits(at - 1, at)) && splits(end, end - 1)) return true;
  }
  return false;
}

}  // namespace

std::string name_with(const std::string& benchmark, std::span<const Trait> traits) {
  std::string list;
  for (const auto& [key, value] : traits) {
    list += fmt::format("{}{}={}", list.empty() ? "" : ", ", key, value);
  }
  return list.empty() || benchmark.empty() ? benchmark : fmt::format("{} ({})", benchmark, list);
}

std::vector<std::string> names_of(std::span<const Variant> variants) {
  struct Namesakes {
    size_t count = 0;
    std::map<Trait, size_t> with_trait;
  };
  std::map<std::string, Namesakes> by_name;
  std::vector<std::string> names;
  for (const Variant& variant : variants) {
    Namesakes& all = by_name[names.emplace_back(name_with(variant.benchmark, variant.parameters))];
    ++all.count;
    for (const Trait& trait : variant.circumstances) ++all.with_trait[trait];
  }
  for (size_t i = 0; i < variants.size(); ++i) {
    Namesakes& all = by_name[names[i]];
    std::vector<Trait> traits = variants[i].parameters;
    for (const Trait& trait : variants[i].circumstances) {
      if (!trait.value.empty() && all.with_trait[trait] < all.count) traits.push_back(trait);
    }
    names[i] = name_with(variants[i].benchmark, traits);
  }
  return names;
}

Variant variant_with_parameters(const std::string& benchmark, std::vector<Trait> parameters) {
  Variant variant{benchmark};
  for (Trait& trait : parameters) {
    (holds_word(benchmark, trait.value) ? variant.circumstances : variant.parameters)
        .push_back(std::move(trait));
  }
  return variant;
}

std::string numbered(const std::string& benchmark, size_t number) {
  return number <= 1 ? benchmark : fmt::format("{} #{}", benchmark, number);
}

}  // namespace dexlab::history
