#include "lab/size/app/part_rows.h"

namespace dexlab::size {

std::vector<PartRow> part_rows(const AppProfile& app) {
  std::vector<PartRow> rows;
  for (const AppLevel level : kRecordedLevels) {
    for (const auto& [name, sizes] : app[level]) {
      rows.push_back({name_of(level), name, sizes[usual_measure(level)]});
    }
  }
  if (!app[AppLevel::kDependency].empty()) {
    for (const auto& [name, version] : app.versions)
      rows.push_back({"version", name + " " + version});
  }
  for (std::string& fact : manifest_facts(app)) rows.push_back({"manifest", std::move(fact)});
  return rows;
}

}  // namespace dexlab::size
