#include "formats/keep_rules/filters.h"

#include <algorithm>
#include <optional>
#include <span>

namespace dexlab::keep_rules {
namespace {

/// `*` and `?` stay within one folder, and `**` does not.
bool matches_path(std::string_view pattern, std::string_view path) {
  // Whether the pattern so far can end before each byte of the path.
  std::vector<char> ends(path.size() + 1);
  ends[0] = 1;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const char letter = pattern[i];
    if (letter == '*') {
      const bool crosses_folders = pattern.substr(i).starts_with("**");
      if (crosses_folders) ++i;
      for (size_t at = 0; at < path.size(); ++at) {
        if (ends[at] != 0 && (crosses_folders || path[at] != '/')) ends[at + 1] = 1;
      }
      continue;
    }
    bool is_alive = false;
    for (size_t at = path.size(); at-- > 0;) {
      const bool fits = ends[at] != 0 && (letter == '?' ? path[at] != '/' : path[at] == letter);
      ends[at + 1] = fits ? 1 : 0;
      is_alive |= fits;
    }
    if (!is_alive) return false;
    ends[0] = 0;
  }
  return ends.back() != 0;
}

/// What the first pattern that matches says, if there is one.
std::optional<bool> verdict(std::span<const std::string> list, std::string_view path) {
  for (const std::string_view pattern : list) {
    const bool is_negated = pattern.starts_with('!');
    if (matches_path(pattern.substr(is_negated ? 1 : 0), path)) return !is_negated;
  }
  return std::nullopt;
}

size_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

}  // namespace

void ClassFilter::add(PatternList list) {
  const auto index = [&](std::string_view prefix) {
    by_prefix_.emplace(hash_of(prefix), lists_.size());
    const auto place = std::ranges::lower_bound(prefix_lengths_, prefix.size());
    if (place == prefix_lengths_.end() || *place != prefix.size()) {
      prefix_lengths_.insert(place, prefix.size());
    }
  };
  if (list.patterns.empty()) return;
  if (list.patterns.back().is_negated) index("");
  for (const Pattern& pattern : list.patterns) {
    if (!pattern.is_negated) index(pattern.prefix());
  }
  lists_.push_back(std::move(list));
}

bool ClassFilter::matches(std::string_view name) const {
  for (const size_t length : prefix_lengths_) {
    if (length > name.size()) break;
    const auto [first, last] = by_prefix_.equal_range(hash_of(name.substr(0, length)));
    const auto takes = [&](const auto& entry) { return lists_[entry.second].matches(name); };
    if (std::any_of(first, last, takes)) return true;
  }
  return false;
}

bool PathFilter::matches(std::string_view path) const {
  return std::ranges::any_of(
      lists_, [&](const auto& list) { return list.empty() || verdict(list, path) == true; });
}

void AttributeFilter::add(std::string pattern) {
  // Hundreds of libraries ask for the same few attributes.
  const auto earliest = std::span(patterns_).first(std::min<size_t>(patterns_.size(), 64));
  if (std::ranges::find(earliest, pattern) == earliest.end())
    patterns_.push_back(std::move(pattern));
}

bool AttributeFilter::matches(std::string_view attribute) const {
  const bool must_be_named = attribute.starts_with("RuntimeInvisible");
  for (const std::string& pattern : patterns_) {
    if (must_be_named && pattern.find('*') != std::string::npos) continue;
    if (const auto is_kept = verdict({&pattern, 1}, attribute)) return *is_kept;
  }
  return false;
}

bool FilteredPath::matches(std::string_view entry) const {
  return filter.empty() || verdict(filter, entry).value_or(filter.back().starts_with('!'));
}

}  // namespace dexlab::keep_rules
