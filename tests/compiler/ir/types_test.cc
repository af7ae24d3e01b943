#include "compiler/ir/types.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "compiler/ir/text/parse.h"

namespace dexlab::ir {
namespace {

/// The type of `%r`, which `code` defines from `%p`, a phi of the values that `a` and `b` define.
std::string type_after(std::string_view a, std::string_view b, std::string_view code = "move %p") {
  dex::Symbols symbols;
  Function function(symbols, {});
  parse(fmt::format(
            "method static LA;.f:(I)LA;\nb0:\n%i:I = parameter 0\n%a:{}\nif-eqz %i b1 b2\n"
            "b1:\n%b:{}\ngoto b2\nb2:\n%p:ref = phi b0 %a b1 %b\n%r:ref = {}\nreturn-object %r",
            a, b, code),
        function);
  const Type type = Types(function).of(function.terminator(function.order.back()).operands[0]);
  return fmt::format("{}{}{}", type.is_vague ? "some " : "", symbols[type.declared],
                     type.may_be_null ? "?" : "");
}

std::string made(std::string_view type) {
  return fmt::format("{0} = {1} {0}", type, type[0] == '[' ? "new-array %i" : "new-instance");
}

TEST(Types, NullAddsOnlyNullness) {
  EXPECT_EQ(type_after(made("LB;"), made("LB;")), "LB;");
  EXPECT_EQ(type_after("ref = const 0", made("LB;")), "LB;?");
  EXPECT_EQ(type_after("ref = const 0", "ref = const 0"), "?");
}

TEST(Types, DifferentClassesJoinToObjectAtTheirCommonDepth) {
  EXPECT_EQ(type_after(made("LB;"), made("LC;")), "some Ljava/lang/Object;");
  EXPECT_EQ(type_after(made("[[LB;"), made("[LC;")), "some [Ljava/lang/Object;");
  EXPECT_EQ(type_after(made("[[I"), made("[[J")), "some [Ljava/lang/Object;");
  EXPECT_EQ(type_after(made("[I"), made("[LC;")), "some Ljava/lang/Object;");
}

TEST(Types, AnElementHasOneDimensionLess) {
  EXPECT_EQ(type_after(made("[[Z"), "ref = const 0", "aget-object %p %i"), "[Z?");
  EXPECT_EQ(type_after(made("[LB;"), made("[LC;"), "aget-object %p %i"),
            "some Ljava/lang/Object;?");
}

}  // namespace
}  // namespace dexlab::ir
