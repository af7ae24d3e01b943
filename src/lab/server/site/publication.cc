#include "lab/server/site/publication.h"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <algorithm>

#include "support/hash.h"

namespace dexlab::server {
namespace {

constexpr size_t kNone = std::string_view::npos;

/// Four digits keep two names apart, and are too few to give the text back.
std::string tag_of(std::string_view text) { return fmt::format("{:04x}", hash_text(text) >> 48); }

/// Only these count, since a benchmark may well be called "GET /api/users".
bool is_local_path(std::string_view text) {
  constexpr auto kRoots = std::to_array<std::string_view>(
      {"/home/", "/Users/", "/root/", "/tmp/", "/var/", "/private/", "/mnt/", "/media/", "/srv/",
       "/opt/", "/usr/", "/work/", "/workspace/", "/builds/", "/Volumes/", "/scratch/", "/__w/"});
  return std::ranges::any_of(kRoots, [&](std::string_view root) { return text.starts_with(root); });
}

/// "/home/ada/bin/sort -n" becomes "…1f3a/sort -n".
void shorten_paths(std::string& text) {
  constexpr std::string_view kDelimiters = " \t\"'=:;,()[]<>|@";
  for (size_t at = text.find('/'); at != kNone; at = text.find('/', at + 1)) {
    const bool starts_word = at == 0 || kDelimiters.find(text[at - 1]) != kNone;
    if (!starts_word || !is_local_path(std::string_view(text).substr(at))) continue;
    const std::string path = text.substr(at, text.find_first_of(kDelimiters, at) - at);
    // In "/home/ada" even the last part is private.
    const size_t end = std::ranges::count(path, '/') > 2 ? path.rfind('/') : path.size();
    text.replace(at, end, "…" + tag_of(path.substr(0, end)));
  }
}

/// Histories of version 1 end a machine's details with it.
constexpr std::string_view kHostLabel = ", host ";

bool is_named_after_host(const history::Store& store, const history::Timeline& timeline) {
  utsname system{};
  if (uname(&system) == 0 && timeline.machine == system.nodename) return true;
  if (timeline.machine_details.ends_with(std::string(kHostLabel) + timeline.machine)) return true;
  // An import takes the machine from Google Benchmark's host_name. With --machine it has details.
  const history::Run newest = store.run(timeline.slots.at(timeline.newest).runs.back());
  return newest.source == "Google Benchmark's JSON" && newest.machine != "unknown" &&
         newest.machine_details.empty();
}

}  // namespace

void hide_output_and_paths(Json& file) {
  if (file.is_string()) return shorten_paths(file.get_ref<std::string&>());
  // What a commit says of itself is as public as the repository.
  if (!file.is_structured() || file.contains("hash")) return;
  if (file.contains("message")) file["message"] = "";
  for (Json& part : file) hide_output_and_paths(part);
}

void hide_hosts(const history::Store& store, const Catalog& catalog, Json& index) {
  for (size_t i = 0; i < catalog.machines.size(); ++i) {
    const history::Timeline& timeline = catalog.machines[i].timeline;
    Json& machine = index["machines"][i];
    machine["details"] =
        timeline.machine_details.substr(0, timeline.machine_details.find(kHostLabel));
    if (is_named_after_host(store, timeline))
      machine["name"] = "machine-" + tag_of(timeline.machine);
  }
}

}  // namespace dexlab::server
