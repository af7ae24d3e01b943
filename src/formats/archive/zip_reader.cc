#include "formats/archive/zip_reader.h"

#include <libdeflate.h>

#include <optional>

#include "formats/archive/zip_format.h"
#include "support/byte_reader.h"
#include "support/files/mapped_file.h"
#include "support/platform/file.h"
#include "support/platform/per_thread.h"

namespace dexlab {
namespace {

/// Deflate cannot shrink data further, so a larger claim is refused before memory is set aside.
constexpr uint64_t kMaxDeflateRatio = 1032;

constexpr std::string_view kInflatesTooFar =
    "the content would inflate to over 100 times the archive";

/// Code deflates to about a third.
bool inflates_too_far(uint64_t size, Bytes archive) {
  constexpr uint64_t kHarmlessSize = 128 << 20;
  return size > std::max(kHarmlessSize, 100 * archive.size());
}

/// The end record is last but for a comment of up to 64 KiB.
std::optional<size_t> find_end_record(Bytes bytes) {
  if (bytes.size() < sizeof(zip::End)) return std::nullopt;
  const size_t last = bytes.size() - sizeof(zip::End);
  for (size_t back = 0; back <= std::min<size_t>(last, 0xffff); ++back) {
    const auto end = load<zip::End>(&bytes[last - back]);
    if (end.signature == zip::End::kSignature && end.comment_length <= back) return last - back;
  }
  return std::nullopt;
}

struct Directory {
  uint64_t offset;
  uint64_t size;
  uint64_t preamble = 0;  // bytes before the archive that its offsets do not count
};

Directory locate_directory(const ByteReader& file, size_t end_offset) {
  if (end_offset >= sizeof(zip::End64Locator)) {
    const auto locator = file.at(end_offset - sizeof(zip::End64Locator)).read<zip::End64Locator>();
    if (locator.signature == zip::End64Locator::kSignature) {
      ByteReader record = file.at(locator.end64_offset);
      const auto end64 = record.read<zip::End64>();
      if (end64.signature != zip::End64::kSignature) record.fail("damaged zip64 end record");
      return {end64.directory_offset, end64.directory_size};
    }
  }
  const auto end = file.at(end_offset).read<zip::End>();
  const uint64_t directory_end = uint64_t{end.directory_offset} + end.directory_size;
  if (directory_end > end_offset) file.at(end_offset).fail("damaged zip end record");
  const uint64_t preamble = end_offset - directory_end;
  return {end.directory_offset + preamble, end.directory_size, preamble};
}

void read_zip64_extra(ByteReader extra, ZipEntry& entry) {
  while (extra.remaining() >= 4) {
    const uint16_t id = extra.u16();
    ByteReader field = extra.part(extra.u16());
    if (id != zip::kZip64Extra) continue;
    for (uint64_t* number : {&entry.size, &entry.stored_size, &entry.header_offset}) {
      if (*number == zip::kSeeZip64) *number = field.u64();
    }
  }
}

bool inflate(Bytes deflated, std::span<uint8_t> content) {
  using Inflater = std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>;
  Inflater& inflater =
      platform::per_thread([] { return Inflater(nullptr, libdeflate_free_decompressor); });
  // A thread outlives a job that ran out of memory, so a failed allocation is tried again.
  if (!inflater) inflater.reset(libdeflate_alloc_decompressor());
  if (!inflater) throw std::bad_alloc();
  return libdeflate_deflate_decompress(inflater.get(), deflated.data(), deflated.size(),
                                       content.data(), content.size(),
                                       nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace

bool ZipReader::is_zip(Bytes bytes) {
  if (as_text(bytes).starts_with("PK\3\4")) return true;
  const std::optional<size_t> end = find_end_record(bytes);
  return end &&
         *end + sizeof(zip::End) + load<zip::End>(&bytes[*end]).comment_length == bytes.size();
}

ZipReader ZipReader::without_entries(Bytes bytes, std::string origin) {
  const std::optional<size_t> end = find_end_record(bytes);
  if (!end) fail("{}: the zip directory is missing; the file is cut short or damaged", origin);
  const ByteReader file(bytes, origin);
  const Directory directory = locate_directory(file, *end);
  ZipReader archive;
  archive.bytes_ = bytes;
  archive.directory_ = file.at(directory.offset).bytes(directory.size);
  archive.directory_offset_ = directory.offset;
  archive.preamble_ = directory.preamble;
  archive.origin_ = std::move(origin);
  return archive;
}

std::optional<ZipReader> ZipReader::with_directory_read(Bytes bytes, const platform::File& file,
                                                        std::string origin, ByteBuffer& buffer) {
  const auto read_at = [&](uint64_t offset, size_t size) {
    buffer.clear();
    return file.read_at(offset, {buffer.extend(size), size}) == size;
  };
  if (bytes.size() < sizeof(zip::End) || !read_at(0, 4) || as_text(buffer.bytes()) != "PK\3\4")
    return {};
  const uint64_t end_offset = bytes.size() - sizeof(zip::End);
  if (!read_at(end_offset, sizeof(zip::End))) return {};
  // A comment, a preamble or zip64 records would each fail one of these tests.
  const auto end = load<zip::End>(buffer.data());
  if (end.signature != zip::End::kSignature || end.comment_length != 0 ||
      uint64_t{end.directory_offset} + end.directory_size != end_offset ||
      !read_at(end.directory_offset, end.directory_size)) {
    return {};
  }
  ZipReader archive;
  archive.bytes_ = bytes;
  archive.directory_ = buffer.bytes();
  archive.directory_offset_ = end.directory_offset;
  archive.origin_ = std::move(origin);
  return archive;
}

ZipReader::ZipReader(Bytes bytes, std::string origin)
    : ZipReader(without_entries(bytes, std::move(origin))) {
  // The directory's size is trusted over the entry count, which some tools let wrap at 65,536.
  entries_.reserve(directory_size() / (2 * sizeof(zip::CentralHeader)));
  for (uint64_t offset = 0; offset < directory_size();) entries_.push_back(read_record(offset));
}

ZipEntry ZipReader::read_record(uint64_t& offset) const {
  const auto refuse = [&] {
    fail("{}, offset {}: damaged zip directory", origin_, directory_offset_ + offset);
  };
  if (offset + sizeof(zip::CentralHeader) > directory_.size()) refuse();
  const auto header = load<zip::CentralHeader>(&directory_[offset]);
  const uint64_t name_offset = offset + sizeof header;
  const uint64_t extra_offset = name_offset + header.entry.name_length;
  const uint64_t end = extra_offset + header.entry.extra_length + header.comment_length;
  if (header.signature != zip::CentralHeader::kSignature || end > directory_.size()) refuse();
  ZipEntry entry{.name = as_text(directory_.subspan(name_offset, header.entry.name_length)),
                 .size = header.entry.size,
                 .stored_size = header.entry.stored_size,
                 .header_offset = header.header_offset,
                 .crc = header.entry.crc,
                 .method = header.entry.method,
                 .flags = header.entry.flags};
  if (std::max({entry.size, entry.stored_size, entry.header_offset}) == zip::kSeeZip64) {
    read_zip64_extra({directory_.subspan(extra_offset, header.entry.extra_length), origin_}, entry);
  }
  entry.header_offset += preamble_;
  offset = end;
  return entry;
}

const ZipEntry* ZipReader::find(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &ZipEntry::name);
  return found == entries_.end() ? nullptr : &*found;
}

std::string ZipReader::origin_of(const ZipEntry& entry) const {
  std::string origin;
  origin.reserve(origin_.size() + 1 + entry.name.size());
  origin.append(origin_).append("!").append(entry.name);
  return origin;
}

void ZipReader::check_expansion(uint64_t size) const {
  if (inflates_too_far(size, bytes_)) fail("{}: {}", origin_, kInflatesTooFar);
}

Bytes ZipReader::stored_bytes(const ZipEntry& entry) const {
  const auto refuse = [&](std::string_view cause) { fail("{}: {}", origin_of(entry), cause); };
  if ((entry.flags & zip::kEncryptedFlag) != 0) refuse("the entry is encrypted");
  if (entry.size > kMaxEntrySize) refuse("the entry is larger than the limit of 1 GiB");
  if (inflates_too_far(entry.size, bytes_)) refuse(kInflatesTooFar);

  if (entry.header_offset > bytes_.size()) refuse("the entry lies past the end of the archive");
  Bytes rest = bytes_.subspan(entry.header_offset);
  if (rest.size() < sizeof(zip::LocalHeader)) refuse("the entry is cut short");
  const auto header = load<zip::LocalHeader>(rest.data());
  if (header.signature != zip::LocalHeader::kSignature) refuse("the entry's header is damaged");
  const size_t header_size = sizeof header + header.entry.name_length + header.entry.extra_length;
  rest = rest.subspan(std::min(header_size, rest.size()));
  if (entry.stored_size > rest.size()) refuse("the entry is cut short");
  return rest.first(entry.stored_size);
}

/// Entries are mostly read in order, and a large archive would otherwise be in memory twice.
void ZipReader::release_pages_of(const ZipEntry& entry) const {
  constexpr uint64_t kWindow = 1 << 20;
  // More than an entry's header usually takes.
  constexpr uint64_t kEntrySlack = 512;
  const uint64_t window = entry.header_offset / kWindow;
  if (window != 0 && window != (entry.header_offset + entry.stored_size + kEntrySlack) / kWindow)
    release_pages(bytes_.subspan((window - 1) * kWindow, kWindow));
  if (entry.stored_size >= kWindow / 4) release_pages(stored_bytes(entry));
}

Bytes ZipReader::read(const ZipEntry& entry, Arena& arena) const {
  return read_into(entry, [&](size_t size) { return arena.allocate<uint8_t>(size).data(); });
}

ByteBuffer ZipReader::read(const ZipEntry& entry) const {
  ByteBuffer content;
  read_into(entry, [&](size_t size) {
    content.reserve(size);
    return content.extend(size);
  });
  return content;
}

Bytes ZipReader::read_into(const ZipEntry& entry, FunctionRef<uint8_t*(size_t)> allocate) const {
  const auto refuse = [&](std::string_view cause) { fail("{}: {}", origin_of(entry), cause); };
  Bytes content = stored_bytes(entry);
  if (entry.method == zip::kDeflated) {
    if (entry.size > entry.stored_size * kMaxDeflateRatio) refuse("the entry's size is impossible");
    const std::span<uint8_t> inflated(allocate(entry.size), entry.size);
    if (entry.size != 0 && !inflate(content, inflated)) refuse("the compressed data is damaged");
    content = inflated;
  } else if (entry.method != zip::kStored) {
    refuse(fmt::format("compression method {} is not supported, only deflate", entry.method));
  } else if (entry.size != entry.stored_size) {
    refuse("the entry's size is impossible");
  } else {
    uint8_t* const copy = allocate(entry.size);
    copy_bytes(content, copy);
    content = {copy, entry.size};
  }
  if (libdeflate_crc32(0, content.data(), content.size()) != entry.crc) {
    refuse("the entry is damaged: its CRC does not match");
  }
  release_pages_of(entry);
  return content;
}

}  // namespace dexlab
