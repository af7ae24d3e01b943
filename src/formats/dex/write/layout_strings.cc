// The strings' data, and the table that points to it.
#include "formats/dex/model/mutf8.h"
#include "formats/dex/write/layout.h"

namespace dexlab::dex {
namespace {

uint32_t index_at(const Layout& layout, size_t position) {
  return layout.string_order.empty() ? position : layout.string_order[position];
}

std::string_view text_of(const Layout& layout, uint32_t index) {
  return layout.symbols()[StringId{layout.index.ids(IndexKind::kString)[index]}];
}

/// Calls `use(position, text)` for each string of the part. Sorted strings lie all over the
/// memory, so their texts are asked for before any is read.
template <typename Use>
void for_each_string(const Layout& layout, const StringPart& part, Use use) {
  constexpr size_t kBatch = 64;
  std::array<std::string_view, kBatch> texts;
  for (size_t first = part.begin; first < part.end; first += kBatch) {
    const size_t count = std::min(kBatch, part.end - first);
    for (size_t i = 0; i < count; ++i) {
      texts[i] = text_of(layout, index_at(layout, first + i));
      __builtin_prefetch(texts[i].data());
    }
    for (size_t i = 0; i < count; ++i) use(first + i, texts[i]);
  }
}

}  // namespace

void divide_strings(Layout& layout, std::span<const uint32_t> leading, Arena& arena) {
  constexpr size_t kStringsPerPart = 512;
  const size_t count = layout.index.ids(IndexKind::kString).size();
  layout.utf16_lengths = arena.allocate<uint32_t>(count);
  layout.string_parts = arena.allocate<StringPart>((count + kStringsPerPart - 1) / kStringsPerPart);
  for (size_t i = 0; i < layout.string_parts.size(); ++i)
    layout.string_parts[i] = {i * kStringsPerPart, std::min(count, (i + 1) * kStringsPerPart)};
  if (leading.empty()) return;

  layout.string_order = arena.allocate<uint32_t>(count);
  const std::span<bool> is_placed = arena.array<bool>(count);
  uint32_t* next = layout.string_order.data();
  const auto place = [&](uint32_t index) {
    if (!std::exchange(is_placed[index], true)) *next++ = index;
  };
  for (const uint32_t id : leading) place(layout.index.of(StringId{id}));
  for (uint32_t index = 0; index < count; ++index) place(index);
}

void measure_strings(const Layout& layout, StringPart& part) {
  size_t size = 0;
  for_each_string(layout, part, [&](size_t i, std::string_view text) {
    layout.utf16_lengths[i] = utf16_length(text);
    size += uleb128_size(layout.utf16_lengths[i]) + text.size() + 1;
  });
  part.size = size;
}

void write_strings(const Layout& layout, const StringPart& part, uint8_t* file) {
  uint8_t* const table = file + layout.start_of(ItemType::kStringId);
  uint8_t* next = file + part.offset;
  for_each_string(layout, part, [&](size_t i, std::string_view text) {
    store(table + (sizeof(uint32_t) * index_at(layout, i)), static_cast<uint32_t>(next - file));
    next = store_uleb128(next, layout.utf16_lengths[i]);
    next = copy_bytes(as_bytes(text), next);
    *next++ = 0;
  });
}

}  // namespace dexlab::dex
