// What class definitions point to, apart from code and annotations.
#include "formats/dex/write/layout.h"
#include "formats/dex/write/shared_items.h"

namespace dexlab::dex {
namespace {

template <typename Member>
void write_list_sizes(ByteBuffer& out, std::span<PlacedMember<Member>> members) {
  const size_t first = std::ranges::count_if(members, &PlacedMember<Member>::in_first_list);
  out.uleb128(first);
  out.uleb128(members.size() - first);
}

template <typename Member>
void write_members(ByteBuffer& out, std::span<PlacedMember<Member>> members) {
  uint32_t previous = 0;
  for (const PlacedMember<Member>& placed : members) {
    if (!placed.in_first_list()) previous = std::max(previous, placed.kSecondList);
    out.uleb128(placed.key - std::exchange(previous, placed.key));
    out.uleb128(placed.member->access);
    if (std::is_same_v<Member, Method>) out.uleb128(placed.code_offset);
  }
}

Value zero_of(char type) {
  switch (type) {
    case 'Z': return {.type = ValueType::kBoolean};
    case 'B': return {.type = ValueType::kByte};
    case 'S': return {.type = ValueType::kShort};
    case 'C': return {.type = ValueType::kChar};
    case 'I': return {.type = ValueType::kInt};
    case 'J': return {.type = ValueType::kLong};
    case 'F': return {.type = ValueType::kFloat};
    case 'D': return {.type = ValueType::kDouble};
    default: return {.type = ValueType::kNull};
  }
}

}  // namespace

void write_class_data(Layout& layout) {
  const size_t start = layout.out.size();
  size_t count = 0;
  for (PlacedClass& placed : layout.classes) {
    if (placed.fields.empty() && placed.methods.empty()) continue;
    ++count;
    placed.item.class_data_offset = layout.out.size();
    write_list_sizes(layout.out, placed.fields);
    write_list_sizes(layout.out, placed.methods);
    write_members(layout.out, placed.fields);
    write_members(layout.out, placed.methods);
  }
  layout.add_section(ItemType::kClassData, count, start);
}

void write_encoded_arrays(Layout& layout) {
  const Symbols& symbols = layout.symbols();
  const size_t start = layout.out.size();
  ItemEncoder encoder = layout.encoder();
  SharedItems arrays(layout.out);
  for (PlacedClass& placed : layout.classes) {
    // The array may stop after the last field that has a value.
    std::span<const PlacedMember<Field>> fields = placed.fields;
    while (!fields.empty() && fields.back().member->value == nullptr)
      fields = fields.first(fields.size() - 1);
    if (fields.empty()) continue;
    placed.item.static_values_offset = arrays.add([&] {
      layout.out.uleb128(fields.size());
      for (const PlacedMember<Field>& field : fields) {
        const Value* value = field.member->value;
        encoder.value(value != nullptr ? *value
                                       : zero_of(symbols[symbols[field.member->id].type][0]));
      }
    });
  }
  // Call sites must be in order of their offsets, so they share nothing.
  for (const uint32_t id : layout.index.ids(IndexKind::kCallSite)) {
    layout.call_site_offsets.push_back(layout.out.size());
    const CallSite& site = symbols[CallSiteId{id}];
    encoder.array({site.values, site.count});
  }
  layout.add_section(ItemType::kEncodedArray, arrays.count() + layout.call_site_offsets.size(),
                     start);
}

void write_hidden_api_flags(Layout& layout) {
  const auto has_flags = [](const PlacedClass* placed) {
    return placed->cls->has_hidden_api_flags;
  };
  if (std::ranges::none_of(layout.class_defs, has_flags)) return;
  ByteBuffer& out = layout.out;
  out.align(4);
  const size_t start = out.size();
  out.zeros(4 * (1 + layout.class_defs.size()));
  for (size_t i = 0; i < layout.class_defs.size(); ++i) {
    const PlacedClass& placed = *layout.class_defs[i];
    if (!has_flags(&placed)) continue;
    out.patch(start + (4 * (i + 1)), static_cast<uint32_t>(out.size() - start));
    for (const auto& field : placed.fields) out.uleb128(field.member->hidden_api_flags);
    for (const auto& method : placed.methods) out.uleb128(method.member->hidden_api_flags);
  }
  out.patch(start, static_cast<uint32_t>(out.size() - start));
  layout.add_section(ItemType::kHiddenApiClassData, 1, start);
}

}  // namespace dexlab::dex
