// What kotlin_test.py cannot reach with a real compiler's output: unknown fields, damage, modules.
#include <gmock/gmock.h>

#include <random>

#include "compiler/shrink/kotlin/message.h"
#include "compiler/shrink/kotlin/metadata.h"
#include "compiler/shrink/kotlin/module.h"
#include "formats/dex/model/mutf8.h"
#include "support/error.h"

namespace dexlab::shrink::kotlin {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string number(uint32_t tag, uint64_t value) {
  MessageWriter out;
  out.add_number(tag, value);
  return out.bytes();
}

std::string child(uint32_t tag, std::string_view bytes) {
  MessageWriter out;
  out.add_bytes(tag, bytes);
  return out.bytes();
}

/// The class p.C becomes a, and its method `stays` becomes b. All other members go.
class KotlinMetadata : public ::testing::Test, Fates {
 protected:
  dex::TypeId type(dex::TypeId original) const override {
    return original == holder_ ? symbols_.type("La;") : original;
  }
  dex::FieldId field(dex::FieldId /*original*/) const override { return dex::FieldId::kNone; }
  dex::MethodId method(dex::MethodId original) const override {
    const bool stays = original == symbols_.method("Lp/C;", "stays", "()Lp/C;");
    return stays ? symbols_.method("La;", "b", "()La;") : dex::MethodId::kNone;
  }

  /// Three plain strings, then a class with two functions that return it.
  static std::string data(const std::string& more = "") {
    const std::string records = child(1, number(1, 3));
    const auto function = [](uint32_t name) {
      return child(9, number(2, name) + child(3, number(6, 0)));
    };
    return static_cast<char>(records.size()) + records + number(3, 0) + function(1) + function(2) +
           more;
  }

  RewrittenMetadata rewrite(const std::string& bytes) {
    std::string text;
    for (const unsigned char byte : '\0' + bytes) {
      text += byte < 0x80 ? std::string(1, static_cast<char>(byte))
                          : std::string{static_cast<char>(0xc0 | byte >> 6),
                                        static_cast<char>(byte & 0xbf)};
    }
    const auto strings = [&](std::string_view name, const std::vector<std::string>& texts) {
      const std::span<dex::Value> items = arena_.array<dex::Value>(texts.size());
      for (size_t i = 0; i < texts.size(); ++i)
        items[i] = dex::Value::of(symbols_.string(texts[i]));
      return dex::Value::array(items).named(symbols_.string(name));
    };
    const std::array elements = {strings("d1", {dex::utf8_to_mutf8(text)}),
                                 strings("d2", {"p/C", "goes", "stays"})};
    return rewrite_metadata({.elements = elements}, holder_, *this, symbols_, arena_);
  }

  std::vector<std::string_view> element(const RewrittenMetadata& result, size_t index) const {
    std::vector<std::string_view> texts;
    for (const dex::Value& item : result.annotation.value().elements[index].items) {
      texts.push_back(symbols_[static_cast<dex::StringId>(item.bits)]);
    }
    return texts;
  }

 private:
  mutable dex::Symbols symbols_;
  Arena arena_;
  const dex::TypeId holder_ = symbols_.type("Lp/C;");
};

TEST_F(KotlinMetadata, KeepsOnlyTheStringsOfWhatIsLeft) {
  EXPECT_THAT(element(rewrite(data()), 1), ElementsAre("La;", "b", "()La;"));
}

TEST_F(KotlinMetadata, KeepsAnUnknownFieldAndTheStringsThatItMayName) {
  const RewrittenMetadata result = rewrite(data(child(15, "future")));
  EXPECT_THAT(std::string(element(result, 0).at(0)), HasSubstr(child(15, "future")));
  EXPECT_THAT(element(result, 1), ElementsAre("p/C", "goes", "stays", "La;", "b", "()La;"));
}

TEST_F(KotlinMetadata, AcceptsAFunctionWhoseTypesImplyNoMethod) {
  const std::string unit = child(3, number(6, 2));
  const std::string records = child(1, number(1, 2)) + child(1, number(2, 2));
  const RewrittenMetadata result = rewrite(static_cast<char>(records.size()) + records +
                                           child(9, number(2, 1) + unit + child(6, unit)));
  EXPECT_EQ(result.problem, "");
}

TEST_F(KotlinMetadata, GivesAReasonForDamage) {
  EXPECT_EQ(rewrite(data(number(4, 3))).problem, "a name is missing from its strings");
  EXPECT_EQ(rewrite(data().substr(0, 10)).problem, "its protocol buffer is damaged");
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    std::string bytes =
        data(child(10, number(2, 1) + child(100, child(1, "") + child(3, number(1, 2)))));
    for (int changes = 1 + (i % 3); changes > 0; --changes) {
      bytes[random() % bytes.size()] = static_cast<char>(random() % (i % 2 == 0 ? 256 : 32));
    }
    const RewrittenMetadata result = rewrite(bytes);
    EXPECT_EQ(result.annotation.has_value(), result.problem.empty());
  }
}

TEST(KotlinModule, FollowsClassesIntoTheirNewPackages) {
  const std::string header("\0\0\0\3\0\0\0\2\0\0\0\3\0\0\0\0\0\0\0\0", 20);
  const std::string module =
      header +
      child(1, child(1, "p.q") + child(2, "GoneKt") + child(2, "PartKt") + child(3, {"\0\1", 2}) +
                   child(4, "FacadeKt") + child(5, "MovedKt") + number(6, 0)) +
      child(3, "jvm") + child(20, "future");
  const auto new_name = [](std::string_view name) -> std::string {
    if (name == "p/q/PartKt") return "r/a";
    if (name == "p/q/FacadeKt") return "r/b";
    return name == "jvm/MovedKt" ? "s/c" : "";
  };
  EXPECT_EQ(
      rewrite_module(module, new_name),
      header +
          child(1, child(1, "p.q") + child(5, "c") + child(6, {"\0", 1}) + child(7, {"\0", 1})) +
          child(1, child(1, "r") + child(2, "a") + child(4, "b") + child(3, "\1")) + child(3, "s") +
          child(20, "future"));
  EXPECT_EQ(rewrite_module(module, [](std::string_view) { return std::string(); }), "");
  EXPECT_THROW(rewrite_module(module.substr(0, 10), new_name), Error);
}

}  // namespace
}  // namespace dexlab::shrink::kotlin
