#include <gtest/gtest.h>

#include <random>

#include "formats/archive/zip_format.h"
#include "formats/archive/zip_reader.h"
#include "formats/archive/zip_writer.h"
#include "testing/errors.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab {
namespace {

using testing::error_of;

using testing::TempDir;

TEST(Zip, RandomEntriesRoundTripAndUnzipAgrees) {
  std::mt19937 random(2);
  std::vector<std::string> contents;
  ZipWriter writer;
  for (size_t i = 0; i < 60; ++i) {
    std::string& content = contents.emplace_back(random() % (1 << (i % 18)), ' ');
    for (char& byte : content) byte = static_cast<char>(random() % (1 + (i * 4)));
    writer.add(fmt::format("é/{}", i), as_bytes(content), ZipWriter::Method(random() % 2));
  }
  const ByteBuffer archive = writer.finish();
  const ZipReader zip(archive.bytes(), "a.zip");
  ASSERT_EQ(zip.entries().size(), contents.size());
  Arena arena;
  std::string joined;
  for (size_t i = 0; i < contents.size(); ++i) {
    const Bytes content = zip.read(*zip.find(fmt::format("é/{}", i)), arena);
    EXPECT_EQ(as_text(content), contents[i]);
    const ZipEntry& entry = zip.entries()[i];
    const auto local = load<zip::LocalHeader>(archive.bytes().data() + entry.header_offset).entry;
    const size_t start =
        entry.header_offset + sizeof(zip::LocalHeader) + local.name_length + local.extra_length;
    EXPECT_TRUE(entry.method != zip::kStored || start % 4 == 0);
    joined += contents[i];
  }
  const TempDir folder;
  const std::string path = folder.write("a.zip", as_text(archive.bytes()));
  // In an ASCII locale, unzip escapes the name of an aligned entry and warns that it differs.
  EXPECT_TRUE(testing::output_of({"env", "LC_ALL=C.UTF-8", "unzip", "-p", path}) == joined);
}

TEST(Zip, ManyEntriesAreWrittenAsZip64) {
  ZipWriter writer;
  for (int i = 0; i < 65536; ++i) writer.add(std::to_string(i), {});
  const ByteBuffer archive = writer.finish();
  EXPECT_EQ(ZipReader(archive.bytes(), "a.zip").entries().size(), 65536);
  const TempDir folder;
  const std::string path = folder.write("a.zip", as_text(archive.bytes()));
  EXPECT_TRUE(testing::output_of({"unzip", "-Zt", path}).starts_with("65536 files"));
}

/// What reading an archive's one entry says, after `damage` to its row in the directory.
std::string error_after(ZipWriter::Method method, void (*damage)(zip::CentralHeader&)) {
  ZipWriter writer;
  writer.add("e", as_bytes("some text"), method);
  ByteBuffer archive = writer.finish();
  const size_t row = as_text(archive.bytes()).find("PK\1\2");
  auto header = load<zip::CentralHeader>(archive.data() + row);
  damage(header);
  archive.patch(row, header);
  return error_of([&] {
    const ZipReader zip(archive.bytes(), "a.zip");
    Arena arena;
    zip.read(zip.entries().at(0), arena);
  });
}

TEST(Zip, DamageIsNamed) {
  using enum ZipWriter::Method;
  EXPECT_EQ(error_after(kStored, [](auto& row) { row.entry.flags = 1; }),
            "a.zip!e: the entry is encrypted");
  EXPECT_EQ(error_after(kStored, [](auto& row) { row.entry.size = 8; }),
            "a.zip!e: the entry's size is impossible");
  EXPECT_EQ(error_after(kStored, [](auto& row) { row.entry.stored_size = 999; }),
            "a.zip!e: the entry is cut short");
  EXPECT_EQ(error_after(kStored, [](auto& row) { row.header_offset = 1; }),
            "a.zip!e: the entry's header is damaged");
  EXPECT_EQ(error_after(kStored, [](auto& row) { row.header_offset = 999; }),
            "a.zip!e: the entry lies past the end of the archive");
  EXPECT_EQ(error_after(kDeflated, [](auto& row) { row.entry.size = 10; }),
            "a.zip!e: the compressed data is damaged");
  EXPECT_EQ(error_after(kDeflated, [](auto& row) { row.entry.size = 1 << 20; }),
            "a.zip!e: the entry's size is impossible");
  EXPECT_EQ(error_after(kDeflated, [](auto& row) { row.entry.size = (1 << 30) + 1; }),
            "a.zip!e: the entry is larger than the limit of 1 GiB");
}

}  // namespace
}  // namespace dexlab
