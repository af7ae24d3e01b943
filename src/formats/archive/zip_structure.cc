#include "formats/archive/zip_structure.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "formats/archive/zip_format.h"
#include "support/platform/per_thread.h"

namespace dexlab {
namespace {

constexpr uint16_t kHasDataDescriptor = 8;
constexpr size_t kLongestDataDescriptor = 24;

/// The block lies just before the directory, and ends in its size and a magic text.
size_t signing_block_size(std::string_view gap) {
  constexpr std::string_view kMagic = "APK Sig Block 42";
  constexpr size_t kField = sizeof(uint64_t);
  if (gap.size() < kMagic.size() + (2 * kField) || !gap.ends_with(kMagic)) return 0;
  const auto size = load<uint64_t>(&gap[gap.size() - kMagic.size() - kField]);
  return size <= gap.size() - kField ? size + kField : 0;
}

}  // namespace

std::optional<ZipStructure> read_structure(const ZipReader& archive, Bytes bytes) {
  const std::string_view text = as_text(bytes);
  std::vector<const ZipEntry*> entries;
  for (const ZipEntry& entry : archive.entries()) entries.push_back(&entry);
  // The entries' names are borrowed from the directory, which begins with the first one's header.
  const size_t directory =
      entries.empty() ? 0 : entries[0]->name.data() - text.data() - sizeof(zip::CentralHeader);
  std::ranges::sort(entries, {}, &ZipEntry::header_offset);

  ZipStructure structure{.directory = std::string(text.substr(directory))};
  size_t next = 0;
  bool follows_descriptor = false;
  const auto add_gap = [&](size_t end) {
    const bool is_descriptor = follows_descriptor && end - next <= kLongestDataDescriptor;
    (is_descriptor ? structure.headers : structure.padding) += text.substr(next, end - next);
  };
  for (const ZipEntry* entry : entries) {
    const uint64_t start = entry->header_offset;
    if (start < next || start > directory || directory - start < sizeof(zip::LocalHeader) ||
        entry->stored_size > directory) {
      return std::nullopt;
    }
    const auto header = load<zip::LocalHeader>(&bytes[start]);
    const size_t extra = start + sizeof header + header.entry.name_length;
    const size_t end = extra + header.entry.extra_length + entry->stored_size;
    if (header.signature != zip::LocalHeader::kSignature || end > directory) return std::nullopt;
    add_gap(start);
    structure.headers += text.substr(start, extra - start);
    structure.padding += text.substr(extra, header.entry.extra_length);
    // A folder has no content, but some tools deflate that to two bytes.
    if (entry->is_directory()) {
      structure.headers += text.substr(end - entry->stored_size, entry->stored_size);
    }
    next = end;
    follows_descriptor = (entry->flags & kHasDataDescriptor) != 0;
  }
  const size_t block = signing_block_size(text.substr(next, directory - next));
  add_gap(directory - block);
  structure.signing_block = text.substr(directory - block, block);
  return structure;
}

int64_t deflated_size(Bytes bytes) {
  constexpr int kLevel = 6;
  using Deflater = std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>;
  Deflater& deflater =
      platform::per_thread([] { return Deflater(nullptr, libdeflate_free_compressor); });
  if (bytes.empty()) return 0;
  if (!deflater) deflater.reset(libdeflate_alloc_compressor(kLevel));
  if (!deflater) throw std::bad_alloc();
  const auto output = std::make_unique_for_overwrite<uint8_t[]>(bytes.size());
  const size_t size = libdeflate_deflate_compress(deflater.get(), bytes.data(), bytes.size(),
                                                  output.get(), bytes.size());
  return static_cast<int64_t>(size == 0 ? bytes.size() : size);
}

}  // namespace dexlab
