// The SDK's api-versions.xml, through to its index.
#include "compiler/program/api/api_index.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  using namespace dexlab::program;
  try {
    const std::vector<ApiClass> classes = parse_api_versions({data, size}, "api-versions.xml");
    const std::vector<uint8_t> bytes = ApiIndex::build(classes, 0);
    const std::optional<ApiIndex> index = ApiIndex::open(bytes, 0);
    fuzz::require(index.has_value(), "an index can be opened");
    for (const ApiClass& cls : classes) {
      const ApiIndex::Class* entry = index->find(cls.name);
      fuzz::require(entry != nullptr && entry->since == cls.since, "each class has its level");
      for (const ApiEntry& member : cls.members) {
        const std::optional<int> level = index->find(*entry, member_key(member.name)).level;
        const int latest = member.is_removed ? kNeverSure : std::max(member.since, entry->level());
        fuzz::require(level && *level <= latest, "each member is found, at its level or before");
      }
    }
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("api-versions.xml"), error.what());
  }
  return 0;
}
