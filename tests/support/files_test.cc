// Bytes on their way to and from files: numbers, archives, text and staged output.
#include "support/files/files.h"

#include <gtest/gtest.h>

#include <climits>
#include <random>

#include "support/byte_reader.h"
#include "support/files/input_files.h"
#include "support/files/overwriting.h"
#include "support/text.h"
#include "formats/archive/zip_format.h"
#include "formats/archive/zip_reader.h"
#include "formats/archive/zip_writer.h"
#include "testing/errors.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab {
namespace {

using namespace std::literals;
using testing::error_of;
using testing::TempDir;

ByteReader reader_of(std::string_view bytes) { return {as_bytes(bytes), "in"}; }

TEST(Leb128, MatchesTheExamplesOfTheDexSpecification) {
  ByteBuffer out;
  for (const int32_t number : {0, 1, -1, -128}) out.sleb128(number);
  for (const uint32_t number : {127, 16256}) out.uleb128(number);
  EXPECT_EQ(as_text(out.bytes()), "\x00\x01\x7f\x80\x7f\x7f\x80\x7f"sv);
}

TEST(Leb128, NumbersOfEveryWidthRoundTrip) {
  std::mt19937 random(1);
  std::vector<int32_t> numbers = {INT_MIN, INT_MAX};
  for (int i = 0; i < 10000; ++i) numbers.push_back(static_cast<int32_t>(random()) >> (i % 32));
  ByteBuffer out;
  for (const int32_t number : numbers) {
    out.sleb128(number);
    out.uleb128(number);
  }
  ByteReader reader(out.bytes(), "in");
  for (const int32_t number : numbers) {
    ASSERT_EQ(reader.sleb128(), number);
    ASSERT_EQ(reader.uleb128(), static_cast<uint32_t>(number));
  }
  EXPECT_TRUE(reader.at_end());
}

TEST(Leb128, SixBytesAreTooMany) {
  EXPECT_EQ(error_of([] { reader_of("\x80\x80\x80\x80\x80\x01").uleb128(); }),
            "in, offset 5: a LEB128 number is longer than five bytes");
}

TEST(ByteReader, ReadsBothByteOrders) {
  ByteReader reader = reader_of("\1\2\1\2");
  EXPECT_EQ(reader.u16(), 0x0201);
  EXPECT_EQ(reader.be16(), 0x0102);
}

TEST(ByteReader, APartEndsWhereItShouldAndKeepsTheFilesOffsets) {
  EXPECT_EQ(error_of([] { reader_of("abcdefgh").at(2).part(3).u32(); }),
            "in, offset 2: cut short: 4 more bytes are needed, 3 are left");
}

TEST(ByteReader, HugeSizesDoNotWrap) {
  ByteReader reader = reader_of("abcd").at(2);
  EXPECT_THROW(reader.skip(~uint64_t{0}), Error);
  EXPECT_THROW(reader.at(5), Error);
  EXPECT_THROW(reader.checked_count(0x80000000, 2), Error);
  EXPECT_EQ(reader.checked_count(1, 2), 1);
}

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

TEST(Text, LinesEndInAnyWay) {
  EXPECT_EQ(split_lines("a\r\nb\r\rc\n"), (std::vector{"a"sv, "b"sv, ""sv, "c"sv}));
}

TEST(InputFiles, AFileThatIsCutShortReadsAsZerosAndIsReported) {
  const TempDir folder;
  const std::string path = folder.write("a", std::string(1 << 20, 'x'));
  InputFiles files;
  const Bytes bytes = files.open(path);
  files.check_unchanged();
  std::filesystem::resize_file(path, 10);
  EXPECT_EQ(std::ranges::count(bytes, 'x'), 10);
  EXPECT_EQ(error_of([&] { files.blame_changes([] { fail("damaged"); }); }),
            path + ": the file changed while it was being read; try again");
}

TEST(Overwriting, TextGoesIfItsNameOrItsBeginningFits) {
  const TempDir folder;
  const auto check = [&](const char* name, std::string_view content) {
    check_overwrite(folder.write(name, content), {"--html", "a page", ".html", "<!doctype html>"});
  };
  check("a.HTML", "old");
  check("page", "<!doctype html>old");
  check("empty.txt", "");
  EXPECT_THROW(check("mapping.txt", "a.B -> a:"), Error);
  EXPECT_THROW(check("a.html", "dex\n035\0"sv), Error);
}

TEST(StagedFiles, NothingHasItsNameBeforeTheCommit) {
  const TempDir folder;
  const std::string old = folder.write("old", "before");
  StagedFiles staged;
  staged.add(old, as_bytes("after"));
  staged.add(folder / "a/b/new", as_bytes("new"));
  EXPECT_EQ(read_file(old), "before");
  EXPECT_FALSE(exists(folder / "a/b/new"));
  staged.commit();
  EXPECT_EQ(read_file(old), "after");
  EXPECT_EQ(read_file(folder / "a/b/new"), "new");
}

TEST(StagedFiles, WithoutACommitEvenTheFoldersGo) {
  const TempDir folder;
  StagedFiles().add(folder / "a/b/new", as_bytes("new"));
  EXPECT_TRUE(is_empty(folder.path()));
}

}  // namespace
}  // namespace dexlab
