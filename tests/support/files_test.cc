// Bytes on their way to and from files: numbers, archives, text and staged output.
#include "support/files/files.h"

#include <gtest/gtest.h>

#include <climits>
#include <random>

#include "support/byte_buffer.h"
#include "support/byte_reader.h"
#include "support/files/input_files.h"
#include "support/files/overwriting.h"
#include "support/files/paths.h"
#include "support/platform/digest.h"
#include "support/text.h"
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

TEST(Text, LinesEndInAnyWay) {
  EXPECT_EQ(split_lines("a\r\nb\r\rc\n"), (std::vector{"a"sv, "b"sv, ""sv, "c"sv}));
}

TEST(Paths, PartsAreFoundByTheirText) {
  EXPECT_EQ(folder_of("a/b/c.d"), "a/b/");
  EXPECT_EQ(folder_of("c.d"), "");
  EXPECT_EQ(name_of("a/b/c.d"), "c.d");
  EXPECT_EQ(extension_of("a/c.tar.GZ"), ".gz");
  EXPECT_EQ(extension_of("a.b/.c"), "");
  EXPECT_TRUE(has_extension("A.Class", ".class"));
  EXPECT_FALSE(has_extension("class", ".class"));
}

TEST(Paths, OnlyARelativeOneIsResolved) {
  EXPECT_EQ(resolve_path("a", "b"), "a/b");
  EXPECT_EQ(resolve_path("a/", "b/c"), "a/b/c");
  EXPECT_EQ(resolve_path("", "b"), "b");
  EXPECT_EQ(resolve_path("a", "/b"), "/b");
}

TEST(Digests, MatchTheExamplesOfTheirStandard) {
  EXPECT_EQ(as_text(platform::sha1(as_bytes("abc"))).substr(0, 4), "\xa9\x99\x3e\x36");
  platform::Sha256 sha;
  EXPECT_EQ(as_text(sha.digest()).substr(0, 4), "\xe3\xb0\xc4\x42");
  sha.add(as_bytes("a")).add(as_bytes("bc"));
  EXPECT_EQ(as_text(sha.digest()).substr(0, 4), "\xba\x78\x16\xbf");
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

TEST(StagedFiles, NamesMayBeAsLongAsTheFileSystemAllows) {
  const TempDir folder;
  for (size_t length = 215; length <= 255; ++length) {
    const std::string path = folder / std::string(length, 'a');
    write_file(path, "new");
    EXPECT_EQ(read_file(path), "new");
  }
}

TEST(StagedFiles, WithoutACommitEvenTheFoldersGo) {
  const TempDir folder;
  StagedFiles().add(folder / "a/b/new", as_bytes("new"));
  EXPECT_TRUE(is_empty(folder.path()));
}

}  // namespace
}  // namespace dexlab
