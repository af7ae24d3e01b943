// The data sections, apart from code, annotations and strings.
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

/// `write_rest(member)` adds what follows its flags.
template <typename Member, typename WriteRest>
void write_members(ByteBuffer& out, std::span<PlacedMember<Member>> members, WriteRest write_rest) {
  uint32_t previous = 0;
  for (const PlacedMember<Member>& placed : members) {
    if (!placed.in_first_list()) previous = std::max(previous, placed.kSecondList);
    out.uleb128(placed.order() - std::exchange(previous, placed.order()));
    out.uleb128(placed.access);
    write_rest(placed);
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

void encode_class_data(Part& part, Scratch& scratch) {
  ByteBuffer& out = scratch.item;
  out.clear();
  const PlacedCode* next_code = part.codes.begin();
  for (PlacedClass& placed : part.classes) {
    if (placed.fields.empty() && placed.methods.empty()) continue;
    ++part.class_data_count;
    placed.data_offset = out.size();
    write_list_sizes(out, placed.fields);
    write_list_sizes(out, placed.methods);
    write_members(out, placed.fields, [](const PlacedMember<Field>&) {});
    write_members(out, placed.methods, [&](const PlacedMember<Method>& method) {
      out.uleb128(method.has_code == 0 ? 0 : part.code_offset + next_code++->offset);
    });
  }
  part.class_data = scratch.arena.copy(out.bytes());
}

void encode_static_values(Layout& layout, const Part& part, Scratch& scratch) {
  const Symbols& symbols = layout.symbols();
  ItemEncoder encoder(layout.index, scratch.item);
  for (PlacedClass& placed : part.classes) {
    // The array may stop after the last field that has a value.
    std::span<const PlacedMember<Field>> fields = placed.fields;
    while (!fields.empty() && fields.back().member->value == nullptr)
      fields = fields.first(fields.size() - 1);
    if (fields.empty()) continue;
    scratch.item.clear();
    scratch.item.uleb128(fields.size());
    for (const PlacedMember<Field>& field : fields) {
      const Value* value = field.member->value;
      encoder.value(value != nullptr ? *value
                                     : zero_of(symbols[symbols[field.member->id].type][0]));
    }
    placed.static_values =
        layout.static_values.add(part.number, scratch.item.bytes(), scratch.arena);
  }
}

void encode_type_lists(Layout& layout, Scratch& scratch) {
  const Symbols& symbols = layout.symbols();
  const std::span<const uint32_t> protos = layout.index.ids(IndexKind::kProto);
  scratch.item.clear();
  SharedItems lists(scratch.item, 4);
  const auto add = [&](TypeListId list) {
    if (list == TypeListId::kNone) return EncodedItems::kAbsent;
    return lists.add([&] { ItemEncoder(layout.index, scratch.item).type_list(symbols[list]); });
  };
  const std::span<uint32_t> places =
      scratch.arena.allocate<uint32_t>(layout.classes.size() + protos.size());
  uint32_t* next = places.data();
  for (const CollectedClass& collected : layout.classes) *next++ = add(collected.cls->interfaces);
  for (const uint32_t id : protos) *next++ = add(symbols[ProtoId{id}].parameters);
  layout.type_lists = {
      .bytes = scratch.arena.copy(scratch.item.bytes()), .count = lists.count(), .places = places};
}

/// Call sites must be in order of their offsets, so they share nothing.
void encode_call_sites(Layout& layout, Scratch& scratch) {
  const std::span<const uint32_t> ids = layout.index.ids(IndexKind::kCallSite);
  const std::span<uint32_t> places = scratch.arena.allocate<uint32_t>(ids.size());
  scratch.item.clear();
  for (size_t i = 0; i < ids.size(); ++i) {
    places[i] = scratch.item.size();
    const CallSite& site = layout.symbols()[CallSiteId{ids[i]}];
    ItemEncoder(layout.index, scratch.item).array({site.values, site.count});
  }
  layout.call_sites = {.bytes = scratch.arena.copy(scratch.item.bytes()),
                       .count = static_cast<uint32_t>(ids.size()),
                       .places = places};
}

void encode_hidden_api_flags(Layout& layout, Scratch& scratch) {
  if (std::ranges::none_of(layout.parts, &Part::has_hidden_api_flags)) return;
  std::vector<const PlacedClass*> definitions(layout.classes.size());
  for (const Part& part : layout.parts) {
    for (size_t i = 0; i < part.classes.size(); ++i)
      definitions[layout.definition_numbers[part.first_class + i]] = &part.classes[i];
  }
  ByteBuffer& out = scratch.item;
  out.clear();
  out.zeros(4 * (1 + definitions.size()));
  for (size_t i = 0; i < definitions.size(); ++i) {
    const PlacedClass& placed = *definitions[i];
    if (!placed.cls->has_hidden_api_flags) continue;
    out.patch(4 * (i + 1), static_cast<uint32_t>(out.size()));
    for (const auto& field : placed.fields) out.uleb128(field.member->hidden_api_flags);
    for (const auto& method : placed.methods) out.uleb128(method.member->hidden_api_flags);
  }
  out.patch(0, static_cast<uint32_t>(out.size()));
  layout.hidden_api_flags = {.bytes = scratch.arena.copy(out.bytes()), .count = 1};
}

}  // namespace dexlab::dex
