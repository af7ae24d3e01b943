#include "support/files/paths.h"

#include <algorithm>

#include "support/platform/conventions.h"
#include "support/text.h"

namespace dexlab {
namespace {

size_t start_of_name(std::string_view path) { return path.find_last_of(platform::kFolderEnds) + 1; }

}  // namespace

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, start_of_name(path)));
}

std::string name_of(std::string_view path) { return std::string(path.substr(start_of_name(path))); }

std::string resolve_path(std::string_view folder, std::string_view path) {
  // On Windows a path may also begin with a drive, as in "C:".
  const size_t end = path.find_first_of(platform::kFolderEnds);
  const bool is_absolute = end == 0 || (end == 1 && path[1] == ':');
  if (is_absolute) return std::string(path);
  const bool needs_separator = start_of_name(folder) != folder.size();
  return std::string(folder).append(needs_separator ? "/" : "").append(path);
}

std::string extension_of(std::string_view path) {
  const std::string_view name = path.substr(start_of_name(path));
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string() : lower_case(name.substr(dot));
}

bool has_extension(std::string_view path, std::string_view extension) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {}, lower);
}

}  // namespace dexlab
