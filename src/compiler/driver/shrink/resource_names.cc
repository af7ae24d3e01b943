#include "compiler/driver/shrink/resource_names.h"

#include "compiler/shrink/outcome.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"

namespace dexlab::compiler {
namespace {

std::string with_slashes(std::string_view name) {
  std::string internal(name);
  std::ranges::replace(internal, '.', '/');
  return internal;
}

/// Where the identifiers end that begin at `start` and are joined by `separator`.
size_t end_of_name(std::string_view text, size_t start, char separator) {
  const auto is_part = [&](size_t i) { return i < text.size() && is_identifier_part(text[i]); };
  size_t end = start;
  while (is_part(end) || (end != start && is_part(end + 1) && text[end] == separator)) ++end;
  return end;
}

}  // namespace

bool is_identifier_part(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return value >= 0x80 || std::isalnum(value) != 0 || byte == '_' || byte == '$';
}

ResourceNames::ResourceNames(const Compilation& compilation) {
  const dex::Symbols& symbols = compilation.symbols;
  // There is no outcome if there were no classes.
  if (compilation.shrunk == nullptr) return;
  descriptors_.reserve(compilation.class_files.size());
  for (const ClassFile& file : compilation.class_files) {
    descriptors_.try_emplace(dex::internal_name(symbols[file.type]));
  }
  for (const shrink::ClassOrigin& cls : compilation.shrunk->classes) {
    if (cls.is_synthesized) continue;
    descriptors_[dex::internal_name(symbols[cls.original])] = symbols[cls.type];
    const std::string_view before = dex::package_of(symbols[cls.original]);
    const std::string_view after = dex::package_of(symbols[cls.type]);
    // A package that keeps one class keeps its resources, since that class may look for them.
    if (after == before) {
      packages_[before] = after;
    } else {
      packages_.try_emplace(before, after);
    }
  }
}

std::string_view ResourceNames::descriptor_of(std::string_view internal_name) const {
  const auto found = descriptors_.find(dex::utf8_to_mutf8(internal_name));
  return found == descriptors_.end() ? std::string_view() : found->second;
}

std::optional<std::string> ResourceNames::class_named(std::string_view name) const {
  const auto found = descriptors_.find(dex::utf8_to_mutf8(with_slashes(name)));
  if (found == descriptors_.end()) return std::string(name);
  if (found->second.empty()) return std::nullopt;
  return dex::java_name(found->second);
}

std::string ResourceNames::adapt_path(std::string_view path) const {
  const size_t longest = end_of_name(path, 0, '/');
  for (size_t end = longest; end > 0; --end) {
    if (end == path.size()) continue;
    if (path[end] == '/') {
      const auto found = packages_.find(dex::utf8_to_mutf8(path.substr(0, end + 1)));
      if (found == packages_.end()) continue;
      return dex::mutf8_to_utf8(found->second).append(path.substr(end + 1));
    }
    if (end != longest && path[end] != '$' && path[end] != '_') continue;
    const std::string_view descriptor = descriptor_of(path.substr(0, end));
    if (descriptor.empty()) continue;
    return dex::mutf8_to_utf8(dex::internal_name(descriptor)).append(path.substr(end));
  }
  return std::string(path);
}

std::optional<std::string> ResourceNames::adapt_text(std::string_view text) const {
  // In a binary file, a name of another length would move all that follows it.
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  const auto joins = [&](size_t i) {
    return i < text.size() && (text[i] == '.' || text[i] == '-');
  };
  std::string adapted;
  size_t copied = 0;
  for (size_t start = text.starts_with("\xef\xbb\xbf") ? 3 : 0; start < text.size();) {
    const size_t end = end_of_name(text, start, '.');
    if (end != start && !joins(start - 1) && !joins(end)) {
      const std::string name = with_slashes(text.substr(start, end - start));
      if (const std::string_view descriptor = descriptor_of(name); !descriptor.empty()) {
        adapted.append(text.substr(copied, start - copied)).append(dex::java_name(descriptor));
        copied = end;
      }
    }
    start = end + 1;
  }
  if (copied == 0) return std::nullopt;
  return adapted.append(text.substr(copied));
}

}  // namespace dexlab::compiler
