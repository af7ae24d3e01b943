// Tells the files of an exported site from the others in its folder, which are the user's.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace dexlab::server {

/// Throws if a file that no export wrote is at the path of an asset, the index or a data file.
void require_room_for_site(const std::filesystem::path& folder);

/// Removes the data files of earlier exports that are not among `data`.
void remove_stale_data(const std::filesystem::path& folder, std::span<const std::string> data);

}  // namespace dexlab::server
