#include "formats/desugared_library/configuration.h"

#include <algorithm>
#include <array>

#include "formats/archive/zip_reader.h"
#include "formats/desugared_library/rules.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::desugared_library {
namespace {

constexpr size_t kMaxSize = 16 << 20;

constexpr std::string_view kVersionKey = "configuration_format_version";
constexpr std::string_view kHighestApiKey = "api_level_below_or_equal";
constexpr std::string_view kLowestApiKey = "api_level_greater_or_equal";

constexpr auto kCommonKeys = std::to_array<std::string_view>(
    {kVersionKey, "required_compilation_api_level", "synthesized_library_classes_package_prefix",
     "support_all_callbacks_from_library", "common_flags", "program_flags", "library_flags",
     "shrinker_config"});

struct Format {
  int first_version;
  int last_version;
  std::span<const RuleKey> (*rule_keys)();
  /// Their values, joined by colons, are the identifier.
  std::array<std::string_view, 3> identifying_keys;
  bool has_package_map = false;
};

constexpr auto kFormats = std::to_array<Format>({
    {3, 5, legacy_keys, {"group_id", "artifact_id", "version"}},
    {100, 101, human_keys, {"identifier"}},
    {200, 200, machine_keys, {"identifier"}, true},
});

const Format& format_of(const Json& root) {
  const Json& version = root[kVersionKey];
  for (const Format& format : kFormats) {
    if (version.number() >= format.first_version && version.number() <= format.last_version) {
      return format;
    }
  }
  version.refuse(fmt::format("\"{}\" is {}, and the known versions are 3 to 5, 100, 101 and 200",
                             kVersionKey, version.number()));
}

[[noreturn]] void refuse_key(const Json& member) {
  member.refuse(
      fmt::format("the key \"{}\" is not known in this version of the format", member.key()));
}

void check_top_keys(const Json& root, const Format& format) {
  for (const Json& member : root.members()) {
    const std::string_view key = member.key();
    const bool is_known = std::ranges::count(kCommonKeys, key) != 0 ||
                          std::ranges::count(format.identifying_keys, key) != 0 ||
                          (format.has_package_map && key == "package_map");
    if (key.empty() || !is_known) refuse_key(member);
  }
}

std::string identifier_of(const Json& root, const Format& format) {
  std::string identifier;
  for (const std::string_view key : format.identifying_keys) {
    if (key.empty()) break;
    const std::string_view part = root[key].text();
    // It goes into the marker of each DEX file as it is.
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (part.empty() || !std::ranges::all_of(part, is_plain)) {
      root[key].refuse(fmt::format("\"{}\" must be plain ASCII text without quotes", key));
    }
    identifier.append(identifier.empty() ? "" : ":").append(part);
  }
  return identifier;
}

/// Only the keys of a set that does not apply are checked, since most of the file is such sets.
void read_flags(const Json& flags, const Format& format, const Names& names, Configuration* into) {
  const std::span<const RuleKey> keys = format.rule_keys();
  for (const Json& member : flags.members()) {
    if (member.key() == kHighestApiKey || member.key() == kLowestApiKey) continue;
    const auto key = std::ranges::find(keys, member.key(), &RuleKey::name);
    if (key == keys.end()) refuse_key(member);
    const std::span<const Json> items =
        key->kind == Json::Kind::kObject ? member.members() : member.elements();
    if (into == nullptr || key->read == nullptr) continue;
    for (const Json& item : items) key->read(item, names, *into);
  }
}

bool applies(const Json& flags, int min_api) {
  const Json* lowest = flags.find(kLowestApiKey);
  const bool is_high_enough = lowest == nullptr || min_api >= lowest->number();
  return min_api <= flags[kHighestApiKey].number() && is_high_enough;
}

void check_size(uint64_t size, const std::string& origin) {
  if (size > kMaxSize) fail("{}: a configuration may have at most {} MiB", origin, kMaxSize >> 20);
}

std::string configuration_text(Bytes bytes, const std::string& origin) {
  Arena arena;
  if (as_text(bytes).starts_with("PK")) {
    const ZipReader jar(bytes, origin);
    const ZipEntry* entry = jar.find(kEntryInJar);
    if (entry == nullptr) {
      fail("{}: the archive has no {}; the configuration is in desugar_jdk_libs_configuration",
           origin, kEntryInJar);
    }
    check_size(entry->size, origin);
    bytes = jar.read(*entry, arena);
  }
  check_size(bytes.size(), origin);
  return checked_text(std::string(as_text(bytes)), origin);
}

}  // namespace

Configuration read_configuration(Bytes bytes, const std::string& origin, int min_api) {
  const std::string text = configuration_text(bytes, origin);
  const JsonFile file(text, origin);
  const Json& root = file.root();
  const Format& format = format_of(root);
  check_top_keys(root, format);

  Configuration configuration;
  configuration.origin = origin;
  configuration.identifier = identifier_of(root, format);
  configuration.library_api = root["required_compilation_api_level"].number();
  configuration.runtime_prefix =
      Names::prefix(value_of(root["synthesized_library_classes_package_prefix"]));
  if (const Json* callbacks = root.find("support_all_callbacks_from_library")) {
    configuration.has_all_callbacks = callbacks->boolean();
  }

  const Names names(format.has_package_map ? &root["package_map"] : nullptr);
  for (const std::string_view section : {"common_flags", "program_flags", "library_flags"}) {
    for (const Json& flags : root[section].elements()) {
      const bool is_used = applies(flags, min_api) && section != "library_flags";
      read_flags(flags, format, names, is_used ? &configuration : nullptr);
    }
  }
  return configuration;
}

}  // namespace dexlab::desugared_library
