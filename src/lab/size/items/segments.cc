#include "lab/size/items/segments.h"

#include <algorithm>
#include <tuple>

#include "lab/size/build.h"

namespace dexlab::size {
namespace {

using dex::ItemType;
using dex::MapItem;

struct Label {
  ItemType type;
  std::string_view name;
};

constexpr size_t kAlwaysShown = 18;
constexpr auto kLabels = std::to_array<Label>({
    {ItemType::kEncodedArray, "EncodedArrays"},
    {ItemType::kHeader, "Header"},
    {ItemType::kDebugInfo, "DebugInfo"},
    {ItemType::kFieldId, "Fields"},
    {ItemType::kAnnotationSetRefList, "AnnotationSetRefs"},
    {ItemType::kStringId, "Strings"},
    {ItemType::kMapList, "Maps"},
    {ItemType::kProtoId, "Protos"},
    {ItemType::kMethodId, "Methods"},
    {ItemType::kTypeId, "Types"},
    {ItemType::kStringData, "StringData"},
    {ItemType::kClassData, "ClassData"},
    {ItemType::kTypeList, "TypeLists"},
    {ItemType::kAnnotationsDirectory, "AnnotationsDirectory"},
    {ItemType::kAnnotation, "Annotation"},
    {ItemType::kAnnotationSet, "AnnotationSets"},
    {ItemType::kClassDef, "ClassDefs"},
    {ItemType::kCode, "Code"},
    {ItemType::kCallSiteId, "CallSites"},
    {ItemType::kMethodHandle, "MethodHandles"},
    {ItemType::kHiddenApiClassData, "HiddenApi"},
});

/// The maps of all sections as one, by offset. What several sections list is there once.
std::vector<MapItem> whole_map(const DexEntry& file) {
  std::vector<MapItem> items;
  for (const dex::DexFile& section : file.sections) {
    std::ranges::copy_if(section.map(), std::back_inserter(items),
                         [](const MapItem& item) { return item.size != 0; });
  }
  std::ranges::sort(items, [](const MapItem& a, const MapItem& b) {
    return std::tie(a.offset, a.type, b.size) < std::tie(b.offset, b.type, a.size);
  });
  const auto repeats = std::ranges::unique(
      items, {}, [](const MapItem& item) { return std::pair(item.offset, item.type); });
  items.erase(repeats.begin(), repeats.end());
  if (items.empty() || items.front().offset != 0) {
    fail("{}: the map does not begin with the header", file.origin);
  }
  if (items.back().offset >= file.bytes.size()) {
    fail("{}: the map puts a section at {}, past the end", file.origin, items.back().offset);
  }
  return items;
}

/// R8's extra row: the type lists without their length words, padding included.
Segment type_items(const Segment& type_lists) {
  const int64_t bytes = type_lists.bytes - (4 * type_lists.items);
  return {"TypeItems", bytes, bytes / 2};
}

}  // namespace

std::vector<Segment> measure_segments(const Build& build) {
  std::vector<Segment> segments;
  for (const Label& label : kLabels) segments.push_back({label.name});
  for (const DexEntry& file : build.code()) {
    const std::vector<MapItem> items = whole_map(file);
    for (size_t i = 0; i < items.size(); ++i) {
      const auto* label = std::ranges::find(kLabels, items[i].type, &Label::type);
      if (label == kLabels.end()) {
        fail("{}: the map lists a section of unknown type {:#06x}", file.origin,
             static_cast<unsigned>(items[i].type));
      }
      const int64_t end = i + 1 < items.size() ? items[i + 1].offset : std::ssize(file.bytes);
      Segment& segment = segments[label - kLabels.begin()];
      segment.bytes += end - items[i].offset;
      segment.items += items[i].size;
    }
  }
  segments.erase(std::remove_if(segments.begin() + kAlwaysShown, segments.end(),
                                [](const Segment& segment) { return segment.items == 0; }),
                 segments.end());
  return segments;
}

std::string segments_text(const std::vector<Segment>& segments) {
  const auto describe = [](const Segment& segment) {
    return fmt::format("{}: {} / {}", segment.name, segment.bytes, segment.items);
  };
  std::string text = "Segments in dex application (name: size / items):\n";
  for (const Segment& segment : segments) {
    text += " - " + describe(segment);
    if (segment.name == "TypeLists") text += " (" + describe(type_items(segment)) + ")";
    text += '\n';
  }
  return text;
}

std::string segments_csv(const std::vector<Segment>& segments) {
  const auto line = [](const Segment& segment) {
    return fmt::format("\"{}\", {}, {}\n", segment.name, segment.bytes, segment.items);
  };
  std::string text = "\"Name\",\"Size\",\"Items\"\n";
  for (const Segment& segment : segments) {
    text += line(segment);
    if (segment.name == "TypeLists") text += line(type_items(segment));
  }
  return text;
}

}  // namespace dexlab::size
