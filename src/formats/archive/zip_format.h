// The records of a zip archive (PKWARE's APPNOTE.TXT, section 4.3), as they lie in the file.
#pragma once

#include <cstdint>

namespace dexlab::zip {

constexpr uint16_t kStored = 0;
constexpr uint16_t kDeflated = 8;
constexpr uint16_t kEncryptedFlag = 1;
constexpr uint16_t kUtf8Flag = 1 << 11;
constexpr uint16_t kZip64Extra = 1;
/// In place of a number that is in a zip64 record.
constexpr uint32_t kSeeZip64 = 0xffffffff;

/// What an entry's local and central headers have in common.
struct [[gnu::packed]] EntryFields {
  uint16_t version_needed = 20;
  uint16_t flags = kUtf8Flag;
  uint16_t method = kStored;
  uint16_t time = 0;
  uint16_t date = 0x21;  // 1980-01-01: the clock never reaches output
  uint32_t crc = 0;
  uint32_t stored_size = 0;
  uint32_t size = 0;
  uint16_t name_length = 0;
  uint16_t extra_length = 0;
};

struct [[gnu::packed]] LocalHeader {
  static constexpr uint32_t kSignature = 0x04034b50;
  uint32_t signature = kSignature;
  EntryFields entry;
};

struct [[gnu::packed]] CentralHeader {
  static constexpr uint32_t kSignature = 0x02014b50;
  uint32_t signature = kSignature;
  uint16_t version_made_by = 0x314;  // Unix: Info-ZIP garbles UTF-8 names that claim to be DOS's
  EntryFields entry;
  uint16_t comment_length = 0;
  uint16_t disk = 0;
  uint16_t internal_attributes = 0;
  uint32_t external_attributes = 0100644U << 16;  // a regular file, and its permissions
  uint32_t header_offset = 0;
};

struct [[gnu::packed]] End64 {
  static constexpr uint32_t kSignature = 0x06064b50;
  uint32_t signature = kSignature;
  uint64_t size_of_rest = 44;
  uint16_t version_made_by = 45;
  uint16_t version_needed = 45;
  uint32_t disk = 0;
  uint32_t directory_disk = 0;
  uint64_t entries_on_disk = 0;
  uint64_t entries = 0;
  uint64_t directory_size = 0;
  uint64_t directory_offset = 0;
};

struct [[gnu::packed]] End64Locator {
  static constexpr uint32_t kSignature = 0x07064b50;
  uint32_t signature = kSignature;
  uint32_t disk = 0;
  uint64_t end64_offset = 0;
  uint32_t disks = 1;
};

struct [[gnu::packed]] End {
  static constexpr uint32_t kSignature = 0x06054b50;
  uint32_t signature = kSignature;
  uint16_t disk = 0;
  uint16_t directory_disk = 0;
  uint16_t entries_on_disk = 0;
  uint16_t entries = 0;
  uint32_t directory_size = 0;
  uint32_t directory_offset = 0;
  uint16_t comment_length = 0;
};

static_assert(sizeof(LocalHeader) == 30 && sizeof(CentralHeader) == 46 && sizeof(End64) == 56 &&
              sizeof(End64Locator) == 20 && sizeof(End) == 22);

}  // namespace dexlab::zip
