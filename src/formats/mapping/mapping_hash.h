// The hash that R8 writes into a mapping's header, of all the text after that line.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dexlab {

/// In hexadecimal, for the text that the parts make up.
std::string mapping_hash(std::span<const std::string_view> parts);

/// Whether the text matches its pg_map_hash; nothing if it has none. Line ends may have been
/// changed, and other mappings appended, as builds do with that of the desugared library.
std::optional<bool> matches_own_hash(std::string_view mapping);

}  // namespace dexlab
