#include "formats/android/xml.h"

#include <array>
#include <pugixml.hpp>

#include "formats/android/chunks.h"
#include "formats/android/protobuf.h"

namespace dexlab::android {
namespace {

using Visit = FunctionRef<void(const XmlElement&)>;

constexpr std::string_view kAndroidNamespace = "http://schemas.android.com/apk/res/android";

/// Android knows its attributes by id, so obfuscators are free to drop their names.
constexpr auto kAttributeIds = std::to_array<std::pair<uint32_t, const char*>>({
    {0x01010003, "name"},
    {0x0101000f, "debuggable"},
    {0x01010010, "exported"},
    {0x0101020c, "minSdkVersion"},
    {0x0101021b, "versionCode"},
    {0x0101021c, "versionName"},
    {0x01010270, "targetSdkVersion"},
});

std::string reference_text(uint64_t id) { return fmt::format("@0x{:08x}", id); }

class BinaryReader {
 public:
  void read(ByteReader file, int deepest, Visit visit) {
    strings_ = StringPool(file.origin());
    int depth = 0;
    for (ByteReader body = read_chunk(file).body; !body.at_end();) {
      const Chunk chunk = read_chunk(body);
      if (chunk.type == ChunkType::kStringPool) strings_ = StringPool(chunk);
      if (chunk.type == ChunkType::kResourceMap) ids_ = chunk.body;
      if (chunk.type == ChunkType::kEndElement) --depth;
      if (chunk.type != ChunkType::kStartElement) continue;
      if (depth <= deepest) visit(read_element(chunk.body, depth));
      ++depth;
    }
  }

 private:
  XmlElement read_element(ByteReader reader, int depth) const {
    constexpr uint16_t kAttributeSize = 20;
    const size_t start = reader.offset();
    reader.skip(4);  // Its namespace.
    XmlElement element{strings_.text(reader.u32()), depth};
    const size_t first = start + reader.u16();
    const uint16_t size = reader.u16();
    const uint16_t count = reader.u16();
    if (count > 0 && size < kAttributeSize) reader.fail("attributes are too short");
    for (size_t i = 0; i < count; ++i) {
      ByteReader attribute = reader.at(first + (i * size));
      const uint32_t uri = attribute.u32();
      std::string name = name_of(uri, attribute.u32());
      attribute.skip(7);  // The raw text, and the value's size.
      const auto type = attribute.read<ValueType>();
      const uint32_t data = attribute.u32();
      if (!name.empty()) element.attributes.try_emplace(std::move(name), text_of(type, data));
    }
    return element;
  }

  std::string name_of(uint32_t uri, uint32_t index) const {
    if (index < ids_.remaining() / 4) {
      const uint32_t id = ids_.at(ids_.offset() + (size_t{4} * index)).u32();
      for (const auto& [known, name] : kAttributeIds) {
        if (id == known) return name;
      }
    }
    const bool is_foreign = uri < strings_.size() && strings_.text(uri) != kAndroidNamespace;
    return is_foreign ? "" : strings_.text(index);
  }

  std::string text_of(ValueType type, uint32_t data) const {
    if (type == ValueType::kString) return strings_.text(data);
    if (type == ValueType::kReference) return reference_text(data);
    if (type == ValueType::kBoolean) return data != 0 ? "true" : "false";
    return std::to_string(static_cast<int32_t>(data));
  }

  StringPool strings_;
  ByteReader ids_;
};

// The field numbers of aapt2's Resources.proto.
constexpr uint32_t kNodeElement = 1;
constexpr uint32_t kElementName = 3;
constexpr uint32_t kElementAttribute = 4;
constexpr uint32_t kElementChild = 5;
constexpr uint32_t kAttributeNamespace = 1;
constexpr uint32_t kAttributeName = 2;
constexpr uint32_t kAttributeValue = 3;
constexpr uint32_t kAttributeItem = 6;
constexpr uint32_t kItemReference = 1;
constexpr uint32_t kReferenceId = 2;
constexpr uint32_t kItemString = 2;
constexpr uint32_t kStringValue = 1;
constexpr uint32_t kItemPrimitive = 7;
constexpr uint32_t kPrimitiveDecimal = 6;
constexpr uint32_t kPrimitiveHexadecimal = 7;
constexpr uint32_t kPrimitiveBoolean = 8;

std::string proto_value(std::string_view attribute, std::string_view origin) {
  const auto compiled = [&](uint32_t kind, uint32_t number) {
    return field_at(attribute, origin, {kAttributeItem, kind, number});
  };
  if (const uint64_t id = compiled(kItemReference, kReferenceId).value) return reference_text(id);
  if (const ProtoField flag = compiled(kItemPrimitive, kPrimitiveBoolean); flag.number != 0) {
    return flag.value != 0 ? "true" : "false";
  }
  for (const uint32_t kind : {kPrimitiveDecimal, kPrimitiveHexadecimal}) {
    const ProtoField integer = compiled(kItemPrimitive, kind);
    if (integer.number != 0) return std::to_string(static_cast<int32_t>(integer.value));
  }
  std::string_view text = field_at(attribute, origin, {kAttributeValue}).bytes;
  if (text.empty()) text = compiled(kItemString, kStringValue).bytes;
  return std::string(text.substr(0, kLongestText));
}

void read_proto_node(std::string_view node, std::string_view origin, int depth, int deepest,
                     Visit visit) {
  const std::string_view message = field_at(node, origin, {kNodeElement}).bytes;
  if (message.empty() || depth > deepest) return;
  XmlElement element{.depth = depth};
  for_each_field(message, origin, [&](const ProtoField& field) {
    if (field.number == kElementName) element.name = field.bytes;
    if (field.number != kElementAttribute) return;
    const std::string_view uri = field_at(field.bytes, origin, {kAttributeNamespace}).bytes;
    if (!uri.empty() && uri != kAndroidNamespace) return;
    const std::string name(field_at(field.bytes, origin, {kAttributeName}).bytes);
    element.attributes.try_emplace(name, proto_value(field.bytes, origin));
  });
  visit(element);
  for_each_field(message, origin, [&](const ProtoField& field) {
    if (field.number != kElementChild) return;
    read_proto_node(field.bytes, origin, depth + 1, deepest, visit);
  });
}

void read_text_node(const pugi::xml_node& node, std::string_view prefix, int depth, int deepest,
                    Visit visit) {
  if (node.type() != pugi::node_element || depth > deepest) return;
  XmlElement element{node.name(), depth};
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    std::string_view name = attribute.name();
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    const std::string_view value = attribute.value();
    element.attributes.try_emplace(std::string(name), value.substr(0, kLongestText));
  }
  visit(element);
  for (const pugi::xml_node& child : node) read_text_node(child, prefix, depth + 1, deepest, visit);
}

void read_text(Bytes bytes, std::string_view origin, int deepest, Visit visit) {
  constexpr std::string_view kDeclaration = "xmlns:";
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  if (!result) fail("{}, offset {}: {}", origin, result.offset, result.description());
  std::string prefix = "android:";
  for (const pugi::xml_attribute& attribute : document.document_element().attributes()) {
    const std::string name = attribute.name();
    if (name.starts_with(kDeclaration) && attribute.value() == kAndroidNamespace) {
      prefix = name.substr(kDeclaration.size()) + ":";
    }
  }
  read_text_node(document.document_element(), prefix, 0, deepest, visit);
}

/// A protocol buffer begins with the tag of its element, which is a line feed, as text may too.
bool is_proto(std::string_view text, std::string_view origin) {
  if (!text.starts_with('\n')) return false;
  try {
    return field_at(text, origin, {kNodeElement, kElementName}).number != 0;
  } catch (const Error&) {
    return text.find_first_not_of(" \t\r\n") != text.find('<');
  }
}

}  // namespace

std::string XmlElement::attribute(std::string_view key) const {
  const auto found = attributes.find(key);
  return found == attributes.end() ? "" : found->second;
}

void read_xml(Bytes bytes, std::string_view origin, int deepest, Visit visit) {
  // Android goes by the header's size, and ignores the chunk's type.
  if (bytes.size() >= 4 && load<uint16_t>(&bytes[2]) == 8) {
    BinaryReader().read(ByteReader(bytes, origin), deepest, visit);
  } else if (is_proto(as_text(bytes), origin)) {
    read_proto_node(as_text(bytes), origin, 0, deepest, visit);
  } else {
    read_text(bytes, origin, deepest, visit);
  }
}

}  // namespace dexlab::android
