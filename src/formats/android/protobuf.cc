#include "formats/android/protobuf.h"

#include <protozero/pbf_reader.hpp>

#include "support/error.h"

namespace dexlab::android {

void for_each_field(std::string_view message, std::string_view origin,
                    FunctionRef<void(const ProtoField&)> visit) {
  protozero::pbf_reader reader(message.data(), message.size());
  try {
    for (size_t rest = reader.length(); reader.next(); rest = reader.length()) {
      ProtoField field{.number = reader.tag()};
      if (reader.wire_type() == protozero::pbf_wire_type::varint) {
        field.value = reader.get_uint64();
      } else if (reader.wire_type() == protozero::pbf_wire_type::length_delimited) {
        const protozero::data_view view = reader.get_view();
        field.bytes = {view.data(), view.size()};
      } else {
        reader.skip();
      }
      field.encoded_size = static_cast<int64_t>(rest - reader.length());
      visit(field);
    }
  } catch (const protozero::exception&) {
    fail("{}: the protocol buffer is cut short or damaged", origin);
  }
}

ProtoField field_at(std::string_view message, std::string_view origin,
                    std::initializer_list<uint32_t> path) {
  ProtoField found{.bytes = message};
  for (const uint32_t number : path) {
    const std::string_view outer = found.bytes;
    found = {};
    for_each_field(outer, origin, [&](const ProtoField& field) {
      if (field.number == number) found = field;
    });
  }
  return found;
}

}  // namespace dexlab::android
