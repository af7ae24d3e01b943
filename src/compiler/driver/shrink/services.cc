#include "compiler/driver/shrink/services.h"

#include <map>
#include <set>

#include "formats/dex/model/mutf8.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

constexpr std::string_view kFolder = "META-INF/services/";

bool is_class_name(std::string_view name) {
  const auto is_allowed = [](char c) { return c == '.' || is_identifier_part(c); };
  return !name.empty() && std::ranges::all_of(name, is_allowed) && !name.starts_with('.') &&
         !name.ends_with('.') && name.find("..") == std::string_view::npos;
}

/// By service, the lines that say something. Some libraries keep other things than classes there.
using Listings = std::map<std::string_view, std::vector<std::string_view>>;

Listings read_listings(Compilation& compilation) {
  Listings listings;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const classfile::DataFile& file : compilation.data_resources->files) {
    if (!is_service_file(file.name)) continue;
    const std::string_view service = file.name.substr(kFolder.size());
    std::vector<std::string_view>& lines = listings[service];
    std::string_view text = as_text(file.load(compilation.arena()));
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    for (std::string_view line : split_lines(text)) {
      line = trim(line.substr(0, line.find('#')));
      if (!line.empty() && seen.emplace(service, line).second) lines.push_back(line);
    }
  }
  return listings;
}

/// kNone if the text names no class.
dex::TypeId type_named(std::string_view name, dex::Symbols& symbols) {
  std::string internal = dex::utf8_to_mutf8(name);
  if (!is_class_name(name) || !dex::is_mutf8(internal)) return dex::TypeId::kNone;
  std::ranges::replace(internal, '.', '/');
  return symbols.class_type(internal);
}

}  // namespace

bool is_service_file(std::string_view name) {
  return name.starts_with(kFolder) && is_class_name(name.substr(kFolder.size()));
}

std::vector<shrink::Service> services_of(Compilation& compilation) {
  std::vector<shrink::Service> services;
  for (const auto& [name, lines] : read_listings(compilation)) {
    shrink::Service service{type_named(name, compilation.symbols)};
    for (const std::string_view line : lines) {
      const dex::TypeId provider = type_named(line, compilation.symbols);
      if (provider != dex::TypeId::kNone) service.providers.push_back(provider);
    }
    if (service.type != dex::TypeId::kNone) services.push_back(std::move(service));
  }
  return services;
}

std::vector<OutputResource> rewritten_services(Compilation& compilation,
                                               const ResourceNames& names) {
  std::vector<OutputResource> files;
  for (const auto& [name, lines] : read_listings(compilation)) {
    const std::optional<std::string> service = names.class_named(name);
    if (!service) continue;
    std::string content;
    for (const std::string_view line : lines) {
      if (const auto provider = names.class_named(line)) content += *provider + "\n";
    }
    if (content.empty()) continue;
    files.push_back({.name = std::string(kFolder) + *service, .content = std::move(content)});
  }
  std::ranges::sort(files, {}, &OutputResource::name);
  return files;
}

}  // namespace dexlab::compiler
