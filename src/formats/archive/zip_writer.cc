#include "formats/archive/zip_writer.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "formats/archive/zip_format.h"
#include "formats/archive/zip_reader.h"
#include "support/error.h"

namespace dexlab {

DeflatedEntry Deflater::deflate(Bytes content) {
  // On DEX, the usual level, 6, takes twice as long to save 4%.
  constexpr int kLevel = 2;
  if (!compressor_)
    compressor_.reset(libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor_) throw std::bad_alloc();
  const size_t bound = libdeflate_deflate_compress_bound(compressor_.get(), content.size());
  buffer_.clear();
  buffer_.truncate(libdeflate_deflate_compress(compressor_.get(), content.data(), content.size(),
                                               buffer_.extend(bound), bound));
  return {std::string(as_text(buffer_.bytes())), content.size(),
          libdeflate_crc32(0, content.data(), content.size())};
}

void ZipWriter::add(std::string_view name, Bytes content, Method method) {
  if (method == Method::kDeflated) return add_deflated(name, deflater_.deflate(content));
  append(name, content, content.size(), libdeflate_crc32(0, content.data(), content.size()),
         method);
}

void ZipWriter::add_deflated(std::string_view name, const DeflatedEntry& entry) {
  append(name, as_bytes(entry.data), entry.size, entry.crc, Method::kDeflated);
}

void ZipWriter::copy(std::string_view name, const ZipReader& archive, const ZipEntry& entry) {
  append(name, archive.stored_bytes(entry), entry.size, entry.crc,
         entry.method == zip::kDeflated ? Method::kDeflated : Method::kStored);
}

void ZipWriter::append(std::string_view name, Bytes stored, uint64_t size, uint32_t crc,
                       Method method) {
  if (name.size() > 0xffff) fail("{}: the name is too long for a zip entry", name);
  zip::EntryFields entry;
  entry.crc = crc;
  entry.size = size;
  entry.name_length = name.size();
  if (method == Method::kDeflated) entry.method = zip::kDeflated;
  entry.stored_size = stored.size();

  directory_.write(
      zip::CentralHeader{.entry = entry, .header_offset = static_cast<uint32_t>(archive_.size())});
  directory_.append(as_bytes(name));

  const size_t name_end = archive_.size() + sizeof(zip::LocalHeader) + name.size();
  entry.extra_length = method == Method::kStored ? align_up(name_end, 4) - name_end : 0;
  archive_.write(zip::LocalHeader{.entry = entry});
  archive_.append(as_bytes(name));
  archive_.zeros(entry.extra_length);
  archive_.append(stored);
  ++count_;
  if (archive_.size() + directory_.size() >= zip::kSeeZip64) {
    fail("{}: the archive would be larger than the limit of 4 GiB", name);
  }
}

ByteBuffer ZipWriter::finish(std::string_view comment) {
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
                          .directory_offset = static_cast<uint32_t>(directory_offset),
                          .comment_length = static_cast<uint16_t>(comment.size())});
  archive_.append(as_bytes(comment));
  return std::move(archive_);
}

}  // namespace dexlab
