// Decoding bytecode, and finding classes on a path.
#include "formats/classfile/read/reader.h"

#include <gtest/gtest.h>

#include "compiler/program/class_path.h"
#include "testing/errors.h"
#include "testing/inputs.h"
#include "testing/paths.h"

namespace dexlab::classfile {
namespace {

using namespace std::literals;
using testing::error_of;

std::string u2(size_t number) {
  return {static_cast<char>(number >> 8), static_cast<char>(number)};
}
std::string utf8(std::string_view text) { return "\1" + u2(text.size()).append(text); }
std::string sized(std::string_view content) { return u2(0) + u2(content.size()).append(content); }

/// A class with the method `static void f()`, of 300 locals. `lines` are LineNumberTable's rows.
std::string class_file(std::string_view name, std::string_view code, std::string_view lines = {}) {
  const std::string pool = utf8(name) + "\7" + u2(1) + utf8("java/lang/Object") + "\7" + u2(3) +
                           utf8("f") + utf8("()V") + utf8("Code") + utf8("LineNumberTable");
  const std::string body = u2(4) + u2(300) + sized(code) + u2(0) + u2(1) + u2(8) +
                           sized(u2(lines.size() / 4).append(lines));
  const std::string method = u2(9) + u2(5) + u2(6) + u2(1) + u2(7) + sized(body);
  return "\xca\xfe\xba\xbe" + u2(0) + u2(49) + u2(9) + pool + u2(1) + u2(2) + u2(4) + u2(0) +
         u2(0) + u2(1) + method + u2(0);
}

class Reader : public ::testing::Test {
 protected:
  const Class& read(const std::string& bytes, Detail detail = Detail::kLocals) {
    return *read_class(arena.copy(as_bytes(bytes)), "A.class", detail, symbols, arena);
  }
  std::span<const Instruction> decode(std::string_view code, std::string_view lines = {}) {
    return read(class_file("A", code, lines)).methods[0].body->code.span();
  }
  /// Without the file and the offset.
  std::string cause(std::string_view code) {
    const std::string message = error_of([&] { decode(code); });
    EXPECT_TRUE(message.starts_with("A.class")) << message;
    return message.substr(message.find(": ") + 2);
  }

  dex::Symbols symbols;
  Arena arena;
};

TEST_F(Reader, ShortAndWideFormsBecomeTheGeneralOnes) {
  // iconst_m1, sipush -2, istore_3, wide iinc 299 -300, return
  const auto code = decode("\x02\x11\xff\xfe\x3e\xc4\x84\x01\x2b\xfe\xd4\xb1");
  ASSERT_EQ(code.size(), 5);
  EXPECT_EQ(std::pair(code[0].op, code[0].number), std::pair(Op::kConstInt, -1L));
  EXPECT_EQ(std::pair(code[1].op, code[1].number), std::pair(Op::kConstInt, -2L));
  EXPECT_EQ(std::pair(code[2].op, code[2].slot), std::pair(Op::kIstore, 3U));
  EXPECT_EQ(std::pair(code[3].slot, code[3].number), std::pair(299U, -300L));
}

TEST_F(Reader, SwitchIsReadAtEachAlignment) {
  const auto s4 = [](int32_t number) { return u2(number >> 16) + u2(number); };
  for (int nops = 0; nops < 4; ++nops) {
    const std::string to_end = s4(24 - nops);
    const auto code = decode(std::string(nops, '\0') + "\xaa" + std::string(3 - nops, '\0') +
                             to_end + s4(INT32_MAX - 1) + s4(INT32_MAX) + to_end + to_end + "\xb1");
    const Switch& table = *code[nops].table;
    ASSERT_EQ(table.cases.size(), 2);
    EXPECT_EQ(table.cases[1].key, INT32_MAX);
    EXPECT_EQ(table.cases[1].target, code[nops + 1].label);
  }
}

TEST_F(Reader, LinesThatDoNotFitTheCodeAreIgnored) {
  const auto code = decode("\x10\x07\xb1", u2(1) + u2(10) + u2(2) + u2(20) + u2(99) + u2(30));
  ASSERT_EQ(code.size(), 3);
  EXPECT_EQ(std::pair(code[1].op, code[1].number), std::pair(Op::kLine, 20L));
}

TEST_F(Reader, SubroutineIsCopiedForEachCall) {
  // jsr, jsr, return; astore_0, iinc, ret 0
  const auto code = decode("\xa8\0\7\xa8\0\4\xb1\x4b\x84\1\1\xa9\0"sv);
  EXPECT_EQ(std::ranges::count(code, Op::kIinc, &Instruction::op), 2);
  EXPECT_EQ(std::ranges::count(code, Op::kJsr, &Instruction::op), 0);
  EXPECT_EQ(std::ranges::count(code, Op::kRet, &Instruction::op), 0);
}

TEST_F(Reader, FrameGrowsToHoldEveryLocal) {
  // wide lload 299, return
  EXPECT_EQ(read(class_file("A", "\xc4\x16\x01\x2b\xb1")).methods[0].body->max_locals, 301);
}

TEST_F(Reader, BadCodeIsRefusedWithItsCause) {
  EXPECT_EQ(cause(""), "code must have 1 to 65,535 bytes");
  EXPECT_EQ(cause("\xca"), "opcode 202 is unknown");
  EXPECT_EQ(cause("\xc4\xb1"), "opcode 177 cannot be wide");
  EXPECT_EQ(cause("\xa7\xff\xff"), "a branch or range leaves the code");
  EXPECT_EQ(cause("\xa7\0\1"sv), "a branch or range points into an instruction");
  EXPECT_EQ(cause("\xbb\0\1"sv), "constant 1 is not a class");
  EXPECT_EQ(cause("\x12\x09"), "there is no constant 9");
  EXPECT_EQ(cause("\xa9\0"sv), "there is a ret outside any subroutine");
  EXPECT_EQ(cause("\xa8\0\4\xb1\x4b\xa8\xff\xff\xa9\0"sv), "a jsr subroutine calls itself");
}

TEST_F(Reader, EveryTruncationIsRefused) {
  const std::string whole = class_file("A", "\xb1");
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THROW(read(whole.substr(0, size)), Error) << size;
  }
}

TEST_F(Reader, LibraryOfALaterJavaStillGivesItsDeclarations) {
  const std::string bytes = class_file("A", "\xca").replace(6, 2, u2(80));
  EXPECT_EQ(symbols.describe(read(bytes, Detail::kMembers).methods[0].id), "A.f()");
  EXPECT_THROW(read(bytes, Detail::kCode), Error);
}

class Path : public Reader {
 protected:
  Definition find(std::string_view descriptor) {
    return path.find(symbols.type(descriptor), Detail::kMembers);
  }

  const testing::TempDir folder;
  ClassPath path{symbols};
};

TEST_F(Path, ProgramComesBeforeClassPathAndThatBeforeTheLibrary) {
  for (const char* name : {"lib/A", "lib/B", "lib/C", "cp/A", "cp/B"}) {
    folder.write(name + ".class"s, class_file(std::strchr(name, '/') + 1, "\xb1"));
  }
  const std::string program = class_file("A", "\xb1");
  path.add_program_class(symbols.type("LA;"), as_bytes(program), "A.class");
  path.add(folder / "lib", Source::kLibrary);
  path.add(folder / "cp", Source::kClassPath);
  EXPECT_EQ(find("LA;").source, Source::kProgram);
  EXPECT_EQ(find("LB;").source, Source::kClassPath);
  EXPECT_EQ(find("LC;")->origin, (folder / "lib/C.class").string());
}

TEST_F(Path, OnlyWhatIsAskedForIsRead) {
  folder.write("Damaged.class", "text");
  folder.write("Misnamed.class", class_file("A", "\xb1"));
  path.add(folder.path(), Source::kClassPath);
  EXPECT_FALSE(find("LMisnamed;"));
  EXPECT_FALSE(find("LA;"));
  EXPECT_THROW(find("LDamaged;"), Error);
}

TEST_F(Path, JdkHomeServesEveryModule) {
  path.add(testing::jdk17_home(), Source::kLibrary);
  EXPECT_EQ(symbols.describe(find("Ljava/sql/Date;")->superclass), "java.util.Date");
  EXPECT_TRUE(find("Ljava/util/Map$Entry;")->is_interface());
  for (const char* absent : {"Ljava/util/Absent;", "LAbsent;", "[I"}) EXPECT_FALSE(find(absent));
}

}  // namespace
}  // namespace dexlab::classfile
