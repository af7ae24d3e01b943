// The files of the dashboard, by their paths. The server makes each on request, and a static site
// is all of them written to disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/server/catalog.h"

namespace dexlab::server {

/// It names every other file's ids, so a site writes it last.
inline constexpr std::string_view kIndexPath = "data/index.json";

struct File {
  std::string_view content_type;
  std::string content;
};

/// The page itself, its script or its style: the files that need no history.
std::optional<File> read_asset(std::string_view path);

std::vector<std::string_view> asset_paths();

/// The index lists this for each asset, so that a later export knows them as its own.
std::string digest_of(std::string_view content);

/// What kIndexPath holds while the history is missing or has no runs. It says where to store some.
File empty_index(const std::filesystem::path& history);

/// Paths have no leading slash.
std::optional<File> read_path(const history::Store& store, const Catalog& catalog,
                              std::string_view path);

}  // namespace dexlab::server
