// Taking paths apart and joining them, by their text alone.
#pragma once

#include <string>
#include <string_view>

namespace dexlab {

/// With its final separator; empty for a bare name.
std::string folder_of(std::string_view path);
std::string name_of(std::string_view path);

/// Where `path` leads from `folder`, which may be empty. An absolute path stays as it is.
std::string resolve_path(std::string_view folder, std::string_view path);

/// With its dot, and in lower case. Empty for a name such as "a" or ".a".
std::string extension_of(std::string_view path);
/// `extension` is in lower case, and the path's may be in any.
bool has_extension(std::string_view path, std::string_view extension);

}  // namespace dexlab
