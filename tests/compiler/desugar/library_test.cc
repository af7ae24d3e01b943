#include "compiler/desugar/site.h"
#include "lab.h"
#include "support/byte_reader.h"

namespace dexlab::desugar {
namespace {

using namespace ::testing;

struct Backported {
  int api;
  std::string_view name;
  std::string_view owner;
  std::string_view descriptor;
  bool is_instance;
};

std::vector<Backported> backported_methods() {
  ByteReader in(as_bytes(packed_templates()), "templates");
  const auto text = [&] { return as_text(in.bytes(in.be16())); };
  in.skip(4);
  for (int files = in.be16(); files > 0; --files) {
    text();
    in.skip(4);
  }
  std::vector<Backported> methods(in.be16());
  for (Backported& method : methods) {
    method = {in.u8(), text(), text(), text(), in.u8() != 0};
    in.skip(2);
  }
  return methods;
}

/// A class whose only code is a call to the method.
Class& caller_of(Lab& lab, const Backported& method) {
  Class& cls = lab.read("Concrete");
  Instruction& call = lab.first(lab.method(cls, "who"), Op::kConstString);
  call = {.op = method.is_instance ? Op::kInvokevirtual : Op::kInvokestatic};
  call.method = lab.symbols.method(method.owner, method.name, method.descriptor);
  return cls;
}

TEST(Backports, ApplyExactlyBelowTheirApiLevel) {
  const std::vector<Backported> methods = backported_methods();
  ASSERT_GT(methods.size(), 200U);
  for (int api = 18; api <= 38; ++api) {
    Lab lab({.options = {.min_api = api}, .has_library = false});
    for (const Backported& method : methods) {
      Class& cls = caller_of(lab, method);
      const Lines before = lab.references(cls, "who");
      lab.desugar(cls);
      EXPECT_EQ(lab.references(cls, "who") != before, api < method.api) << before[0] << " " << api;
    }
  }
}

TEST(Backports, BringAllThatTheyNeed) {
  for (const bool intermediate : {false, true}) {
    Lab lab({.options = {.intermediate = intermediate}});
    for (const Backported& method : backported_methods()) {
      Class& cls = caller_of(lab, method);
      const Result result = lab.desugar(cls);
      std::string listing = lab.listing(cls);
      for (const Helper& helper : result.helpers) {
        listing += lab.listing(*helper.cls);
        const Lines methods = lab.methods(*helper.cls);
        EXPECT_EQ(std::set(methods.begin(), methods.end()).size(), methods.size());
        for (const Method& copy : helper.cls->methods) {
          EXPECT_EQ(std::ranges::count(copy.body->code, Op::kInvokedynamic, &Instruction::op), 0);
        }
      }
      EXPECT_THAT(listing, Not(HasSubstr("dexlab/backports"))) << method.name;
    }
  }
}

TEST(Backports, OfOneInstructionNeedNoHelper) {
  Lab lab;
  EXPECT_THAT(lab.references(*lab.desugar("Library").cls, "trivial"),
              ElementsAre("Ljava/lang/Math;.max(II)I"));
}

TEST(Buffers, CovariantMethodsAreAvoidedBelowApi29) {
  for (const int api : {28, 29}) {
    Lab lab({.options = {.min_api = api}});
    EXPECT_THAT(lab.references(*lab.desugar("Library").cls, "buffer"),
                ElementsAre(EndsWith(api < 29 ? ")Ljava/nio/Buffer;" : ")Ljava/nio/ByteBuffer;")));
  }
}

TEST(Resources, SuppressionIsGuardedBelowApi19ForEveryThrowable) {
  for (const int api : {18, 19}) {
    Lab lab({.options = {.min_api = api}});
    EXPECT_THAT(lab.references(*lab.desugar("Library").cls, "suppress"),
                ElementsAre(StartsWith(api < 19 ? "Ldexlab/" : "Ljava/io/IOException;")));
  }
}

TEST(Resources, AndroidsClassesCloseTheOldWayUntilTheyAreAutoCloseable) {
  for (const int api : {30, 31}) {
    Lab lab({.options = {.min_api = api}});
    const auto library = lab.desugar("Library");
    std::string listing = lab.listing(*library.cls);
    for (const Helper& helper : library.helpers) listing += lab.listing(*helper.cls);
    EXPECT_EQ(listing.find("TypedArray;.recycle()V") != std::string::npos, api < 31);
    EXPECT_EQ(listing.find("TypedArray;.close()V") == std::string::npos, api < 31);
  }
}

}  // namespace
}  // namespace dexlab::desugar
