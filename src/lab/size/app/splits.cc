#include "lab/size/app/splits.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>
#include <tuple>

#include "formats/android/configuration.h"
#include "formats/android/manifest.h"
#include "support/split.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string::npos;
/// The first API level that installs splits.
constexpr int kSplitsApi = 21;
/// In order of preference.
constexpr auto kTextureFormats = std::to_array<std::string_view>(
    {"astc", "etc2", "etc1_rgb8", "s3tc", "dxt1", "pvrtc", "atc", "latc", "3dc", "paletted"});

struct Apk {
  size_t index = 0;
  std::string name;
  std::string package;
  std::string split;
  int min_api = 0;
  std::set<std::string_view> abis;
};

std::optional<Apk> describe(const Candidate& candidate, size_t index) {
  const ZipReader& archive = *candidate.archive;
  const ZipEntry* entry = archive.find("AndroidManifest.xml");
  if (entry == nullptr || archive.find("classes.jar") != nullptr) return std::nullopt;
  android::Manifest manifest;
  try {
    Arena arena;
    manifest = android::read_manifest(archive.read(*entry, arena), archive.origin());
  } catch (const Error&) {
    return std::nullopt;  // It counts, and the app's profile warns of its manifest.
  }
  Apk apk{index, candidate.name, manifest.package, manifest.split};
  const std::string_view api = manifest.min_sdk;
  std::from_chars(api.begin(), api.end(), apk.min_api);
  for (const ZipEntry& file : archive.entries()) {
    if (!file.name.starts_with("lib/")) continue;
    const std::string_view abi = abi_named(file.name.substr(4, file.name.find('/', 4) - 4));
    if (!abi.empty()) apk.abis.insert(abi);
  }
  return apk;
}

/// A split's place among its alternatives.
struct Role {
  /// The same for the APKs of which a device takes one.
  std::string slot;
  int rank = 0;
  bool is_wanted = true;
};

Role role_of(const std::string& split, const Device& device) {
  constexpr std::string_view kConfig = "config.";
  const size_t at = split.rfind(kConfig);
  if (at == kNone || (at != 0 && split[at - 1] != '.')) return {split};
  const std::string module = split.substr(0, at);
  const std::string value = split.substr(at + kConfig.size());
  if (const std::string_view abi = abi_named(value); !abi.empty()) {
    return {module + "(abi)", device.rank_abi(abi)};
  }
  if (const std::optional<int> density = android::density_named(value)) {
    return {module + "(density)", device.rank_density(*density)};
  }
  if (const auto* format = std::ranges::find(kTextureFormats, value);
      format != kTextureFormats.end()) {
    return {module + "(texture)", static_cast<int>(format - kTextureFormats.begin())};
  }
  if (value.starts_with("tier_")) return {module + "(tier)", value == "tier_0" ? 0 : 1};
  return {split, 0, value.size() > 3 || device.speaks(value)};
}

/// That of a whole APK which is named like "standalone-x86_hdpi.apk" or "app-hdpi-release.apk".
int density_rank_of(std::string name, const Device& device) {
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == '.'; }, '-');
  for (const std::string& word : split(name.substr(name.rfind('/') + 1), '-')) {
    if (const auto density = android::density_named(word)) return device.rank_density(*density);
  }
  return INT32_MAX;
}

bool lies_in(const Apk& apk, std::string_view folder) {
  return ("/" + apk.name).find(fmt::format("/{}/", folder)) != kNone;
}

/// Lower is better. bundletool names a split's later variants, which are for newer devices, _2, _3.
auto fit_of(const Apk& apk, const Role& role, const Device& device) {
  const bool is_too_new = device.api != 0 && apk.min_api > device.api;
  const bool takes_splits = device.api == 0 || device.api >= kSplitsApi;
  int abi = apk.abis.empty() ? 0 : INT32_MAX;
  for (const std::string_view one : apk.abis) abi = std::min(abi, device.rank_abi(one));
  return std::tuple(lies_in(apk, "instant") || lies_in(apk, "system"), role.rank, is_too_new,
                    lies_in(apk, "standalones") == takes_splits, abi, -apk.min_api, apk.abis.size(),
                    density_rank_of(apk.name, device), -std::ssize(apk.name),
                    -static_cast<int64_t>(apk.index));
}

/// Whole APKs of one app, such as a debug and a release build, are no alternatives unless they are
/// for different processors or screens.
bool is_set(const std::vector<Apk>& apks, const Device& device) {
  return std::ranges::any_of(apks, [&](const Apk& apk) {
    return !apk.split.empty() || apk.abis != apks[0].abis ||
           density_rank_of(apk.name, device) != density_rank_of(apks[0].name, device);
  });
}

void choose_of_app(const std::vector<Apk>& apks, const Device& device, std::vector<bool>& counts) {
  std::map<std::string, const Apk*> best;
  for (const Apk& apk : apks) {
    counts[apk.index] = false;
    const Role role = role_of(apk.split, device);
    if (!role.is_wanted) continue;
    const Apk*& rival = best[role.slot];
    if (rival == nullptr ||
        fit_of(apk, role, device) < fit_of(*rival, role_of(rival->split, device), device)) {
      rival = &apk;
    }
  }
  const auto base = best.find("");
  const bool stands_alone = base != best.end() && lies_in(*base->second, "standalones");
  for (const auto& [slot, apk] : best) counts[apk->index] = !stands_alone || slot.empty();
}

}  // namespace

std::vector<bool> choose_splits(std::span<const Candidate> candidates, const Device& device) {
  std::vector<bool> counts(candidates.size(), true);
  if (candidates.size() < 2 || device.is_every_device) return counts;
  std::map<std::string, std::vector<Apk>> apps;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (std::optional<Apk> apk = describe(candidates[i], i)) apps[apk->package].push_back(*apk);
  }
  for (const auto& [package, apks] : apps) {
    if (is_set(apks, device)) choose_of_app(apks, device, counts);
  }
  return counts;
}

}  // namespace dexlab::size
