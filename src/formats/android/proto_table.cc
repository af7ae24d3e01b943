// resources.pb, with the messages and field numbers of aapt2's Resources.proto.
#include "formats/android/chunks.h"
#include "formats/android/protobuf.h"
#include "formats/android/resource_table.h"

namespace dexlab::android {
namespace {

constexpr uint32_t kTablePackage = 2;
constexpr uint32_t kPackageType = 3;
constexpr uint32_t kTypeEntry = 3;
constexpr uint32_t kEntryConfigValue = 6;
// A package, a type and an entry all begin with these two.
constexpr uint32_t kId = 1;
constexpr uint32_t kName = 2;
constexpr uint32_t kConfigValueConfig = 1;
constexpr uint32_t kConfigValueValue = 2;
constexpr uint32_t kValueItem = 4;
constexpr uint32_t kItemString = 2;
constexpr uint32_t kItemFile = 5;
// The field of an id, a string or a file reference that holds its value.
constexpr uint32_t kContent = 1;

class TableReader {
 public:
  TableReader(std::string_view origin, uint32_t wanted_id)
      : origin_(origin), wanted_id_(wanted_id) {}

  ResourceTable read(std::string_view message) {
    for_each(message, kTablePackage, [&](const ProtoField& package) {
      const uint64_t package_id = id_of(package);
      for_each(package.bytes, kPackageType,
               [&](const ProtoField& type) { read_type(type, package_id); });
    });
    table_.overhead = std::ssize(message);
    for (const ResourceTable::Value& value : table_.values) table_.overhead -= value.bytes;
    return std::move(table_);
  }

 private:
  void for_each(std::string_view message, uint32_t number,
                FunctionRef<void(const ProtoField&)> visit) const {
    for_each_field(message, origin_, [&](const ProtoField& field) {
      if (field.number == number) visit(field);
    });
  }

  uint64_t id_of(const ProtoField& field) const {
    return field_at(field.bytes, origin_, {kId, kContent}).value;
  }

  std::string text_at(std::string_view message, std::initializer_list<uint32_t> path) const {
    return std::string(field_at(message, origin_, path).bytes.substr(0, kLongestText));
  }

  void read_type(const ProtoField& type, uint64_t package_id) {
    constexpr size_t kLongestType = 32;
    const std::string prefix = text_at(type.bytes, {kName}).substr(0, kLongestType) + "/";
    const uint64_t first_id = (package_id << 24) | (id_of(type) << 16);
    for_each(type.bytes, kTypeEntry, [&](const ProtoField& entry) {
      table_.names.push_back(prefix + text_at(entry.bytes, {kName}));
      read_values(entry, (first_id | id_of(entry)) == wanted_id_);
    });
  }

  void read_values(const ProtoField& entry, bool is_wanted) {
    const auto name = static_cast<uint32_t>(table_.names.size() - 1);
    int64_t rest = entry.encoded_size;
    for_each(entry.bytes, kEntryConfigValue, [&](const ProtoField& value) {
      const uint32_t configuration =
          configuration_of(field_at(value.bytes, origin_, {kConfigValueConfig}).bytes);
      const std::string_view item =
          field_at(value.bytes, origin_, {kConfigValueValue, kValueItem}).bytes;
      if (std::string path = text_at(item, {kItemFile, kContent}); !path.empty()) {
        table_.files.try_emplace(std::move(path), table_.values.size());
      }
      if (is_wanted && table_.configurations[configuration].name.empty()) {
        table_.wanted_text = text_at(item, {kItemString, kContent});
      }
      table_.values.push_back({name, configuration, value.encoded_size});
      rest -= value.encoded_size;
    });
    table_.values.push_back({name, ResourceTable::kEveryConfiguration, rest});
  }

  uint32_t configuration_of(std::string_view message) {
    const auto [found, is_new] = known_.try_emplace(message, table_.configurations.size());
    if (is_new) table_.configurations.push_back(read_proto_configuration(message, origin_));
    return found->second;
  }

  std::string_view origin_;
  uint32_t wanted_id_;
  ResourceTable table_;
  std::unordered_map<std::string_view, uint32_t> known_;
};

}  // namespace

ResourceTable read_proto_table(Bytes bytes, std::string_view origin, uint32_t wanted_id) {
  return TableReader(origin, wanted_id).read(as_text(bytes));
}

}  // namespace dexlab::android
