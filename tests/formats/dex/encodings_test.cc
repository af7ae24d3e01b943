// DEX's encodings of text, names, values and branches.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/read/class_reader.h"
#include "formats/dex/write/assembler.h"
#include "formats/dex/write/string_sort.h"
#include "formats/dex/write/writer.h"

namespace dexlab::dex {
namespace {

using namespace std::literals;

/// As the specification words it.
std::string encode(std::u16string_view units) {
  std::string text;
  for (const char16_t unit : units) {
    const int more = unit >= 0x800 ? 2 : unit == 0 || unit >= 0x80 ? 1 : 0;
    text += static_cast<char>(std::array{0, 0xc0, 0xe0}[more] | unit >> (6 * more));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (unit >> (6 * i) & 0x3f));
  }
  return text;
}

/// Of the units at the edges of each encoded length, often after a long common prefix.
std::u16string random_text(std::mt19937& random) {
  constexpr std::array kPieces = {u"\0"sv,     u"\1"sv,         u"a"sv,         u"\x7f"sv,
                                  u"\x80"sv,   u"\u07ff"sv,     u"\u0800"sv,    u"\ud7ff"sv,
                                  u"\uffff"sv, u"\U00010000"sv, u"\U0010ffff"sv};
  std::u16string text(random() % 2 == 0 ? 0 : random() % 20, u'a');
  for (size_t count = random() % 6; count != 0; --count) text += kPieces[random() % kPieces.size()];
  return text;
}

TEST(Mutf8, ZeroTakesTwoBytesAndASupplementaryCharacterSix) {
  EXPECT_EQ(utf8_to_mutf8("a\0\U0001f600"sv), "a\xc0\x80\xed\xa0\xbd\xed\xb8\x80");
}

TEST(Mutf8, RandomTextRoundTripsAndKeepsItsLength) {
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const std::u16string units = random_text(random);
    const std::string text = encode(units);
    ASSERT_TRUE(is_mutf8(text));
    ASSERT_EQ(utf16_length(text), units.size());
    ASSERT_EQ(utf8_to_mutf8(mutf8_to_utf8(text)), text);
  }
}

TEST(Mutf8, LoneSurrogateIsValidButIsShownAsAReplacement) {
  EXPECT_TRUE(is_mutf8("\xed\xa0\xbd"));
  EXPECT_EQ(utf16_length("\xed\xa0\xbd"), 1);
  EXPECT_EQ(mutf8_to_utf8("\xed\xa0\xbd!"), "\ufffd!");
}

TEST(Mutf8, BadSequenceIsFoundAtAnyPosition) {
  for (const std::string_view bad : {"\0"sv, "\x80"sv, "\xc3"sv, "\xe2\x82"sv, "\xc0\x81"sv,
                                     "\xc1\xbf"sv, "\xe0\x9f\xbf"sv, "\U0001f600"sv}) {
    for (size_t position = 0; position <= 40; ++position) {
      ASSERT_FALSE(is_mutf8(std::string(40, 'a').insert(position, bad)));
    }
  }
}

TEST(StringOrder, IsThatOfUtf16CodeUnits) {
  std::mt19937 random(2);
  for (const size_t count : {2, 30, 1024, 20000}) {
    Symbols symbols;
    std::map<std::u16string, uint32_t> by_units;
    while (by_units.size() < count) {
      const std::u16string units = random_text(random);
      by_units[units] = raw(symbols.string(encode(units)));
    }
    std::vector<uint32_t> expected;
    for (const auto& [units, id] : by_units) expected.push_back(id);
    EXPECT_TRUE(std::ranges::is_sorted(
        expected, [&](uint32_t a, uint32_t b) { return symbols.less(StringId{a}, StringId{b}); }));
    timing::Timing timing;
    for (const Crew& crew : {Crew(), Crew(4, timing)}) {
      std::vector<uint32_t> ids = expected;
      std::ranges::shuffle(ids, random);
      sort_strings(ids, symbols, crew);
      EXPECT_TRUE(ids == expected) << count;
    }
  }
}

TEST(Descriptors, MalformedOnesAreRefused) {
  for (const char* text : {"", "[", "[V", "L;", "La/B", "La/B;I", "X"}) {
    EXPECT_FALSE(is_descriptor(text)) << text;
  }
  EXPECT_TRUE(is_descriptor(std::string(255, '[') + "I"));
  EXPECT_FALSE(is_descriptor(std::string(256, '[') + "I"));
  Symbols symbols;
  for (const char* text : {"", "()", "(I", "I)V", "(V)V", "()VV"}) {
    EXPECT_EQ(symbols.proto(text), ProtoId::kNone) << text;
  }
}

TEST(Symbols, MethodIsDescribedAsInJava) {
  Symbols symbols;
  const MethodId id = symbols.method("La/B$C;", "f", "([[ILjava/lang/String;J)V");
  EXPECT_EQ(symbols.describe(id), "a.B$C.f(int[][], java.lang.String, long)");
  EXPECT_EQ(symbols.shorty(symbols[id].proto), "VLLJ");
}

TEST(Multidex, OnlyTheNamesThatAndroidLoadsHaveNumbers) {
  EXPECT_EQ(multidex_number("classes.dex"), 1);
  EXPECT_EQ(multidex_number("classes10.dex"), 10);
  for (const char* name : {"classes0.dex", "classes1.dex", "classes02.dex", "a/classes.dex"}) {
    EXPECT_EQ(multidex_number(name), 0) << name;
  }
}

TEST(Assembler, GotoIsTheShortestThatReaches) {
  for (const auto& [skipped, opcode] : {std::pair(126, Opcode::kGoto),
                                        {127, Opcode::kGoto16},
                                        {32765, Opcode::kGoto16},
                                        {32766, Opcode::kGoto32}}) {
    Assembler assembler;
    assembler.reset(1);
    assembler.jump(0);
    assembler.units(std::vector<uint16_t>(skipped));
    assembler.bind(0);
    assembler.unit(raw(Opcode::kReturnVoid));
    Arena arena;
    Code code;
    assembler.finish(code, arena);
    EXPECT_EQ(opcode_of(code.instructions[0]), opcode) << skipped;
    EXPECT_EQ(assembler.address(0), skipped + info(opcode).length);
  }
}

/// Of any type that holds a number, and of any width.
Value random_number(std::mt19937_64& random) {
  const uint64_t bits = static_cast<int64_t>(random()) >> (random() % 64) << (random() % 2 * 32);
  switch (random() % 8) {
    case 0: return {.type = ValueType::kByte, .bits = uint64_t(static_cast<int8_t>(bits))};
    case 1: return {.type = ValueType::kShort, .bits = uint64_t(static_cast<int16_t>(bits))};
    case 2: return {.type = ValueType::kChar, .bits = bits & 0xffff};
    case 3: return Value::of(static_cast<int32_t>(bits));
    case 4: return {.type = ValueType::kFloat, .bits = (bits << 16) & 0xffffffff};
    case 5: return {.type = ValueType::kDouble, .bits = bits};
    case 6: return {.type = ValueType::kBoolean, .bits = bits & 1};
    default: return {.type = ValueType::kLong, .bits = bits};
  }
}

TEST(Writer, RandomNumbersAndHiddenApiFlagsAreReadBack) {
  Symbols symbols;
  Arena arena;
  std::mt19937_64 random(3);
  std::vector<Value> numbers(5000);
  for (Value& number : numbers) number = random_number(random);
  const Value array = Value::array(numbers);
  const Field field{.id = symbols.field("LA;", "f", "[Ljava/lang/Object;"),
                    .access = kAccStatic,
                    .hidden_api_flags = 300,
                    .value = &array};
  const Class cls{.type = symbols.type("LA;"),
                  .superclass = symbols.common().object,
                  .has_hidden_api_flags = true,
                  .fields = {&field, 1}};
  SymbolSet scratch(symbols);
  const CollectedClass collected = collect_references(cls, symbols, scratch, arena);
  timing::Timing timing;
  const ByteBuffer bytes = Writer(symbols, {}).write({{&collected, 1}}, timing);

  const LinkedFile linked(DexFile::open(bytes.bytes(), "a.dex", arena).at(0), 0, symbols, arena);
  const Field read = ClassReader(linked, arena).read(0).fields[0];
  EXPECT_EQ(read.id, field.id);
  EXPECT_EQ(read.hidden_api_flags, 300);
  ASSERT_EQ(read.value->items.size(), numbers.size());
  for (size_t i = 0; i < numbers.size(); ++i) {
    ASSERT_EQ(read.value->items[i].type, numbers[i].type);
    ASSERT_EQ(read.value->items[i].bits, numbers[i].bits);
  }
}

}  // namespace
}  // namespace dexlab::dex
