#include "compiler/desugar/core_library/runtime_names.h"

#include <fmt/core.h>

#include <cstring>

namespace dexlab::desugar {
namespace {

using desugared_library::Renaming;
using dex::TypeId;

/// No class file can have a dot in a name.
constexpr std::string_view kPlatformMark = "L.platform/";

/// That of "java/util/".
constexpr size_t kHeadSize = 10;

/// In a constant pool, a name ends at the next entry's tag.
constexpr std::array<bool, 256> kEndsName = [] {
  std::array<bool, 256> table{};
  for (size_t c = 0; c < table.size(); ++c) table[c] = c == '<' || c == ';' || c < ' ';
  return table;
}();

PrefixTable table_of(std::span<const Renaming> renamings) {
  std::vector<PrefixTable::Entry> entries;
  entries.reserve(renamings.size());
  for (const Renaming& renaming : renamings) entries.push_back({renaming.from, renaming.to});
  return PrefixTable(std::move(entries));
}

PrefixTable table_of(std::span<const std::string> prefixes) {
  std::vector<PrefixTable::Entry> entries;
  entries.reserve(prefixes.size());
  for (const std::string& prefix : prefixes) entries.push_back({prefix});
  return PrefixTable(std::move(entries));
}

std::string applied(const PrefixTable::Entry& renaming, std::string_view descriptor) {
  return std::string(renaming.value).append(descriptor.substr(renaming.prefix.size()));
}

std::string_view first_package(std::string_view descriptor) {
  const size_t slash = descriptor.find('/');
  return descriptor.substr(0, slash == std::string_view::npos ? 1 : slash + 1);
}

/// The leading brackets of an array's descriptor.
std::string_view dimensions_of(std::string_view descriptor) {
  return descriptor.substr(0, descriptor.find_first_not_of('['));
}

}  // namespace

RuntimeNames::RuntimeNames(const desugared_library::Configuration& configuration,
                           dex::Symbols& symbols)
    : symbols_(symbols),
      runtime_prefix_(configuration.runtime_prefix),
      renamings_(table_of(configuration.renamings)),
      unrenamed_(table_of(configuration.unrenamed)),
      maintained_(table_of(configuration.maintained)),
      derived_(table_of(configuration.derived_renamings)),
      probe_(kHeadSize - 2) {
  for (const Renaming& renaming : configuration.renamings) {
    std::string_view name = std::string_view(renaming.from).substr(1);
    if (name.ends_with(';')) name.remove_suffix(1);
    const std::string_view text = name.substr(0, kHeadSize);
    auto head = std::ranges::find(heads_, text, &Head::text);
    if (head == heads_.end()) head = heads_.insert(head, {text});
    if (name.size() > kHeadSize) {
      head->next.set(static_cast<unsigned char>(name[kHeadSize]));
    } else {
      head->next.set();
    }
    if (initials_.find(name[0]) == std::string::npos) initials_ += name[0];
    probe_ = std::min(probe_, text.size() - 1);
  }
  for (const Head& head : heads_) probed_[static_cast<unsigned char>(head.text[probe_])] = true;
}

bool RuntimeNames::has_head(std::string_view internal_name) const {
  const auto at = [&](size_t index) {
    return static_cast<unsigned char>(index < internal_name.size() ? internal_name[index] : 0);
  };
  if (!probed_[at(probe_)]) return false;
  const unsigned char next = at(kHeadSize);
  return std::ranges::any_of(heads_, [&](const Head& head) {
    return head.next[next] && internal_name.starts_with(head.text);
  });
}

const PrefixTable::Entry* RuntimeNames::renaming_of(std::string_view descriptor) const {
  if (!has_head(descriptor.substr(1))) return nullptr;
  const PrefixTable::Entry* renaming = renamings_.find(descriptor);
  return renaming != nullptr && unrenamed_.find(descriptor) == nullptr ? renaming : nullptr;
}

std::string RuntimeNames::new_name(std::string_view descriptor) const {
  if (descriptor.starts_with(kPlatformMark)) {
    return std::string("L").append(descriptor.substr(kPlatformMark.size()));
  }
  const PrefixTable::Entry* renaming = renaming_of(descriptor);
  return renaming == nullptr ? std::string() : applied(*renaming, descriptor);
}

RuntimeNames::Fate RuntimeNames::find_fate(TypeId type) const {
  const std::string_view dimensions = dimensions_of(symbols_[type]);
  const std::string_view element = symbols_[type].substr(dimensions.size());
  std::string name = new_name(element);
  if (name.empty() || name == element) return kKept;
  final_names_.put(type, symbols_.type(name.insert(0, dimensions)));
  return element.starts_with(kPlatformMark) ? kStandsIn : kRenamed;
}

RuntimeNames::Fate RuntimeNames::find_fate(dex::ProtoId proto) const {
  Fate fate = fate_of(symbols_[proto].return_type);
  for (const TypeId type : symbols_.parameters(proto)) fate = std::max(fate, fate_of(type));
  return fate;
}

bool RuntimeNames::is_any_named_in(std::string_view text) const {
  if (text.size() <= probe_) return false;
  const char* const last = text.end() - probe_;
  for (const char initial : initials_) {
    for (const char* at = text.data();
         (at = static_cast<const char*>(std::memchr(at, initial, last - at))) != nullptr; ++at) {
      if (!probed_[static_cast<unsigned char>(at[probe_])] || !has_head({at, text.end()})) continue;
      const char* end = std::find_if(at, text.end(), [](unsigned char c) { return kEndsName[c]; });
      if (renamings_.find_by_name({at, end}) != nullptr) return true;
    }
  }
  return false;
}

bool RuntimeNames::supplies(std::string_view descriptor) const {
  return renaming_of(descriptor) != nullptr || maintained_.find(descriptor) != nullptr;
}

TypeId RuntimeNames::platform_type(TypeId renamed) const {
  const std::string_view dimensions = dimensions_of(symbols_[renamed]);
  return symbols_.type(fmt::format("{}{}{}", dimensions, kPlatformMark,
                                   symbols_[renamed].substr(dimensions.size() + 1)));
}

TypeId RuntimeNames::derived(TypeId type, std::string_view suffix) const {
  const std::string_view descriptor = symbols_[type];
  const PrefixTable::Entry* renaming = renaming_of(descriptor);
  if (renaming == nullptr) renaming = derived_.find(descriptor);
  const PrefixTable::Entry usual{first_package(descriptor), runtime_prefix_};
  std::string name = applied(renaming != nullptr ? *renaming : usual, descriptor);
  return symbols_.type(name.insert(name.size() - 1, suffix));
}

}  // namespace dexlab::desugar
