#include "lab/server/site/site_folder.h"

#include <algorithm>
#include <regex>
#include <unordered_set>

#include "lab/server/json.h"
#include "lab/server/routes.h"
#include "lab/server/site/stamps.h"
#include "support/error.h"
#include "support/files/files.h"

namespace dexlab::server {
namespace {

namespace fs = std::filesystem;

/// The index of version 0.1.0 did not yet list the digests of its page, script and style.
constexpr auto kFirstReleaseDigests =
    std::to_array<std::string_view>({"8d2a21974e382a8f", "d70916770443b00e", "349b9b6a5f4f09a8"});

bool is_there(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

std::string content_of(const fs::path& path) {
  return fs::is_regular_file(path) ? read_file(path) : "";
}

std::optional<Json> read_own_index(const fs::path& folder) {
  Json index = Json::parse(content_of(folder / kIndexPath), nullptr, false);
  const bool is_ours =
      index.contains("revision") && index.contains("page_size") && index.contains("machines");
  return is_ours ? std::optional(std::move(index)) : std::nullopt;
}

/// An asset that the user has edited is theirs.
bool is_own_asset(const fs::path& folder, std::string_view path, const std::optional<Json>& index) {
  const std::string digest = digest_of(content_of(folder / path));
  const bool is_listed =
      index && index->contains("assets") &&
      std::count((*index)["assets"].begin(), (*index)["assets"].end(), digest) > 0;
  return is_listed || digest == digest_of(read_asset(path).value().content) ||
         std::ranges::count(kFirstReleaseDigests, digest) > 0;
}

bool is_stamp_list(const fs::path& path) {
  const Json list = Json::parse(content_of(path), nullptr, false);
  return list.is_array() && std::ranges::all_of(list, &Json::is_number_unsigned);
}

bool is_data_path(const std::string& path) {
  static const std::regex pattern(
      R"(data/(classes/\d+|machines/\d+/(overview|changes|commits|(results|steps)/\d+|)"
      R"((main|releases)/\d+/(commits|\d+)))\.json)");
  return std::regex_match(path, pattern);
}

/// Relative to the folder.
std::vector<std::string> data_files_in(const fs::path& folder) {
  std::vector<std::string> paths;
  if (!fs::is_directory(folder / "data")) return paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "data")) {
    std::string path = fs::path("data") / entry.path().lexically_relative(folder / "data");
    if (is_data_path(path)) paths.push_back(std::move(path));
  }
  return paths;
}

[[noreturn]] void refuse(const fs::path& path) {
  fail(
      "{}: dexlab did not write this file, and will not replace it; move it, or export to another "
      "folder",
      path.string());
}

}  // namespace

void require_room_for_site(const fs::path& folder) {
  const std::optional<Json> index = read_own_index(folder);
  if (!index && is_there(folder / kIndexPath)) refuse(folder / kIndexPath);
  bool holds_site = index.has_value();
  for (const std::string_view path : asset_paths()) {
    if (!is_there(folder / path)) continue;
    if (!is_own_asset(folder, path, index)) refuse(folder / path);
    holds_site = true;
  }
  if (is_there(folder / kStampsPath) && !(holds_site && is_stamp_list(folder / kStampsPath))) {
    refuse(folder / kStampsPath);
  }
  if (holds_site) return;
  // Whatever is named like a data file would be replaced, or removed as stale.
  const std::vector<std::string> strangers = data_files_in(folder);
  if (!strangers.empty()) refuse(folder / strangers.front());
}

void remove_stale_data(const fs::path& folder, std::span<const std::string> data) {
  const std::unordered_set<std::string> current(data.begin(), data.end());
  for (const std::string& path : data_files_in(folder)) {
    if (current.contains(path)) continue;
    fs::remove(folder / path);
    fs::path parent = fs::path(path).parent_path();
    for (; fs::is_empty(folder / parent); parent = parent.parent_path())
      fs::remove(folder / parent);
  }
}

}  // namespace dexlab::server
