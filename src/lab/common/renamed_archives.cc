#include "lab/common/renamed_archives.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <vector>

namespace dexlab {
namespace {

using Archives = std::map<std::string, EntryBytes>;

/// Such as "app.apk!", or "".
std::string prefix_of(const std::string& name) {
  const size_t bang = name.find('!');
  if (bang == std::string::npos) return "";
  const std::string prefix = name.substr(0, bang + 1);
  const bool is_archive = std::ranges::any_of(
      std::array{"*.apk!", "*.aa[br]!", "*.jar!", "*.zip!"},
      [&](const char* pattern) { return fnmatch(pattern, prefix.c_str(), FNM_CASEFOLD) == 0; });
  return is_archive ? prefix : "";
}

Archives archives_of(const EntryBytes& entries) {
  Archives archives;
  for (const auto& [name, bytes] : entries) {
    const std::string prefix = prefix_of(name);
    archives[prefix][name.substr(prefix.size())] = bytes;
  }
  // Beside archives with names, what has none is loose files.
  if (archives.size() > 1) archives.erase("");
  return archives;
}

std::string without_numbers(std::string name) {
  std::erase_if(name, [](char c) { return c == '.' || (c >= '0' && c <= '9'); });
  return name;
}

/// The fraction of the old archive's bytes that are in entries of the same name and size.
double likeness(const EntryBytes& before, const EntryBytes& after) {
  int64_t total = 0;
  int64_t same = 0;
  for (const auto& [name, bytes] : before) {
    total += bytes;
    const auto found = after.find(name);
    if (!name.empty() && found != after.end() && found->second == bytes) same += bytes;
  }
  return total == 0 ? 0 : static_cast<double>(same) / static_cast<double>(total);
}

}  // namespace

ArchiveRenames::ArchiveRenames(const EntryBytes& before, const EntryBytes& after) {
  struct Pair {
    double score;
    const std::string* old_prefix;
    const std::string* new_prefix;
  };
  constexpr double kLeastScore = 0.5;
  const Archives old_archives = archives_of(before);
  const Archives new_archives = archives_of(after);
  std::vector<Pair> pairs;
  for (const auto& [old_prefix, old_entries] : old_archives) {
    if (new_archives.contains(old_prefix)) continue;
    for (const auto& [new_prefix, new_entries] : new_archives) {
      if (old_archives.contains(new_prefix)) continue;
      const bool is_named_alike = without_numbers(old_prefix) == without_numbers(new_prefix);
      const double score = likeness(old_entries, new_entries) + (is_named_alike ? 1 : 0);
      if (score > kLeastScore) pairs.push_back({score, &old_prefix, &new_prefix});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &Pair::score);
  std::set<const std::string*> taken;
  for (const Pair& pair : pairs) {
    if (new_prefixes_.contains(*pair.old_prefix) || !taken.insert(pair.new_prefix).second) continue;
    new_prefixes_[*pair.old_prefix] = *pair.new_prefix;
  }
}

std::string ArchiveRenames::new_name(const std::string& old_name) const {
  const auto found = new_prefixes_.find(prefix_of(old_name));
  if (found == new_prefixes_.end()) return old_name;
  return found->second + old_name.substr(found->first.size());
}

}  // namespace dexlab
