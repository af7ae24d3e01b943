#include "lab/common/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace dexlab {

namespace {

/// Levenshtein's, ignoring case.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[j - 1]));
      const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view word, const std::vector<std::string>& choices) {
  if (choices.empty()) return "there are none";
  const std::string& nearest = *std::ranges::min_element(
      choices, {}, [&](const std::string& choice) { return edit_distance(word, choice); });
  if (edit_distance(word, nearest) <= std::max<size_t>(2, word.size() / 3)) {
    return fmt::format("did you mean '{}'?", nearest);
  }
  std::string text = fmt::format("the choices are {}", nearest);
  for (const std::string& choice : choices) {
    if (choice != nearest) text += ", " + choice;
  }
  return text;
}

}  // namespace dexlab
