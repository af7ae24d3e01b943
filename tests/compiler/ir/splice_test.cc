#include "compiler/ir/frozen_graph.h"
#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/pass_cases.h"

namespace dexlab::ir {
namespace {

constexpr std::array<std::string_view, 3> kCallees = {
    R"(method static LB;.pick:(JI)I
b0:
  %wide:J = parameter 0
  %n:I = parameter 2
  switch %n b1 4 b2 @20
b1:
  %low:single = long-to-int %wide @21
  return %low @21
b2:
  return %n @22)",
    R"(method static LB;.risky:([I)V
b0:
  %a:[I = parameter 0
  %n:single = array-length %a @30
  sput %n LB;.n:I @31
  goto b1
b1:
  invoke-static LB;.other:()V @32
  goto b2 catch LE; b3
b2:
  return-void @33
b3:
  %e:LE; = caught @34
  throw %e @34)",
    R"(method static LB;.fail:(LE;)I
b0:
  %e:LE; = parameter 0
  throw %e @40)"};

/// Splices each callee in at its calls. The callee's Function is gone by then.
std::string splice_callees(Function& function) {
  Arena arena;
  for (const std::string_view text : kCallees) {
    const auto [method, frozen] = [&] {
      Function callee(function.symbols, function.options);
      parse(text, callee);
      return std::pair(callee.method, freeze(callee, arena));
    }();
    for (ValueId id = function.values.size(); id-- != 0;) {
      if (function[id].op == Op::kInvoke && function[id].symbol.id == raw(method))
        splice(function, id, frozen);
    }
  }
  EXPECT_EQ(find_fault(function), "");
  return edits(remove_dead_code)(function);
}

TEST(Passes, Splice) {
  check_cases("tests/compiler/ir/cases/splice.ir", {{"splice", splice_callees}});
}

}  // namespace
}  // namespace dexlab::ir
