// The values of a library, which are still text: <resources><string
// name="a">…</string></resources>.
#include <pugixml.hpp>

#include "formats/android/resource_table.h"

namespace dexlab::android {
namespace {

std::string type_of(const pugi::xml_node& element) {
  const std::string_view tag = element.name();
  if (tag == "item") return element.attribute("type").value();
  if (tag == "declare-styleable") return "styleable";
  return std::string(tag.ends_with("-array") ? "array" : tag);
}

}  // namespace

ResourceTable read_values_xml(Bytes bytes, std::string_view origin, std::string configuration) {
  pugi::xml_document document;
  // Any other encoding would be converted, and the offsets would not be the file's.
  const pugi::xml_parse_result result =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) fail("{}, offset {}: {}", origin, result.offset, result.description());

  ResourceTable table;
  table.configurations.push_back({.name = std::move(configuration)});
  table.overhead = std::ssize(bytes);
  const size_t closing = std::min(as_text(bytes).rfind("</resources"), bytes.size());
  // An element's offset is that of its name, and it reaches to the next element.
  auto end = static_cast<int64_t>(closing);
  for (pugi::xml_node node = document.child("resources").last_child(); !node.empty();
       node = node.previous_sibling()) {
    const int64_t start = node.offset_debug() - 1;
    if (node.type() != pugi::node_element || start < 0 || start >= end) continue;
    if (const pugi::xml_attribute name = node.attribute("name"); !name.empty()) {
      table.values.push_back({static_cast<uint32_t>(table.names.size()), 0, end - start});
      table.names.push_back(type_of(node) + "/" + name.value());
      table.overhead -= end - start;
    }
    end = start;
  }
  return table;
}

}  // namespace dexlab::android
