#include <gtest/gtest.h>

#include "compiler/ir/text/parse.h"
#include "compiler/ir/text/print.h"
#include "compiler/ir/verify.h"
#include "testing/errors.h"

namespace dexlab::ir {
namespace {

class TextTest : public ::testing::Test {
 protected:
  std::string error_in(std::string_view code) {
    return testing::error_of([&] { read(code); });
  }

  std::string fault_in(std::string_view code) {
    read(code);
    return find_fault(function_);
  }

  dex::Symbols symbols_;
  Function function_{symbols_, {}};

 private:
  void read(std::string_view code) {
    parse("method static LA;.f:(I)I\nb0:\n%x:I = parameter 0\n" + std::string(code), function_);
  }
};

TEST_F(TextTest, PrintsWhatItParsed) {
  const std::string text = R"(method LA;.f:(J)V
b0:
  %0:LA; = parameter 0
  %1:J = parameter 1 slot=1
  .start 1 "wide one" J
  line @7
  %2:float = const 1065353216 @7
  %3:Ljava/lang/String; = const-string "a \22b\22 # \c3\a9\0a" @3 in LB;.g:()V @20 in LC;.h:()V @8
  %4:ref = const-method-handle 1 LA;.n:I
  %5:I = invoke-polymorphic %4 %1 Ljava/lang/invoke/MethodHandle;.invoke:([Ljava/lang/Object;)Ljava/lang/Object; (J)I
  goto b1 catch LE; b3 catch any b4
b1:
  %6:single = phi b0 %5 b1 %7
  .end "wide one"
  %7:single = add-int/lit8 %6 -3
  %8:[B = new-array %7 [B
  fill-array-data %8 1 3 513 3
  %9:single = instance-of %0 LB; hidden
  switch %7 b2 -5 b1 9 b1
b2:
  return-void
b3:
  %10:LE; = caught
  throw %10
b4:
  %11:ref = caught
  throw %11
)";
  parse(text, function_);
  EXPECT_EQ(to_text(function_), text);
  EXPECT_EQ(function_.line_of(function_[function_.blocks[0].code[4]].origin), 8U);
}

TEST_F(TextTest, NamesTheLineOfAMistake) {
  EXPECT_EQ(error_in("frobnicate %x"), "line 4: 'frobnicate' is not an operation");
  EXPECT_EQ(error_in("%y:I = const many"), "line 4: 'many' is not a number");
  EXPECT_EQ(error_in("\n%x:I = const 1"), "line 5: %x is defined twice");
  EXPECT_EQ(error_in("%y:I = sget n"), "line 4: 'n' is not of the form CLASS.NAME:TYPE");
  EXPECT_EQ(error_in("return %x 5"), "line 4: '5' is not expected here");
  EXPECT_EQ(error_in("return %y"), "%y is not defined");
  EXPECT_EQ(error_in("goto b9"), "b9 has no code");
}

using VerifierTest = TextTest;

TEST_F(VerifierTest, AcceptsALoop) {
  EXPECT_EQ(fault_in("goto b1\nb1:\n%p:single = phi b0 %x b1 %n\n%n:single = neg-int %p\n"
                     "if-eqz %n b1 b2\nb2:\nreturn %n"),
            "");
}

TEST_F(VerifierTest, FindsAUseThatItsDefinitionDoesNotDominate) {
  EXPECT_EQ(fault_in("if-eqz %x b1 b2\nb1:\n%y:single = const 1\ngoto b2\nb2:\nreturn %y"),
            "b2: %1 is used where its definition does not dominate");
  EXPECT_EQ(fault_in("%a:single = neg-int %b\n%b:single = const 1\nreturn %a"),
            "b0: %2 is used where its definition does not dominate");
  EXPECT_EQ(fault_in("if-eqz %x b1 b2\nb1:\n%y:single = const 1\ngoto b2\n"
                     "b2:\n%p:single = phi b0 %y b1 %y\nreturn %p"),
            "b2: %1 is used where its definition does not dominate");
}

TEST_F(VerifierTest, AHandlerDoesNotGetTheResultOfWhatThrew) {
  EXPECT_EQ(fault_in("%q:single = div-int %x %x\ngoto b1 catch any b2\nb1:\nreturn %q\n"
                     "b2:\n%e:ref = caught\nreturn %q"),
            "b2: %1 is used where its definition does not dominate");
}

TEST_F(VerifierTest, FindsWrongKinds) {
  EXPECT_EQ(fault_in("%y:single = long-to-int %x\nreturn %y"),
            "b0: %0 is of the wrong kind for its use");
  EXPECT_EQ(fault_in("invoke-static %x LA;.g:(LA;)V\nreturn %x"),
            "b0: %0 is of the wrong kind for its use");
  EXPECT_EQ(fault_in("%y:wide = neg-int %x\nreturn %x"), "b0: a result of the wrong kind");
  EXPECT_EQ(fault_in("return-void"), "b0: the wrong number of operands");
}

TEST_F(VerifierTest, FindsMalformedBlocks) {
  EXPECT_EQ(fault_in(""), "b0: it has no end");
  EXPECT_EQ(fault_in("return %x\nb1:\nreturn %x"), "b1: it cannot be reached");
  EXPECT_EQ(fault_in("goto b0"), "b0: a jump to the entry");
  EXPECT_EQ(fault_in("goto b1 catch any b1\nb1:\nreturn %x"),
            "b0: with handlers, exactly the last instruction must be able to throw");
  EXPECT_EQ(fault_in("goto b1\nb1:\n%e:ref = caught\nreturn %x"),
            "b1: a handler is entered other than by its one type of exception");
}

}  // namespace
}  // namespace dexlab::ir
