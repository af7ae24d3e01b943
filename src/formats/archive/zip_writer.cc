#include "formats/archive/zip_writer.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "formats/archive/zip_format.h"
#include "support/error.h"

namespace dexlab {
namespace {

ByteBuffer deflate(Bytes content) {
  using Deflater = std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>;
  const Deflater deflater(libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  const size_t bound = libdeflate_deflate_compress_bound(deflater.get(), content.size());
  ByteBuffer deflated;
  deflated.truncate(libdeflate_deflate_compress(deflater.get(), content.data(), content.size(),
                                                deflated.extend(bound), bound));
  return deflated;
}

}  // namespace

void ZipWriter::add(std::string_view name, Bytes content, Method method) {
  if (name.size() > 0xffff) fail("{}: the name is too long for a zip entry", name);
  zip::EntryFields entry;
  entry.crc = libdeflate_crc32(0, content.data(), content.size());
  entry.size = content.size();
  entry.name_length = name.size();
  ByteBuffer deflated;
  if (method == Method::kDeflated) {
    deflated = deflate(content);
    content = deflated.bytes();
    entry.method = zip::kDeflated;
  }
  entry.stored_size = content.size();

  directory_.write(
      zip::CentralHeader{.entry = entry, .header_offset = static_cast<uint32_t>(archive_.size())});
  directory_.append(as_bytes(name));

  const size_t name_end = archive_.size() + sizeof(zip::LocalHeader) + name.size();
  entry.extra_length = method == Method::kStored ? align_up(name_end, 4) - name_end : 0;
  archive_.write(zip::LocalHeader{.entry = entry});
  archive_.append(as_bytes(name));
  archive_.zeros(entry.extra_length);
  archive_.append(content);
  ++count_;
  if (archive_.size() + directory_.size() >= zip::kSeeZip64) {
    fail("{}: the archive would be larger than the limit of 4 GiB", name);
  }
}

ByteBuffer ZipWriter::finish() {
  const size_t directory_offset = archive_.size();
  archive_.append(directory_.bytes());
  if (count_ >= 0xffff) {
    const zip::End64Locator locator{.end64_offset = archive_.size()};
    archive_.write(zip::End64{.entries_on_disk = count_,
                              .entries = count_,
                              .directory_size = directory_.size(),
                              .directory_offset = directory_offset});
    archive_.write(locator);
  }
  const auto short_count = static_cast<uint16_t>(std::min<uint64_t>(count_, 0xffff));
  archive_.write(zip::End{.entries_on_disk = short_count,
                          .entries = short_count,
                          .directory_size = static_cast<uint32_t>(directory_.size()),
                          .directory_offset = static_cast<uint32_t>(directory_offset)});
  return std::move(archive_);
}

}  // namespace dexlab
