#include "compiler/desugar/core_library/prefix_table.h"

#include <algorithm>

#include "formats/dex/model/descriptors.h"

namespace dexlab::desugar {
namespace {

std::string_view start_of_name(const PrefixTable::Entry& entry) { return entry.prefix.substr(1); }

}  // namespace

PrefixTable::PrefixTable(std::vector<Entry> entries) : classes_(std::move(entries)) {
  const auto is_open = [](const Entry& entry) { return !entry.prefix.ends_with(';'); };
  std::ranges::copy_if(classes_, std::back_inserter(prefixes_), is_open);
  std::erase_if(classes_, is_open);

  class_numbers_.reserve(classes_.size());
  for (uint32_t i = 0; i < classes_.size(); ++i) {
    class_numbers_[dex::internal_name(classes_[i].prefix)] = i;
  }
  std::ranges::stable_sort(prefixes_, {}, &Entry::prefix);
  for (uint32_t i = 1; i < prefixes_.size(); ++i) {
    prefixes_[i].shorter = longest_from(i - 1, start_of_name(prefixes_[i]));
  }
}

const PrefixTable::Entry* PrefixTable::find(std::string_view descriptor) const {
  return descriptor.starts_with('L') ? find_by_name(dex::internal_name(descriptor)) : nullptr;
}

const PrefixTable::Entry* PrefixTable::find_by_name(std::string_view internal_name) const {
  if (!classes_.empty()) {
    const auto found = class_numbers_.find(internal_name);
    if (found != class_numbers_.end()) return &classes_[found->second];
  }
  // Every prefix of the name is also one of the last entry that does not sort after the name.
  const auto after = std::ranges::upper_bound(prefixes_, internal_name, {}, start_of_name);
  if (after == prefixes_.begin()) return nullptr;
  const uint32_t found = longest_from(after - 1 - prefixes_.begin(), internal_name);
  return found == kNone ? nullptr : &prefixes_[found];
}

uint32_t PrefixTable::longest_from(uint32_t index, std::string_view internal_name) const {
  while (index != kNone && !internal_name.starts_with(start_of_name(prefixes_[index]))) {
    index = prefixes_[index].shorter;
  }
  return index;
}

}  // namespace dexlab::desugar
