#include "compiler/shrink/rules/name_index.h"

#include <algorithm>
#include <numeric>

namespace dexlab::shrink {
namespace {

constexpr unsigned kTrigramBits = 16;
/// Trying this many names is as quick as choosing among them.
constexpr size_t kFewNames = 4;
/// Indexing the trigrams costs about as much as trying each name this often.
constexpr size_t kCostOfTrigrams = 4;

template <typename Visit>
void for_each_trigram(std::string_view text, const Visit& visit) {
  uint32_t window = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    window = (window << 8 | static_cast<unsigned char>(text[i])) & 0xffffff;
    if (i >= 2) visit(window * 0x9e3779b1u >> (32 - kTrigramBits));
  }
}

}  // namespace

NameIndex::NameIndex(std::vector<std::string> names)
    : names_(std::move(names)), sorted_(names_.size()) {
  std::iota(sorted_.begin(), sorted_.end(), 0);
  std::ranges::sort(sorted_, [&](uint32_t a, uint32_t b) { return names_[a] < names_[b]; });
}

void NameIndex::index_trigrams() {
  const auto for_each_holding = [&](const auto& visit) {
    std::vector<uint32_t> last_holder(1 << kTrigramBits, UINT32_MAX);
    for (uint32_t position = 0; position < names_.size(); ++position) {
      for_each_trigram(names_[position], [&](uint32_t hash) {
        if (last_holder[hash] != position) visit(hash, position);
        last_holder[hash] = position;
      });
    }
  };
  trigram_starts_.resize((1 << kTrigramBits) + 1);
  for_each_holding([&](uint32_t hash, uint32_t) { ++trigram_starts_[hash]; });
  std::partial_sum(trigram_starts_.begin(), trigram_starts_.end(), trigram_starts_.begin());
  holders_.resize(trigram_starts_.back());
  for_each_holding(
      [&](uint32_t hash, uint32_t position) { holders_[--trigram_starts_[hash]] = position; });
}

std::span<const uint32_t> NameIndex::candidates(const keep_rules::Pattern& pattern) {
  const std::string_view prefix = pattern.prefix();
  const size_t compared = pattern.is_exact ? std::string_view::npos : prefix.size();
  std::span<const uint32_t> best = std::ranges::equal_range(
      sorted_, prefix, {},
      [&](uint32_t position) { return std::string_view(names_[position]).substr(0, compared); });
  if (best.size() <= kFewNames) return best;

  const std::vector<std::string_view> literals = pattern.literals();
  for (const std::string_view literal : std::span(literals).subspan(1)) {
    if (literal.size() < 3) continue;
    if (trigram_starts_.empty()) {
      unnarrowed_ += best.size();
      if (unnarrowed_ < kCostOfTrigrams * names_.size()) break;
      index_trigrams();
    }
    for_each_trigram(literal, [&](uint32_t hash) {
      const uint32_t start = trigram_starts_[hash];
      const uint32_t size = trigram_starts_[hash + 1] - start;
      if (size < best.size()) best = std::span(holders_).subspan(start, size);
    });
  }
  return best;
}

}  // namespace dexlab::shrink
