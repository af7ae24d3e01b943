#include "compiler/shrink/kotlin/message.h"

#include <algorithm>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "support/error.h"

namespace dexlab::shrink::kotlin {
namespace {

using Wire = protozero::pbf_wire_type;

[[noreturn]] void refuse() { fail("its protocol buffer is damaged"); }

uint64_t take_number(std::string_view& bytes) {
  const char* next = bytes.begin();
  try {
    const uint64_t number = protozero::decode_varint(&next, bytes.end());
    bytes.remove_prefix(next - bytes.begin());
    return number;
  } catch (const protozero::exception&) {
    refuse();
  }
}

}  // namespace

std::vector<uint64_t> MessageField::numbers() const {
  if (Wire{wire_type} != Wire::length_delimited) return {number};
  std::vector<uint64_t> all;
  for (std::string_view rest = bytes; !rest.empty();) all.push_back(take_number(rest));
  return all;
}

Message::Message(std::string_view bytes) {
  try {
    for (protozero::pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
      MessageField& field = fields_.emplace_back();
      field.tag = reader.tag();
      field.wire_type = static_cast<uint8_t>(reader.wire_type());
      switch (reader.wire_type()) {
        case Wire::varint: field.number = reader.get_uint64(); break;
        case Wire::fixed64: field.number = reader.get_fixed64(); break;
        case Wire::fixed32: field.number = reader.get_fixed32(); break;
        default: {
          const protozero::data_view view = reader.get_view();
          field.bytes = {view.data(), view.size()};
        }
      }
    }
  } catch (const protozero::exception&) {
    refuse();
  }
}

Message Message::take_delimited(std::string_view& bytes) {
  const uint64_t size = take_number(bytes);
  if (size > bytes.size()) refuse();
  Message message(bytes.substr(0, size));
  bytes.remove_prefix(size);
  return message;
}

const MessageField* Message::find(uint32_t tag) const {
  const auto found = std::ranges::find(fields_, tag, &MessageField::tag);
  return found == fields_.end() ? nullptr : &*found;
}

std::optional<uint64_t> Message::number(uint32_t tag) const {
  const MessageField* field = find(tag);
  return field == nullptr ? std::nullopt : std::optional(field->number);
}

Message Message::child(uint32_t tag) const {
  const MessageField* field = find(tag);
  return field == nullptr ? Message() : Message(field->bytes);
}

std::vector<uint64_t> Message::numbers(uint32_t tag) const {
  std::vector<uint64_t> all;
  for (const MessageField& field : fields_) {
    if (field.tag == tag) std::ranges::copy(field.numbers(), std::back_inserter(all));
  }
  return all;
}

std::vector<std::string_view> Message::texts(uint32_t tag) const {
  std::vector<std::string_view> all;
  for (const MessageField& field : fields_) {
    if (field.tag == tag) all.push_back(field.bytes);
  }
  return all;
}

void MessageWriter::add(const MessageField& field) {
  switch (Wire{field.wire_type}) {
    case Wire::varint: return add_number(field.tag, field.number);
    case Wire::fixed64: return protozero::pbf_writer(bytes_).add_fixed64(field.tag, field.number);
    case Wire::fixed32: return protozero::pbf_writer(bytes_).add_fixed32(field.tag, field.number);
    default: return add_bytes(field.tag, field.bytes);
  }
}

void MessageWriter::add_number(uint32_t tag, uint64_t number) {
  protozero::pbf_writer(bytes_).add_uint64(tag, number);
}

void MessageWriter::add_bytes(uint32_t tag, std::string_view bytes) {
  protozero::pbf_writer(bytes_).add_bytes(tag, bytes.data(), bytes.size());
}

void MessageWriter::add_packed(uint32_t tag, std::span<const uint32_t> numbers) {
  protozero::pbf_writer(bytes_).add_packed_uint32(tag, numbers.begin(), numbers.end());
}

std::string MessageWriter::delimited() const {
  std::string text;
  protozero::add_varint_to_buffer(&text, bytes_.size());
  return text + bytes_;
}

}  // namespace dexlab::shrink::kotlin
