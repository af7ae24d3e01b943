// A resource table, in each of its three forms.
#include "formats/android/resource_table.h"
#include "fuzz/target.h"

namespace dexlab::fuzz {
namespace {

using android::ResourceTable;

void check(const ResourceTable& table, int64_t size) {
  int64_t sum = table.overhead;
  require(table.overhead >= 0, "the overhead is not negative");
  for (const ResourceTable::Value& value : table.values) {
    require(value.bytes >= 0 && value.name < table.names.size(), "a value has a size and a name");
    require(value.configuration < table.configurations.size() ||
                value.configuration == ResourceTable::kEveryConfiguration,
            "a value has a configuration");
    sum += value.bytes;
  }
  require(sum == size, "the values sum to the table");
  for (const auto& [path, value] : table.files)
    require(value < table.values.size(), "a file has a value");
}

ResourceTable read(int form, Bytes bytes) {
  constexpr uint32_t kFirstId = 0x7f010000;
  if (form == 0) return android::read_binary_table(bytes, "table", kFirstId);
  if (form == 1) return android::read_proto_table(bytes, "table", kFirstId);
  return android::read_values_xml(bytes, "table", "");
}

}  // namespace
}  // namespace dexlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  for (int form = 0; form < 3; ++form) {
    try {
      fuzz::check(fuzz::read(form, {data, size}), static_cast<int64_t>(size));
    } catch (const Error& error) {
      fuzz::require(std::string_view(error.what()).starts_with("table"), error.what());
    }
  }
  return 0;
}
