#include "lab/size/app/delivery.h"

#include <map>
#include <set>

namespace dexlab::size {
namespace {

using android::ResourceTable;

bool has_density(const android::Configuration& configuration) {
  return configuration.density != 0 && configuration.density < android::kAnyDensity;
}

bool is_in_bundle(const AppFile& file) {
  return file.archive != nullptr && file.archive->layout.is_bundle();
}

/// Returns the paths of the files that the device does not get, and adds the table's own stored
/// bytes for other devices to `undelivered`.
std::set<std::string> limit_table(AppFile& file, const Device& device, int64_t& undelivered) {
  const ResourceTable& table = *file.table;
  const std::vector<bool> delivered = delivered_values(table, device);
  std::array<int64_t, 2> weights{file.sizes.uncompressed, 0};
  for (size_t i = 0; i < delivered.size(); ++i) {
    if (!delivered[i]) weights[1] += table.values[i].bytes;
  }
  weights[0] -= weights[1];
  file.sizes.download = apportion(file.sizes.download, weights)[0];
  undelivered += apportion(file.sizes.stored, weights)[1];
  std::set<std::string> left_out;
  for (const auto& [path, value] : table.files) {
    if (!delivered[value]) left_out.insert(path);
  }
  return left_out;
}

}  // namespace

std::vector<bool> delivered_values(const ResourceTable& table, const Device& device) {
  std::vector<bool> delivered(table.values.size(), true);
  if (device.is_every_device) return delivered;
  const auto configuration_of = [&](size_t value) -> const android::Configuration& {
    return table.configurations[table.values[value].configuration];
  };
  const auto rank_of = [&](size_t value) {
    return device.rank_density(configuration_of(value).density);
  };
  std::map<std::pair<uint32_t, std::string_view>, size_t> best;
  for (size_t i = 0; i < table.values.size(); ++i) {
    if (table.values[i].configuration == ResourceTable::kEveryConfiguration) continue;
    const android::Configuration& configuration = configuration_of(i);
    delivered[i] = configuration.language.empty() || device.speaks(configuration.language);
    if (!delivered[i] || !has_density(configuration)) continue;
    size_t& rival = best.try_emplace({table.values[i].name, configuration.name_without_density}, i)
                        .first->second;
    if (rival != i) delivered[rank_of(i) < rank_of(rival) ? std::exchange(rival, i) : i] = false;
  }
  return delivered;
}

int64_t limit_downloads(std::vector<AppFile>& files, const Device& device) {
  int64_t undelivered = 0;
  std::map<size_t, std::string_view> best_abis;
  std::map<size_t, std::set<std::string>> left_out;
  for (AppFile& file : files) {
    if (!is_in_bundle(file)) continue;
    if (file.table) left_out[file.module].merge(limit_table(file, device, undelivered));
    if (file.abi().empty()) continue;
    std::string_view& best = best_abis.try_emplace(file.module, file.abi()).first->second;
    if (device.rank_abi(file.abi()) < device.rank_abi(best)) best = file.abi();
  }
  for (AppFile& file : files) {
    if (!is_in_bundle(file)) continue;
    const bool is_metadata = file.module == file.archive->module;
    const bool is_for_other_abi =
        !device.is_every_device && !file.abi().empty() && file.abi() != best_abis[file.module];
    if (is_metadata || is_for_other_abi || left_out[file.module].contains(file.path)) {
      file.sizes.download = 0;
      undelivered += file.sizes.stored;
    }
  }
  return undelivered;
}

}  // namespace dexlab::size
