#include "compiler/desugar/context.h"
#include "lab.h"
#include "support/error.h"

namespace dexlab::desugar {
namespace {

using namespace ::testing;

/// Lets a test damage the first call site of a method.
Dynamic& editable_call_site(Lab& lab, const Class& cls, std::string_view method) {
  Instruction& instruction = lab.first(lab.method(cls, method), Op::kInvokedynamic);
  Dynamic* copy = lab.arena.make(*instruction.dynamic);
  instruction.dynamic = copy;
  return *copy;
}

Constant static_handle(Lab& lab, MethodId method) {
  const auto id = lab.symbols.method_handle({dex::MethodHandleKind::kInvokeStatic, raw(method)});
  return {{.type = dex::ValueType::kMethodHandle, .bits = raw(id)}};
}

/// Joins.join, loading a dynamic constant in place of its call site.
Class& class_with_constant(Lab& lab, std::string_view holder, std::string_view bootstrap) {
  Class& cls = lab.read("Joins");
  Dynamic& constant = editable_call_site(lab, cls, "join");
  lab.first(lab.method(cls, "join"), Op::kInvokedynamic).op = Op::kConstDynamic;
  constant.type = lab.symbols.common().string;
  constant.arguments = {};
  constant.bootstrap = static_handle(
      lab, lab.symbols.method(holder, bootstrap,
                              "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
                              "Ljava/lang/Class;)Ljava/lang/Object;"));
  return cls;
}

TEST(Lambdas, BodiesBecomeStaticInReleaseBuilds) {
  Lab lab;
  const Lines methods = lab.methods(*lab.desugar("Lambdas").cls);
  EXPECT_THAT(methods, Contains("lambda$capturing$0(Lt/Lambdas;I)I"));
  EXPECT_THAT(methods, Each(Not(AnyOf(StartsWith("-access"), StartsWith("$deserializeLambda$")))));
}

TEST(Lambdas, BodiesKeepTheirReceiverForDebuggers) {
  Lab lab({.options = {.min_api = 21, .debug = true}});
  EXPECT_THAT(lab.methods(*lab.desugar("Lambdas").cls),
              IsSupersetOf({"lambda$capturing$0(I)I", "-access$0(Lt/Lambdas;I)I"}));
}

// The method could be protected, so the call is made from the subclass.
TEST(Lambdas, ReferencesIntoAMissingSuperclassKeepTheirReceiverType) {
  Lab lab({.missing = {"Concrete"}});
  EXPECT_THAT(lab.methods(*lab.desugar("Heir").cls),
              Contains("-access$0(Lt/Concrete;J)Ljava/lang/String;"));
}

TEST(CallSites, StayWithoutDesugaring) {
  Lab lab({.options = {.min_api = 26, .enabled = false}});
  const auto lambdas = lab.desugar("Lambdas");
  EXPECT_THAT(lab.helper_names(lambdas), IsEmpty());
  EXPECT_NO_THROW(lab.first(lab.method(*lambdas.cls, "capturing"), Op::kInvokedynamic));
}

TEST(CallSites, OfUnknownBootstrapMethodsStay) {
  Lab lab({.options = {.min_api = 26}});
  Class& cls = lab.read("Joins");
  const Constant bootstrap = static_handle(lab, lab.symbols.method("Lt/Own;", "link", "()V"));
  editable_call_site(lab, cls, "join").bootstrap = bootstrap;
  lab.desugar(cls);
  EXPECT_EQ(lab.first(lab.method(cls, "join"), Op::kInvokedynamic).dynamic->bootstrap.value.bits,
            bootstrap.value.bits);
}

TEST(CallSites, OfUnknownBootstrapMethodsThrowBelowApi26) {
  for (const bool enabled : {true, false}) {
    Lab lab({.options = {.min_api = 25, .enabled = enabled}});
    Class& cls = lab.read("Joins");
    editable_call_site(lab, cls, "join").bootstrap =
        static_handle(lab, lab.symbols.method("Lt/Own;", "link", "()V"));
    EXPECT_THAT(
        lab.desugar(cls).warnings,
        ElementsAre("Joins.class: t.Joins.join(int): invokedynamic of 'makeConcatWithConstants' "
                    "needs --min-api 26, and throws RuntimeException if it runs"));
    EXPECT_THAT(lab.references(cls, "join"), Contains(StartsWith("Ljava/lang/RuntimeException;")));
  }
}

TEST(MethodTypeConstants, ThrowBelowApi28) {
  for (const int api : {27, 28}) {
    Lab lab({.options = {.min_api = api}});
    Class& cls = lab.read("Concrete");
    Instruction& constant = lab.first(lab.method(cls, "who"), Op::kConstString);
    constant.op = Op::kConstMethodType;
    constant.proto = lab.symbols.proto("()V");
    EXPECT_EQ(lab.desugar(cls).warnings.size(), api < 28 ? 1U : 0U);
    EXPECT_EQ(lab.references(cls, "who").size(), api < 28 ? 1U : 0U);
  }
}

TEST(CallSites, WithTooFewArgumentsAreRefusedByClassAndMethod) {
  for (const auto& [name, method] :
       {std::pair{"Joins", "join"}, {"Lambdas", "capturing"}, {"Point", "equals"}}) {
    Lab lab;
    Class& cls = lab.read(name);
    editable_call_site(lab, cls, method).arguments = {};
    EXPECT_THAT(
        [&] { lab.desugar(cls); },
        ThrowsMessage<Error>(AllOf(StartsWith(fmt::format("{0}.class: t.{0}.{1}(", name, method)),
                                   EndsWith("do not fit it"))));
  }
}

TEST(CallSites, WithOperandsThatDoNotFitAreRefused) {
  for (const auto& [name, method] :
       {std::pair{"Joins", "join"}, {"Lambdas", "capturing"}, {"Point", "equals"}}) {
    Lab lab;
    Class& cls = lab.read(name);
    editable_call_site(lab, cls, method).proto = lab.symbols.proto("()Ljava/lang/String;");
    EXPECT_THROW(lab.desugar(cls), Error) << name;
  }
}

TEST(DynamicConstants, NeedApi26ForALookup) {
  Lab older;
  Class& refused = class_with_constant(older, "Lt/Own;", "make");
  EXPECT_THAT([&] { older.desugar(refused); },
              ThrowsMessage<Error>(AllOf(HasSubstr("t.Joins.join(int): the bootstrap method t.Own"),
                                         EndsWith("needs --min-api 26"))));

  Lab newer({.options = {.min_api = 26}});
  Class& accepted = class_with_constant(newer, "Lt/Own;", "make");
  newer.desugar(accepted);
  EXPECT_THAT(newer.references(accepted, "join"),
              Contains(StartsWith("Ljava/lang/invoke/MethodHandles;.lookup()")));
}

TEST(DynamicConstants, OfTheJdkThatDevicesLackAreRefusedByName) {
  Lab lab;
  Class& cls = class_with_constant(lab, "Ljava/lang/invoke/ConstantBootstraps;", "arrayVarHandle");
  EXPECT_THAT([&] { lab.desugar(cls); },
              ThrowsMessage<Error>(HasSubstr("ConstantBootstraps.arrayVarHandle")));
}

}  // namespace
}  // namespace dexlab::desugar
