#include "compiler/desugar/core_library/runtime_names.h"

#include <fmt/core.h>

namespace dexlab::desugar {
namespace {

using desugared_library::Renaming;
using dex::TypeId;

/// No class file can have a dot in a name.
constexpr std::string_view kPlatformMark = "L.platform/";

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
      derived_(table_of(configuration.derived_renamings)) {
  for (const Renaming& renaming : configuration.renamings) {
    const std::string_view package = first_package(renaming.from);
    if (std::ranges::count(first_packages_, package) == 0) first_packages_.push_back(package);
  }
}

const PrefixTable::Entry* RuntimeNames::renaming_of(std::string_view descriptor) const {
  const auto is_in = [&](std::string_view package) { return descriptor.starts_with(package); };
  if (std::ranges::none_of(first_packages_, is_in)) return nullptr;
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

TypeId RuntimeNames::final_name(TypeId type) const {
  std::atomic<uint64_t>& slot = recent_[raw(type) % recent_.size()];
  const uint64_t known = slot.load(std::memory_order_acquire);
  if (known >> 32 == raw(type)) return TypeId{static_cast<uint32_t>(known)};

  const std::string_view dimensions = dimensions_of(symbols_[type]);
  std::string name = new_name(symbols_[type].substr(dimensions.size()));
  const TypeId result = name.empty() ? type : symbols_.type(name.insert(0, dimensions));
  slot.store(uint64_t{raw(type)} << 32 | raw(result), std::memory_order_release);
  return result;
}

bool RuntimeNames::is_renamed(TypeId type) const {
  return final_name(type) != type && symbols_[type].find(kPlatformMark) == std::string_view::npos;
}

bool RuntimeNames::mentions_renamed(dex::ProtoId proto) const {
  return is_renamed(symbols_[proto].return_type) ||
         std::ranges::any_of(symbols_.parameters(proto),
                             [&](TypeId type) { return is_renamed(type); });
}

bool RuntimeNames::signature_mentions_renamed(std::string_view signature) const {
  std::string descriptor;
  for (const std::string_view package : first_packages_) {
    for (size_t at = 0; (at = signature.find(package, at)) != std::string_view::npos; ++at) {
      const std::string_view rest = signature.substr(at);
      const auto* end = std::ranges::find_if(rest, [](char c) { return c == '<' || c == ';'; });
      descriptor.assign(rest.begin(), end).push_back(';');
      if (renamings_.find(descriptor) != nullptr) return true;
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
