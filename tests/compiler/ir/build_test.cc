#include "compiler/ir/build/build.h"

#include <gtest/gtest.h>

#include "compiler/ir/text/print.h"
#include "compiler/ir/verify.h"
#include "formats/classfile/code_builder.h"

namespace dexlab::ir {
namespace {

using Jvm = classfile::Op;

class BuildTest : public ::testing::Test {
 protected:
  std::string built(uint32_t access, std::string_view descriptor, const Options& options) {
    classfile::Method method{{access}, symbols_.method("LA;", "f", descriptor), &body_};
    Function function(symbols_, options);
    CallSites call_sites{arena_};
    build(function, method, call_sites);
    EXPECT_EQ(find_fault(function), "");
    return to_text(function);
  }

  dex::Symbols symbols_;
  Arena arena_;
  classfile::Body body_;
  classfile::CodeBuilder code_{body_, arena_};
};

TEST_F(BuildTest, ALoopGetsPhisOnlyForTheLocalsThatItChanges) {
  const classfile::Label loop = body_.new_label();
  code_.place(loop);
  code_.add({.op = Jvm::kIinc, .slot = 0, .number = -1});
  code_.load('I', 0);
  code_.branch(Jvm::kIfgt, loop);
  code_.load('I', 1);
  code_.return_value('I');
  EXPECT_EQ(built(dex::kAccStatic, "(II)I", {.debug = false}), R"(method static LA;.f:(II)I
b0:
  %0:I = parameter 0
  %1:I = parameter 1
  goto b1
b1:
  %2:single = phi b0 %0 b1 %4
  %3:single = const -1
  %4:single = add-int %2 %3
  if-gtz %4 b1 b2
b2:
  return %1
)");
}

TEST_F(BuildTest, LockingLeavesTheBodyAsItWas) {
  const classfile::Label start = body_.new_label();
  const classfile::Label end = body_.new_label();
  code_.place(start);
  code_.load('L', 0);
  code_.return_value('L');
  code_.place(end);
  body_.locals.push_back(arena_, {start, end, 0, symbols_.string("this"), symbols_.type("LA;")});

  const std::string first = built(dex::kAccSynchronized, "()LA;", {.debug = true});
  EXPECT_NE(first.find("monitor-enter"), std::string::npos);
  EXPECT_EQ(body_.locals[0].start, start);
  EXPECT_EQ(body_.code.size(), 4U);
  EXPECT_EQ(body_.max_locals, 1U);
  EXPECT_EQ(built(dex::kAccSynchronized, "()LA;", {.debug = true}), first);
}

}  // namespace
}  // namespace dexlab::ir
